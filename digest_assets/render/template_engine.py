"""The templates of the site and the email, rendered by MiniJinja."""

from functools import lru_cache
from html import escape
from typing import Any

from minijinja import Environment, TemplateError

from digest_assets.errors import InputError
from digest_assets.render import markdown, wording
from digest_assets.render.links import Links, public_address, under, web_address
from digest_assets.render.theme import Theme
from digest_assets.settings import SiteSettings
from digest_assets.text.links import host_of

_FILTERS = (wording.clip, wording.counted, wording.day, wording.one_line, host_of, public_address, web_address)


def _escape_again(html: str) -> str:
    """HTML as the text of an XML element, as Atom carries it."""
    # MiniJinja hands over a Markup, whose `replace` would escape the escapes; `str` makes it plain text.
    return escape(str(html).replace("&#x2f;", "/"), quote=False)


class Templates:
    def __init__(self, site: SiteSettings, theme: Theme) -> None:
        links, self._theme = Links(site.base_url), theme
        self._engine = Environment(  # type: ignore[call-overload]  # its stubs lack semi_strict
            loader=theme.template,
            auto_escape_callback=lambda name: not name.endswith(".txt"),
            undefined_behavior="semi_strict",
            debug=False,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            filters={
                **{each.__name__: each for each in _FILTERS},
                "page": links.page,
                "under": under,
                "markdown": markdown.text,
                "escape_again": _escape_again,
            },
            globals={"site": vars(site), "links": links, "root": links.root, "wording": wording.TERMS},
        )

    def render(self, name: str, /, **values: Any) -> str:
        try:
            # A slash needs no escape in text or in a quoted attribute, and addresses are full of them.
            text: str = self._engine.render_template(name, **values)
            return text if name.endswith(".txt") else text.replace("&#x2f;", "/")
        except TemplateError as error:
            if not self._theme.files:
                raise
            cause = ": ".join(filter(None, (error.kind, error.detail)))
            raise InputError(self._theme.template_file(error.name or name), error.line, cause) from None


@lru_cache(maxsize=2)
def templates_for(site: SiteSettings, theme: Theme) -> Templates:
    return Templates(site, theme)
