"""What play leaves in the record."""

import json
import random
import shutil
from contextlib import ExitStack
from dataclasses import replace

import pytest

from billiards_vr.arcade.screen import ScreenButton
from billiards_vr.arcade.seats import Sit, Sitter
from billiards_vr.arcade.tenpin.controls import LaneButton
from billiards_vr.bar import rights
from billiards_vr.bar.requests import NewGame, Resume, StartDrill, TableCommand
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import PlaceMove, StrikeMove
from billiards_vr.model.players import Level
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.storage.record.sheet import MatchSheet
from gofish import ask_from_memory
from tests.record.support import recorded, refresh
from tests.saves.screen_files import put, sample
from tests.support.disks import full_disk
from tests.support.solo import LAST_BALL, POT, visit
from tests.support.workers import eventually

MISS = StrikeMove(0, 0.2)
FRIENDS = LAST_BALL.replace('opponent = "casual"', "")
TWO_BALLS = 'rules = "nine-ball"\n[balls]\ncue = [0, 0.1]\n1 = [0, 0.45]\n9 = [0, -0.5]'


def resume(ann):
    ann.ask(Resume(ann.bar.state.saved_games[0].name))


def near_the_end(ann):
    """A match from the menu, as if it had been played down to the 9."""
    ann.ask(NewGame("nine-ball", "9ft", ("Ann", "Bob"), opponent=Level.CASUAL))
    match, scene = ann.bar.table.match, ann.bar.table.match.scene
    in_hand = Turn(ball_in_hand=InHand.ANYWHERE)
    match.load(replace(scene, balls={Ball("cue"): (0, 0), Ball(9): (0, 0.45)}, turn=in_hand))
    ann.ask(PlaceMove((0, 0.1)))


def test_a_match_from_the_menu_is_recorded_once_and_moves_the_rating(tmp_path):
    with visit(tmp_path) as ann:
        near_the_end(ann)
        ann.ask(POT)
        ann.see_the_countdown_out()
    [result] = recorded(tmp_path)
    assert (result.game, result.assists, result.details["race"]) == ("nine-ball", (), 1)
    assert [player[:7] for player in result.players] == [
        (1, "Ann", "you", None, None, "won", 1),
        (2, "Casual", "computer", "casual", 1271, "lost", 0),
    ]
    assert ann.saves.record.summary.rating.points > 1271
    assert not [*tmp_path.glob("saves/*"), *tmp_path.glob("results/*.json"), *ann.saves.messages]


def test_each_sides_figures_go_on_after_a_resume(tmp_path):
    with visit(tmp_path, TWO_BALLS) as ann:
        ann.ask(MISS, PlaceMove((-1, 0)), MISS, PlaceMove((0, 0.1)), POT)
    with visit(tmp_path) as ann:
        resume(ann)
        match = ann.bar.table.match
        match.rearrange({Ball("cue"): (0, 0.1), Ball(9): (0, 0.45)})
        ann.ask(POT)
    [result] = recorded(tmp_path)
    figures = [(p.role, p.shots, p.pots, p.fouls, p.best_run) for p in result.players]
    assert figures == [("you", 3, 2, 1, 2), ("person", 1, 0, 1, 0)]


def test_a_race_is_one_result_and_a_run_ends_with_its_rack(tmp_path):
    with visit(tmp_path, "race = 2\n" + FRIENDS) as ann:
        ann.ask(POT)
        ann.wait_until(lambda: not ann.bar.state.match.turn.is_won)
        match = ann.bar.table.match
        turn = replace(match.state.turn, player=1)
        match.load(replace(match.scene, turn=turn))
        ann.ask(POT)
    [result] = recorded(tmp_path)
    assert (result.you.score, result.you.pots, result.you.best_run) == (2, 2, 1)


def test_the_coach_marks_a_match_across_a_save_and_it_is_not_rated(tmp_path):
    with visit(tmp_path) as ann:
        near_the_end(ann)
        assert ann.link.submit(TableCommand.ASK_THE_COACH) is None
    with visit(tmp_path) as ann:
        resume(ann)
        ann.ask(POT)
    assert [result.assists for result in recorded(tmp_path)] == [("coach",)]
    summary = ann.saves.record.summary
    assert (summary.rating, summary.totals[0].played, summary.totals[0].assisted) == (None, 0, 1)


