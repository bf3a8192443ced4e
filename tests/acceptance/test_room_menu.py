"""What a player reads and presses in a room, whose answers come a few frames late."""

import random
from dataclasses import replace

import pytest

from billiards_vr.bar.members import Guest
from billiards_vr.bar.messages import GuestChange
from billiards_vr.bar.requests import NewGame, Say, SeatCommand, TakeSeat
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.frames import ButtonNames, Command, Pulse
from billiards_vr.model.moves import Choice, ChooseMove, StrikeMove
from billiards_vr.model.online import (
    AnswerKnock,
    Knock,
    OnlineStage,
    Phrase,
    RemoveGuest,
    VoiceState,
)
from billiards_vr.ui.actions import HELP_PAGES, ROOM_PAGES, Page
from billiards_vr.ui.online.words import PHRASES
from tests.support.player import Player
from tests.support.room_menu import ANN, BOB, CY, DEE, asked, become, in_a_room, page_words, seen
from tests.support.wearer import Wearer

BOTH = pytest.mark.parametrize("kind", [Player, Wearer])
MATCH = 'rules = "eight-ball"\n[balls]\ncue = [0, 0]\n3 = [0.3, 0]\n8 = [1, 0.3]\n10 = [1, -0.3]'
MISS = StrikeMove(180.0, 0.3)
EVERYONE = ANN, BOB, CY, DEE


def arrive(kind=Player, **room):
    person = kind(game=in_a_room(learned=["guided-minute"], **room))
    person.frame()
    return person


def voice(person):
    settings = person.game.client.online.voice_settings
    return settings.is_open, settings.is_sending


def does(person, member, request):
    assert person.game.bar.submit(member, request) is None
    person.wait(0.1)
    while not person.game.bar.state.match.is_still:
        person.wait(0.1)


@BOTH
def test_a_knock_is_noticed_with_the_menu_closed_and_answered_from_it(kind):
    host = arrive(kind)
    become(host, knocks=(Knock(7, "Eve"), Knock(8, "Flo")))
    assert "Eve asks to come in." in seen(host)
    assert kind is Player or (0, Pulse.SOFT_HIT) in host.pulses
    host.press("Turn away")
    become(host, knocks=(Knock(8, "Flo"),))
    host.press("Later", "Answer the door", "Let in")
    become(host, knocks=())
    assert (asked(host), host.game.menu.page) == (
        [AnswerKnock(7, False), AnswerKnock(8, True)],
        None,
    )


def test_anyone_mutes_and_only_the_host_removes_after_a_question():
    guest = arrive(me=BOB)
    guest.press("The room", "People (2)", "Mute")
    assert "Remove" not in page_words(guest)
    assert guest.game.client.online.voice_settings.muted == {ANN.number}
    does(guest, ANN, Say(Phrase.BAD_LUCK))
    assert "Bad luck" not in seen(guest)
    host = arrive()
    host.press("The room", "People (2)", "Remove")
    assert (asked(host), "Bob will be removed for good" in page_words(host)) == ([], True)
    host.press("Yes")
    assert (asked(host), host.game.menu.page) == ([RemoveGuest(BOB.number)], Page.PEOPLE)


def test_a_phrase_takes_two_keys():
    player = arrive()
    player.key(Command.SAY)
    player.frame(pressed="2")
    player.wait(0.2)
    assert (player.game.menu.page, "Ann: Good shot!" in seen(player)) == (None, True)
    assert list(PHRASES) == list(Phrase)


@BOTH
def test_comings_and_goings_are_told_and_a_name_stays_text(kind):
    person, guest = arrive(kind), Guest(CY._replace(name="{0}"), FigureLook.RACER)
    bar = person.game.bar
    for change, words in (
        (lambda: bar.admit(guest), "{0} has come in."),
        (lambda: bar.admit(guest._replace(is_away=True)), "{0} has lost the link."),
        (lambda: bar.admit(guest), "{0} is back."),
        (lambda: bar.leave(guest.member, GuestChange.REMOVED), "{0} has been removed"),
    ):
        change()
        person.frame()
        assert words in seen(person)


