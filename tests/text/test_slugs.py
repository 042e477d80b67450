import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.text.slugs import MAX_SLUG_BYTES, slugify


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("C", "c"),
        ("C++", "cpp"),
        ("C#", "csharp"),
        (".NET 9", "dotnet-9"),
        ("What’s new in Zürich?", "whats-new-in-zurich"),
        ("検索を速く する", "検索を速く-する"),
        ("Поиск", "поиск"),
        ("../../etc/passwd", "etc-passwd"),
    ],
)
def test_slugs(name, slug):
    assert slugify(name) == slug


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(max_size=300))
def test_a_slug_is_always_one_safe_path_segment(name):
    slug = slugify(name)
    assert len(slug.encode()) <= MAX_SLUG_BYTES
    assert slug.isprintable() and not set(slug) & set("/\\.<>\"'%?# ")
