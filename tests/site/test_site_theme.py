from datetime import date

import pytest

from digest_assets.errors import InputError
from digest_assets.newsletter.message import render_email
from digest_assets.site.render.theme import Theme


def save(publication, name, content):
    file = publication.home.theme / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


def test_a_theme_replaces_extends_and_adds_until_it_is_removed(publication):
    plain = publication.built().files()
    files = [
        save(publication, "templates/parts/footer.html", "<footer>Café {{ site.title }}</footer>\r\n".encode("utf-16")),
        save(
            publication,
            "templates/pages/missing.html",
            '{% extends "default/pages/missing.html" %}{% block main %}{% include "mine.html" %}{% endblock %}',
        ),
        save(publication, "templates/mine.html", "<h1>Lost</h1>"),
        save(publication, "static/theme.css", ":root { --accent: teal; }".encode("utf-8-sig")),
        save(publication, "static/fonts/a.woff2", b"\xff\x00"),
        save(publication, "static/.DS_Store", b"\x00"),
    ]
    assert not publication.publish()[-1].warning
    themed = publication.files()
    assert publication.texts("articles/post-a1", "footer") == ["Café Digest"]
    assert b"<h1>Lost</h1>" in themed["404.html"]
    assert themed["static/site.css"] == plain["static/site.css"] + b"\n:root { --accent: teal; }"
    assert {file: themed[file] for file in themed.keys() - plain.keys()} == {"static/fonts/a.woff2": b"\xff\x00"}
    for file in files:
        file.unlink()
    publication.publish()
    assert publication.files() == plain


def test_a_mistake_names_its_file_and_line_and_leaves_the_site(publication):
    before = publication.built().files()
    for mistake in ("{% if %}", "{{ post.tilte }}", '{% include "no.html" %}'):
        file = save(publication, "templates/parts/card.html", f"<article>\n{mistake}\n</article>")
        with pytest.raises(InputError) as error:
            publication.publish()
        assert (error.value.file, error.value.line) == (file, 2)
        assert publication.files() == before


def test_the_email_follows_the_theme(publication):
    save(publication, "templates/email/issue.txt", "{{ site.title }} <{{ week|day }}>")
    theme = Theme.load(publication.home.theme)
    assert render_email(publication.settings.site, date(2026, 2, 16), [], "", None, theme)[1] == "Digest <16 Feb 2026>"


def test_a_misplaced_file_is_pointed_out(publication):
    save(publication, "card.html", "")
    assert "move it to theme/templates/parts/card.html" in publication.snapshot().publish()[-1].warning
