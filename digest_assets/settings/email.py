"""How an issue is sent."""

import re
from dataclasses import dataclass

from digest_assets.settings.keys import key

_OUR_HEADERS = re.compile("from|to|cc|bcc|subject|date|message-id|mime-version|content-.*", re.IGNORECASE)


@dataclass(frozen=True)
class EmailSettings:
    smtp_host: str = key("", "The mail server. Blank turns sending over SMTP off.")
    smtp_port: int = key(587, "Its port.", least=1)
    security: str = key("starttls", "`starttls`, `tls` or `none`.", choices=("starttls", "tls", "none"))
    username: str = key("", "The login. Blank sends without one.")
    password_env: str = key("DIGEST_SMTP_PASSWORD", "The environment variable that holds the password.")
    sender: str = key("", "The From address, such as `Digest <digest@example.com>`.")
    subscribers_file: str = key("data/subscribers.csv", "One address a line, or a CSV with an `email` column.")
    list_address: str = key("", "A mailing list's address, used in place of the subscribers file.")
    unsubscribe_url: str = key("", "For subscribers with no link in the file; `{email}` is filled in.", url=True)
    require_approval: bool = key(False, "Whether an issue waits for `digest email approve`.")
    provider: str = key("smtp", "`smtp`, `listmonk` or `buttondown`.", choices=("smtp", "listmonk", "buttondown"))
    api_url: str = key("", "Listmonk's address. Blank for Buttondown.", url=True)
    api_user: str = key("", "Listmonk's API user.")
    api_key_env: str = key("DIGEST_MAIL_API_KEY", "The environment variable that holds the provider's API key.")
    list_ids: tuple[int, ...] = key((), "The numbers of the Listmonk lists to send to.")
    per_minute: int = key(0, "The most messages a minute over SMTP; 0 is no limit.", least=0)
    headers: dict[str, str] = key({}, 'Extra headers, such as `{ Reply-To = "editor@example.com" }`.')  # noqa: RUF009
    export_is_confirmed: bool = key(False, "True if the subscribers file is a Listmonk export of confirmed ones only.")
    ignored_columns: tuple[str, ...] = key((), "Columns of the subscribers file that say nothing about who left.")

    def __post_init__(self) -> None:
        for name, value in self.headers.items():
            if cause := _header_mistake(name, value):
                from digest_assets.settings.validation import MistakeError

                raise MistakeError("headers", f"{name!r} {cause}")

    @property
    def is_configured(self) -> bool:
        return self.provider != "smtp" or bool(self.smtp_host)


def _header_mistake(name: str, value: str) -> str:
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_-]*", name):
        return "is not a header's name"
    if _OUR_HEADERS.fullmatch(name):
        return "is a header that Digest sets itself"
    return "" if value.isprintable() and len(name + value) < 900 else "must be one line of at most 900 characters"
