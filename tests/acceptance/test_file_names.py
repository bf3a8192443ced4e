"""A file's name stays text wherever it is shown or written."""

import json
import unicodedata
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import font_manager
from PIL import Image

from billiards_vr import SceneError, simulate
from billiards_vr.api.plots.fonts import drawable
from billiards_vr.cli import main
from billiards_vr.printable import printable
from billiards_vr.storage.scenes.reading import parse_scene

LATIN_1, ESCAPE = "caf\udce9.toml", "a\x1b[2J\n\u202eb.toml"
NAMES = [
    pytest.param(LATIN_1, r"caf\xe9.toml", marks=pytest.mark.linux, id="Latin-1"),
    pytest.param(ESCAPE, r"a\x1b[2J\n\u202eb.toml", marks=pytest.mark.posix, id="controls"),
    pytest.param("\u53f0\u7403 & $x$.toml", "\u53f0\u7403 & $x$.toml", id="Chinese"),
]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("name", "shown"), NAMES)
def test_the_name_is_text_on_the_terminal_and_in_every_picture(name, shown, tmp_path, capsys):
    (tmp_path / name).write_text("[balls]\n3 = [0, 0]")
    for kind in ("svg", "png", "pdf"):  # a letter that is drawn as a box would warn, and so fail
        assert main(["simulate", name, "--plot", f"{name}.{kind}"]) == 0
        assert capsys.readouterr() == (f"{shown}: no moves\n", "")
    assert shown in ElementTree.parse(tmp_path / f"{name}.svg").getroot().itertext()
    with Image.open(tmp_path / f"{name}.png") as picture:
        assert picture.format == "PNG"


@pytest.mark.parametrize(("name", "shown"), NAMES)
def test_json_has_the_name_itself_as_far_as_it_is_text(name, shown, tmp_path, capsys):
    (tmp_path / name).touch()
    assert main(["simulate", name, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["scene"] == (shown if name == LATIN_1 else name)


@pytest.mark.parametrize(("name", "shown"), NAMES)
def test_the_name_is_text_in_every_error(name, shown, tmp_path, capsys):
    shown = shown.replace(r"\n", " ")
    for arguments in (["simulate", name], ["--scene", name], ["doctor", name]):
        assert main(arguments) == 2
        assert shown in capsys.readouterr().err
    with pytest.raises(SceneError) as refusal:
        simulate(name)
    assert str(refusal.value).startswith(shown)


@pytest.mark.parametrize(("name", "shown"), NAMES)
def test_a_folders_name_is_text_too(name, shown, capsys):
    assert main(["examples", name]) == 0
    assert {Path(line).parts[0] for line in capsys.readouterr().out.splitlines()} == {shown}


def test_a_letter_is_drawn_by_any_font_that_has_it_and_is_otherwise_spelled_out():
    circled, unassigned = "\u24b6", "\u0378"  # matplotlib ships a font with the first
    text, families = drawable(f"\u00e9{circled}{unassigned}")
    assert text == f"\u00e9{circled}\\u0378"
    fonts = [font_manager.get_font(font_manager.findfont(family)) for family in families]
    assert [bool(font.get_char_index(ord(circled))) for font in fonts] == [False, True]


def test_a_drills_words_hold_no_control_character():
    drill = r'drill = { title = "a\u0001b", goal = "c\u001b", sink = { 3 = "side-left" } }'
    moves = "moves = [{ strike = { aim = 0, speed = 1 } }]"
    drill = parse_scene(f'rules = "practice"\n{drill}\n{moves}', "test").drill
    assert (drill.title, drill.goal) == (r"a\x01b", r"c\x1b")


@given(st.text(st.characters()))
def test_any_text_is_shown_with_no_control_and_plain_text_as_it_is(text):
    shown = printable(text)
    assert not {unicodedata.category(c) for c in shown} & {"Cc", "Cs", "Zl", "Zp"}
    assert printable(shown) == shown
    assert shown == text or not text.isprintable()
