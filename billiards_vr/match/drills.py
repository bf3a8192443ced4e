"""The drills that ship with the game, and whether a shot has made one."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import takewhile

from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.space import Point
from billiards_vr.resources import resource
from billiards_vr.storage.scenes.reading import load_scene
from billiards_vr.storage.scenes.scene import Drill, Scene


@cache
def drills() -> tuple[Scene, ...]:
    """In the order of their files' names, which is from easy to hard."""
    return tuple(map(load_scene, sorted(resource("scenes/drills").glob("*.toml"))))


def shortfall(drill: Drill, events: Sequence[Event], balls: Mapping[Ball, Point]) -> str | None:
    """What a shot has left undone, as a sentence. None if it has made the drill."""
    gone = {e.ball: e.other for e in events if e.kind in (EventKind.POCKET, EventKind.OFF_TABLE)}
    if Ball.CUE in gone:
        return "The cue ball must stay on the table."
    before = list(takewhile(lambda event: event.kind is not EventKind.BALL, events))
    hit = events[len(before)].other if len(before) < len(events) else None
    if drill.first and (hit != drill.first or bool(before) != drill.is_kick):
        route = "a cushion, then " if drill.is_kick else ""
        return f"The cue ball must meet {route}the {drill.first} before anything else."
    for ball, pocket in drill.sink.items():
        if gone.get(ball) != pocket:
            return f"The {ball} missed the {pocket} pocket."
    if drill.cue_ends and (off := math.dist(balls[Ball.CUE], drill.cue_ends) - drill.within) > 0:
        return f"The cue ball stopped {math.ceil(off * 100)} cm outside the ring."
    return None
