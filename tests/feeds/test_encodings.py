import codecs

import pytest

from digest_assets.errors import FeedError
from digest_assets.feeds.characters import one_line
from digest_assets.feeds.parse import parse_feed

RUSSIAN = "Как мы ускорили сборку проекта и перестали ждать по утрам"
JAPANESE = "検索を速くするために索引を作り直した話"
WESTERN = "Café “metrics” – Zürich"


def document(title, declared=""):
    declaration = f'<?xml version="1.0" encoding="{declared}"?>' if declared else ""
    return f"{declaration}<rss><channel><item><title>{title}</title></item></channel></rss>"


def title_of(body, charset=""):
    return parse_feed(body, "feed.xml", charset).entries[0].title


@pytest.mark.parametrize(
    ("title", "real", "declared", "header"),
    [
        (WESTERN, "utf-8-sig", "", ""),
        (WESTERN, "utf-16", "utf-8", ""),
        (WESTERN, "utf-16-be", "", ""),
        (WESTERN, "utf-32", "", ""),
        (WESTERN, "utf-8", "utf-16", ""),
        (WESTERN, "utf-8", "iso-8859-1", "iso-8859-1"),
        (WESTERN, "cp1252", "utf-8", "utf-8"),
        ("C’est «déjà» l’été, “ação”…", "cp1252", "utf-8", ""),
        (WESTERN, "cp1252", "iso-8859-1", ""),
        (WESTERN, "cp1252", "no-such-set", "base64"),
        ("Zażółć gęślą jaźń", "iso-8859-2", "ISO-8859-2", ""),
        (RUSSIAN, "cp1251", "windows-1251", "iso-8859-1"),
        (RUSSIAN, "koi8-r", "", "KOI8-R"),
        (RUSSIAN, "cp1251", "utf-8", "windows-1251"),
        (RUSSIAN, "utf-8", "windows-1251", ""),
        (JAPANESE + "①", "cp932", "Shift_JIS", ""),
        (JAPANESE, "euc-jp", "EUC-JP", ""),
        (JAPANESE, "iso-2022-jp", "ISO-2022-JP", ""),
        ("数据库迁移的喆学", "gbk", "gb2312", ""),
    ],
)
def test_the_bytes_outrank_their_labels(title, real, declared, header):
    assert title_of(document(title, declared).encode(real), header) == title


@pytest.mark.parametrize(
    ("written", "title"),
    [
        (b"Z\xc3\xbcrich\x92s caf\xe9", "Zürich’s café"),
        (b"Z\xc3\xbcrich caf\xc3...", "Zürich caf..."),
        (b"Z\xc3\xbcrich says \xe2\x80", "Zürich says"),
        (b"Ship \xed\xa0\xbd\xed\xba\x80 it\xed\xa0\xbd", "Ship 🚀 it"),
        (b"Ship &#55357;&#56960; it&#xD83D;", "Ship 🚀 it"),
        (b"Bell\x07 and\x00 form\x0cfeed&#8;", "Bell and form feed"),
        (b"It&#146;s here", "It’s here"),
        (WESTERN.encode().decode("latin-1").encode(), WESTERN),
        ("Itâ€™s a cafÃ©".encode(), "It’s a café"),
        (b"It&#226;&#8364;&#8482;s here", "It’s here"),
    ],
)
def test_slips_are_mended_where_they_stand(written, title):
    assert title_of(document("@").encode().replace(b"@", written)) == title


def test_a_byte_order_mark_may_be_doubled_or_late():
    assert title_of(codecs.BOM_UTF8 * 2 + b'{"items": [{"title": "A"}]}') == "A"
    assert title_of(b"\n" + codecs.BOM_UTF8 + document("A", "utf-8").encode()) == "A"


@pytest.mark.parametrize("text", ["NÃO É “FÁCIL”", "l’été… déjà « là »", "👩‍💻 at work", "می‌خواهم"])
def test_sound_text_is_left_alone(text):
    assert one_line(text) == text


def test_one_line_has_no_controls():
    assert one_line(" a\r\n\tb\u2028c\xa0d\u202e\ud800 \x1b[31me\x7f ") == "a b c d e"


def test_accents_have_one_spelling():
    assert one_line("Cafe\u0301") == "Caf\xe9"


@pytest.mark.parametrize(
    ("title", "real"),
    [
        *[(RUSSIAN, real) for real in ("cp1251", "koi8-r")],
        *[(JAPANESE, real) for real in ("shift_jis", "euc-jp")],
        ("我们如何把消息队列迁移到新的集群", "gbk"),
        ("메시지 대기열을 새로운 클러스터로 옮긴 이야기", "euc-kr"),
        ("Μεταφέραμε την ουρά μηνυμάτων", "cp1253"),
    ],
)
def test_another_script_labelled_utf8_fails_with_the_cause(title, real):
    with pytest.raises(FeedError, match="line 2 is not UTF-8"):
        title_of(document("\n" + title, "utf-8").encode(real), "utf-8")