def test_the_next_match_starts_with_a_clean_sheet(tmp_path):
    with visit(tmp_path, LAST_BALL) as ann:
        ann.ask(POT)
        ann.see_the_countdown_out()
        sheet = ann.bar.table.autosave.scorer.sheet
    [result] = recorded(tmp_path)
    assert sheet.id != result.id
    assert (sheet.assists, sheet.sides[0].shots) == ((), 0)


def test_an_undo_that_is_refused_marks_nothing(tmp_path):
    with visit(tmp_path) as ann:
        near_the_end(ann)
        assert ann.link.submit(TableCommand.UNDO)
        ann.ask(POT)
    assert [result.assists for result in recorded(tmp_path)] == [()]


def test_were_undo_allowed_it_would_mark_a_match_and_not_record_it_again(tmp_path, monkeypatch):
    monkeypatch.setattr(rights, "refusal", lambda *_: None)
    with visit(tmp_path) as ann:
        near_the_end(ann)
        ann.ask(PlaceMove((0, 0.2)), TableCommand.UNDO, POT, TableCommand.UNDO, POT)
        assert ann.bar.state.match.is_over
    assert [result.assists for result in recorded(tmp_path)] == [("undo",)]


@pytest.mark.parametrize(
    "scene",
    [
        "[balls]\ncue = [0, 0.1]\n9 = [0, 0.45]",
        "race = 3\n[state]\nracks = [2, 0]",
        "[physics]\nrolling_friction = 0.02",
        'table = { like = "9ft", corner_mouth = 0.13 }',
    ],
)
def test_a_match_that_a_scene_has_set_up_is_assisted(tmp_path, scene):
    with visit(tmp_path, f'rules = "nine-ball"\n{scene}') as ann:
        assert ann.bar.table.autosave.scorer.sheet.assists == ("set-up",)
    with visit(tmp_path, 'rules = "nine-ball"\ntable = "7ft"\nseed = 3') as ann:
        assert ann.bar.table.autosave.scorer.sheet.assists == ()


def test_a_match_in_which_a_scene_moved_is_not_recorded_even_after_a_resume(tmp_path):
    with visit(
        tmp_path, f"{LAST_BALL}\n[[moves]]\nstrike = {{ aim = 90, speed = 1.5, top = -0.4 }}"
    ) as ann:
        ann.wait_until(lambda: ann.bar.state.match.is_over)
    scripted = "[[moves]]\nstrike = { aim = 0, speed = 0.2 }"
    with visit(tmp_path, f"{FRIENDS}\n{scripted}") as ann:
        ann.wait_until(lambda: ann.bar.state.match.turn.player == 2)
        ann.ask(PlaceMove((0, 0.1)))
    with visit(tmp_path) as ann:
        resume(ann)
        ann.ask(POT)
        assert ann.bar.state.match.is_over
    assert recorded(tmp_path) == []


@pytest.mark.parametrize("has_a_sheet", [True, False])
def test_two_windows_that_finish_one_saved_match_record_it_once(tmp_path, has_a_sheet):
    with visit(tmp_path) as ann:
        near_the_end(ann)
    if not has_a_sheet:  # as version 0.1 saved it
        [path] = tmp_path.glob("saves/*")
        lines = path.read_text("utf-8").split("\n")
        path.write_text("\n".join(line for line in lines if "your record" not in line), "utf-8")
    with ExitStack() as stack:
        for window in [stack.enter_context(visit(tmp_path)) for _ in range(2)]:
            resume(window)
            window.ask(POT)
    assert [result.assists for result in recorded(tmp_path)] == [("unknown",) * (not has_a_sheet)]


def test_a_save_that_a_kill_left_behind_its_result_is_not_recorded_again(tmp_path):
    with visit(tmp_path) as ann:
        near_the_end(ann)
    shutil.copytree(tmp_path / "saves", tmp_path / "copy")
    for _ in range(2):
        shutil.copytree(tmp_path / "copy", tmp_path / "saves", dirs_exist_ok=True)
        with visit(tmp_path) as ann:
            resume(ann)
            ann.ask(POT)
    assert len(recorded(tmp_path)) == ann.saves.record.summary.rated_matches == 1


