"""Where templates and static files come from: a home's `theme/` folder first, then the package."""

from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

from digest_assets.text.typed_files import read_typed

FOLDER = Path(__file__).parent
# A theme's template reaches the one that it replaces under this prefix.
_BUNDLED = "default/"
_STYLES, _MORE_STYLES = "static/site.css", "static/theme.css"
# Without this file GitHub Pages runs every twin through Liquid, and one title with `{% include %}` fails its build.
_NO_JEKYLL = ".nojekyll"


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
