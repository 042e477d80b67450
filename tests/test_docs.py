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


def test_links_to_sections_name_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.M)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = [
        (page.name, target, anchor)
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("labels/*.md")]
        for target, anchor in re.findall(r"\]\(([\w./-]+\.md)?#([\w-]+)\)", page.read_text("utf-8"))
        if anchor not in anchors(page.parent / (target or page.name))
    ]
    assert broken == []
