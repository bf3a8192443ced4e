"""Writing TOML."""

import struct
import subprocess
import sys

from hypothesis import example, given
from hypothesis import strategies as st

from billiards_vr.model.balls import Ball
from billiards_vr.storage.text import parse_toml, read_text, toml_text


def everywhere(value):
    return {"top": value, "table": {"list": [value]}, "rows": [{"inner": {"key": value}}]}


def read_back(document):
    """The value from each place where `everywhere` put it."""
    tables = parse_toml(toml_text(document), "test")
    return [tables["top"], tables["table"]["list"][0], tables["rows"][0]["inner"]["key"]]


@given(st.floats(allow_nan=False))
@example(-0.0)
@example(5e-324)
@example(1e22)
def test_a_float_reads_back_bit_for_bit(number):
    bits = [struct.pack("d", found) for found in read_back(everywhere(number))]
    assert bits == [struct.pack("d", number)] * 3


@given(st.text())
@example("007")
@example("true")
@example("1979-05-27")
@example("\u201cAl\u201d O\u2019Neil\u00a0\u2013 \\n \"'''")
def test_any_name_reads_back_as_the_same_text(name):
    assert read_back(everywhere(name)) == [name] * 3


def test_a_name_survives_the_file_too(tmp_path):
    document = {"players": ["Zo\u00eb", "\u5c71\u7530 \U0001f3b1"]}
    (path := tmp_path / "a.toml").write_text(toml_text(document), "utf-8")
    assert parse_toml(read_text(path), "test") == document


def test_a_place_and_a_stroke_take_one_line_each_and_none_is_left_out():
    document = {
        "balls": {"cue": (-0.6, 0.1), "9": None},
        "opponent": None,
        "seed": 7,
        "moves": [{"strike": {"aim": 90.0, "side": None}}, {"pick": Ball("cue")}],
    }
    assert toml_text(document).splitlines() == [
        *("seed = 7", ""),
        *("[balls]", "cue = [-0.6, 0.1]", ""),
        *("[[moves]]", "strike = {aim = 90.0}", ""),
        *("[[moves]]", 'pick = "cue"'),
    ]


def test_the_launch_does_not_import_tomlkit():
    code = "import sys, billiards_vr.app.play; sys.exit('tomlkit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], timeout=120).returncode == 0
