"""Turns a home's whole copy of the taxonomy into its changes to the bundled one."""

from itertools import count
from pathlib import Path

from digest_assets.articles.topics.conversion import edits_of, to_yaml
from digest_assets.articles.topics.taxonomy import extends_bundled, load_taxonomy, parse_taxonomy
from digest_assets.home import Home
from digest_assets.pipeline.admin.homes import starter_folder
from digest_assets.text.typed_files import read_yaml


def convert_topics(home: Home) -> tuple[int, Path] | None:
    """The number of topics that differ, and the backup; None if the file holds only changes already."""
    path = home.topics_file
    copy = load_taxonomy(path)
    if extends_bundled(read_yaml(path)):
        return None
    edits = list(edits_of(copy))
    starter = (starter_folder() / "data/topics.yaml").read_text(encoding="utf-8")
    text = f"{starter}\n{to_yaml(edits)}" if edits else starter
    draft = path.with_name(f"{path.name}.new")
    draft.write_text(text, encoding="utf-8")
    parse_taxonomy(text, draft)  # a fault leaves the draft to mend, and the file as it was
    names = (f"{path.name}.bak{number or ''}" for number in count())
    backup = next(free for free in map(path.with_name, names) if not free.exists())
    backup.write_bytes(path.read_bytes())
    draft.replace(path)
    return len(edits), backup
