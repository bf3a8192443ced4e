"""The screens through a real `OnlineRoom`, its messages and each guest's `RemoteBar`."""

import random

from billiards_vr.arcade.cards.labels import PickCard, PickPlayer
from billiards_vr.arcade.screen import ScreenButton
from billiards_vr.arcade.tenpin.controls import LaneButton
from billiards_vr.bar.requests import Press, StepUp
from billiards_vr.storage.record.results import ResultKind
from billiards_vr.storage.saves import SaveStore
from tests.record.support import recorded


def press(caller, is_wanted, choose=min):
    widgets = caller.state.screen_of(caller.member).form.widgets
    button = choose([widget for widget in widgets if is_wanted(widget.action)])
    assert caller.ask(Press(button.action, button.box.centre)) is None


def start(name, *callers):
    for caller in callers:
        assert caller.ask(StepUp(name)) is None
    press(callers[0], lambda action: action is ScreenButton.START)


def test_a_bowler_who_drops_in_mid_roll_comes_back_to_the_rooms_lane(house):
    room = house()
    ann, bob = room.gather("Ann", "Bob")
    start("bowling", ann, bob)
    press(ann, lambda action: action is LaneButton.BOWL)
    ann.drop()
    room.run(1.0)
    ann.come_back()
    room.run(0.5)
    hers, his = (caller.state.screens[0].picture.ball.position for caller in (ann, bob))
    assert his.x > 10
    assert abs(hers.x - his.x) < 0.2
    room.run(4.0)
    lane = room.room.bar.screens.bowling
    assert lane.call
    assert ann.state.screens[0].picture == bob.state.screens[0].picture == lane.picture


def test_a_game_of_go_fish_goes_into_the_records_of_those_who_played(house, tmp_path):
    room, rng, names = house(), random.Random(1), ("Ann", "Bob", "Cy")
    disks = [SaveStore(tmp_path / name) for name in names]
    ann, bob, _ = (room.call(name, disk) for name, disk in zip(names, disks, strict=True))
    start("go-fish", ann, bob)
    screen = room.room.bar.screens.go_fish

    def has_cards(action):
        return isinstance(action, PickPlayer) and screen.game.view(action.seat).hand

    while not (screen.is_finished and screen.is_still):
        room.step(0.1)
        for caller in (ann, bob):
            if caller.state.screens[1].hints:
                press(caller, lambda action: isinstance(action, PickCard), rng.choice)
                press(caller, has_cards, rng.choice)
    room.run(0.5)
    for disk in disks:
        disk.close()
    records = [recorded(tmp_path / name) for name in names]
    assert [
        [(result.kind, result.you.name, result.you.score) for result in r] for r in records
    ] == [
        [(ResultKind.GO_FISH, "Ann", screen.game.sets["Ann"])],
        [(ResultKind.GO_FISH, "Bob", screen.game.sets["Bob"])],
        [],
    ]
