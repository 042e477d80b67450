import pytest

from digest_assets.text.typed_files import read_typed


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r", b"\r\r\n"])
def test_a_blank_line_survives_every_line_end(tmp_path, line_end):
    (file := tmp_path / "typed").write_bytes(b"one\n\ntwo\n".replace(b"\n", line_end))
    assert read_typed(file) == "one\n\ntwo\n"
