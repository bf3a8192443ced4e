"""Who plays whom in a room, and what each of them keeps of it."""

from contextlib import closing

import pytest

from billiards_vr.bar.members import COMPUTER
from billiards_vr.bar.messages import Announcement, GuestChange, GuestNews, Said
from billiards_vr.bar.requests import Bring, NewGame, Rematch, Resume, Say, SeatCommand, TakeSeat
from billiards_vr.model.moves import Choice, ChooseMove, PickMove, PlaceMove, StrikeMove
from billiards_vr.model.online import SEAT_HELD_FOR, Phrase
from billiards_vr.model.players import Level
from billiards_vr.model.refusals import Cause
from billiards_vr.net.messages import GameCopy, Leaving
from billiards_vr.net.room.room_file import KeptGuest
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.reading import parse_scene
from tests.online.games import CUE, EIGHT_BALL, LAST_BALL, THE_POT, latest_results, play, sides

A_MISS = StrikeMove(270.0, 0.2)


def test_the_first_two_to_arrive_play_and_the_third_watches(house):
    room = house(EIGHT_BALL)
    *_, cat = room.gather("Ann", "Bob", "Cat")
    assert (sides(room), cat.state.match.scene.names) == ([["Ann"], ["Bob"]], ("Ann", "Bob"))
    assert cat.ask(A_MISS).cause is Cause.NOT_YOUR_TURN
    assert cat.ask(NewGame("house", "9ft")).cause is Cause.NOT_YOUR_MATCH


def test_namesakes_are_told_apart(house):
    room = house()
    callers = room.gather("Ann", "ANN", "Player 1", "Player 1", "x" * 20, "x" * 20)
    names = [caller.member.name for caller in callers]
    assert names == ["Ann", "ANN 2", "Player 1", "Player 2", "x" * 20, f"{'x' * 18} 2"]
    assert len({guest.look for guest in room.state.guests}) == 6


def test_a_new_game_keeps_its_players_with_the_starter_first(house):
    room = house(EIGHT_BALL)
    _, bob, _ = room.gather("Ann", "Bob", "Cat")
    bob.ask(NewGame("nine-ball", "9ft"))
    assert sides(room) == [["Bob"], ["Ann"]]


def test_partners_take_turns_at_the_table(house):
    room = house(LAST_BALL)
    ann, bob, cat, dan, eve = room.gather("Ann", "Bob", "Cat", "Daniella Longname", "Eve")
    assert [cat.ask(TakeSeat(1)), dan.ask(TakeSeat(2))] == [None, None]
    assert eve.ask(TakeSeat(1)).cause is Cause.SEAT_TAKEN
    assert eve.state.match.scene.names == ("Ann & Cat", "Bob & Daniella")
    for shooter, partner in ((ann, cat), (bob, dan), (cat, ann), (dan, bob)):
        assert partner.ask(A_MISS).cause is Cause.NOT_YOUR_TURN
        play(room, shooter, A_MISS)
    assert sides(room)[0] == ["Ann", "Cat"]
    ann.ask(SeatCommand.LEAVE_THE_SEAT)
    assert (sides(room)[0], eve.state.match.scene.names[0]) == (["Cat"], "Cat")


def test_the_first_on_the_list_plays_the_winner(house):
    room = house(LAST_BALL)
    ann, bob, cat, dan = room.gather("Ann", "Bob", "Cat", "Dan")
    assert ann.ask(SeatCommand.JOIN_THE_LIST).cause is Cause.ALREADY_PLAYING
    for caller in (dan, cat, dan):
        caller.ask(SeatCommand.JOIN_THE_LIST)
    play(room, ann, THE_POT)
    assert bob.ask(Rematch()).cause is Cause.OTHERS_ARE_WAITING
    assert bob.state.match.scene.names == ("Ann", "Bob")
    room.run(10)
    assert (sides(room), room.state.seating.waiting) == ([["Ann"], ["Dan"]], (cat.member,))
    assert bob.state.match.scene.names == ("Ann", "Dan")
    room.assert_agreed()


