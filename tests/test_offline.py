"""The guard against the network. A mock stands beneath it, so a guard that failed would still send nothing."""

import multiprocessing
import socket
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

OUTSIDE = ["blog.invalid", b"blog.invalid", "127.0.0.1.invalid", "192.0.2.1", "2001:db8::1", "::ffff:192.0.2.1"]
LOOK_UPS = {
    "getaddrinfo": lambda host: (host, 80),
    "gethostbyname": lambda host: (host,),
    "gethostbyname_ex": lambda host: (host,),
    "gethostbyaddr": lambda host: (host,),
    "getnameinfo": lambda host: ((host, 80), 0),
}
SENDS = {"connect": (), "connect_ex": (), "sendto": (b"x",), "sendmsg": ([b"x"], [], 0)}
IN_A_CHILD = """
import socket, unittest.mock as mock, urllib.request
with mock.patch.object(socket.getaddrinfo, "beneath") as look_up:
    with mock.patch.object(socket.socket.connect, "beneath") as connect:
        for attempt in (urllib.request.urlopen, lambda _: socket.socket().connect(("192.0.2.1", 80))):
            try:
                attempt("http://blog.invalid/")
            except OSError as error:
                assert "tests do not" in str(error)
            else:
                raise AssertionError("it was let through")
assert not (look_up.called or connect.called)
"""


@pytest.mark.parametrize("name", LOOK_UPS)
def test_only_this_machine_is_looked_up(name):
    with patch.object(look_up := getattr(socket, name), "beneath") as beneath:
        for host in OUTSIDE:
            with pytest.raises(socket.gaierror, match="tests do not look up"):
                look_up(*LOOK_UPS[name](host))
        beneath.assert_not_called()
        look_up(*LOOK_UPS[name]("127.0.0.1"))
        beneath.assert_called_once()


@pytest.mark.parametrize("name", SENDS)
def test_only_this_machine_is_reached(name):
    with patch.object(getattr(socket.socket, name), "beneath") as beneath, socket.socket() as own:
        for host in OUTSIDE:
            with pytest.raises(OSError, match="tests do not connect"):
                getattr(own, name)(*SENDS[name], (host, 80))
        beneath.assert_not_called()
        getattr(own, name)(*SENDS[name], ("127.0.0.2", 80))
        beneath.assert_called_once()


def test_a_command_is_guarded_in_any_folder():
    subprocess.run([sys.executable, "-c", IN_A_CHILD], check=True, cwd=Path(sys.prefix))


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_a_worker_is_guarded(method):
    worker = multiprocessing.get_context(method).Process(target=exec, args=(IN_A_CHILD, {}))
    worker.start()
    worker.join()
    assert worker.exitcode == 0