def test_on_a_full_disk_a_save_stays_until_its_result_is_safe(tmp_path):
    with visit(tmp_path) as ann:
        near_the_end(ann)
    with visit(tmp_path) as ann:
        resume(ann)
        with full_disk():
            ann.ask(POT)
            ann.saves.export(ann.bar.table.match.scene)  # its failure shows that the rest was tried
            eventually(lambda: len(ann.saves.messages) == 2)
            assert "No space left" in ann.saves.messages[0]
            assert (len([*tmp_path.glob("saves/*.toml")]), recorded(tmp_path)) == (1, [])
    assert (len([*tmp_path.glob("saves/*")]), len(recorded(tmp_path))) == (0, 1)


@pytest.mark.parametrize(
    "damage",
    [("{", "["), ('"id"', '"di"'), ("[1, 2", "[-1, 2"), ("[1, 2", '["1", 2'), (": 1,", ": 2,")],
)
def test_a_damaged_sheet_is_no_sheet(damage):
    line = (
        '{"format": 1, "id": "ab", "sides": [[1, 2, 3, 4, 5, 6, 7], [0, 0, 0, 0, 0, 0, 0]], '
        '"assists": ["coach"], "is_scripted": false}'
    )
    assert MatchSheet.from_line(line).as_line() == line
    assert MatchSheet.from_line(line.replace(*damage)) is None


def test_a_drills_tries_are_recorded_but_not_its_demonstration(tmp_path):
    def requests_of(way):
        """The layout changes with each success."""
        shown, (x, y) = ann.bar.state.drill.stroke, ann.bar.state.match.places["cue"]
        own = replace(shown, aim=shown.aim + 0.01, speed=2.01)
        moved = [PlaceMove((x, y + 0.01)), own]
        return {"shown": [shown], "own": [own], "moved": moved}.get(way, [way])

    with visit(tmp_path) as ann:
        ann.ask(StartDrill(0))
        for way in (MISS, "shown", TableCommand.DEMONSTRATE, "shown", "own", "moved"):
            ann.ask(*requests_of(way))
            ann.wait_until(lambda: ann.bar.state.drill.is_busy)
            if way is TableCommand.DEMONSTRATE:
                ann.wait_until(lambda: not ann.bar.state.drill.is_busy)
                ann.wait_until(lambda: ann.bar.state.drill.is_busy)
            ann.wait_until(lambda: not ann.bar.state.drill.is_busy)
    assert [(r.game, r.you.standing, *r.assists) for r in recorded(tmp_path)] == [
        ("stop", "lost"),
        ("stop", "won"),
        ("stop", "won", "demonstration"),
        ("stop", "won"),
        ("stop", "won", "set-up"),
    ]


def test_two_windows_that_finish_one_game_of_bowling_record_it_once(tmp_path):
    tables = json.loads(sample("bowling"))
    tables["deliveries"] = [0, 0, 4, 4, 0, 0] * 9 + [3, 2, 4, 4, 6]
    put(tmp_path, "bowling", json.dumps(tables).encode())
    with ExitStack() as stack:
        for window in [stack.enter_context(visit(tmp_path)) for _ in range(2)]:
            (screen := window.bar.screens.bowling).attend(True)
            screen.press(LaneButton.BOWL)
            window.wait_until(lambda screen=screen: screen.is_still)
            if not screen.is_finished:  # a spare has one more
                screen.press(LaneButton.BOWL)
                window.wait_until(lambda screen=screen: screen.is_finished)
    with visit(tmp_path) as ann:
        ann.bar.advance(0.1)
    [result] = recorded(tmp_path)
    assert [(p.role, p.standing, p.score) for p in result.players[:2]] == [
        ("you", "lost", 5),
        ("computer", "won", 80),
    ]


@pytest.mark.parametrize("first", [Sitter.PERSON, Sitter.COMPUTER])
def test_each_game_of_go_fish_is_recorded_if_a_person_plays(tmp_path, first):
    rng, sets = random.Random(1), []
    with visit(tmp_path) as ann:
        (screen := ann.bar.screens.go_fish).attend(True)
        for _ in range(2):
            for button in (ScreenButton.NEW_GAME, Sit(0, first), ScreenButton.START):
                screen.press(button)
            while not (game := screen.game).is_finished:
                if screen.awaits_a_person:
                    screen._send(game, ask_from_memory(game.view(game.turn), rng))
                ann.bar.advance(2.0)
            sets.append(game.sets[game.names[0]])
    scores = [(result.game, result.you.score) for result in recorded(tmp_path)]
    assert scores == [("pairs", count) for count in sets if first is Sitter.PERSON]
    assert refresh(tmp_path)[1] == []
