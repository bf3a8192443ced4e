"""The later games in a room: their tables, their choices, and cutthroat's three sides."""

import json
import zlib
from dataclasses import replace

import pytest

from billiards_vr.api.room_bot import BotGuest
from billiards_vr.api.totals import Totals
from billiards_vr.bar.last_resort import last_resort
from billiards_vr.bar.members import COMPUTER
from billiards_vr.bar.requests import Bring, NewGame, SeatCommand, TakeSeat
from billiards_vr.errors import UserError
from billiards_vr.match.state import COUNTDOWN_SECONDS
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Choice, ChooseMove, Nomination, PlaceMove
from billiards_vr.model.players import Level
from billiards_vr.model.refusals import Cause
from billiards_vr.net.codec import read_from_the_room, write_for_the_room
from billiards_vr.net.guest.remote_bar import RemoteBar
from billiards_vr.net.messages import Ask, GameCopy, Leaving
from billiards_vr.net.transport.limits import LARGEST_FROM_A_GUEST
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.reading import parse_scene
from tests.online.games import latest_results, play, sides
from tests.support.endings import CHOICES, LATER_GAMES, NO_HIT, last_shot, potting, scene_of

CUTTHROAT = scene_of("cutthroat", "11", "1 = [0.5, -0.3]\n6 = [0.7, -0.3]")
COMPUTERS = [COMPUTER.name]


@pytest.mark.parametrize("game", LATER_GAMES)
def test_a_game_is_begun_and_ended_with_every_guest_holding_the_rooms_table(house, game):
    room, (scene, stroke) = house(), last_shot(game)
    ann, bob, cat = room.gather("Ann", "Bob", "Cat")
    play(room, ann, NewGame(game, GAMES[game].table.name))
    room.assert_agreed()
    assert ann.bar.submit(replace(last_resort(ann.state.match), speed=1.0)) is None
    room.run(0.5)
    room.call("Dan")  # in mid-shot
    room.settle()
    room.assert_agreed()
    play(room, ann, Bring(parse_scene(f'players = ["Ann", "Bob"]\n{scene}', "test")))
    play(room, ann, stroke)
    room.assert_agreed()
    for guest in (bob, cat):
        last, true = guest.state.last_match, room.state.last_match
        assert (last.end.ruling, last.sides) == (true.end.ruling, true.sides)
        assert (last.end.turn.player, len(last.sides)) == (1, GAMES[game].sides)
    with_a_bot = BotGuest(Level.BEGINNER).play(ann.bar, 0.0)
    assert bool(Totals().including(with_a_bot).points) == (GAMES[game].is_for_points)


def test_a_miss_is_played_again_on_every_table_even_a_newcomers(house):
    room = house(CHOICES["snooker"])
    ann, bob = room.gather("Ann", "Bob")
    start = ann.state.match.places
    play(room, ann, NO_HIT)
    [cat] = room.gather("Cat")
    assert dict(cat.state.match.turn.missed.balls) == start
    assert ann.ask(ChooseMove(Choice.REPLAY)).cause is Cause.NOT_YOUR_TURN
    play(room, bob, ChooseMove(Choice.REPLAY))
    assert cat.state.match.places == start
    play(room, ann, potting())
    assert ann.ask(replace(NO_HIT, call=Nomination(Ball("pink")))).cause is Cause.NO_NOMINATION
    play(room, ann, replace(NO_HIT, call=Nomination(Ball("blue"))))
    assert cat.state.match.turn.points == (1, 4 + 5)
    room.assert_agreed()


def test_fourteen_balls_are_racked_on_every_table(house):
    scene, stroke = last_shot("straight-pool")
    room = house(scene.replace("5 = [0.6, -0.3]", "").replace("99", "13"))
    ann, bob = room.gather("Ann", "Bob")
    play(room, ann, stroke)
    assert (len(bob.state.match.ruling.placed), len(bob.state.balls)) == (14, 16)
    room.assert_agreed()


def test_the_longest_saved_frame_fits_in_a_guests_message(house):
    room = house('rules = "snooker"')
    ann, _ = room.gather("\U0001f3b1" * 20, "\U0001f3b2" * 20)
    play(room, ann, PlaceMove((-1.1, -0.1)), NO_HIT)
    game = room.room.game
    assert len(game.scene.balls) == len(game.scene.turn.missed.balls) == 22
    assert len(write_for_the_room(Ask(1, 1, 1, game))) < LARGEST_FROM_A_GUEST / 2


