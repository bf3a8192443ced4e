"""Hosting and joining from the menu, with the application's answers made up."""

import pytest

from billiards_vr.model.frames import PASTE, Command
from billiards_vr.model.online import (
    PROTOCOL,
    JoinRoom,
    KnockAt,
    NearbyRoom,
    OnlineCommand,
    OnlineStage,
    RouterAnswer,
    VoiceSettings,
)
from billiards_vr.ui.actions import Page
from tests.support.player import Player
from tests.support.room_menu import (
    FAR_INVITATION,
    INVITATION,
    alone,
    asked,
    become,
    page_words,
    seen,
)
from tests.support.wearer import Wearer

BOTH = pytest.mark.parametrize("kind", [Player, Wearer])
MISTAKE = "The invitation has a mistake in it. Check it letter by letter."
ROOM = NearbyRoom("Bob's room", 2, ("192.0.2.7", 28147), b"1")


def hosting(kind):
    person = kind(game=alone())
    person.press("Play with friends", "Host a room")
    assert asked(person) == [OnlineCommand.HOST]
    become(person, stage=OnlineStage.OPENING, is_hosting=True, invitation=INVITATION)
    assert "Opening your room" in page_words(person)
    become(person, stage=OnlineStage.IN_A_ROOM)
    return person


def test_nothing_is_asked_for_or_shown_until_someone_hosts_or_joins():
    player = Player(game=alone())
    player.frame(commands={Command.MUTE, Command.SAY}, talks=True)
    assert (player.game.menu.page, seen(player)) == (None, "")
    player.press("Play with friends", "Join a room", "Join", "Back", "Back")
    assert (asked(player), player.game.client.online.voice_settings) == ([], VoiceSettings())


@BOTH
def test_a_name_and_a_look_are_chosen_first(kind):
    person = kind(game=alone())
    person.press("Play with friends", "Player 1", "J", "o", "Done", "+")
    settings = person.game.player.settings
    assert (settings.players[0], settings.look) == ("Jo", "farmer")
    assert person.game.menu.page is Page.FRIENDS


@BOTH
def test_a_host_is_shown_the_invitation_and_the_router_waits_for_a_yes(kind):
    person = hosting(kind)
    clipboard = person.game.client.online.clipboard
    assert (INVITATION in page_words(person), clipboard.text) == (True, INVITATION)
    person.press("Invite friends elsewhere", "No", "Invite friends elsewhere")
    assert asked(person) == []
    person.press("Yes, ask it")
    assert asked(person) == [OnlineCommand.ASK_THE_ROUTER]
    become(person, router=RouterAnswer(True), far_invitation=FAR_INVITATION)
    assert clipboard.text == FAR_INVITATION
    person.press("Back", "Copy")
    assert {INVITATION, FAR_INVITATION} <= set(page_words(person).split())
    assert clipboard.text == INVITATION


def test_the_routers_trouble_is_shown_whole_and_its_invitation_is_not_passed_off_as_good():
    player = hosting(Player)
    player.press("Invite friends elsewhere", "Yes, ask it")
    trouble = " ".join(["The router would not open the port."] * 9)
    become(player, router=RouterAnswer(False, trouble=trouble), far_invitation=FAR_INVITATION)
    assert trouble in page_words(player)
    assert max(len(cell.words) for cell, _ in player.game.menu.panel.cells()) < 55
    assert player.game.client.online.clipboard.text == INVITATION
    player.press("Back")
    assert "It needs a port to be opened first" in page_words(player)


def test_a_clipboard_that_fails_is_reported_and_the_invitation_stays_in_view():
    player = hosting(Player)
    player.game.client.online.clipboard.works = False
    player.press("Copy")
    assert "cannot be used" in page_words(player)
    assert INVITATION in page_words(player)


def test_a_bad_invitation_says_why_each_time_and_keeps_what_was_typed():
    player = Player(game=alone())
    player.press("Play with friends", "Join a room")
    assert player.game.state.menu.is_typing
    for typed, draft in (("r2m0x\b\r", "R2M0"), ("2\r", "R2M02")):
        player.frame(typed=typed)
        assert asked(player) == [JoinRoom(draft)]
        become(player, trouble=MISTAKE)
        assert f"{draft}_" in page_words(player)
        assert MISTAKE in page_words(player)


