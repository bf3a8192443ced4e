"""Reads Python's values as a scene file's would be read, with the same limits and errors."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from billiards_vr.api.moves import Choose, Launch, Place, Strike
from billiards_vr.errors import SceneError
from billiards_vr.model.moves import Move
from billiards_vr.model.table import TableSpec
from billiards_vr.storage.scenes.moves import MoveEntry
from billiards_vr.storage.scenes.reading import scene_from
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.schema import shown, validate

_DEEPEST = 6  # no key of a scene nests further, and a list may hold itself


def read_keys(keys: Mapping[str, object], name: str) -> Scene:
    return scene_from(_as_toml(keys), name)


def read_move(move: object, table: TableSpec, name: str) -> Move:
    """Raises SceneError, whose message begins with the `name`."""
    entry: dict[str, Any]
    match move:
        case Strike() | Launch():
            keys = dict(vars(move))
            if isinstance(call := keys.pop("call"), tuple | list) and len(call) == 2:
                call = {"ball": call[0], "pocket": call[1]}
            entry = {"strike" if isinstance(move, Strike) else "launch": keys}
            entry |= {} if call is None else {"call": call}
        case Place(at) if at is not None:
            entry = {"place": at}
        case Choose(choice) if choice is not None:
            entry = {"choose": choice}
        case _:
            raise SceneError(
                f"{name}: a move is a Strike, Launch, Place or Choose, not {shown(move)}"
            )
    return validate(MoveEntry, _as_toml(entry), name, context=table).move(table)


def _as_toml(value: Any, depth: int = 0) -> Any:
    """Convert tuples, keys that are numbers, enums and NumPy's types to what TOML would give."""
    if type(value) in (float, int, str) or depth > _DEEPEST:
        return value
    if isinstance(value, Mapping):
        table: dict[str, Any] = {}
        for key, part in value.items():
            # 3 and "3" must stay two keys. The reader ignores the space, and reports the repeat.
            name = f"{key} " if str(key) in table else str(key)
            table[name] = _as_toml(part, depth + 1)
        return table
    if isinstance(value, tuple | list):
        return [_as_toml(part, depth + 1) for part in value]
    if isinstance(value, Enum):
        return value.value
    return value.tolist() if hasattr(value, "tolist") else value
