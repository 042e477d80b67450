"""The Jinja environment that HTML, XML and email share."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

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
    links = Links(site.base_url)
    filters = (wording.clip, wording.counted, wording.day, wording.month, wording.one_line, language_attribute)
    jinja.filters.update({each.__name__: each for each in (*filters, host_of, public_address, web_address)})

    @lru_cache(maxsize=20_000)
    def chip(folder: str, key: str, name: str) -> Markup:
        return Markup('<a href="{}">{}</a>').format(links.page(f"{folder}/{key}"), name)

    def section_address(section: Mapping[str, str]) -> str:
        return links.page(section["path"]) + (f"#at-{section['key']}" if section["shared"] else "")

    # Jinja copies the globals at every render, so its unused defaults go.
    jinja.globals = {
        "site": site,
        "links": links,
        "chip": chip,
        "section_address": section_address,
        "wording": wording,
        "numbered": numbered,
        "under": under,
    }
    return jinja


@lru_cache(maxsize=256)
def language_attribute(language: str) -> Markup:
    """What marks a publisher's text as being in another language than the page."""
    if language == "en":
        return Markup()
    is_known = language != "und" and re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})?", language)
    return Markup(f' lang="{language}" dir="auto"' if is_known else ' dir="auto"')
