"""Writes a scene as a file that reads back the same, to the last bit of every number."""

from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any

import tomlkit

from billiards_vr.model.moves import (
    Call,
    Choose,
    Drop,
    Launch,
    Move,
    Pick,
    Place,
    Pot,
    Strike,
    Wait,
)
from billiards_vr.model.space import ZERO
from billiards_vr.model.turns import Turn
from billiards_vr.storage.scenes.equipment import table_as_written
from billiards_vr.storage.scenes.reading import STATE_KEYS
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.schema import FORMAT
from billiards_vr.storage.text import escaped

_Table = dict[str, Any]


def scene_text(scene: Scene) -> str:
    """A drill is written as its position alone."""
    return escaped("\n".join(_sections(scene)))


def _sections(scene: Scene) -> Iterator[str]:
    top: _Table = {"format": FORMAT, "rules": scene.rules.name, "seed": scene.seed}
    if scene.table != scene.rules.table:
        top["table"] = table_as_written(scene.table)
    turn = scene.opening_turn()
    state: _Table = {"cleared_last": turn.cleared_last, "cue_spawn": scene.cue_spawn}
    if scene.rules.has_referee:
        top |= {"players": scene.players, "opponent": scene.opponent, "race": scene.race}
        top |= {"group": turn.group, "break": turn.is_break}
        state |= _turn(turn)
    yield _lines(top)
    if (balls := scene.balls) is not None:
        in_order = scene.table.balls.in_order(balls)
        yield "[balls]\n" + _lines({ball.value: balls[ball] for ball in in_order})
    if physics := _lines(dict(scene.physics)):
        yield "[physics]\n" + physics
    if standing := _lines(state):
        yield "[state]\n" + standing
    for timed in scene.moves:
        yield "[[moves]]\n" + _lines(_move(timed.move) | {"after": timed.after})


def _turn(turn: Turn) -> _Table:
    """Defaults are left out, except for the few that a reader looks for."""
    values = {key: getattr(turn, key) for key in STATE_KEYS}
    always = ("player", "breaker", "racks")
    return {k: v for k, v in values.items() if k in always or v != STATE_KEYS[k]}


def _move(move: Move) -> _Table:
    match move:
        case Strike(aim, speed, side, top, elevation, call):
            more = {"side": side or None, "top": top or None, "elevation": elevation or None}
            return {"strike": {"aim": aim, "speed": speed} | more, "call": _call(call)}
        case Launch(velocity, spin, call):
            return {"launch": {"velocity": velocity, "spin": spin}, "call": _call(call)}
        case Drop(ball, at, velocity, spin):
            throw = {} if velocity == spin == ZERO else {"velocity": velocity, "spin": spin}
            return {"drop": {"ball": ball, "at": at} | throw}
        case Pick(ball):
            return {"pick": ball}
        case Place(at):
            return {"place": at}
        case Choose(choice):
            return {"choose": choice}
        case Wait(seconds):
            return {"wait": seconds}


def _call(call: Call | None) -> object:
    if isinstance(call, Pot):
        return {"ball": call.ball, "pocket": call.pocket, "inferred": call.is_inferred or None}
    return call


def _lines(table: _Table) -> str:
    return "".join(f"{pair}\n" for pair in _pairs(table))


def _pairs(table: Mapping[str, Any]) -> Iterator[str]:
    return (f"{key} = {_value(value)}" for key, value in table.items() if value is not None)


def _value(value: Any) -> str:
    """A whole tomlkit document takes milliseconds, which a thread would steal from the frames."""
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_value, value))}]"
    text: str = tomlkit.item(value.value if isinstance(value, Enum) else value).as_string()
    return text
