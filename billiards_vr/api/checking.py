"""Checks a position's keys and a move.

Input that is simple and clearly valid takes a fast path. The rest goes to the scene file's reader,
which is imported only then, since that takes a third of a program's start.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from billiards_vr.api.moves import Strike
from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.moves import MAX_ELEVATION, MAX_SPEED, Move, StrikeMove
from billiards_vr.model.placing import obstruction
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.scenes.scene import Scene

_PLAIN_KEYS = {"rules": str, "table": str, "seed": int, "group": str, "balls": dict}
_GROUPS = {group.value: group for group in Group}
_LARGEST = 1e9


def checked_keys(keys: Mapping[str, Any], name: str) -> Scene:
    """Raises SceneError, whose message begins with the `name`."""
    if scene := plain_scene(keys, name):
        return scene
    from billiards_vr.api.reading import read_keys

    return read_keys(keys, name)


def checked_move(move: object, table: TableSpec, name: str) -> Move:
    """Raises SceneError, whose message begins with the `name`."""
    if strike := plain_strike(move):
        return strike
    from billiards_vr.api.reading import read_move

    return read_move(move, table, name)


def plain_strike(move: object) -> StrikeMove | None:
    """The fast path for a move. None leaves it to the reader."""
    if not isinstance(move, Strike) or move.call is not None:
        return None
    numbers = move.aim, move.speed, move.side, move.top, move.elevation
    if not all(map(_is_a_number, numbers)):
        return None
    aim, speed, side, top, elevation = map(float, numbers)
    is_sound = (
        0 < speed <= MAX_SPEED and 0 <= elevation <= MAX_ELEVATION and math.hypot(side, top) < 1
    )
    return StrikeMove(aim, speed, side, top, elevation) if is_sound else None


def plain_scene(keys: Mapping[str, Any], name: str) -> Scene | None:
    """The fast path for a position. None leaves it to the reader."""
    if any(type(value) is not _PLAIN_KEYS.get(key) for key, value in keys.items()):
        return None
    rules = GAMES.get(keys.get("rules", Scene.rules.name))
    table = rules and TABLES.get(keys.get("table", rules.table.name))
    if not (rules and table and rules.suits(table)):
        return None
    balls = _plain_balls(keys["balls"], table) if "balls" in keys else None
    group = _GROUPS.get(keys.get("group", "")) if rules.has_groups and balls else None
    group = group if group in table.balls.groups else None
    if ("balls" in keys and not balls) or ("group" in keys and not group):
        return None
    scene = Scene(name=name, rules=rules, table=table, seed=keys.get("seed", 0), balls=balls)
    return replace(scene, turn=replace(scene.opening_turn(), group=group)).checked()


def _plain_balls(given: dict[object, Any], table: TableSpec) -> dict[Ball, Point] | None:
    places = {str(name): place for name, place in given.items()}
    laid: dict[Ball, Point] = {}
    for ball in table.balls:
        if (
            isinstance(place := places.get(ball), tuple | list)
            and len(place) == 2
            and all(map(_is_a_number, place))
        ):
            at = float(place[0]), float(place[1])
            if not obstruction(table, ball, at, laid):
                laid[ball] = at
    return laid if len(laid) == len(given) else None


def _is_a_number(value: object) -> bool:
    return (type(value) is int or isinstance(value, float)) and abs(value) < _LARGEST
