import json
import random
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from billiards_vr.arcade.cards.screen import GoFishScreen
from billiards_vr.arcade.tenpin.screen import BowlingScreen
from billiards_vr.errors import SceneError
from billiards_vr.storage.saves import SaveStore
from tests.saves.screen_files import SAMPLES, put, sample
from tests.support.arcade import DeskPlayer, take_a_turn, words_on

both = pytest.mark.parametrize("name", SAMPLES)


def play_a_little(player, name):
    player.start(name, "person", "computer", "person")
    rng = random.Random(1)
    for _ in range(3):
        player.watch()
        player.tap("Bowl") if name == "bowling" else take_a_turn(player, rng)
    player.watch()


@both
def test_a_game_is_there_after_walking_away_and_after_quitting(name, tmp_path):
    with closing(SaveStore(tmp_path)) as saves:
        player = DeskPlayer(saves=saves)
        play_a_little(player, name)
        saved = player.screen.saved()
        player.tap("Leave")
        assert player.step_up(name).screen.saved() == saved
        words = set(player.words) - set(getattr(player.screen, "lines", ()))
    with closing(SaveStore(tmp_path)) as saves:
        player = DeskPlayer(saves=saves)
        assert "Computer" in words_on(getattr(player.screens, name))
        assert player.step_up(name).screen.saved() == saved
        assert words <= set(player.words)
        assert not saves.messages


@both
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_opens_whole(name, encoding, tmp_path):
    tables = json.loads(sample(name))
    text = json.dumps(tables, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    put(tmp_path, name, text.encode(encoding))
    with closing(SaveStore(tmp_path)) as saves:
        assert DeskPlayer(saves=saves).step_up(name).screen.saved() == tables


@both
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:90], "is not valid JSON"),
        (lambda text: "[" * 100_000, "too deeply nested"),
        (lambda text: "[]", "is not a JSON object"),
        (lambda text: text.replace('"computer"', '"nobody"'), "for "),
        (lambda text: text.replace('"Player 1"', '"\\u001b[2J"'), "printable characters"),
    ],
)
def test_a_damaged_game_is_set_aside_with_its_cause(name, damage, cause, tmp_path):
    path = put(tmp_path, name, data := damage(sample(name)).encode())
    with closing(SaveStore(tmp_path)) as saves:
        assert "Who is playing?" in DeskPlayer(saves=saves).step_up(name).words
        [news] = saves.messages
    assert cause in news
    assert path.with_suffix(".damaged-1.json").read_bytes() == data


@both
def test_a_newer_versions_game_is_never_written_over(name, tmp_path):
    path = put(tmp_path, name, data := b'{"format": 2}')
    with closing(SaveStore(tmp_path)) as saves:
        DeskPlayer(saves=saves).start(name, "person", "person")
        assert "newer billiards-vr" in saves.messages[0]
    assert path.read_bytes() == data


def paths_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths_in(value[key], (*path, key))


@both
@settings(max_examples=150)
@given(data=st.data())
def test_a_game_with_any_value_changed_opens_or_is_refused(name, data):
    tables = holder = json.loads(sample(name))
    *way, key = data.draw(st.sampled_from(list(paths_in(tables))[1:]))
    for step in way:
        holder = holder[step]
    holder[key] = data.draw(st.sampled_from([None, True, -1, 0, 11, 1e999, "", "x", [], {}, [[]]]))
    screen = {"bowling": BowlingScreen, "go_fish": GoFishScreen}[name](("A", "B"), 1)
    try:
        screen.resume(tables, "file")
    except SceneError as error:
        cause = str(error)
    else:
        cause = None
    assert screen.has_begun == (cause is None)
    assert "Step up to play" in words_on(screen)
    assert cause is None or cause.startswith("file: ")
