"""One shot, as a referee sees it: the position before and after, the call and the events."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from billiards_vr.model import polygons
from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event, EventKind, ball_met_by
from billiards_vr.model.in_hand import is_past_the_string
from billiards_vr.model.moves import Call, Pot
from billiards_vr.model.placing import frozen_balls, frozen_cushions
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec

_TOGETHER = 5e-4  # seconds; nobody could tell which of two such touches came first
_UNMOVED = 3e-3
_AT_ONCE = 5e-4  # m; a cue ball that meets something within this was played into it


@dataclass(frozen=True)
class Shot:
    table: TableSpec
    cue_ball: Ball
    before: Mapping[Ball, Point]
    after: Mapping[Ball, Point]
    events: Sequence[Event]
    call: Call | None = None
    farthest_x: float = -math.inf
    """The cue ball's greatest x before it touched a ball. A massé can turn back between events."""
    seen_in_the_kitchen: Collection[Ball] = ()
    """Balls that entered the kitchen on a break. Events miss one that was knocked back out."""

    @property
    def left_the_kitchen(self) -> bool:
        """Whether the cue ball was past the head string at some time before it touched a ball."""
        xs = (event.at.x for event in self._up_to_the_first_hit())
        return any(is_past_the_string(self.table, x) for x in (self.farthest_x, *xs))

    @property
    def reached_the_kitchen(self) -> set[Ball]:
        """The balls whose centres were behind the head string at some time after the stroke."""
        found = {ball for ball, place in self.places_reached if self.table.is_in_the_kitchen(place)}
        return found.union(self.seen_in_the_kitchen)

    @property
    def places_reached(self) -> list[tuple[Ball, Point]]:
        """Where each ball was at each of its events, and where it stopped."""
        return [*((event.ball, event.at.plan) for event in self.events), *self.after.items()]

    @cached_property
    def sunk(self) -> dict[Ball, Pocket]:
        """Each sunk ball's pocket, in the order in which they fell."""
        return {e.ball: Pocket(str(e.other)) for e in self._of_kind(EventKind.POCKET)}

    @cached_property
    def off_the_table(self) -> list[Ball]:
        return [event.ball for event in self._of_kind(EventKind.OFF_TABLE)]

    @cached_property
    def first_hit(self) -> list[Ball]:
        """The ball that the cue ball touched first, and any that it touched together with it."""
        return [b for t, b in self._touches(self.cue_ball) if t <= self._first_contact + _TOGETHER]

    @cached_property
    def touching(self) -> list[Ball]:
        """The balls that the cue ball lay against."""
        return frozen_balls(self.table, self.cue_ball, self.before)

    @property
    def pushed(self) -> list[Ball]:
        """The touching balls that the cue ball was played into, and not away from."""
        met = self._met_at_once(EventKind.BALL) if self.touching else ()
        return [ball for ball in self.touching if ball in met]

    @property
    def is_into_a_frozen_cushion(self) -> bool:
        frozen = frozen_cushions(self.table, self.cue_ball, self.before[self.cue_ball])
        return bool(frozen) and not self._met_at_once(EventKind.CUSHION).isdisjoint(frozen)

    @property
    def jumped(self) -> Ball | None:
        """A ball that the cue ball passed over, before it had hit any other."""
        jumps = (e for e in self._up_to_the_first_hit() if e.kind is EventKind.JUMP)
        return next((Ball(str(event.other)) for event in jumps), None)

    @property
    def railed(self) -> set[Ball]:
        """The balls that reached a rail after the first contact. One that left the table did."""
        return set(self.off_the_table) | {
            event.ball
            for event in self._of_kind(EventKind.CUSHION)
            if event.time >= self._first_contact - _TOGETHER and not self._never_left(event)
        }

    @property
    def called_pots(self) -> list[Ball]:
        """The balls that went where they were called, or so obviously that no call was needed."""
        call = self.call
        if isinstance(call, Pot) and self.sunk.get(call.ball) is call.pocket:
            return [call.ball]
        if call is None or (isinstance(call, Pot) and call.is_inferred):
            return [b for b in self.first_hit if b in self.sunk and self.way_in(b) is ShotKind.POT]
        return []

    @property
    def is_cushion_first(self) -> bool:
        return any(event.kind is EventKind.CUSHION for event in self._up_to_the_first_hit())

    @property
    def is_a_kick(self) -> bool:
        """Whether the cue ball went round by a cushion. To brush one on the way is no kick."""
        own = [event for event in self._up_to_the_first_hit() if event.ball is self.cue_ball]
        start = self.before[self.cue_ball]
        if not own or own[-1].at.plan == start:
            return False
        line = start, own[-1].at.plan
        return any(
            math.dist(place, polygons.nearest_on_outline(line, place)) > self.table.balls.diameter
            for place in (event.at.plan for event in own[:-1])
        )

    def way_in(self, ball: Ball) -> ShotKind:
        """How a sunk ball got there. The rails that lead to its pocket make no bank."""
        if ball not in self.first_hit:
            return ShotKind.COMBINATION
        if self.is_a_kick:
            return ShotKind.KICK
        cushions = {e.other for e in self._of_kind(EventKind.CUSHION) if e.ball is ball}
        if not cushions <= self.sunk[ball].cushions:
            return ShotKind.BANK
        is_alone = all(
            other is self.cue_ball and time <= self._first_contact + _TOGETHER
            for time, other in self._touches(ball)
        )
        return ShotKind.POT if is_alone else ShotKind.KISS

    @cached_property
    def _first_contact(self) -> float:
        return next((time for time, _ in self._touches(self.cue_ball)), math.inf)

    def _met_at_once(self, kind: EventKind) -> set[str | None]:
        start = self.before[self.cue_ball]
        return {
            event.other
            for event in self._of_kind(kind)
            if event.ball is self.cue_ball and math.dist(event.at.plan, start) < _AT_ONCE
        }

    def _up_to_the_first_hit(self) -> Iterator[Event]:
        for event in self.events:
            yield event
            if event.kind is EventKind.BALL:
                return

    def _of_kind(self, kind: EventKind) -> Iterator[Event]:
        return (event for event in self.events if event.kind is kind)

    def _touches(self, ball: Ball) -> Iterator[tuple[float, Ball]]:
        for event in self._of_kind(EventKind.BALL):
            if ball in (event.ball, event.other):
                yield event.time, ball_met_by(ball, event)

    def _never_left(self, event: Event) -> bool:
        """A ball that is frozen to a rail counts for that rail only if it leaves and returns.

        To return, it must have met something out on the table.
        """
        ball, start = event.ball, self.before[event.ball]
        if event.other not in frozen_cushions(self.table, ball, start):
            return False
        reach = self.table.balls.diameter + _UNMOVED
        earlier = [e for e in self.events if e.time < event.time]
        return not any(
            event.other not in frozen_cushions(self.table, ball, e.at.plan)
            if e.ball is ball
            else e.other == ball and math.dist(e.at.plan, start) > reach
            for e in earlier
        )