def test_the_microphone_is_off_until_it_is_turned_on_and_again_in_the_next_room():
    player = arrive()
    player.frame(talks=True)
    assert voice(player) == (False, False)
    player.key(Command.MUTE)
    assert voice(player) == (True, True)
    player.press("The room", "Push to talk")
    assert voice(player) == (True, False)
    player.frame(talks=True)
    assert voice(player) == (True, True)
    player.frame(commands={Command.MUTE}, talks=True)
    assert voice(player) == (False, False)
    player.key(Command.MUTE)
    assert voice(player) == (True, False)
    become(player, stage=OnlineStage.ALONE)
    become(player, stage=OnlineStage.IN_A_ROOM)
    assert voice(player) == (False, False)


def test_holding_the_menu_button_talks_and_a_press_is_still_the_menu():
    wearer = Wearer(game=in_a_room(), names=ButtonNames(trigger="Select"))
    wearer.press("The room", "Push to talk", "Back", "Take up the cue")
    for frames, talks, page in ((45, True, None), (9, False, Page.MAIN)):
        wearer.frame(Command.MENU, talks=True)
        for _ in range(frames):
            wearer.frame(talks=True)
        assert (voice(wearer), wearer.game.menu.page) == ((True, talks), None)
        wearer.frame()
        assert (voice(wearer), wearer.game.menu.page) == ((True, False), page)
    assert wearer.game.player.cue.is_up


@BOTH
def test_a_live_microphone_shows_everywhere_and_its_trouble_is_told(kind):
    person = arrive(kind)
    assert "live" not in seen(person)
    become(person, voice=VoiceState(is_live=True))
    for path in ((), ("Settings",), ("Back", "Bowling")):
        assert "Microphone live" in seen(person)
        person.press(*path)
    assert "Microphone live" in seen(person)
    become(person, voice=VoiceState(trouble="There is no microphone."))
    assert ("There is no microphone." in seen(person), "live" in seen(person)) == (True, False)
    person.press("The room")
    assert "There is no microphone." in page_words(person)


def test_whoever_starts_a_match_takes_up_the_cue_once_it_has_begun():
    player = arrive(plays_the_computer=True)
    player.press("Play a friend")
    assert ("name" in page_words(player), "A friend" in page_words(player)) == (False, True)
    player.press("Start")
    assert not player.game.player.cue.is_up
    player.wait(0.2)
    assert player.game.player.cue.is_up
    assert [side.name for side in player.game.state.board.sides] == ["Ann", "Bob"]


def test_a_start_that_the_room_refuses_is_told_and_takes_no_cue():
    player = arrive(me=CY, guests=(ANN, BOB, CY))
    player.press("New game", "Eight-ball", "Start")
    does(player, ANN, NewGame("nine-ball", "9ft"))
    assert player.game.notice.startswith("Other people are playing this match.")
    assert not player.game.player.cue.is_up


def test_a_new_game_is_announced_and_one_under_way_is_not_ended_by_one_click():
    player = arrive(me=BOB)
    does(player, ANN, NewGame("nine-ball", "9ft"))
    assert "A new game: Nine-ball. You are playing." in seen(player)
    does(player, ANN, MISS)
    player.press("New game", "Practice")
    assert "the match that is being played" in page_words(player)


def test_only_the_seats_that_are_allowed_are_offered():
    player = arrive(me=DEE, guests=EVERYONE, scene=MATCH)
    does(player, CY, TakeSeat(1))
    player.press("The room", "Seats at the table", "Play the winner")
    player.wait(0.2)
    assert "Ann and Cy" in page_words(player)
    assert "To play the winner: Dee (you)" in page_words(player)
    assert page_words(player).count("Be their partner") == 1
    player.press("Be their partner")
    player.wait(0.2)
    assert "Bob and Dee (you) Leave the seat" in page_words(player)
    assert [side.name for side in player.game.state.board.sides] == ["Ann & Cy", "Bob & Dee"]


