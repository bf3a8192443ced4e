"""The others in a room that is online: who is drawn, how solidly, and what their tags show."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from billiards_vr.bar.members import COMPUTER, computers_sides
from billiards_vr.bar.state import BarState
from billiards_vr.model.balls import Ball
from billiards_vr.model.easing import move_toward
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.presence import CarriedBall
from billiards_vr.model.rotations import between
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.ui.figures.faces import SAMPLED_EVERY, Faces
from billiards_vr.ui.figures.fading import FADING, Sightline, circle_round, is_in_the_way
from billiards_vr.ui.figures.keyframes import CrowdMember, CrowdUpdate, Keyframes, Span
from billiards_vr.ui.figures.rows import CARRIED, HEAD, HIPS

PHRASE_SECONDS = 5.0
_LOOKING = 0.05  # seconds between checks of who is in the way


class DrawnGuest(NamedTuple):
    number: int
    name: str
    look: FigureLook
    opacity: float
    is_away: bool
    is_talking: bool
    is_muted: bool
    phrase: str
    shows_a_stroke: bool
    """Whether their cue is drawn for a shot, even while they have faded."""


class DrawnCrowd(NamedTuple):
    guests: tuple[DrawnGuest | None, ...]
    """It is the same object until one changes. None is someone who is no longer in the room."""
    span: Span
    share: float

    @property
    def rows(self) -> np.ndarray:
        """Each guest's, as `rows.py` lays them out."""
        return self.span.rows_at(self.share)


class Others:
    def __init__(self, sight: Callable[[], Sightline]) -> None:
        self.drawn: DrawnCrowd | None = None
        self.carried: Mapping[int, tuple[CarriedBall, ...]] = {}
        self.faces = Faces()
        self._sight, self._keyframes = sight, Keyframes()
        self._time = self._next_look = self._next_sample = 0.0
        self._phrases: dict[int, tuple[str, float]] = {}  # each with the time at which it ends
        self._opacities: dict[int, float] = {}
        self._in_the_way: frozenset[int] = frozenset()
        self._carriers: list[tuple[int, CrowdMember]] = []  # each after its index
        self._ways: list[tuple[int, Ball, Pose, Pose]] = []  # whose, which, from where, to where
        self._ways_span: Span | None = None
        self._guests: tuple[DrawnGuest | None, ...] = ()
        self._described: object = None  # what `_guests` was made from, unless one is fading

    def hear(self, update: CrowdUpdate) -> None:
        before = self._keyframes.members
        self._keyframes.add(update)
        if (members := self._keyframes.members) is not before:
            stayed = {(member.number, member.jumps) for member in before}
            self._opacities = {
                number: self._opacities[number] if (number, jumps) in stayed else 0.0
                for number, _, jumps, _ in members
            }
            self._carriers = [(index, m) for index, m in enumerate(members) if m.balls]
            self._next_look, self._described = self._time, None
            self._follow_the_balls()

    def say(self, number: int, words: str) -> None:
        self._phrases[number], self._described = (words, self._time + PHRASE_SECONDS), None

    def update(
        self,
        seconds: float,
        bar: BarState,
        talking: frozenset[int],
        muted: frozenset[int],
        is_unwanted: bool,
    ) -> None:
        keyframes = self._keyframes
        self._time += seconds
        keyframes.advance(seconds)
        if self._time >= self._next_look:
            self._look()
        if self._time >= self._next_sample:
            self._sample_the_faces()
        facts = bar.guests, bar.match.scene, talking, muted, is_unwanted, self._in_the_way
        if facts != self._described:
            is_settled = self._fade(seconds, is_unwanted)
            self._described = facts if is_settled else None
            self._describe(bar, talking, muted, is_unwanted)
        if (drawn := (self._guests, keyframes.span, keyframes.share)) != self.drawn:
            self.drawn = DrawnCrowd(*drawn)
            self._follow_the_balls()

    def _look(self) -> None:
        self._next_look, sight, was = self._time + _LOOKING, self._sight(), self._in_the_way
        places = self._keyframes.span.start[:, HEAD : HIPS + 1, :2].tolist()
        centre, radius = circle_round(sight)
        self._in_the_way = frozenset(
            member.number
            for member, ends in zip(self._keyframes.members, places, strict=True)
            if (math.dist(ends[0], centre) < radius or math.dist(ends[1], centre) < radius)
            and is_in_the_way(ends, sight, member.number in was)
        )
        for number in [n for n, (_, end) in self._phrases.items() if end < self._time]:
            del self._phrases[number]
            self._described = None

    def _sample_the_faces(self) -> None:
        self._next_sample, keyframes = self._time + SAMPLED_EVERY, self._keyframes
        heads = zip(keyframes.members, keyframes.span.start[:, HEAD, :3].tolist(), strict=True)
        self.faces.sample({m.number: Vec3(*at) for m, at in heads if self._opacities[m.number]})

    def _fade(self, seconds: float, is_unwanted: bool) -> bool:
        """Returns whether everyone has finished."""
        is_settled = True
        for number, opacity in self._opacities.items():
            wanted = float(not (is_unwanted or number in self._in_the_way))
            if opacity != wanted:
                self._opacities[number] = move_toward(opacity, wanted, seconds / FADING)
                is_settled = False
        return is_settled

    def _describe(
        self, bar: BarState, talking: frozenset[int], muted: frozenset[int], is_unwanted: bool
    ) -> None:
        """A guest has the look that the room gave them, whatever their packets say."""
        listed, scene = {guest.member.number: guest for guest in bar.guests}, bar.match.scene

        def describe(number: int, look: FigureLook) -> DrawnGuest | None:
            if guest := listed.get(number):
                name, look, is_away = guest.member.name, guest.look, guest.is_away
            elif number == COMPUTER.number and scene.opponent:
                name, is_away = scene.names[computers_sides(scene)[0] - 1], False
            else:
                return None
            is_muted, is_talking = number in muted, number in talking and number not in muted
            phrase = self._phrases[number][0] if number in self._phrases else ""
            signs = is_away, is_talking, is_muted, phrase, not (is_unwanted or is_away)
            return DrawnGuest(number, name, look, self._opacities[number], *signs)

        guests = tuple(describe(member.number, member.look) for member in self._keyframes.members)
        if guests != self._guests:
            self._guests = guests

    def _follow_the_balls(self) -> None:
        if not (self._carriers or self.carried):
            return
        span, share = self._keyframes.span, self._keyframes.share
        if span is not self._ways_span:
            self._ways_span, self._ways = (
                span,
                [
                    (member.number, *way)
                    for index, member in self._carriers
                    for way in zip(
                        member.balls,
                        _carried(span.start[index]),
                        _carried(span.end[index]),
                        strict=False,
                    )
                ],
            )
        carried: dict[int, tuple[CarriedBall, ...]] = {}
        for number, ball, start, end in self._ways:
            now = CarriedBall(ball, *between(start, end, share))
            carried[number] = (*carried.get(number, ()), now)
        self.carried = carried


def _carried(rows: np.ndarray) -> tuple[Pose, Pose]:
    turn, place, other_turn, other_place = rows[CARRIED:].tolist()
    return Pose.of(place[:3], turn), Pose.of(other_place[:3], other_turn)
