"""Sends mail over SMTP, telling the caller the last moment at which a message has surely not gone."""

import os
import re
import smtplib
import ssl
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from digest_assets.errors import MailError, UsageError
from digest_assets.settings import EmailSettings

TIMEOUT_SECONDS = 60


class RefusedError(MailError):
    """The server answered no to one message, which therefore was not delivered."""

    def __init__(self, code: int, reply: bytes) -> None:
        super().__init__(f"{code} {' '.join(reply.decode(errors='replace').split())}")
        self.code = code


class Mailer:
    def __init__(self, server: smtplib.SMTP) -> None:
        self._server = server

    def send(self, sender: str, recipient: str, message: bytes, before_commit: Callable[[], None]) -> None:
        """A server delivers only after the closing dot, so `before_commit` is called just ahead of it."""
        server = self._server
        try:
            if (reply := server.mail(sender))[0] != 250:
                raise MailError(f"the mail server refused the sender {sender}: {RefusedError(*reply)}")
            self._expect(server.rcpt(recipient), 250, 251)
            self._expect(server.docmd("DATA"), 354)
            server.send(re.sub(rb"(?m)^\.", b"..", message).removesuffix(b"\r\n") + b"\r\n")
            before_commit()
            server.send(b".\r\n")
            self._expect(server.getreply(), 250)
        except OSError as error:
            raise MailError(f"the connection to the mail server broke: {error}") from None

    def _expect(self, reply: tuple[int, bytes], *codes: int) -> None:
        if reply[0] not in codes:
            with suppress(OSError):
                self._server.rset()
            raise RefusedError(*reply)


@contextmanager
def open_mailer(settings: EmailSettings) -> Iterator[Mailer]:
    password = os.environ.get(settings.password_env, "")
    if settings.username and not password:
        raise UsageError(f"email.username is set, so the password must be in the variable {settings.password_env}")
    if settings.username and settings.security == "none" and settings.smtp_host not in ("localhost", "127.0.0.1"):
        raise UsageError("refusing to send a password without TLS: set email.security to 'starttls' or 'tls'")
    with ExitStack() as stack:
        try:
            server = _connect(settings)
            stack.callback(_hang_up, server)
            if settings.security == "starttls":
                server.starttls(context=ssl.create_default_context())
            server.ehlo_or_helo_if_needed()
            if settings.username:
                server.login(settings.username, password)
        except OSError as error:
            raise MailError(f"cannot use the mail server {settings.smtp_host}:{settings.smtp_port}: {error}") from None
        yield Mailer(server)


def _connect(settings: EmailSettings) -> smtplib.SMTP:
    host, port = settings.smtp_host, settings.smtp_port
    if settings.security == "tls":
        return smtplib.SMTP_SSL(host, port, timeout=TIMEOUT_SECONDS, context=ssl.create_default_context())
    return smtplib.SMTP(host, port, timeout=TIMEOUT_SECONDS)


def _hang_up(server: smtplib.SMTP) -> None:
    with suppress(OSError):
        server.quit()
    server.close()
