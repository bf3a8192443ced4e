"""What the later games leave in the record."""

import json

import pytest

from billiards_vr.api.record_text import record_as_json, record_as_text
from billiards_vr.bar.requests import NewGame
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Choice, ChooseMove
from billiards_vr.model.options import ClothSpeed
from billiards_vr.model.players import Level
from billiards_vr.rules.games import GAMES
from tests.record.support import a_match, recorded, refresh, words_of
from tests.support.endings import (
    LATER_GAMES,
    NO_HIT,
    before_the_pocket,
    last_shot,
    potting,
    scene_of,
)
from tests.support.solo import visit


def figures(player):
    return player.shots, player.pots, player.fouls, player.best_run, player.points, player.details


def test_a_break_is_counted_in_points_and_a_penalty_is_nobodys_own_work(tmp_path):
    def leave(ball, **others):
        balls = before_the_pocket("snooker", ball) | others
        ann.bar.table.match.rearrange({Ball(name): place for name, place in balls.items()})

    with visit(tmp_path, scene_of("snooker", "red-1", "black = [1.4, 0.3]")) as ann:
        ann.ask(potting())
        leave("black", pink=(1.0, 0.3))
        ann.ask(potting(), NO_HIT, ChooseMove(Choice.PASS))
        leave("pink", black=(1.4, 0.3))
        ann.ask(potting())
        leave("black")
        ann.ask(potting())
    [result] = recorded(tmp_path)
    assert [figures(player) for player in result.players] == [
        (5, 4, 1, 13, 21, {"innings": 2, "final_points": 21}),
        (0, 0, 0, 0, 0, {"innings": 0, "final_points": 6}),
    ]
    assert "Won 21 to 6" in record_as_text(ann.saves.record.summary)


def test_a_carom_counts_as_a_pot_does(tmp_path):
    scene, stroke = last_shot("three-cushion")
    with visit(tmp_path, scene) as ann:
        ann.ask(stroke)
    [result] = recorded(tmp_path)
    assert figures(result.you) == (1, 1, 0, 1, 1, {"innings": 1, "final_points": 15})


@pytest.mark.parametrize("game", LATER_GAMES)
def test_only_a_match_of_racks_between_two_moves_the_rating(tmp_path, game):
    table = GAMES[game].table.name
    with visit(tmp_path) as ann:
        ann.ask(NewGame(game, table, opponent=Level.BEGINNER, cloth=ClothSpeed.FAST))
        ann.ask(ChooseMove(Choice.CONCEDE))
    [result], summary = recorded(tmp_path), ann.saves.record.summary
    others = [(player.role, player.identity) for player in result.players[1:]]
    assert others == [("computer", "beginner")] * (GAMES[game].sides - 1)
    assert (result.you.standing, result.assists) == ("lost", ())
    assert [(t.game, t.opponent, t.played) for t in summary.totals] == [(game, "beginner", 1)]
    assert bool(summary.rating) == (game == "blackball")


def a_game_of_points(number, game, points, best_run, details):
    result = a_match(number, game=game)
    you, other = result.players
    you = you._replace(points=points, best_run=best_run, details=details)
    return result._replace(players=(you, other._replace(rating=None)))


def test_games_of_points_are_summed_up_apart_from_racks(tmp_path):
    summary, _ = refresh(
        tmp_path,
        a_match(1),
        a_game_of_points(2, "three-cushion", 15, 4, {"innings": 20}),
        a_game_of_points(3, "three-cushion", 9, 2, {"innings": 12}),
        a_game_of_points(4, "snooker", 61, 34, {"innings": 20}),
    )
    assert words_of(summary)[2:] == [
        "Casual (1271) | 1 of 1 | 60% | 10% | 3",
        "Snooker: won 1 of 1, best break 34, average 3.050",
        "Three-cushion: won 2 of 2, high run 4, average 0.750",
    ]
    assert "Three-cushion Casual 2 2 24 32 0.750 4" in " ".join(record_as_text(summary).split())
    last = json.loads(record_as_json(summary, []))["matches"][-1]
    assert (last["points"], last["innings"], last["best_run"]) == (24, 32, 4)


@pytest.mark.parametrize("innings", [-5, 10**30, "many", None, [1], float("nan")], ids=str)
def test_a_room_that_sends_strange_innings_does_not_spoil_the_record(tmp_path, innings):
    details = {"innings": innings, "final_points": innings}
    summary, messages = refresh(tmp_path, a_game_of_points(1, "snooker", -9, 1, details))
    assert (messages, summary.totals[0].played, summary.totals[0].points) == ([], 1, 0)
    assert "Won 1-0" in record_as_text(summary)
