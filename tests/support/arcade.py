"""Plays at the wall screens through input frames alone, at a desk or in a headset."""

import math

from billiards_vr.arcade.cards.labels import PickCard, PickPlayer
from billiards_vr.arcade.seats import Sit, Sitter
from billiards_vr.model.frames import Command
from billiards_vr.model.space import ZERO, Vec3
from billiards_vr.player.screens import screen_mounts
from billiards_vr.player.walking import WALKING_SPEED
from tests.support.nine_foot import LAYOUT
from tests.support.player import Player
from tests.support.wearer import RIGHT, Wearer


def words_on(screen):
    return [widget.words for widget in screen.form.widgets if widget.words]


def mount_of(screen):
    return screen_mounts(LAYOUT)[screen.name]


def middle_of(screen):
    return mount_of(screen).pose.position


def place_of(screen, wanted):
    """Where in the room the middle of a button is, given its words or its action."""
    widgets = [
        widget
        for widget in screen.form.widgets
        if widget.action and wanted in (widget.words, widget.action)
    ]
    assert widgets, (wanted, words_on(screen))
    return mount_of(screen).in_room(widgets[-1].box.centre)


class AtAScreen:
    @property
    def screens(self):
        return self.game.bar.screens

    @property
    def screen(self):
        shown = self.game.player.screens.attended
        return shown and getattr(self.screens, shown.name.replace("-", "_"))

    @property
    def words(self):
        return words_on(self.screen)

    def tap(self, *buttons):
        for wanted in buttons:
            self.tap_at(place_of(self.screen, wanted))

    def start(self, name, *sitters, choices=()):
        self.step_up(name)
        if not self.screen.draft:
            self.tap("New game")
        for seat in range(4):
            self.tap(Sit(seat, Sitter(sitters[seat] if seat < len(sitters) else "nobody")))
        self.tap(*choices, next(words for words in self.words if words.startswith("Start")))
        return self

    def watch(self, at_most=900):
        """Until a person is to play, or the end is shown. Returns each different form's words."""
        seen, start, screen = [], self.game.player.time, self.screen
        while not (screen.awaits_a_person or (screen.is_finished and screen.is_still)):
            assert self.game.player.time < start + at_most
            form = screen.form
            self.frame(seconds=0.1)
            seen += [self.words] if screen.form is not form else []
        return seen

    def ask(self, rank, seat):
        self.tap(PickCard(rank), PickPlayer(seat))


class DeskPlayer(AtAScreen, Player):
    def walk_up_to(self, name):
        glass = middle_of(getattr(self.screens, name))
        for place in ((2.4, -2.4), (2.4, glass.y)):
            self.walk_toward(place, math.dist(self.place, place) / WALKING_SPEED)
        self.look_at(glass)

    def step_up(self, name):
        if self.screen:
            self.key(Command.CUE)
        self.walk_up_to(name)
        self.key(Command.CUE)
        self.wait(0.4)
        return self

    def tap_at(self, place):
        self.click(place)


class HeadsetPlayer(AtAScreen, Wearer):
    def step_up(self, name):
        glass = middle_of(getattr(self.screens, name))
        self.game.player.walker.jump((1.9, glass.y))
        self.frame()
        self.tap_at(glass)
        return self

    def tap_at(self, place):
        self.point_at(RIGHT, place)
        self.set(RIGHT, trigger=1.0)
        self.set(RIGHT, trigger=0.0)

    def swing(self, velocity, spin=ZERO, is_measured=True):
        """In the room's axes, with the hand at the player's side."""
        to_own = self.game.player.walker.spot.inverse.rotation.apply
        start = self.game.player.head.position + Vec3(-0.3, -0.25, -0.9)
        self.reach(RIGHT, start)
        self.set(RIGHT, trigger=1.0)
        for frame in range(1, 13):
            measures = {"velocity": to_own(velocity) if is_measured else None, "spin": to_own(spin)}
            self.reach(
                RIGHT, start + velocity * (frame / 90), trigger=float(frame < 12), **measures
            )


def face_up(screen):
    return {sprite.card for sprite in screen.picture if sprite.card}


def take_a_turn(player, rng):
    screen = player.screen
    if screen.is_covered:
        player.tap("Show my cards")
    view = screen.game.view(screen.game.turn)
    assert set(view.hand) <= face_up(screen)
    player.ask(rng.choice(view.ranks), rng.choice(view.targets))
