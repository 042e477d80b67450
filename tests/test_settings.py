import pytest

from digest_assets.errors import InputError
from digest_assets.home import starter_folder
from digest_assets.settings import Settings, load_settings


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "digest.toml").write_bytes(text.encode(encoding))
    return load_settings(tmp_path / "digest.toml")


def test_a_new_home_is_in_english_and_waits_for_approval_while_the_defaults_do_neither(tmp_path):
    starter, defaults = load_settings(starter_folder() / "digest.toml"), load_settings(tmp_path / "none.toml")
    assert (starter.publication.languages, starter.email.require_approval) == (("en",), True)
    assert (defaults.publication.languages, defaults.email.require_approval) == ((), False)
    assert defaults == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_ordinary_encoding_reads_the_same(tmp_path, encoding):
    site = load(tmp_path, '[site]\r\ntitle = "Café"\r\nbase_url = "https://example.com/a"\r\n', encoding).site
    assert (site.title, site.base_url) == ("Café", "https://example.com/a/")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('[site]\n\ntitel = "x"', 3, "site.titel: unknown key; did you mean 'title'?"),
        ("# a note\n[fetsh]\n", 2, "did you mean 'fetch'?"),
        ('title = "x"', 1, "keys go under a [section]"),
        ('[site]\nbase_url = "https://a.example/"\n[model]\nbase_url = 3', 4, "model.base_url: expected text"),
        ("[fetch]\nper_host = 0", 2, "must be at least 1"),
        ("[fetch]\nper_host = true", 2, "expected a whole number"),
        ("[fetch]\ntimeout_seconds = nan", 2, "expected a number"),
        ('site.base_url = "javascript:alert(1)"', 1, "expected an http(s) address"),
        ('[site]\ntitle = "a\\nb"', 2, "one line"),
        ('[email]\nsecurity = "ssl"', 2, "'starttls', 'tls' or 'none'"),
        ('[site]\ntitle = "half sav', 2, "not valid TOML at 'title = \"half sav'"),
    ],
)
def test_a_mistake_names_file_line_and_key(tmp_path, text, line, cause):
    with pytest.raises(InputError) as caught:
        load(tmp_path, text)
    assert f"digest.toml, line {line}: " in str(caught.value)
    assert cause in str(caught.value)


def test_a_title_may_hold_joined_emoji_and_no_break_spaces(tmp_path):
    title = "Notes\xa0for 👩\u200d💻"
    assert load(tmp_path, f'[site]\ntitle = "{title}"').site.title == title
