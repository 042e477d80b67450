import pytest

from digest_assets.errors import InputError
from digest_assets.pipeline.mail.subscribers import read_subscribers


def read(folder, text, encoding="utf-8"):
    (folder / "subscribers.csv").write_bytes(text.encode(encoding))
    return read_subscribers(folder / "subscribers.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "ada@example.com\r\n\r\nbo@example.org \r\nADA@example.com",
        "# readers\nada@example.com  # since May\n# cy@example.com\nmailto:bo@example.org",
        '"Doe, Ada" <ada@example.com>; Bo <bo@example.org>',
        "Ada,ada@example.com\nBo,bo@example.org\n",
        "Our readers\n\nName;E-mail\nAda;ada@example.com\n;\nBo;bo@example.org\n",
        'name\tEmail Address\tnotes\n\tada@example.com\t"met cy@example.com\nonce"\nBo\tbo@example.org\n',
        "email,status\nada@example.com,enabled\ncy@example.com,blocklisted\nbo@example.org,\n",
        "email,subscriber_type\nada@example.com,regular\nbo@example.org,premium\ncy@example.com,Unsubscribed\n",
        "email,status\ncy@example.com,active\nada@example.com\nbo@example.org\nCy@example.com,unsubscribed\n",
    ],
)
def test_each_way_of_saving_the_list_gives_the_same_readers(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == ["ada@example.com", "bo@example.org"]


def test_an_international_domain_is_sent_in_ascii(tmp_path):
    assert read(tmp_path, "ada@bücher.example") == ["ada@xn--bcher-kva.example"]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("ada@example.com\nsecret at example.com\n", 2, "expected an email address"),
        ("ada@example.com\nsecret@example\n", 2, "expected an email address"),
        ("secret..name@example.com\n", 1, "expected an email address"),
        ("ada@example.com secret@example.com\n", 1, "expected an email address"),
        ("name,email\nAda,ada@example.com\nsecret,\n", 3, "expected an email address"),
        ('email,name\nada@example.com,"Ada\nsecret@example.com,Bo\n', 2, "quotation marks"),
        ("email,status\nsecret@example.com,maybe\n", 2, "status is not known"),
    ],
)
def test_a_mistake_names_its_line_but_no_subscriber(tmp_path, text, line, words):
    with pytest.raises(InputError, match=words) as caught:
        read(tmp_path, text)
    assert caught.value.line == line
    assert "secret" not in caught.value.cause