def test_a_whole_message_is_pasted_over_what_was_typed():
    player = Player(game=alone())
    player.press("Play with friends", "Join a room", "Paste")
    assert "nothing to paste" in page_words(player)
    player.game.client.online.clipboard.text = f"{'Come and play! ' * 9}\n{INVITATION}\x00\n"
    player.frame(typed=f"abc{PASTE}\r")  # Enter comes before the clipboard's answer
    assert asked(player) == [JoinRoom(f"{'Come and play! ' * 9}{INVITATION}")]


def test_an_invitation_is_typed_in_a_headset_and_the_menu_closes_on_arrival():
    wearer = Wearer(game=alone(learned=["guided-minute"]))
    letters = INVITATION.replace("-", "")
    wearer.press("Play with friends", "Join a room", "X", "Delete", *letters, "Join")
    assert (asked(wearer), INVITATION in page_words(wearer)) == ([JoinRoom(letters)], True)
    become(wearer, stage=OnlineStage.JOINING)
    become(wearer, stage=OnlineStage.IN_A_ROOM)
    assert (wearer.game.menu.page, "You are in." in seen(wearer)) == (None, True)


def test_joining_can_be_cancelled_and_a_failure_opens_the_page_that_tried():
    player = Player(game=alone())
    player.game.client.online.join_at_once(INVITATION)
    become(player, stage=OnlineStage.JOINING)
    assert (player.game.menu.page, seen(player)) == (None, "Joining the room\u2026")
    become(player, stage=OnlineStage.ALONE, trouble="Nobody answered.")
    assert f"{INVITATION}_" in page_words(player)
    assert "Nobody answered." in page_words(player)
    player.press("Join")
    become(player, stage=OnlineStage.JOINING)
    player.press("Cancel")
    become(player, stage=OnlineStage.ALONE)
    assert asked(player) == [JoinRoom(INVITATION), JoinRoom(INVITATION), OnlineCommand.LEAVE]
    assert (player.game.menu.page, "Nobody" in page_words(player)) == (Page.JOIN, False)


@BOTH
def test_nearby_rooms_are_looked_for_only_while_their_page_is_open(kind):
    person = kind(game=alone())
    person.press("Play with friends", "Rooms nearby")
    others = (ROOM._replace(protocol=PROTOCOL + step) for step in (1, -1))
    become(person, nearby=(*others, ROOM._replace(people=8), ROOM))
    for words in ("You must update", "They must update", "Full"):
        assert words in page_words(person)
    person.press("Ask to join")
    become(person, stage=OnlineStage.KNOCKING)
    assert asked(person) == [OnlineCommand.LOOK_NEARBY, KnockAt(ROOM), OnlineCommand.STOP_LOOKING]
    become(person, stage=OnlineStage.ALONE, trouble="The host turned you away.")
    assert "The host turned you away." in page_words(person)
    person.press("Back")
    assert asked(person) == [OnlineCommand.LOOK_NEARBY, OnlineCommand.STOP_LOOKING]


def test_a_dropped_link_is_shown_and_an_ended_room_says_why():
    player = Player(game=alone())
    player.game.client.online.join_at_once(INVITATION)
    become(player, stage=OnlineStage.IN_A_ROOM)
    become(player, stage=OnlineStage.RECONNECTING)
    assert "Trying again" in seen(player)
    become(player, stage=OnlineStage.ALONE, trouble="The room did not answer.")
    assert "The room did not answer." in page_words(player)
    player.press("Join again")
    assert asked(player) == [JoinRoom(INVITATION)] * 2


def test_someone_who_was_removed_is_not_offered_a_way_back():
    player = Player(game=alone())
    player.game.client.online.join_at_once(INVITATION)
    become(player, stage=OnlineStage.IN_A_ROOM)
    become(player, stage=OnlineStage.ALONE, trouble="You were removed.", was_removed=True)
    assert "You were removed." in page_words(player)
    assert "Join again" not in page_words(player)


def test_a_host_is_warned_before_leaving_or_quitting():
    player = hosting(Player)
    player.press("The room", "Back", "Quit")
    assert "ends the room" in page_words(player)
    player.press("No", "The room", "Leave the room")
    assert (asked(player), player.game.menu.asks_to_quit) == ([], False)
    player.press("Yes")
    assert asked(player) == [OnlineCommand.LEAVE]
    become(player, stage=OnlineStage.ALONE, is_hosting=False, invitation="")
    assert (player.game.menu.page, "Your room is closed." in seen(player)) == (None, True)
