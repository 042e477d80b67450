"""Templates and static files, from a home's `theme/` folder first, and the MiniJinja engine that renders them."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from html import escape
from pathlib import Path
from typing import Any

from digest_assets.errors import InputError
from digest_assets.settings import SiteSettings
from digest_assets.site.render import introduction, markdown, wording
from digest_assets.site.render.links import Links, public_address, under, web_address
from digest_assets.text.links import host_of
from digest_assets.text.typed_files import read_typed

FOLDER = Path(__file__).parents[1]
# A theme's template reaches the one that it replaces under this prefix.
_BUNDLED = "default/"
_STYLES, _MORE_STYLES = "static/site.css", "static/theme.css"
# Without this file GitHub Pages runs every twin through Liquid, and one title with `{% include %}` fails its build.
_NO_JEKYLL = ".nojekyll"
_FILTERS = (
    wording.clip,
    wording.counted,
    wording.day,
    wording.one_line,
    wording.coverage,
    host_of,
    public_address,
    web_address,
)


@dataclass(frozen=True)
class Theme:
    folder: Path = FOLDER
    files: tuple[str, ...] = ()
    version: str = ""

    @classmethod
    def load(cls, folder: Path) -> "Theme":
        """Leaves out hidden files and editors' backups."""
        names = sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())
        files = tuple(name for name in names if "/." not in f"/{name}" and not name.endswith(("~", "#", "Thumbs.db")))
        digest = blake2b(repr(files).encode(errors="replace"), digest_size=8)
        for name in files:
            digest.update(blake2b((folder / name).read_bytes()).digest())
        return cls(folder, files, digest.hexdigest())

    def template_file(self, name: str) -> Path:
        is_own = f"templates/{name}" in self.files
        return (self.folder if is_own else FOLDER) / "templates" / name.removeprefix(_BUNDLED)

    def template(self, name: str) -> str | None:
        file = self.template_file(name)
        return read_typed(file) if ".." not in name.split("/") and file.is_file() else None

    def static_files(self) -> list[str]:
        bundled = (f"static/{file.name}" for file in (FOLDER / "static").glob("[!.]*"))
        return sorted(
            {_NO_JEKYLL, *bundled, *(name for name in self.files if name.startswith("static/"))} - {_MORE_STYLES}
        )

    def static(self, name: str) -> str | bytes:
        if name == _NO_JEKYLL:
            return b""
        file = (self.folder if name in self.files else FOLDER) / name
        if name != _STYLES:
            return file.read_bytes()
        # Appended rather than linked, which saves every page a request.
        return read_typed(file) + ("\n" + read_typed(self.folder / _MORE_STYLES) if _MORE_STYLES in self.files else "")

    def warning(self) -> str:
        """Names the files that change nothing, and where they were probably meant to go."""
        templates = [name for name in self.files if name.startswith("templates/")]
        included = "".join(read_typed(self.folder / name) for name in templates if name.endswith((".html", ".xml")))
        unused = [
            name
            for name in self.files
            if not name.startswith("static/")
            and not (name in templates and ((FOLDER / name).exists() or name.removeprefix("templates/") in included))
            and not name.upper().startswith(("README", "LICENSE"))
        ]
        return " ".join(f"{self.folder / name} is not used: {_place_for(name)}." for name in unused[:5])


NO_THEME = Theme()


def _place_for(name: str) -> str:
    file_name = name.rpartition("/")[2].lower()
    bundled = (file.relative_to(FOLDER).as_posix() for file in sorted(FOLDER.glob("[st]*/**/*.*")))
    if match := next((each for each in (*bundled, _MORE_STYLES) if each.endswith(f"/{file_name}")), None):
        return f"move it to theme/{match}"
    return "a theme has templates/, named as the bundled ones, and static/"


def _paragraphs(typed: str | None, is_markdown: bool) -> list[str]:
    return [paragraph.html for paragraph in introduction.paragraphs(typed, is_markdown)]


def _escape_again(html: str) -> str:
    """HTML as the text of an XML element, as Atom carries it."""
    # MiniJinja hands over a Markup, whose `replace` would escape the escapes; `str` makes it plain text.
    return escape(str(html).replace("&#x2f;", "/"), quote=False)


class Templates:
    def __init__(self, site: SiteSettings, theme: Theme) -> None:
        from minijinja import Environment, TemplateError  # a refresh that brings nothing needs only the theme

        self._mistake = TemplateError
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
                "paragraphs": _paragraphs,
                "escape_again": _escape_again,
            },
            globals={"site": vars(site), "links": links, "root": links.root, "wording": wording.TERMS},
        )

    def render(self, name: str, /, **values: Any) -> str:
        try:
            # A slash needs no escape in text or in a quoted attribute, and addresses are full of them.
            text: str = self._engine.render_template(name, **values)
            return text if name.endswith(".txt") else text.replace("&#x2f;", "/")
        except self._mistake as error:
            if not self._theme.files:
                raise
            cause = ": ".join(filter(None, (error.kind, error.detail)))
            raise InputError(self._theme.template_file(error.name or name), error.line, cause) from None


@lru_cache(maxsize=2)
def templates_for(site: SiteSettings, theme: Theme) -> Templates:
    return Templates(site, theme)
