"""Shots written as a referee would be told them, with no physics."""

from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.moves import Pot
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Vec3
from billiards_vr.rules.shot import Shot
from tests.support.nine_foot import CUE

ALL = range(1, 16)
FOUR_RAILS = "1 rail; 2 rail; 3 rail; 4 rail"


def table(balls):
    """From numbers, which lie in a row in the foot half, or from places by name."""
    if not isinstance(balls, dict):
        balls = {number: (0.07 * int(number), 0.0) for number in balls}
    return {CUE: (-0.8, 0.0)} | {Ball(str(name)): place for name, place in balls.items()}


def pot(ball, pocket="foot-left", is_inferred=False):
    return Pot(Ball(str(ball)), Pocket(pocket), is_inferred)


def shot(balls, story, call=None, has_crossed=True):
    """A story is like "cue 3; 3 rail head; 3 sunk side-left; 9 off". "&" joins events in time."""
    before, events = table(balls), []
    after = {ball: (x + 0.01, y + 0.2) for ball, (x, y) in before.items()}
    for moment, happenings in enumerate(filter(None, story.split(";"))):
        for name, what, *where in map(str.split, happenings.split("&")):
            ball, time, at = Ball(name), 0.1 * moment, Vec3(9.0, 9.0)
            if what in ("rail", "pressed"):
                at = Vec3(*before[ball]) if what == "pressed" else at
                events.append(Event(time, EventKind.CUSHION, ball, (*where, "right-head")[0], at))
            elif what in ("sunk", "off"):
                kind = EventKind.POCKET if what == "sunk" else EventKind.OFF_TABLE
                events.append(Event(time, kind, ball, (*where, "foot-left")[0], at))
                del after[ball]
            else:
                at = Vec3(*before[Ball(what)]) - Vec3(0.057) if moment == 0 else at
                events.append(Event(time, EventKind.BALL, ball, what, at))
    return Shot(NINE_FOOT, CUE, before, after, events, call, 0.0 if has_crossed else -1.0)
