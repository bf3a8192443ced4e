"""The rings on the table: under a carried ball, around what is called, and a shot's goal."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from billiards_vr.game.reach import ground_below
from billiards_vr.model.balls import Ball
from billiards_vr.model.dimensions import BALL_RADIUS, HOLE_RADIUS, RAIL_HEIGHT
from billiards_vr.model.moves import Place, Pot
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Vec3

if TYPE_CHECKING:
    from billiards_vr.game.game import Game

_AROUND_A_BALL = BALL_RADIUS * 1.75


class Tone(Enum):
    PLAIN = auto()
    REFUSED = auto()
    CALLED = auto()
    ADVISED = auto()


@dataclass(frozen=True)
class Marker:
    centre: Vec3
    radius: float
    tone: Tone = Tone.PLAIN


def markers(game: "Game") -> Iterator[Marker]:
    match, cue = game.match, game.cue
    for carry in (hand.carry for hand in game.hands if hand.carry):
        if carry.pocket:
            yield _around(carry.pocket, game, Tone.PLAIN)
        else:
            is_refused = match.refereeing and match.objection(Place(carry.position.plan))
            ground = ground_below(carry.position, game.layout)
            yield Marker(ground, BALL_RADIUS * 1.2, Tone.REFUSED if is_refused else Tone.PLAIN)
    if cue.sliding:
        tone = Tone.REFUSED if match.objection(Place(cue.sliding)) else Tone.PLAIN
        yield Marker(Vec3(*cue.sliding), _AROUND_A_BALL, tone)
    if game.host.replay:
        return
    if isinstance(cue.call, Pot):
        yield _around(cue.call.pocket, game, Tone.CALLED)
        if match.world.at_rest and cue.call.ball in game.balls:
            yield _around(cue.call.ball, game, Tone.CALLED)
    elif cue.calling.ball in game.balls and cue.calling.ball:
        yield _around(cue.calling.ball, game, Tone.CALLED)
    if game.pointed_at:
        yield _around(game.pointed_at, game, Tone.PLAIN)
    if advice := game.host.coach.advice:
        if pot := advice.plan.pot:
            yield from (_around(thing, game, Tone.ADVISED) for thing in (pot.ball, pot.pocket))
        if advice.cue_ends:
            yield Marker(Vec3(*advice.cue_ends), _AROUND_A_BALL, Tone.ADVISED)
    if tutor := game.host.tutor:
        yield from (_around(pocket, game, Tone.CALLED) for pocket in tutor.drill.sink.values())
        if tutor.drill.cue_ends:
            yield Marker(Vec3(*tutor.drill.cue_ends), tutor.drill.within)


def _around(thing: Ball | Pocket, game: "Game", tone: Tone) -> Marker:
    if isinstance(thing, Pocket):
        return Marker(Vec3(*thing.centre, RAIL_HEIGHT), HOLE_RADIUS * 1.15, tone)
    return Marker(Vec3(*game.balls[thing].position.plan), _AROUND_A_BALL, tone)
