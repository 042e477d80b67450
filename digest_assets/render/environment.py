"""The Jinja environment that HTML, XML and email share."""

from functools import lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from digest_assets.render import wording
from digest_assets.render.links import Links, host_of, numbered, public_address, under, web_address
from digest_assets.settings import SiteSettings

FOLDER = Path(__file__).parent


@lru_cache(maxsize=4)
def environment(site: SiteSettings) -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(FOLDER / "templates"),
        autoescape=select_autoescape(disabled_extensions=["txt"], default=True),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    filters = (wording.clip, wording.counted, wording.day, wording.month, wording.one_line)
    jinja.filters.update({each.__name__: each for each in (*filters, host_of, public_address, web_address)})
    # Jinja copies the globals at every render, so its unused defaults go.
    jinja.globals = {
        "range": range,
        "site": site,
        "links": Links(site.base_url),
        "wording": wording,
        "numbered": numbered,
        "under": under,
    }
    return jinja
