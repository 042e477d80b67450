import re
from pathlib import Path

from scripts.generate_docs import generated_pages

ROOT = Path(__file__).parent.parent


def test_generated_pages_are_current():
    stale = [path.name for path, text in generated_pages().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "run `make docs`"


def test_links_between_pages_lead_somewhere_and_the_readme_lists_every_page():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = {page: re.findall(r"\]\(([\w./-]+\.(?:md|png))(?:#[\w-]+)?\)", page.read_text("utf-8")) for page in pages}
    assert [(page.name, link) for page in pages for link in links[page] if not (page.parent / link).exists()] == []
    assert {f"docs/{page.name}" for page in pages[1:]} <= set(links[ROOT / "README.md"])
