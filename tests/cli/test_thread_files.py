"""The encodings in which `master thread` is given a saved page."""

import pytest

from roundkeeper.cli.files import BadInput
from roundkeeper.cli.master_thread import source

PAGE = '<meta http-equiv="Content-Type" content="text/html; charset=windows-1251"><p>Кидаю в Глеба</p>'


def read(folder, content, encoding=None):
    (folder / "thread").write_bytes(content)
    return source(str(folder / "thread"), encoding)["text"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_saved_page_is_read_with_no_option(tmp_path, encoding):
    assert read(tmp_path, PAGE.encode(encoding)) == PAGE


@pytest.mark.parametrize("option", [None, "windows-1251"])
def test_a_byte_that_the_encoding_lacks_costs_only_itself(tmp_path, option):
    assert read(tmp_path, b"\x98" + PAGE.encode("cp1251"), option) == "\ufffd" + PAGE


@pytest.mark.parametrize("option", [None, "utf-8", "no-such-encoding"])
def test_text_in_an_encoding_that_nothing_names_is_refused(tmp_path, option):
    with pytest.raises(BadInput) as raised:
        read(tmp_path, "Кидаю в Глеба".encode("cp1251"), option)
    assert "--encoding" in raised.value.details["cause"]
