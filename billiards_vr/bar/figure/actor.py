"""The computer's figure. It is told where to go and what to do, and gets there smoothly."""

import math
from collections.abc import Collection
from enum import Enum, auto

from billiards_vr.bar.figure import floor, postures
from billiards_vr.bar.figure.postures import Posture
from billiards_vr.bar.figure.reactions import Reaction
from billiards_vr.bar.figure.stances import Address, Lean
from billiards_vr.bar.figure.walk import Walk
from billiards_vr.model import hand_shapes
from billiards_vr.model.easing import smoothed_share
from billiards_vr.model.figures import Figure, FigureLook, Mood
from billiards_vr.model.hand_shapes import RIGHT, HandPose, HandShape
from billiards_vr.model.layout import Layout
from billiards_vr.model.lines import bearing
from billiards_vr.model.rails import backed_off
from billiards_vr.model.rotations import unit, with_x
from billiards_vr.model.skeleton import EYES
from billiards_vr.model.space import UP, ZERO, Point, Pose, Rotation, Vec3

BENDING = 0.45  # seconds, to reach for a ball
_RISING, _PASSING, _RESTING = 0.6, 0.3, 0.7
_OFF_THE_TABLE = 0.6  # the share of rising after which it may walk
_LOOKING_ON = 0.55  # from the rail
_FARTHEST_GLANCE = 0.9  # radians
_WALKERS_SINK = 0.013  # for each m/s: knees bend in a stride
_FIRST_PLACE = 2.55, 1.3


class _Doing(Enum):
    CARRYING = auto()
    WAITING = auto()
    PASSING = auto()
    BENDING = auto()


