"""The Jinja environment of the email."""

from functools import lru_cache

from jinja2 import Environment, FunctionLoader, StrictUndefined, select_autoescape

from digest_assets.render import wording
from digest_assets.render.links import Links, host_of, web_address
from digest_assets.render.theme import Theme
from digest_assets.settings import SiteSettings

_FILTERS = (wording.clip, wording.counted, wording.day, wording.one_line, host_of, web_address)


@lru_cache(maxsize=4)
def environment(site: SiteSettings, theme: Theme | None = None) -> Environment:
    jinja = Environment(
        loader=FunctionLoader((theme or Theme()).template),
        autoescape=select_autoescape(disabled_extensions=["txt"], default=True),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.filters |= {each.__name__: each for each in _FILTERS}
    jinja.globals |= {"site": site, "links": Links(site.base_url), "wording": wording}
    return jinja
