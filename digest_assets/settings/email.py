"""How an issue is sent."""

from dataclasses import dataclass

from digest_assets.settings.keys import key


@dataclass(frozen=True)
class EmailSettings:
    smtp_host: str = key("", "The mail server. Blank turns sending off.")
    smtp_port: int = key(587, "Its port.", least=1)
    security: str = key("starttls", "`starttls`, `tls` or `none`.", choices=("starttls", "tls", "none"))
    username: str = key("", "The login. Blank sends without one.")
    password_env: str = key("DIGEST_SMTP_PASSWORD", "The environment variable that holds the password.")
    sender: str = key("", "The From address, such as `Digest <digest@example.com>`.")
    subscribers_file: str = key("data/subscribers.csv", "One address a line, or a CSV with an `email` column.")
    list_address: str = key("", "A mailing list's address, used in place of the subscribers file.")
    unsubscribe_url: str = key("", "The provider's one-click endpoint; `{email}` is filled in.", url=True)
