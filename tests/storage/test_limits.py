"""What would take a parser minutes is refused before it starts."""

import tomllib

import pytest

from billiards_vr import SceneError, simulate_text
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.settings.file import load_settings
from billiards_vr.storage.text import MAX_KEY_PARTS, parse_json, parse_toml

KEY = "a" + ".a" * 99_999
LONG_KEYS = {
    "a key": f"{KEY} = 1",
    "a heading": f"[{KEY}]",
    "a list's heading": f"[[{KEY}]]",
    "in braces": f"b = {{ c = '#', {KEY} = 1 }}",
    "quoted parts": '"a"' + " . 'a'.\"#\"" * 50_000 + " = 1",
    "curly parts": "a" + ".\u201ca\u201d" * 100_000 + " = 1",
    "unseen spaces": "a" + ".\u200ba" * 100_000 + " = 1",
}


@pytest.mark.parametrize("form", LONG_KEYS)
def test_a_key_of_too_many_parts_is_refused_by_every_reader(form, tmp_path):
    text, words = f"seed = 1\n{LONG_KEYS[form]}", "line 2: a key is over the limit of 8 dotted"
    with pytest.raises(SceneError, match=words):
        simulate_text(text)
    (tmp_path / "saves").mkdir()
    for name in ("settings.toml", "saves/game.toml"):
        (tmp_path / name).write_text(text, "utf-8")
    assert words in load_settings(tmp_path / "settings.toml")[1]
    assert words in SaveStore(tmp_path).messages[0]


def test_the_limit_is_exact_and_counts_no_dot_in_a_string_a_comment_or_a_number():
    key = ".".join("a" * MAX_KEY_PARTS)
    text = f'{key} = \'{KEY}\' # {KEY}\nb = """\n{KEY}"""\nc = [{"0.5, " * 40}]'
    assert parse_toml(text, "test") == tomllib.loads(text)
    with pytest.raises(SceneError, match="over the limit"):
        parse_toml(f"{key}.a = 1", "test")


def test_json_that_is_nested_too_deeply_is_refused():
    with pytest.raises(SceneError, match="too deeply nested"):
        parse_json('{"a":' * 100_000, "test")


def test_a_name_of_nothing_but_accents_is_refused():
    with pytest.raises(SceneError, match="a name is 1 to 20"):
        simulate_text('players = ["a' + "\u0301\u0316" * 200_000 + '", "Bob"]')
