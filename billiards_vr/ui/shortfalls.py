"""What a move has left undone, in words."""

import math

from billiards_vr.model.expectations import (
    NoCarom,
    OutOfPosition,
    Shortfall,
    WrongFirstBall,
    WrongFoul,
    WrongPocket,
    WrongRoute,
)
from billiards_vr.model.rulings import Foul
from billiards_vr.model.space import Point
from billiards_vr.ui.vocabulary import counted

_FOULS = {
    Foul.SCRATCH: "The cue ball must stay on the table.",
    Foul.OFF_TABLE: "No ball may leave the table.",
    Foul.DOUBLE_HIT: "The cue hit the cue ball twice.",
    Foul.PUSH: "The cue pushed the cue ball.",
}


def shortfall_in_words(shortfall: Shortfall) -> str:
    """For a player who has tried a drill."""
    match shortfall:
        case WrongFoul(wanted, found):
            asked = str(wanted).replace("-", " ")
            return _FOULS[found] if found else f"This drill asks for a foul: {asked}."
        case WrongFirstBall(ball):
            return f"The cue ball must meet {ball.phrase} before any other."
        case WrongRoute(wants_a_kick):
            return f"The cue ball must meet {'a' if wants_a_kick else 'no'} cushion before a ball."
        case NoCarom(cushions, found) if len(found.balls) == 2:
            hit = counted(found.cushions, "cushion")
            return f"Both balls, but by {hit}. This needs {cushions}."
        case NoCarom(_, found):
            return f"Only {found.balls[0].phrase} was hit." if found.balls else "No ball was hit."
        case WrongPocket(ball, _, fell_in):
            fault = "went in the wrong pocket" if fell_in else "missed the pocket"
            return f"{ball.phrase.capitalize()} {fault}."
        case OutOfPosition(ball, place, within, stop):
            if not stop:
                return f"{ball.phrase.capitalize()} must stay on the table."
            beyond = math.ceil((math.dist(place, stop) - within) * 100)
            return f"{ball.phrase.capitalize()} stopped {beyond} cm outside the ring."


def unmet_in_words(shortfall: Shortfall) -> str:
    """For the author of a scene: the key of `expect`, and what happened instead."""
    match shortfall:
        case WrongFoul(wanted, found):
            return f"foul: expected {wanted or 'none'}, but got {found or 'none'}"
        case WrongFirstBall(ball, hit):
            instead = f"{hit.exact_phrase} was hit first" if hit else "no ball was hit"
            return f"first: expected {ball.exact_phrase}, but {instead}"
        case WrongRoute(wants_a_kick):
            one, other = ("a", "none") if wants_a_kick else ("no", "one")
            return f"kick: expected {one} cushion before the first ball, but it met {other}"
        case NoCarom(cushions, found):
            wanted_cushions = counted(cushions, "cushion")
            instead = (
                f"only {found.balls[0].exact_phrase} was hit" if found.balls else "none was hit"
            )
            if len(found.balls) == 2:
                instead = f"it was by {counted(found.cushions, 'cushion')}"
            return f"carom: expected two balls by {wanted_cushions} or more, but {instead}"
        case WrongPocket(ball, pocket, fell_in):
            meant = f"in {pocket}" if pocket else "to stay up"
            instead = f"dropped in {fell_in}" if fell_in else "did not drop"
            return f"sunk: expected {ball.exact_phrase} {meant}, but it {instead}"
        case OutOfPosition(ball, place, within, stop):
            instead = "is not on the table"
            if stop:
                instead = f"stopped at {_pair(stop)}, {math.dist(place, stop):.4g} m away"
            return (
                f"near: expected {ball.exact_phrase} within {within:g} m of {_pair(place)},"
                f" but it {instead}"
            )


def _pair(place: Point) -> str:
    return str([round(along, 4) + 0.0 for along in place])