class Actor:
    def __init__(self, look: FigureLook, layout: Layout, people: Collection[Point]) -> None:
        self._look, self._layout, self._table = look, layout, layout.table
        self._people = tuple(people)
        place = floor.waiting_place(layout, _FIRST_PLACE, self._people or [layout.spawn.at])
        self._walk = Walk(place, bearing(place, (0.0, 0.0)))
        self._is_off_duty = True
        self._holder = self._wanted_holder = RIGHT
        self._doing = _Doing.WAITING
        self._bent: Posture | None = None
        self._reaction: Reaction | None = None
        self._reacting_for = 0.0
        self._glance = ZERO  # to the left and up, in radians
        self._posture = self._from = postures.waiting(self._head(), RIGHT)
        self._progress, self._change_takes, self._is_rising = 1.0, 1.0, False
        self._settled_on: Vec3 | None = None
        self.figure: Figure = self._posture.figure(self._footing, look, Mood.CALM)

    @property
    def place(self) -> Point:
        return self._walk.place

    @property
    def has_arrived(self) -> bool:
        """Whether it is near enough to begin to bend, with the cue in the hand that it needs."""
        walk = self._walk
        is_facing = abs(math.remainder(walk.facing - walk.heading, math.tau)) < 0.35
        is_ready = self._doing is not _Doing.PASSING and self._holder == self._wanted_holder
        return walk.left < 0.2 and is_facing and is_ready

    def keep_clear_of(self, people: Collection[Point]) -> None:
        """Take note of where people now stand, and move if it is in their way."""
        self._people, walk = tuple(people), self._walk
        if self._is_off_duty and floor.is_in_the_way(self._layout, walk.goal, self._people):
            self._is_off_duty = False
            self.stand_clear()
        elif walk.left > 1.0:
            self._go(walk.goal, walk.facing)

    def stand_clear(self) -> None:
        """Walk to a waiting place, out of everyone's way."""
        if not self._is_off_duty:
            self._is_off_duty = True
            place = floor.waiting_place(self._layout, self.place, self._people)
            self._go(place, bearing(place, (0.0, 0.0)))

    def come_to_the_table(self, cue_ball: Point) -> None:
        """Walk up to look the table over, on the side of the cue ball."""
        if self._is_off_duty:
            self._is_off_duty, (x, y) = False, self._table.outer_half_size
            ring = (
                (x * i, y * j) for i in (-1, -0.5, 0, 0.5, 1) for j in (-1, 0, 1) if j or i * i == 1
            )
            places = (backed_off(self._table, place, _LOOKING_ON) for place in ring)
            place = min(places, key=lambda place: self._cost_of_looking_on(place, cue_ball))
            self._go(place, bearing(place, cue_ball))

    def go_to(self, lean: Lean, holder: int | None = None) -> None:
        self._is_off_duty, self._wanted_holder = False, self._holder if holder is None else holder
        self._go(lean.place, lean.heading)

    def get_down(self, address: Address, cue: Pose, seconds: float) -> None:
        """Bend to the shot over so many `seconds`, and then follow the `cue`."""
        self._bend(postures.down_on(address, cue, self._goal), seconds)

    def reach_for(self, lean: Lean, ball: Vec3, is_held: bool) -> None:
        seen = self._goal.inverse
        hand = self._hand_at(seen.place(Pose(ball)).position, is_held)
        self._bend(postures.carrying(seen.place(lean.head), self._holder, hand), BENDING)

    def stand_up(self) -> None:
        self._bent = self._settled_on = None

    def react(self, reaction: Reaction | None) -> None:
        self._reaction, self._reacting_for, self._settled_on = reaction, 0.0, None

    @property
    def pinched(self) -> Vec3 | None:
        """Where a ball is that its free hand holds."""
        side = 1 - self._holder
        hand = self.figure.hands[side]
        return hand_shapes.ball_in(hand.wrist, side) if hand else None

    def advance(self, seconds: float, focus: Vec3, holds_a_ball: bool) -> None:
        """Move on a frame, looking at `focus`. `figure` stays the same object once settled."""
        if focus == self._settled_on:
            return
        self._reacting_for += seconds
        if self._reaction and self._reacting_for > self._reaction.value.seconds:
            self._reaction = None
        self._progress += seconds / self._change_takes
        self._choose_what_to_do()
        if not (self._is_rising and self._progress < _OFF_THE_TABLE):
            self._walk.advance(seconds)
        has_turned = self._turn_the_head(focus, seconds)
        self._posture = postures.blended(self._from, self._wanted(holds_a_ball), self._progress)
        self._posture = postures.clear_of(self._table, self._posture, self._footing)
        mood = self._reaction.value.mood if self._reaction else Mood.CALM
        mood = Mood.INTENT if self._bent else mood
        self.figure = self._posture.figure(self._footing, self._look, mood)
        is_idle = self._doing in (_Doing.WAITING, _Doing.CARRYING) and not self._reaction
        is_settled = is_idle and has_turned and self._progress >= 1 and self._walk.is_over
        self._settled_on = focus if is_settled else None

    @property
    def _footing(self) -> Pose:
        return self._walk.footing(self._table.floor)

    @property
    def _goal(self) -> Pose:
        return Pose(Vec3(*self._walk.goal, self._table.floor), Rotation.facing(self._walk.facing))

    def _go(self, place: Point, facing: float) -> None:
        self._walk.set_off(floor.way_between(self._table, self.place, place, self._people), facing)
        self._settled_on = None

    def _cost_of_looking_on(self, place: Point, cue_ball: Point) -> float:
        is_taken = any(math.dist(place, person) < 1.0 for person in self._people)
        return 9 * is_taken + math.dist(place, cue_ball) + 0.4 * math.dist(place, self.place)

    def _bend(self, posture: Posture, seconds: float) -> None:
        if not self._bent:
            self._begin(_Doing.BENDING, seconds)
        self._bent, self._settled_on = posture, None

    def _begin(self, doing: _Doing, seconds: float) -> None:
        self._is_rising = (self._doing, doing) == (_Doing.BENDING, _Doing.CARRYING)
        self._doing, self._from = doing, self._posture
        self._progress, self._change_takes = 0.0, seconds

    def _choose_what_to_do(self) -> None:
        doing, is_done = self._doing, self._progress >= 1
        if doing is _Doing.BENDING:
            if not self._bent:
                self._begin(_Doing.CARRYING, _RISING)
        elif doing is _Doing.PASSING:
            if is_done:
                self._holder = self._wanted_holder
                self._posture = postures.passing(self._posture.head, self._holder)
                self._begin(_Doing.CARRYING, _PASSING)
        elif self._holder != self._wanted_holder:
            if doing is _Doing.WAITING or is_done:
                self._reaction = None
                self._begin(_Doing.PASSING, _PASSING)
        elif (self._is_off_duty and not self._walk.left) != (doing is _Doing.WAITING):
            is_waiting = doing is _Doing.WAITING
            self._begin(*((_Doing.CARRYING, _RISING) if is_waiting else (_Doing.WAITING, _RESTING)))

    def _wanted(self, holds_a_ball: bool) -> Posture:
        if self._bent:
            return self._bent
        head, side = self._head(), 1 - self._holder
        if self._doing is _Doing.PASSING:
            return postures.passing(head, self._holder)
        if holds_a_ball:
            ball = Vec3(0.36, 0.14 - 0.28 * side, 1.02)
            return postures.carrying(head, self._holder, self._hand_at(ball, is_held=True))
        pose = postures.waiting if self._doing is _Doing.WAITING else postures.carrying
        posture, reaction = pose(head, self._holder), self._reaction
        if reaction and (gesture := reaction.value.hand):
            share = reaction.strength(self._reacting_for)
            hand = postures.moved_hand(
                posture.free_hand, postures.for_hand(side, gesture), share, side
            )
            return posture._replace(free_hand=hand)
        return posture

    def _hand_at(self, ball: Vec3, is_held: bool) -> HandPose:
        """The free hand, as it takes a ball from above."""
        side = 1 - self._holder
        turn = with_x(unit(Vec3(1.0, 0.5 * side - 0.25, -0.5)), UP)
        wrist = hand_shapes.holding_a_ball(ball, turn, side)
        return HandPose(wrist, HandShape.PINCH if is_held else HandShape.OPEN)

    def _turn_the_head(self, focus: Vec3, seconds: float) -> bool:
        """Turn it toward `focus`, less so while walking. Returns whether it has got there."""
        x, y, z = self._footing.inverse.place(Pose(focus)).position - EYES
        farthest = _FARTHEST_GLANCE - 0.3 * self._walk.speed
        # What is behind is not followed, or the head would whip round as it changed sides.
        aside = max(-farthest, min(farthest, math.atan2(y, abs(x))))
        wanted = Vec3(aside, max(-0.45, 0.7 * math.atan2(z, math.hypot(x, y))))
        self._glance = self._glance.toward(wanted, smoothed_share(seconds, 0.16))
        return math.dist(self._glance, wanted) < 0.01

    def _head(self) -> Pose:
        turn = Rotation.facing(self._glance.x, self._glance.y)
        if self._reaction:
            turn = turn.after(self._reaction.of_the_head(self._reacting_for))
        return postures.upright_head(turn, _WALKERS_SINK * self._walk.speed)
