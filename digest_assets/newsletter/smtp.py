"""Sends mail over SMTP, telling the caller the last moment at which a message has surely not gone."""

import base64
import os
import re
import smtplib
import socket
import ssl
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from digest_assets.errors import MailError, UsageError
from digest_assets.settings import EmailSettings

TIMEOUT_SECONDS = 60
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_MAILBOX = re.compile(r"\S*@\S*")
_STATUS = re.compile(r"^\d+ #?[45]\.(\d{1,3}\.\d{1,3})\b")  # RFC 3463, without its class
_STATUS_OF_ADDRESS = re.compile(r"1\.(?![78]$)\d+|2\.\d+|4\.[14]")  # 1.7 and 1.8 are about the sender's
_STATUS_OF_LIMIT = ("4.5", "5.3", "7.28")
_LIMIT = re.compile(r"quota|throttl|\brate|limit|exceed|too (many|fast|quickly|much)|slow down|credits", re.IGNORECASE)
_NOT_OUR_LIMIT = re.compile(r"mailbox (is )?(full|over|quota)|\bsize\b|storage|too (big|large|long)", re.IGNORECASE)


class RefusedError(MailError):
    """The server answered no to one message, which therefore was not delivered."""

    def __init__(self, code: int, reply: bytes, of_address: bool = False) -> None:
        # Servers quote the recipient, and this text reaches logs and alerts.
        words = _MAILBOX.sub("(address)", reply[:300].decode("ascii", errors="ignore")).split()
        super().__init__(" ".join([str(code), *filter(str.isprintable, words)]))
        self.code = code
        status = found[1] if (found := _STATUS.search(str(self))) else ""
        names_limit = code == 454 or status in _STATUS_OF_LIMIT or bool(_LIMIT.search(str(self)))
        # A limit on our account, at whichever step it is reported, says nothing about the recipient.
        self.is_limit = names_limit and status not in ("2.1", "2.2", "2.3") and not _NOT_OUR_LIMIT.search(str(self))
        self.is_throttling = self.is_limit and code < 500
        blames_address = of_address and (not status or bool(_STATUS_OF_ADDRESS.fullmatch(status)))
        self.is_final = code >= 500 and blames_address and not self.is_limit


class DroppedError(MailError):
    """The connection broke."""


class Mailer:
    """Connects when it has a message to send, and again after the server hangs up."""

    def __init__(self, settings: EmailSettings) -> None:
        self._settings = settings
        self._server: smtplib.SMTP | None = None

    @property
    def is_connected(self) -> bool:
        return bool(self._server and self._server.sock)

    def connect(self) -> smtplib.SMTP:
        if self._server is None or not self.is_connected:
            self._server = _connect(self._settings)
        return self._server

    def send(self, sender: str, recipient: str, message: bytes, before_commit: Callable[[], None]) -> None:
        """A server delivers only after the closing dot, so `before_commit` is called just ahead of it."""
        server = self.connect()
        try:
            with _dropped_on_error():
                reply = server.mail(sender)
                if reply[0] >= 500 and not RefusedError(*reply).is_limit:
                    raise MailError(f"the mail server refused the sender {sender}: {RefusedError(*reply)}")
                _expect(server, reply, 250)
                _expect(server, server.rcpt(recipient), 250, 251, of_address=True)
                _expect(server, server.docmd("DATA"), 354)
                server.send(re.sub(rb"(?m)^\.", b"..", message).removesuffix(b"\r\n") + b"\r\n")
            before_commit()
            with _dropped_on_error():
                server.send(b".\r\n")
                _expect(server, server.getreply(), 250)
        except RefusedError:
            raise
        except BaseException:
            server.close()  # in mid-message, a QUIT would be read as text and never answered
            raise

    def close(self) -> None:
        if self._server:
            with suppress(OSError):
                self._server.quit()
            self._server.close()


def password_for(settings: EmailSettings) -> str:
    """Raises UsageError where the login cannot be used."""
    password = os.environ.get(settings.password_env, "")
    if settings.username and not password:
        raise UsageError(f"email.username is set, so the password must be in the variable {settings.password_env}")
    if settings.username and settings.security == "none" and settings.smtp_host not in _THIS_MACHINE:
        raise UsageError("refusing to send a password without TLS: set email.security to 'starttls' or 'tls'")
    return password


def _expect(server: smtplib.SMTP, reply: tuple[int, bytes], *codes: int, of_address: bool = False) -> None:
    if reply[0] in codes:
        return
    if reply[0] < 400:  # not a refusal either, so nothing can be concluded
        raise DroppedError("the mail server gave an answer that is not SMTP")
    if reply[0] == 421:
        server.close()
    else:
        with suppress(OSError):
            server.rset()
    raise RefusedError(*reply, of_address)


@contextmanager
def _dropped_on_error() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DroppedError(f"the connection to the mail server broke: {error}") from None


def _connect(settings: EmailSettings) -> smtplib.SMTP:
    host, port, password = settings.smtp_host, settings.smtp_port, password_for(settings)
    try:
        with ExitStack() as on_failure:
            if settings.security == "tls":
                context = ssl.create_default_context()
                server: smtplib.SMTP = smtplib.SMTP_SSL(host, port, timeout=TIMEOUT_SECONDS, context=context)
            else:
                server = smtplib.SMTP(host, port, timeout=TIMEOUT_SECONDS)
            on_failure.callback(server.close)
            if server.sock:  # the closing dot goes alone, and would wait for a delayed acknowledgement
                server.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if settings.security == "starttls":
                server.starttls(context=ssl.create_default_context())
            server.ehlo_or_helo_if_needed()
            if settings.username:
                _log_in(server, settings.username, password)
            on_failure.pop_all()
    except smtplib.SMTPAuthenticationError as error:
        check = f"check email.username and the variable {settings.password_env}"
        raise MailError(f"the mail server {host}:{port} refused the login ({error.smtp_code}); {check}") from None
    except (OSError, UnicodeError, OverflowError) as error:
        if isinstance(error, smtplib.SMTPConnectError) and (refusal := RefusedError(*error.args)).is_throttling:
            raise refusal from None
        raise MailError(f"cannot use the mail server {host}:{port}: {error}") from None
    return server


def _log_in(server: smtplib.SMTP, username: str, password: str) -> None:
    if (username + password).isascii():
        server.login(username, password)
        return
    # smtplib knows only ASCII, though PLAIN is defined in UTF-8.
    reply = server.docmd("AUTH", "PLAIN " + base64.b64encode(f"\0{username}\0{password}".encode()).decode())
    if reply[0] != 235:
        raise smtplib.SMTPAuthenticationError(*reply)
