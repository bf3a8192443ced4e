"""Reading a file's bytes as text, however an editor saved it."""

import codecs

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from billiards_vr import SceneError
from billiards_vr.storage.settings.file import load_settings
from billiards_vr.storage.text import read_text

SAVED_AS = {
    "UTF-8": lambda text: text.encode("utf-8"),
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
}
NAMES = ("Zoë", "José", "Müller", "Åsa", "Þór", "Šárka", "Œuf", "É", "ß", "€", "Ñandú")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "file.toml"

    def read(data):
        path.write_bytes(data)
        return read_text(path)

    return read


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_short_file_with_one_accented_name_keeps_the_name(form, tmp_path):
    for name in NAMES:
        (path := tmp_path / "a.toml").write_bytes(SAVED_AS[form](f'players = ["{name}", "Al"]'))
        found, trouble = load_settings(path)
        assert (found.players, trouble) == ((name, "Al"), None)


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize(
    "text",
    ["", "#é", "# coding: latin-1\n# é", "# é\r\n\x1a", "seed = 1\n" * 50_000 + "# é"],
    ids=["empty", "tiny", "declared otherwise", "DOS end", "accent at the far end"],
)
def test_neither_a_files_length_nor_its_words_change_its_encoding(read, form, text):
    assert read(SAVED_AS[form](text)).removeprefix("\ufeff") == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_any_unicode_file_reads_as_it_was_written(read, text):
    for form in SAVED_AS.keys() - {"Windows-1252"}:
        assert read(SAVED_AS[form](text)).removeprefix("\ufeff") == text


@given(st.lists(st.integers(1, 0xFD)).map(bytes))
@example(b"# \x81\x8d\x8f\x90\x9d, which are unassigned")
@example("# 山田、太郎".encode("shift_jis"))
@example("# “pasted” from UTF-8".encode())
def test_any_other_file_reads_as_windows_1252(read, start):
    data = start + b"\nname = \x93Jos\xe9\x94"
    assert read(data) == data.decode("cp1252", errors="replace")


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n\0\0", "a = 1".encode("utf-16-le"), "a = 1".encode("utf-16")[:-1]],
    ids=["picture", "UTF-16 with no mark", "UTF-16 cut short"],
)
def test_a_file_that_is_not_text_is_refused(read, data):
    with pytest.raises(SceneError, match=r"file\.toml: is not a text file; save it as UTF-8"):
        read(data)
