"""The player's own hands, and the others in the bar, as they are drawn."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from billiards_vr.bar.requests import StandAt
from billiards_vr.model.easing import move_toward
from billiards_vr.model.figures import Figure, FigureLook, Mood
from billiards_vr.model.presence import CarriedBall, Presence
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.player.player import Player
from billiards_vr.ui.figures.fading import FADING, Sightline, is_in_the_way
from billiards_vr.ui.figures.hands import DrawnHand
from billiards_vr.ui.figures.keyframes import CrowdUpdate
from billiards_vr.ui.figures.others import DrawnCrowd, Others
from billiards_vr.ui.figures.own_presence import OwnPresence
from billiards_vr.ui.figures.puppet import Physique, Puppet
from billiards_vr.ui.own_hands import OwnHand

_WORTH_TELLING = 0.15  # how far the player moves before the bar is told


class DrawnFigure(NamedTuple):
    look: FigureLook
    physique: Physique
    mood: Mood
    cue: Pose | None
    opacity: float


class PeopleState(NamedTuple):
    """It is the same object from frame to frame, until something changes."""

    hands: tuple[DrawnHand | None, ...] = (None, None)
    """The player's, left then right. There are none at the desk."""
    locked_hand: int | None = None
    """The bridge, while it is planted."""
    figures: tuple[DrawnFigure, ...] = ()
    """The computer's, unless the bar is online."""
    crowd: DrawnCrowd | None = None
    """Everyone else, while it is."""


class People:
    def __init__(self, player: Player) -> None:
        self.state = PeopleState()
        self.talking: frozenset[int] = frozenset()
        self.muted: frozenset[int] = frozenset()
        """These two hold members' numbers."""
        self._player = player
        self._hands = OwnHand(player, 0), OwnHand(player, 1)
        self._own = OwnPresence(player)
        self._computer: _ComputersBody | None = None
        self._others: Others | None = None
        self._told: StandAt | None = None

    @property
    def carried(self) -> Mapping[int, tuple[CarriedBall, ...]]:
        """The balls in the others' hands, by their members' numbers, as of the last `update`."""
        return self._others.carried if self._others else {}

    @property
    def faces(self) -> tuple[Vec3, ...]:
        """Those that a sign should not hide. A player with the cue up is looking at the shot."""
        if self._others:
            return () if self._player.cue.is_up else self._others.faces.places
        figure = self._player.link.state.computer.figure
        return (figure.head.position,) if figure else ()

    def presence(self) -> Presence:
        """The player's own, as the others are to see it."""
        return self._own.take((self._hands[0].pose, self._hands[1].pose))

    def hear(self, update: CrowdUpdate) -> None:
        self._others = self._others or Others(self._sight)
        self._others.hear(update)

    def say(self, number: int, words: str) -> None:
        """Show words over that member's head, for a few seconds."""
        self._others = self._others or Others(self._sight)
        self._others.say(number, words)

    def forget_everyone(self) -> None:
        self._others, self.state = None, self.state._replace(crowd=None)
        self.talking = self.muted = frozenset()

    def update(self, seconds: float) -> None:
        player, bar, others = self._player, self._player.link.state, self._others
        hands: tuple[DrawnHand | None, ...] = None, None
        figures: tuple[DrawnFigure, ...] = ()
        locked = None
        if player.in_headset:
            back_hand = player.cue.back_hand
            locked = 1 - back_hand if back_hand is not None and player.cue.held.is_locked else None
            (left, right), is_at_a_screen = self._hands, bool(player.screens.attended_in(bar))
            hands = left.follow(seconds, is_at_a_screen), right.follow(seconds, is_at_a_screen)
        if figure := bar.computer.figure:
            figures = (self._follow(figure, seconds),)
        else:
            self._computer = self._told = None
        if others:
            others.update(seconds, bar, self.talking, self.muted, bool(player.replay))
        state = PeopleState(hands, locked, figures, others.drawn if others else None)
        if state != self.state:
            self.state = state

    def _sight(self) -> Sightline:
        player = self._player
        camera, match = player.camera, player.link.state.match
        eye = camera.eye.position if camera and not camera.is_overhead else player.head.position
        is_aiming = player.cue.is_up and not player.link.is_waiting
        place = match.places.get(match.cue_ball) if is_aiming else None
        aim_camera = player.cue.camera
        is_watching = aim_camera and not (aim_camera.is_aiming or aim_camera.is_overhead)
        return eye, Vec3(*place) if place else eye, match.table if is_watching else None

    def _follow(self, figure: Figure, seconds: float) -> DrawnFigure:
        player, sight = self._player, self._sight()
        place, table = sight[0].plan, player.link.state.match.table
        if not self._told or math.dist(place, self._told.place) > _WORTH_TELLING:
            self._told = StandAt(place)
            player.link.submit(self._told)
        if not self._computer or self._computer.puppet.table is not table:
            self._computer = _ComputersBody(Puppet(figure, table))
        return self._computer.follow(figure, sight, bool(player.replay), seconds)


class _ComputersBody:
    """The one figure that is solved in this process."""

    def __init__(self, puppet: Puppet) -> None:
        self.puppet = puppet
        self._opacity, self._is_in_the_way = 1.0, False

    def follow(
        self, figure: Figure, sight: Sightline, is_unwanted: bool, seconds: float
    ) -> DrawnFigure:
        self.puppet.follow(figure, seconds)
        physique = self.puppet.physique
        places = physique.spine.pelvis.position, physique.spine.head.position
        self._is_in_the_way = is_in_the_way(places, sight, self._is_in_the_way)
        is_seen = not (self._is_in_the_way or is_unwanted)
        self._opacity = move_toward(self._opacity, float(is_seen), seconds / FADING)
        return DrawnFigure(figure.look, physique, figure.mood, figure.cue, self._opacity)