@pytest.mark.parametrize("state", ["points = [0, 999999]", "innings = [999999, 0]", "run = 999999"])
def test_a_game_whose_score_is_near_what_a_guest_would_refuse_cannot_be_brought(house, state):
    room = house()
    ann, bob = room.gather("Ann", "Bob")
    scene = parse_scene(f"{CHOICES['snooker']}\n[state]\n{state}", "test")
    assert ann.ask(Bring(scene)).cause is Cause.BAD_VALUE
    room.assert_agreed(bob)


@pytest.mark.parametrize(
    "changes",
    [
        {"balls.in_play": ["3"]},
        {"referee.players": ["Ann", "Bob", "Cat"]},
        {"referee.ruling.placed": [["3", [0, 0]]]},
        {"referee.ruling.turn.group": "solids"},
        {"referee.ruling.turn.missed": {"balls": [["white", [0, 0]]]}},
        {f"referee.ruling.turn.{key}": [0, 0, 0] for key in ("racks", "fouls", "points")},
        {"referee.ruling.turn.innings": [0, 0, 0]},
        {"move": {"kind": "PickMove", "value": {"ball": "3"}}},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_a_ball_or_a_side_from_another_game_ends_the_visit_with_its_cause(house, changes):
    [ann] = house(CHOICES["snooker"]).gather("Ann")
    keys = json.loads(zlib.decompress(ann.line.sent[1]))
    for path, value in changes.items():
        holder, (*steps, key) = keys["value"]["table"][0], path.split(".")
        for step in steps:
            holder = holder[step]
        holder[key] = value
    update = read_from_the_room(zlib.compress(json.dumps(keys).encode()))
    bar = RemoteBar(ann.member, lambda ask: None, None)
    with pytest.raises(UserError, match="is of another game"):
        bar.receive(update)
    bar.close()


def test_three_people_play_cutthroat_and_each_records_it(house, tmp_path):
    room, names = house(CUTTHROAT), ("Ann", "Bob", "Cat")
    disks = [SaveStore(tmp_path / name) for name in names]
    ann, bob, cat = map(room.call, names, disks)
    [dan] = room.gather("Dan")
    assert (sides(room), dan.state.match.scene.names) == ([["Ann"], ["Bob"], ["Cat"]], names)
    for shooter, waiter in ((ann, cat), (bob, ann), (cat, bob)):
        assert waiter.ask(NO_HIT).cause is Cause.NOT_YOUR_TURN
        play(room, shooter, NO_HIT)
    play(room, ann, ChooseMove(Choice.CONCEDE))
    room.assert_agreed()
    for disk in disks:
        disk.close()
    results = [latest_results(tmp_path / name)[0] for name in names]
    assert [(r.you.name, r.you.fouls) for r in results] == [(name, 1) for name in names]
    assert {result.assists for result in results} == {("set-up",)}
    assert sorted(r.you.standing for r in results) == ["lost", "lost", "won"]


def test_a_racks_report_has_only_its_own_shots_after_a_frame_that_was_conceded(house):
    room = house('rules = "six-red"\nrace = 3')
    guests = room.gather("Ann", "Bob")

    def play_in_turn(*moves):
        for move in moves:
            play(room, guests[room.state.match.turn.player - 1], move)

    for shots in (2, 1, 0):
        play_in_turn(*[NO_HIT] * shots, ChooseMove(Choice.CONCEDE_FRAME))
        assert len(guests[0].bar.rack.shots) == shots
        room.run(COUNTDOWN_SECONDS + 1)


def test_a_stalemate_at_cutthroat_takes_all_three(house):
    room = house(CUTTHROAT)
    for guest in room.gather("Ann", "Bob", "Cat"):
        assert len(room.state.match.in_play) == 3
        play(room, guest, ChooseMove(Choice.STALEMATE))
    assert len(room.state.match.in_play) == 15


@pytest.mark.parametrize(
    ("names", "opponent", "seated"),
    [
        ("Ann Bob Cat", None, [["Ann"], ["Bob"], ["Cat"]]),
        ("Ann Bob", None, [["Ann"], ["Bob"], []]),
        ("Ann Bob Cat Dan", None, [["Ann"], [], []]),
        ("Ann", Level.CASUAL, [["Ann"], COMPUTERS, COMPUTERS]),
        ("Ann Bob", Level.CASUAL, [["Ann"], ["Bob"], COMPUTERS]),
        ("Ann Bob Cat", Level.CASUAL, [["Ann"], COMPUTERS, COMPUTERS]),
    ],
)
def test_friends_sit_down_to_cutthroat_if_there_is_a_side_for_each(house, names, opponent, seated):
    room = house()
    ann, *_ = room.gather(*names.split())
    play(room, ann, NewGame("cutthroat", "9ft", opponent=opponent))
    assert sides(room) == seated
    room.assert_agreed()


def test_the_computer_gives_up_one_of_its_two_sides_and_takes_it_back(house):
    room = house(f'opponent = "casual"\n{CUTTHROAT}')
    ann, bob, cat = room.gather("Ann", "Bob", "Cat")
    assert [bob.ask(TakeSeat(3)), cat.ask(TakeSeat(2)).cause] == [None, Cause.SEAT_TAKEN]
    assert ann.state.match.scene.names == ("Ann", "Casual", "Bob")
    again = house(room.room.game)
    again.gather("Bob", "Cat", "Ann")
    assert sides(again) == [["Cat"], COMPUTERS, ["Bob"]]
    bob.send(Leaving())
    room.run(0.3)
    assert sides(room) == [["Ann"], COMPUTERS, COMPUTERS]
    assert ann.state.match.scene.names == ("Ann", "Casual 2", "Casual 3")


def test_the_computer_stops_in_mid_turn_when_someone_takes_its_side(house):
    room = house(f'opponent = "beginner"\n{CUTTHROAT}\n[state]\nplayer = 2')
    _, bob = room.gather("Ann", "Bob")
    assert bob.ask(TakeSeat(2)) is None
    assert not room.state.computer.is_thinking
    room.run(8)
    assert (list(room.room.bar.table.match.shots), bob.ask(NO_HIT)) == ([], None)


@pytest.mark.parametrize(
    ("top", "waiting", "seated"),
    [
        ("", ["Dan"], [["Ann"], ["Dan"], ["Cat"]]),
        ("", ["Dan", "Eve", "Fay"], [["Ann"], ["Dan"], ["Eve"]]),
        ('opponent = "casual"', ["Dan"], [["Ann"], ["Dan"], COMPUTERS]),
        ('opponent = "casual"', ["Dan", "Eve"], [["Ann"], ["Dan"], ["Eve"]]),
    ],
)
def test_the_list_takes_the_seats_of_both_losers(house, top, waiting, seated):
    scene, stroke = last_shot("cutthroat")
    room = house(f"{top}\n{scene}")
    ann, *_ = room.gather("Ann", "Bob", "Cat")
    for guest in room.gather(*waiting):
        guest.ask(SeatCommand.JOIN_THE_LIST)
    play(room, ann, stroke)
    room.run(9.5)
    assert (sides(room), room.room.game.sheet.assists) == (seated, ())
    room.assert_agreed()


def test_after_cutthroat_a_game_for_two_keeps_the_starter_and_one_other(house):
    room = house(GameCopy(parse_scene(f"{CUTTHROAT}\n[state]\nplayer = 3", "test")))
    *_, cat = room.gather("Ann", "Bob", "Cat")
    play(room, cat, NewGame("three-cushion", "carom"))
    assert sides(room) == [["Cat"], ["Ann"]]
    room.assert_agreed()


@pytest.mark.parametrize("others", [[], ["Bob"]], ids=["no view", "another's view"])
def test_a_room_that_does_not_list_the_guest_ends_the_visit_with_its_cause(house, others):
    """The game and a bot both look for their own place in the list as they come in."""
    [ann] = house().gather("Ann")
    update = read_from_the_room(ann.line.sent[1])
    view = next((read_from_the_room(c.line.sent[1]).view for c in house().gather(*others)), None)
    bar = RemoteBar(ann.member, lambda ask: None, None)
    with pytest.raises(UserError, match="its list of guests leaves you out"):
        bar.receive(replace(update, view=view))
    bar.close()
