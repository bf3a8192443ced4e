"""Three players' games with no display, with their real rooms and links. It runs on a test host."""

import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

import psutil

from billiards_vr.app.frame import alone_in_a_bar, play_frame
from billiards_vr.app.online import OnlinePlay
from billiards_vr.model.frames import InputFrame
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.online import (
    AnswerKnock,
    JoinRoom,
    KnockAt,
    OnlineCommand,
    OnlineStage,
    RemoveGuest,
)
from billiards_vr.model.space import UP, Pose
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.settings.values import Settings
from tests.online.games import LAST_BALL


class Person:
    def __init__(self, stack, folder, name, scene=""):
        self.saves = stack.enter_context(closing(SaveStore(folder / name)))
        settings = Settings(players=[name, "Player 2"])
        self.bar, self.client = stack.enter_context(
            alone_in_a_bar(parse_scene(scene, "test"), settings, self.saves)
        )
        self.play = stack.enter_context(closing(OnlinePlay(self.bar, self.client, self.saves)))
        self.link = self.client.player.link

    @property
    def online(self):
        return self.client.online.state

    @property
    def is_in(self):
        return self.online.stage is OnlineStage.IN_A_ROOM

    def frame(self, *requests):
        self.play.before_a_frame(list(requests))
        play_frame(self.play.remote or self.bar, {self.client: InputFrame(0.03, Pose(UP * 1.65))})
        self.play.after_a_frame(None)


def evening(stack, folder):
    people = ann, bob, cat = (
        Person(stack, folder, "Ann", LAST_BALL),
        Person(stack, folder, "Bob"),
        Person(stack, folder, "Cat"),
    )

    def until(is_done):
        deadline = time.monotonic() + 90
        while not is_done():
            assert time.monotonic() < deadline, [person.online for person in people]
            time.sleep(0.03)
            for person in people:
                person.frame()

    for person in people:
        person.frame()
    assert (psutil.net_connections(), psutil.Process().children()) == ([], [])

    ann.frame(OnlineCommand.HOST)
    bob.frame(OnlineCommand.LOOK_NEARBY)
    until(lambda: ann.is_in and bob.online.nearby)
    assert [room.name for room in bob.online.nearby] == ["Ann"]
    bob.frame(KnockAt(bob.online.nearby[0]))
    cat.frame(JoinRoom(f"Come and play! {ann.online.invitation.lower()}"))
    until(lambda: ann.online.knocks and cat.is_in)
    assert (ann.online.knocks[0].name, bob.online.stage) == ("Bob", OnlineStage.KNOCKING)

    invitation = ann.online.invitation
    ann.frame(RemoveGuest(cat.link.member.number))
    ann.frame(AnswerKnock(ann.online.knocks[0].number, is_welcome=True))
    until(lambda: bob.is_in and cat.online.trouble and ann.online.invitation != invitation)
    assert (cat.online.trouble, cat.link.state.is_online) == (
        "The host has removed you from the room.",
        False,
    )
    cat.frame(JoinRoom(invitation))
    until(lambda: "invitation" in cat.online.trouble and bob.client.people.state.crowd)

    assert ann.link.submit(StrikeMove(270.0, 0.2)) is None
    until(lambda: bob.link.state.match.turn.player == 2)
    table = bob.link.state.match.places
    ann.frame(OnlineCommand.LEAVE)
    until(lambda: bob.online.trouble and not psutil.Process().children())
    assert bob.online.trouble == "The host has closed the room."
    for person in (ann, bob):
        [saved] = person.link.state.saved_games
        assert (saved.scene.balls, person.link.state.match.rules.name) == (table, "house")
    assert psutil.net_connections() == []


if __name__ == "__main__":
    with ExitStack() as lasting:
        evening(lasting, Path(sys.argv[1]))
