"""The Jinja environment that HTML, XML and email share."""

import re
from functools import lru_cache
from html import escape
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from digest_assets.render import wording
from digest_assets.render.links import Links, host_of, numbered, public_address, under, web_address
from digest_assets.render.rows import Post
from digest_assets.settings import SiteSettings

FOLDER = Path(__file__).parent
_WORDING = (wording.clip, wording.counted, wording.day, wording.month, wording.one_line)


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

    @lru_cache(maxsize=20_000)
    def anchor(folder: str, key: str, name: str) -> str:
        return f'<a href="{escape(links.page(f"{folder}/{key}"))}">{escape(name)}</a>'

    def tag_link(tag: str, has_page: bool) -> str:
        return anchor("tags", tag, tag) if has_page else f"<span>{escape(tag)}</span>"

    # What runs once per post is a filter, which Jinja calls several times faster than a function.
    jinja.filters |= {
        **{each.__name__: each for each in (*_WORDING, host_of, public_address, web_address, language_attribute)},
        "best_text": Post.best_text,
        "iso_day": lambda moment: moment.date().isoformat(),
        "page": links.page,
        "page_in": lambda key, folder: links.page(f"{folder}/{key}"),
        "section_address": lambda part: links.page(part["path"]) + (f"#at-{part['key']}" if part["shared"] else ""),
        "chips": lambda named, folder: Markup(" ".join([anchor(folder, key, name) for key, name in named])),
        "tag_links": lambda tags: Markup(" ".join([tag_link(*tag) for tag in tags])),
        "verbatim": lambda rendered: Markup("".join(rendered)),
    }
    # Jinja copies the globals at every render, so its unused defaults go.
    jinja.globals = {
        "site": site,
        "links": links,
        "wording": wording,
        "numbered": numbered,
        "under": under,
        "chip": lambda folder, key, name: Markup(anchor(folder, key, name)),
    }
    return jinja


@lru_cache(maxsize=256)
def language_attribute(language: str) -> Markup:
    """What marks a publisher's text as being in another language than the page."""
    if language == "en":
        return Markup()
    is_known = language != "und" and re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})?", language)
    return Markup(f' lang="{language}" dir="auto"' if is_known else ' dir="auto"')
