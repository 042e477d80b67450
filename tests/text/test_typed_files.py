import pytest

from digest_assets.errors import InputError
from digest_assets.text.typed_files import read_typed


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r", b"\r\r\n"])
def test_a_blank_line_survives_every_line_end(tmp_path, line_end):
    (file := tmp_path / "typed").write_bytes(b"one\n\ntwo\n".replace(b"\n", line_end))
    assert read_typed(file) == "one\n\ntwo\n"


def test_another_script_in_a_legacy_encoding_is_refused_with_its_line(tmp_path):
    (file := tmp_path / "typed").write_bytes("name\nИнженерный блог\n".encode("cp1251"))
    with pytest.raises(InputError, match=r"2.*save the file as UTF-8"):
        read_typed(file)