def test_the_list_takes_a_beaten_computers_place(house):
    room = house(f'opponent = "beginner"\n{LAST_BALL}')
    ann, bob = room.gather("Ann", "Bob")
    assert bob.ask(TakeSeat(2)).cause is Cause.SEAT_TAKEN
    bob.ask(SeatCommand.JOIN_THE_LIST)
    play(room, ann, THE_POT)
    room.run(10)
    assert (sides(room), bob.state.match.scene.opponent) == ([["Ann"], ["Bob"]], None)
    assert room.room.game.sheet.assists == ()
    room.assert_agreed()


@pytest.mark.parametrize(
    ("starter", "game", "seated", "waiting"),
    [
        (0, NewGame("eight-ball", "9ft"), ("Ann", "Cat"), ["Dan"]),
        (1, NewGame("eight-ball", "9ft"), ("Bob", "Cat"), ["Dan"]),
        (0, NewGame("eight-ball", "9ft", opponent=Level.CASUAL), ("Ann", COMPUTER.name), None),
        (0, NewGame("house", "9ft"), (), None),
    ],
)
def test_nobody_loses_their_place_on_the_list_to_a_game_that_cuts_the_countdown_short(
    house, starter, game, seated, waiting
):
    room = house(LAST_BALL)
    callers = room.gather("Ann", "Bob", "Cat", "Dan")
    for caller in callers[2:]:
        caller.ask(SeatCommand.JOIN_THE_LIST)
    play(room, callers[0], THE_POT)
    play(room, callers[starter], game)
    seating = room.state.seating
    assert tuple(member.name for member in seating.sides) == seated
    assert [member.name for member in seating.waiting] == (waiting or ["Cat", "Dan"])


def test_two_may_partner_against_the_computer(house):
    room = house()
    ann, bob = room.gather("Ann", "Bob")
    ann.ask(NewGame("eight-ball", "9ft", opponent=Level.CASUAL))
    bob.ask(TakeSeat(1))
    assert sides(room) == [["Ann", "Bob"], [COMPUTER.name]]


def test_a_seat_is_held_for_two_minutes(house):
    room = house(EIGHT_BALL)
    ann, bob, cat = room.gather("Ann", "Bob", "Cat")
    cat.ask(SeatCommand.JOIN_THE_LIST)
    ann.drop()
    room.run(SEAT_HELD_FOR - 1)
    assert (sides(room)[0], bob.state.guests[0].is_away) == (["Ann"], True)
    ann.come_back()
    ann.drop()
    room.run(SEAT_HELD_FOR + 1)
    assert sides(room)[0] == ["Cat"]
    changes = [
        m.change for m in bob.messages if isinstance(m, GuestNews) and m.member == ann.member
    ]
    assert changes == [
        GuestChange.DROPPED,
        GuestChange.RETURNED,
        GuestChange.DROPPED,
        GuestChange.LEFT,
    ]


def test_a_game_that_is_started_again_finds_its_seat_by_name(house):
    room = house(EIGHT_BALL)
    ann, _ = room.gather("Ann", "Bob")
    ann.drop()
    assert room.call("Ann").member == ann.member


def test_a_namesake_whose_game_is_started_again_finds_their_seat_too(house):
    room = house(EIGHT_BALL)
    _, second = room.gather("Player 1", "Player 1")
    second.drop()
    assert room.call("Ann").member.name == "Ann"
    assert room.call("Player 1").member == second.member


def test_partners_get_their_seats_in_a_saved_game_as_they_arrive(house):
    room = house(f'players = ["Ann & Cat", "Bob & Daniella"]\n{LAST_BALL}')
    room.gather("Cat", "Eve", "Bob", "Daniella Longname", "Ann")
    assert sides(room) == [["Cat", "Ann"], ["Bob", "Daniella Longname"]]


def test_a_room_that_is_started_again_gives_no_players_seat_to_an_onlooker(house):
    first = house()
    _, bob, cat = first.gather("Ann", "Bob", "Cat")
    bob.ask(NewGame("eight-ball", "9ft", opponent=Level.CASUAL))
    cat.ask(TakeSeat(1))
    again = house(first.room.game)
    places = first.room.places.values()
    again.room.hold_places([KeptGuest(p.member, p.guest.look, p.token, p.address) for p in places])
    assert sides(again) == [["Bob", "Cat"], [COMPUTER.name]]


