"""The `[keys]` table of the settings file. It holds only the keys that are not the usual ones."""

from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from billiards_vr.model.bindings import KEY_ACTIONS, KEYS, LATER_ACTIONS, Bindings, KeyAction
from billiards_vr.storage.schema import folded, lookup, shown

_NAMED_KEYS = [key for key in KEYS if len(key) > 1]


def _read(given: object) -> Bindings:
    if isinstance(given, Bindings):
        return given
    if not isinstance(given, dict):
        raise ValueError(f"must be a table of actions and their keys, not {shown(given)}")
    chosen: dict[KeyAction, str] = {}
    for word, key in given.items():
        if (
            action := KeyAction(lookup(word, [each.value for each in KEY_ACTIONS], "action"))
        ) in chosen:
            raise ValueError(f"{action} is given twice")
        chosen[action] = _key(action, key)
    owners: dict[str, KeyAction] = {}
    for action, key in _with_the_usual_keys(chosen).items():
        if (other := owners.setdefault(key, action)) is not action:
            raise ValueError(f"{key!r} is the key for both {other} and {action}; change one")
    return Bindings(tuple(owners))


def _with_the_usual_keys(chosen: dict[KeyAction, str]) -> dict[KeyAction, str]:
    """An action that is newer than the file takes a free key, if its own has been given away."""
    keys = Bindings().by_action | chosen
    for action in LATER_ACTIONS:
        if action not in chosen and keys[action] in chosen.values():
            taken = {*keys.values(), *Bindings().keys}  # nor one that a finger goes to by habit
            keys[action] = next(key for key in KEYS if key not in taken)
    return keys


def _key(action: KeyAction, given: object) -> str:
    if not isinstance(given, str):
        raise ValueError(f"{action} must be a key's name in quotes, not {shown(given)}")
    if given.lower() in KEYS:
        return given.lower()
    if folded(given) in ("esc", "escape"):
        raise ValueError(f"{action} cannot be Esc, which always opens the menu")
    if len(given) <= 1:
        raise ValueError(f"{action}: {shown(given)} is not a key of a US keyboard")
    try:
        return lookup(given, _NAMED_KEYS, "key")
    except ValueError as error:
        raise ValueError(f"{action}: {error}") from None


def _written(bindings: Bindings) -> dict[str, str]:
    return {
        action.value: key
        for action, key in bindings.by_action.items()
        if key != KEY_ACTIONS[action].usual_key
    }


KeysTable = Annotated[Bindings, PlainValidator(_read), PlainSerializer(_written)]
