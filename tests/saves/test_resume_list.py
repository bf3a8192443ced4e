"""Which games are kept under "Resume a game"."""

from contextlib import ExitStack, closing

import pytest

from billiards_vr.bar.requests import NewGame, Resume, TableCommand
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import DropMove, PickMove, PlaceMove, StrikeMove
from billiards_vr.model.space import Vec3
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.reading import load_scene
from tests.support.solo import LAST_BALL, POT, SoloVisit


@pytest.fixture
def visit(tmp_path):
    with ExitStack() as stack:

        def begin(scene=""):
            made = SoloVisit(stack.enter_context(closing(SaveStore(tmp_path))), scene)
            stack.enter_context(made.bar)
            return made

        yield begin


def test_the_match_that_follows_a_win_is_kept_only_once_a_person_plays_in_it(visit):
    ann = visit(LAST_BALL)
    ann.ask(POT)
    ann.see_the_countdown_out()
    match = ann.bar.table.match
    shots = len(match.shots)
    ann.wait_until(lambda: match.state.is_still and not ann.bar.state.is_waiting(ann.link.member))
    assert (len(match.shots) > shots, ann.saves.games) == (True, [])
    assert not ann.bar.state.is_unsaved
    ann.ask(StrikeMove(0, 0.5))
    assert len(ann.saves.games) == 1


def test_the_rack_that_follows_a_house_game_is_not_kept(visit):
    ann = visit("[balls]\ncue = [0, 0.1]\n8 = [0, 0.45]\n3 = [0.5, 0]\n12 = [-0.5, 0]")
    ann.ask(PlaceMove((0.0, 0.12)))
    assert len(ann.saves.games) == 1
    ann.ask(POT, PickMove(Ball("3")), DropMove(Ball("3"), Vec3(0.4, 0.0, 0.1)))
    ann.see_the_countdown_out()
    assert ann.saves.games == []


def test_a_win_that_is_undone_is_kept_again(visit):
    ann = visit("[balls]\ncue = [0, 0.1]\n8 = [0, 0.45]\n3 = [0.5, 0]\n12 = [-0.5, 0]")
    ann.ask(POT)
    assert ann.saves.games == []
    ann.ask(TableCommand.UNDO)
    assert "8" in ann.saves.games[0].scene.balls


def test_a_scene_that_is_only_watched_is_not_kept(visit):
    ann = visit("[[moves]]\nstrike = { aim = 180, speed = 0.3 }")
    ann.wait_until(lambda: ann.bar.table.match.revision)
    assert ann.saves.games == []


def test_every_match_stays_on_the_list_with_the_two_newest_of_each_other_game(visit, tmp_path):
    ann, places = visit(), [(-1 + number / 100, 0.0) for number in range(5)]
    for place in places:
        for rules in ("house", "practice", "nine-ball"):
            ann.ask(NewGame(rules, "9ft"), PlaceMove(place))
    ann.ask(NewGame("house", "9ft"))
    listed = [game.scene.rules.name for game in ann.bar.state.saved_games]
    assert (listed[:5], sorted(listed[5:])) == (["nine-ball"] * 5, ["house"] * 2 + ["practice"] * 2)

    ann.saves.close()
    assert len(visit().bar.state.saved_games) == 9
    earlier = [load_scene(path).balls["cue"] for path in (tmp_path / "earlier").iterdir()]
    assert sorted(earlier) == sorted(places[:3] * 2)


def test_going_on_with_a_house_game_displaces_no_other(visit):
    ann = visit()
    ann.ask(PlaceMove((-1.0, 0.0)), NewGame("house", "9ft"), PlaceMove((-0.9, 0.0)))
    names = {game.name for game in ann.saves.games}
    ann.ask(Resume(ann.bar.state.saved_games[0].name), PlaceMove((-0.8, 0.0)))
    assert ({game.name for game in ann.saves.games}, len(names)) == (names, 2)


def test_a_game_that_leaves_the_list_keeps_its_file_as_it_was(tmp_path):
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves" / "mine.toml").write_text(text := "seed = 3  # a good rack")
    with closing(SaveStore(tmp_path)) as saves:
        saves.archive("mine")
    assert ((tmp_path / "earlier" / "mine.toml").read_text(), saves.games) == (text, [])
