import pytest

from digest_assets.errors import InputError
from digest_assets.newsletter.subscribers import read_subscriptions


def read(folder, text, encoding="utf-8", **options):
    (folder / "subscribers.csv").write_bytes(text.encode(encoding))
    return list(read_subscriptions(folder / "subscribers.csv", **options))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "ada@example.com\r\n\r\nbo@example.org \r\nADA@example.com",
        "# readers\nada@example.com\n# cy@example.com\nmailto:bo@example.org",
        '"Doe, Ada" <ada@example.com>; Bo <bo@example.org>',
        "name,email,notes\nAda,ada@example.com,\nBo,bo@example.org,\n",
        "Our readers\n\nName;E-mail\nAda;ada@example.com\n;\nBo;bo@example.org\n",
        'name\tEmail Address\tcompany\n\tada@example.com\t"met cy@example.com\nonce"\nBo\tbo@example.org\n',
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
        ("email,status\nsecret@example.com,maybe\n", 2, "status is not known .'maybe' in the column 'status'"),
        ("email,status\nsecret@example.com,1\n", 2, "status is not known"),
        ("email,status\nada@example.com,secret@example.com\n", 2, "status is not known"),
        ("email,Subscribed\nada@example.com,yes\nsecret@example.com,\n", 3, "'' in the column 'Subscribed'"),
        ("email,Opt-out,notes\nsecret@example.com,true,secret\n", 1, "'Opt-out', 'notes' may say.*ignored_columns"),
        ("email,status,left_at\nsecret@example.com,active,2026-01-01\n", 1, "column 'left_at' may say"),
        ("email;отписан\nsecret@example.com;да\n", 1, "column 'отписан' may say"),
        ("email,,name\nsecret@example.com,gone,Bo\n", 1, "column number 2 may say"),
        ("email\nada@example.com\nsecret@example.com,gone\n", 1, "column number 2 may say"),
        ("ada@example.com\nsecret@example.com,gone\n", 2, "text beside the address"),
        ("ada@example.com\nsecret@example.com  # left in May\n", 2, "text beside the address"),
        ("email,unsubscribe_url\nsecret@example.com,javascript:secret\n", 2, "unsubscribe link must be"),
    ],
)
def test_a_mistake_names_its_line_but_no_subscriber(tmp_path, text, line, words):
    with pytest.raises(InputError, match=words) as caught:
        read(tmp_path, text)
    assert caught.value.line == line
    assert "secret" not in caught.value.cause


def test_a_domain_with_a_sharp_s_is_not_another_domain(tmp_path):
    assert read(tmp_path, "ada@Straße.de") == ["ada@xn--strae-oqa.de"]


@pytest.mark.parametrize("column", ["subscriber_type", "type"])
def test_all_of_buttondowns_types(tmp_path, column):
    mailed = "regular premium gifted trialed churning churned past_due paused unpaid upcoming".split()  # noqa: SIM905
    others = "unsubscribed unactivated undeliverable complained blocked removed".split()  # noqa: SIM905
    rows = "".join(f"{n},{word}@example.com,{word}\n" for n, word in enumerate(others + mailed))
    assert read(tmp_path, f"id,email_address,{column}\n{rows}") == [f"{word}@example.com" for word in mailed]


def test_other_files_mean_other_things_by_type_and_paused(tmp_path):
    text = "email,type,status\nada@example.com,company,active\nbo@example.com,person,paused\n"
    with pytest.raises(InputError, match="column 'type' may say who left"):
        read(tmp_path, text)
    assert read(tmp_path, text, ignored_columns=["Type"]) == ["ada@example.com"]


def test_listmonks_export_is_used_only_if_it_is_of_confirmed_subscribers(tmp_path):
    text = 'uuid,email,name,attributes,status\n1,ada@example.com,Ada,"{}",enabled\n2,bo@example.com,Bo,{},blocklisted'
    with pytest.raises(InputError, match=r"line 1: .*subscription_status=confirmed"):
        read(tmp_path, text)
    assert read(tmp_path, text, export_is_confirmed=True) == ["ada@example.com"]