@pytest.mark.parametrize("names", ['["Ann", "Bob"]', '["Ann", "Cat"]'])
def test_a_ball_in_hand_for_a_free_side_goes_back_when_company_arrives(house, names):
    room = house(f"players = {names}\n{LAST_BALL}")
    [ann] = room.gather("Ann")
    play(room, ann, A_MISS)
    play(room, ann, PickMove(CUE))
    [bob] = room.gather("Bob")
    play(room, bob, PlaceMove((0.5, 0.1)))
    assert sides(room) == [["Ann"], ["Bob"]]
    room.assert_agreed()


def test_a_concession_takes_the_ball_from_someone_who_has_stood_up_with_it(house):
    room = house(EIGHT_BALL)
    ann, _, cat = room.gather("Ann", "Bob", "Cat")
    play(room, ann, PickMove(CUE), SeatCommand.LEAVE_THE_SEAT)
    play(room, cat, ChooseMove(Choice.CONCEDE))
    assert (ann.state.match.is_over, ann.state.holders) == (True, {})


def test_someone_who_left_gets_their_seat_back_before_a_stranger(house):
    room = house(EIGHT_BALL)
    ann, _ = room.gather("Ann", "Bob")
    ann.send(Leaving())
    room.gather("Cat", "Ann")
    assert sides(room) == [["Ann"], ["Bob"]]


def test_a_stalemate_takes_both_sides(house):
    room = house(LAST_BALL)
    ann, bob = room.gather("Ann", "Bob")
    stalemate = ChooseMove(Choice.STALEMATE)
    play(room, bob, stalemate, stalemate)
    assert ann.messages[-1] is Announcement.STALEMATE_PROPOSED
    play(room, ann, A_MISS)
    play(room, ann, stalemate)
    assert len(room.state.match.in_play) == 1
    play(room, bob, stalemate)
    assert len(ann.state.match.in_play) == 9


def test_everyone_hears_a_phrase(house):
    room = house()
    ann, bob = room.gather("Ann", "Bob")
    ann.ask(Say(Phrase.GOOD_SHOT))
    assert bob.messages[-1] == Said(ann.member, Phrase.GOOD_SHOT)


@pytest.fixture
def disks(tmp_path):
    stores = {name: SaveStore(tmp_path / name) for name in ("Ann", "Bob", "Cat")}
    yield stores
    for store in stores.values():
        store.close()


def test_everyone_keeps_a_save_that_can_be_hosted_again(house, disks, tmp_path):
    room = house(LAST_BALL)
    ann, bob, _ = (room.call(name, saves) for name, saves in disks.items())
    play(room, ann, A_MISS)
    play(room, bob, PlaceMove((0.5, 0.1)))
    disks["Cat"].close()
    with closing(SaveStore(tmp_path / "Cat")) as reopened:
        [saved] = reopened.games
    assert (saved.scene.balls, saved.sheet.sides[0].fouls) == (room.state.match.places, 1)

    again = house(GameCopy(saved.scene, saved.sheet))
    with closing(SaveStore(tmp_path / "Dan")) as dans:
        again.call("Dan", dans)
        assert [game.sheet for game in dans.games] == [saved.sheet]
    again.callers.pop().drop()
    bob, _ = (again.call(name, disks[name]) for name in ("Bob", "Ann"))
    assert sides(again) == [["Ann"], ["Bob"]]
    play(again, bob, PlaceMove((0.0, 0.25)))
    assert [len(disks[name].games) for name in ("Ann", "Bob")] == [1, 1]
    play(again, bob, THE_POT)
    assert [disks[name].games for name in ("Ann", "Bob")] == [[], []]


def test_a_guest_brings_their_own_saved_game_to_the_room(house, disks):
    first = house(LAST_BALL)
    ann, _ = first.call("Ann"), first.call("Bob", disks["Bob"])
    play(first, ann, A_MISS)
    room = house()
    bob, ann = room.call("Bob", disks["Bob"]), room.call("Ann")
    assert ann.state.saved_games == ()
    assert bob.ask(Resume(bob.state.saved_games[0].name)) is None
    assert (sides(room), room.state.match.turn) == ([["Ann"], ["Bob"]], first.state.match.turn)


