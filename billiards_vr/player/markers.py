"""The rings on the table, under a carried ball or around what matters, and the balls' glow."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from billiards_vr.bar.state import BarState
from billiards_vr.match.state import MatchState
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Nomination, PlaceMove, Pot
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Point, Pose, Vec3
from billiards_vr.player.ball_in_hand import landing_place
from billiards_vr.player.cue.cautions import frozen_balls_that_matter
from billiards_vr.player.player import Player
from billiards_vr.player.reach import ground_below

_AROUND_A_BALL, _INSIDE_A_CALL, _UNDER_A_BALL = 1.75, 1.42, 1.2  # ball radii
_AT_A_CUSHION = 0.9
_AROUND_A_POCKET = 1.15  # of its radius
_OUTSIDE_A_CALL = 1.2  # so that both rings are seen


class MarkerKind(Enum):
    PLAIN = auto()
    REFUSED = auto()
    CALLED = auto()
    ADVISED = auto()
    FROZEN = auto()
    FOUL = auto()


@dataclass(frozen=True)
class Marker:
    centre: Vec3
    radius: float
    kind: MarkerKind = MarkerKind.PLAIN


def glowing_balls(player: Player, match: MatchState, glowing: frozenset[Ball]) -> frozenset[Ball]:
    """The balls to draw with a halo: not a cue ball being placed, whose line it would hide."""
    cue = player.cue
    if match.cue_ball not in glowing or not (cue.is_up or match.rules.has_referee):
        return glowing
    is_carried = any(hand.carry and hand.carry.ball is match.cue_ball for hand in player.hands)
    return glowing - {match.cue_ball} if cue.sliding or is_carried else glowing


def markers(player: Player, state: BarState, balls: Mapping[Ball, Pose]) -> tuple[Marker, ...]:
    """The rings to draw now. `balls` are as the player sees them."""
    cue, (left, right) = player.cue, player.hands
    is_playing = cue.is_up or left.carry or right.carry or state.drill
    is_calling = cue.call or cue.calling.ball or player.pointed_at
    if not (is_playing or is_calling or state.coach.advice):
        return ()
    return tuple(_rings(player, state, balls))


def _rings(player: Player, state: BarState, balls: Mapping[Ball, Pose]) -> Iterator[Marker]:
    match, cue = state.match, player.cue
    table = match.table

    def ring(place: Point, kind: MarkerKind, radii: float = _AROUND_A_BALL) -> Marker:
        return Marker(Vec3(*place), radii * table.balls.radius, kind)

    def around(thing: Ball | Pocket, kind: MarkerKind) -> Iterator[Marker]:
        wider = _OUTSIDE_A_CALL if kind is MarkerKind.FOUL else 1.0
        if isinstance(thing, Pocket):
            centre = Vec3(*table.holes[thing], table.rail_height)
            yield Marker(centre, table.hole_radius * _AROUND_A_POCKET * wider, kind)
        elif thing in balls:
            yield ring(balls[thing].position.plan, kind, _AROUND_A_BALL * wider)

    for carry in filter(None, (player.hands[0].carry, player.hands[1].carry)):
        if carry.pocket:
            yield from around(carry.pocket, MarkerKind.PLAIN)
        else:
            over = Vec3(*landing_place(match, carry.position.plan), carry.position.z)
            is_refused = match.rules.has_referee and match.refusal(PlaceMove(over.plan))
            ground, radius = ground_below(over, match.layout), table.balls[carry.ball].radius
            yield Marker(
                ground,
                _UNDER_A_BALL * radius,
                MarkerKind.REFUSED if is_refused else MarkerKind.PLAIN,
            )
    if cue.sliding:
        yield ring(cue.sliding, MarkerKind.PLAIN)
    if player.replay:
        return
    if match.is_still and cue.is_up and not match.turn.is_won:
        for ball in frozen_balls_that_matter(match.position):
            yield ring(match.places[ball], MarkerKind.FROZEN, _INSIDE_A_CALL)
        if len(table.balls.cue_balls) > 1:  # so that nobody goes to the other side's
            yield from around(match.cue_ball, MarkerKind.PLAIN)
    wrong_ball, scratch = cue.guide.fouls.given(cue.call)
    if wrong_ball:
        yield from around(wrong_ball, MarkerKind.FOUL)
    if scratch:
        yield from around(scratch, MarkerKind.FOUL)
    if cue.guide.lines:
        for place in cue.guide.lines.cushions:
            yield ring(place, MarkerKind.CALLED, _AT_A_CUSHION)
    if cue.offer:
        yield from around(cue.offer.pot.ball, MarkerKind.PLAIN)
        yield from around(cue.offer.pot.pocket, MarkerKind.PLAIN)
    if isinstance(cue.call, Pot):
        yield from around(cue.call.pocket, MarkerKind.CALLED)
        if match.is_at_rest:
            yield from around(cue.call.ball, MarkerKind.CALLED)
    elif isinstance(cue.call, Nomination):
        if match.is_at_rest:
            yield from around(cue.call.ball, MarkerKind.CALLED)
    elif cue.calling.ball:
        yield from around(cue.calling.ball, MarkerKind.CALLED)
    if player.pointed_at:
        yield from around(player.pointed_at, MarkerKind.PLAIN)
    if advice := state.coach.advice:
        if pot := advice.plan.pot:
            yield from around(pot.ball, MarkerKind.ADVISED)
            yield from around(pot.pocket, MarkerKind.ADVISED)
        if advice.cue_ends:
            yield ring(advice.cue_ends, MarkerKind.ADVISED)
    if state.drill:
        goal = state.drill.drill.expectation
        for pocket in (goal.sunk or {}).values():
            yield from around(pocket, MarkerKind.CALLED)
        for place in goal.near.values():
            yield Marker(Vec3(*place), goal.within)
