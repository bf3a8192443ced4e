"""What a release offers to programs, as lines that every later release must still give.

Each release's `surface.txt` holds the lines that it added. `python -m tests.promises.surface`
prints those that none holds yet.
"""

import argparse
import inspect
from enum import EnumType
from importlib import import_module
from pathlib import Path

from billiards_vr.api.position import Outcome
from billiards_vr.api.score import Result, SnookerFrame
from billiards_vr.api.tracks import Track
from billiards_vr.cli.arguments import command_line
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.events import EventKind
from billiards_vr.model.moves import Choice
from billiards_vr.model.players import COMPUTERS
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.rulings import Foul
from billiards_vr.model.turns import InHand
from billiards_vr.rules.games import GAMES
from gofish.command import _parser as go_fish_command_line

PACKAGES = ("billiards_vr", "bowling", "gofish")

# A program is handed these, and never makes or imports one.
RETURNED = {"a shot": Outcome, "a ball's trajectory": Track, "a verdict's snooker": SnookerFrame}
WORDS = {
    "a game": GAMES,
    "a table": TABLES,
    "the computer": COMPUTERS,
    "a pocket": Pocket,
    "an event's kind": EventKind,
    "a foul": Foul,
    "a choice": Choice,
    "ball in hand": InHand,
    "a result": Result,
}


def arguments(name, function):
    every = inspect.signature(function).parameters.values()
    parameters = [each for each in every if each.kind is not each.VAR_KEYWORD]
    for index, each in enumerate(parameters):
        place = "by name" if each.kind is each.KEYWORD_ONLY else f"at {index}"
        yield f"{name} takes {each.name} {place}"
        if isinstance(each.default, bool | int | float | str | None):
            yield f"{name} has {each.name}={each.default!r} by default"
    yield f"{name} needs only ({', '.join(p.name for p in parameters if p.default is p.empty)})"


def members(name, kind):
    own = [base for base in kind.__mro__ if base.__module__.split(".")[0] in PACKAGES]
    yield from (f"{name} is a {b.__name__}" for b in kind.__mro__ if b.__module__ == "builtins")
    if isinstance(kind, EnumType):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
    elif any("__init__" in vars(base) for base in own):
        yield from arguments(name, kind)
    for base in own:
        for member in {*vars(base), *inspect.get_annotations(base)}:
            if not member.startswith("_"):
                yield f"{name}.{member}"
                if inspect.isroutine(method := getattr(kind, member, None)) and callable(method):
                    yield from arguments(f"{name}.{member}", method)


def options(parser):
    for action in parser._actions:
        yield from (f"{parser.prog} {option}" for option in action.option_strings)
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from options(command)
            continue
        name = f"{parser.prog} {(action.option_strings or [action.metavar])[-1]}"
        yield name
        yield from (f"{name} may be {choice}" for choice in action.choices or ())
        if type(action.default) in (int, str, tuple) and action.default != argparse.SUPPRESS:
            yield f"{name} is {action.default} by default"


def returned():
    for name, kind in RETURNED.items():
        for member in {*vars(kind), *inspect.get_annotations(kind)}:
            if not member.startswith("_"):
                yield f"{name} has {member}"
                if inspect.isfunction(method := vars(kind).get(member)):
                    yield from arguments(f"{name}'s {member}", method)
    yield f"a ball's trajectory unpacks as {', '.join(Track._fields)}"
    yield from (f"{name} may be {word}" for name, words in WORDS.items() for word in words)


def environments():
    """Apart from the rest, since they need the `gym` extra."""
    import_module("billiards_vr.gym")
    gymnasium = import_module("gymnasium")
    for name, spec in gymnasium.registry.items():
        if spec.namespace == "billiards_vr":
            env = gymnasium.make(name).unwrapped
            yield from arguments(name, type(env))
            yield f"{name} acts in {env.action_space}"
            yield f"{name} observes {env.observation_space}"
            yield f"{name} has max_episode_steps={spec.max_episode_steps}"


def surface():
    lines = {*options(command_line()), *options(go_fish_command_line()), *returned()}
    for package in map(import_module, PACKAGES):
        for short_name in package.__all__:
            name, value = f"{package.__name__}.{short_name}", getattr(package, short_name)
            lines.update(members(name, value) if inspect.isclass(value) else arguments(name, value))
    return sorted(lines)


def promised():
    files = Path(__file__).parent.glob("*/surface.txt")
    return {line for file in files for line in file.read_text("utf-8").splitlines()}


if __name__ == "__main__":
    print(*sorted({*surface(), *environments()} - promised()), sep="\n")