def test_a_result_goes_once_into_each_players_record_even_if_their_link_was_down(
    house, disks, tmp_path
):
    room = house(EIGHT_BALL)
    ann, bob, _ = (room.call(name, saves) for name, saves in disks.items())
    bob.drop()
    play(room, ann, ChooseMove(Choice.CONCEDE))
    for _ in range(2):
        bob.come_back()
        bob.drop()
    for store in disks.values():
        store.close()
    [anns], [bobs], cats = (latest_results(tmp_path / name) for name in disks)
    assert [(r.you.name, r.you.standing) for r in (anns, bobs)] == [("Ann", "lost"), ("Bob", "won")]
    assert (cats, anns.details["online"]) == ([], True)


def test_a_result_is_that_of_those_who_were_seated_as_the_match_ended(house, disks, tmp_path):
    room = house(EIGHT_BALL)
    ann, _, cat = (room.call(name, saves) for name, saves in disks.items())
    cat.ask(SeatCommand.JOIN_THE_LIST)
    for request in (ChooseMove(Choice.CONCEDE), SeatCommand.LEAVE_THE_SEAT):  # in one tick
        ann.bar.submit(request)
    room.settle()
    for store in disks.values():
        store.close()
    results = [[r.you.standing for r in latest_results(tmp_path / name)] for name in disks]
    assert results == [["lost"], ["won"], []]


def test_a_rack_with_no_referee_ends_no_matchs_save(house, disks):
    room = house(LAST_BALL)
    ann, _ = room.call("Ann", disks["Ann"]), room.call("Bob")
    play(room, ann, A_MISS)
    [match] = disks["Ann"].games
    play(room, ann, Bring(parse_scene("[balls]\ncue = [0, 0.25]\n8 = [0, 0.45]", "test")))
    play(room, ann, THE_POT)
    assert (room.state.match.turn.is_won, disks["Ann"].games) == (True, [match])


def test_a_room_that_comes_back_with_another_game_leaves_the_matchs_save(house, disks):
    first = house(LAST_BALL)
    ann = first.call("Ann", disks["Ann"])
    play(first, ann, A_MISS)
    [match] = disks["Ann"].games
    ann.drop()
    ann.house = again = house()
    again.callers.append(first.callers.pop().connect())
    again.run(0.3)
    assert ann.state.saved_games == (match,)
    play(again, ann, A_MISS)
    assert match in disks["Ann"].games


def test_a_game_with_no_referee_goes_on_in_the_save_that_it_came_from(house, disks):
    first = house()
    ann, _ = first.call("Ann", disks["Ann"]), first.call("Bob", disks["Bob"])
    play(first, ann, A_MISS)
    names = [disks[name].games[0].name for name in ("Ann", "Bob")]
    room = house()
    ann, _ = room.call("Ann", disks["Ann"]), room.call("Bob", disks["Bob"])
    play(room, ann, Resume(names[0]))
    play(room, ann, A_MISS)
    games = [*disks["Ann"].games, *disks["Bob"].games]
    assert [(g.name, g.scene.balls) for g in games] == [(n, room.state.match.places) for n in names]


def test_a_namesake_from_elsewhere_does_not_get_a_held_seat(house):
    room = house(EIGHT_BALL)
    ann, _ = room.gather("Ann", "Bob")
    ann.drop()
    assert room.call("Ann", address="10.0.0.9").member.name == "Ann 2"
    ann.come_back()
    assert (sides(room), ann.ask(A_MISS)) == ([["Ann"], ["Bob"]], None)


@pytest.mark.parametrize(
    ("stands_up", "assists"), [(0, ("set-up", "substitute")), (1, ("set-up",))]
)
def test_a_match_is_marked_if_someone_takes_over_anothers_shots(house, stands_up, assists):
    room = house(LAST_BALL)
    callers = room.gather("Ann", "Bob", "Cat")
    play(room, callers[0], A_MISS)
    play(room, callers[stands_up], SeatCommand.LEAVE_THE_SEAT)
    play(room, callers[2], TakeSeat(stands_up + 1))
    assert room.room.game.sheet.assists == assists