@BOTH
def test_in_doubles_the_partner_who_is_up_is_named(kind):
    person = arrive(kind, me=CY, guests=EVERYONE, scene=MATCH)
    does(person, CY, TakeSeat(1))
    does(person, DEE, TakeSeat(2))
    turns = "Bob's turn.", "Your turn.", "Dee's turn.", "Ann's turn."
    for shooter, words in zip(EVERYONE, turns, strict=True):
        does(person, shooter, MISS)
        assert words in seen(person)


def test_a_headset_names_the_next_player_once_and_still_says_when_it_is_your_turn():
    wearer = arrive(Wearer, scene=MATCH)
    does(wearer, ANN, MISS)
    assert seen(wearer).startswith("Foul: no ball was hit. Bob has ball in hand.")
    assert seen(wearer).count("Bob") == 1
    does(wearer, BOB, MISS)
    assert "Ann has ball in hand. Your turn." in seen(wearer).replace("\n", " ")


@pytest.mark.parametrize(("me", "page"), [(ANN, None), (BOB, Page.CHOICE), (CY, None)])
def test_the_referee_asks_only_the_player_who_must_choose(me, page):
    player = arrive(me=me, guests=EVERYONE, scene='rules = "eight-ball"')
    does(player, ANN, replace(MISS, speed=0.1))
    assert player.game.menu.page is page


def test_someone_who_sits_down_to_a_question_is_asked_it():
    player = arrive(me=CY, guests=EVERYONE, scene='rules = "eight-ball"')
    does(player, BOB, SeatCommand.LEAVE_THE_SEAT)
    does(player, ANN, replace(MISS, speed=0.1))
    assert (player.game.menu.page, "Nobody has the side" in seen(player)) == (None, True)
    player.press("The room", "Seats at the table", "Take this side")
    player.wait(0.2)
    player.press("Play on")
    assert player.game.menu.page is Page.CHOICE


@pytest.mark.parametrize(("me", "page"), [(BOB, Page.RESULT), (CY, None)])
def test_the_result_card_is_for_those_who_played_and_offers_only_what_is_allowed(me, page):
    player = arrive(me=me, guests=EVERYONE, scene=MATCH)
    does(player, DEE, SeatCommand.JOIN_THE_LIST)
    does(player, ANN, ChooseMove(Choice.CONCEDE))
    player.wait(3)
    assert player.game.menu.page is page
    if page:
        assert "Rematch" not in page_words(player)
        player.press("Play on")
        player.wait(1)
        assert player.game.menu.page is None
    player.game.bar.close()


@BOTH
def test_the_help_has_a_page_for_friends_and_offers_no_hurrying(kind):
    person = arrive(kind)
    person.press("Help", "Friends")
    assert "does not pause" in page_words(person)
    cells = (cell for page in HELP_PAGES for cell, _ in person.game.panel(page).cells())
    assert not any("Hurry" in cell.words for cell in cells)


def test_every_page_of_a_full_room_fits_the_window():
    crowd = tuple(ANN._replace(number=n, name=f"{n}{'W' * 19}") for n in range(1, 9))
    player, rng = arrive(me=crowd[0], guests=crowd, scene=MATCH), random.Random(0)
    for member in crowd[2:]:
        does(player, member, SeatCommand.JOIN_THE_LIST)
    trouble = " ".join("x" * rng.randint(1, 9) for _ in range(30))
    knocks = tuple(Knock(number, "Eve") for number in range(16))
    become(player, knocks=knocks, voice=VoiceState(trouble=trouble), far_invitation="X")
    player.key(Command.MENU)
    _, up = player.game.state.viewpoint.tangents((1280, 720))
    for page in (Page.MAIN, *ROOM_PAGES):
        top = player.game.menu.mount.in_room((0.0, player.game.panel(page).box.top))
        x, _, z = player.game.player.head.inverse.place(player.head._replace(position=top)).position
        assert z < up * x, page
