"""What the last build published, and from which versions."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from digest_assets.files import write_atomically
from digest_assets.pipeline.publish.site.spool import DamagedScratchError, pack, unpack


@dataclass
class Manifest:
    # Each post's page by its slug, with its version.
    articles: dict[str, int] = field(default_factory=dict)
    # Pages are planned in groups, one for each listing: the group's version, and each page's by its address.
    groups: dict[str, tuple[int, dict[str, int]]] = field(default_factory=dict)
    # Where the spool holds each version of a line or a card.
    spans: dict[int, int] = field(default_factory=dict)

    @classmethod
    def read(cls, file: Path) -> "Manifest | None":
        try:
            return cls(**unpack(file.read_bytes()))  # type: ignore[arg-type]
        except (OSError, DamagedScratchError, ValueError, TypeError):
            return None

    def write(self, file: Path) -> None:
        write_atomically(file, pack(vars(self)))

    def pages(self) -> dict[str, int]:
        """The version of each page that is not a post's."""
        return {address: version for _, pages in self.groups.values() for address, version in pages.items()}

    def addresses(self) -> Iterator[str]:
        yield from self.pages()
        yield from (f"articles/{slug}/" for slug in self.articles)
