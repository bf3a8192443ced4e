"""The `billiards-vr` command. Each command imports its engine only once its input has been read."""

import argparse
import errno
import glob
import io
import os
import random
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from billiards_vr.errors import UserError
from billiards_vr.resources import example_scenes
from billiards_vr.saves.incidents import repeated_by, report
from billiards_vr.saves.shelf import data_folder
from billiards_vr.scene.players import Level
from billiards_vr.scene.reading import load_scene
from billiards_vr.scene.scenes import RuleSet, Scene
from billiards_vr.scene.schema import lookup
from billiards_vr.terminal import say

_VIEWS = ("spawn", "table", "overhead", "scoreboard", "bowling", "gofish")
_SIDES = range(16, 4097)  # of a screenshot, in pixels
_LEVELS = [level.value for level in Level]
_MOST_RACKS = 100_000


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(
        sys.stdout, io.TextIOWrapper
    ):  # a file's name may not fit the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options = _parser().parse_args(arguments)
        options.run(options)
    except UserError as error:
        say(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        return 141
    except Exception as error:
        say(report(error, data_folder()))
        return 1
    return 0


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if "invalid choice" in message and ".toml" in message.lower():
            message = "to play a scene file, give it with --scene"
        raise UserError(f"{message} (see {self.prog} --help)")


def _parser() -> argparse.ArgumentParser:
    # No abbreviations: a later option could make a working one ambiguous.
    parser = _Parser(
        prog="billiards-vr",
        description="Walk into a bar and play pool. With no command, the game starts: "
        "in the headset if one is ready, else on the desktop.",
        allow_abbrev=False,
    )
    parser.set_defaults(run=_play)
    parser.add_argument("--version", action="version", version=version("billiards-vr"))
    device = parser.add_mutually_exclusive_group()
    device.add_argument("--vr", action="store_true", help="play in the headset, or say why not")
    device.add_argument("--desktop", action="store_true", help="play with mouse and keyboard")
    parser.add_argument("--scene", metavar="FILE", help="set the table up from a scene file")
    rule_sets = [rules.value for rules in RuleSet]
    parser.add_argument("--rules", type=str.lower, choices=rule_sets, help="default: house")
    about = f"play the computer: {', '.join(_LEVELS)}; eight-ball, unless the rules say nine-ball"
    parser.add_argument("--opponent", type=_level, metavar="LEVEL", help=about)
    parser.add_argument("--seed", type=int, metavar="N", help="the rack's order and gaps")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    about = "run scene files with no display"
    simulate = commands.add_parser("simulate", help=about, description=about, allow_abbrev=False)
    simulate.set_defaults(run=_simulate)
    simulate.add_argument("files", nargs="+", metavar="FILE")
    simulate.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    simulate.add_argument("--plot", type=Path, metavar="OUT.png", help="draw the balls' paths")

    about = "render a picture offscreen, after the scene's moves"
    shot = commands.add_parser("screenshot", help=about, description=about, allow_abbrev=False)
    shot.set_defaults(run=_screenshot)
    shot.add_argument("out", type=Path, metavar="OUT.png")
    shot.add_argument("--view", type=str.lower, choices=_VIEWS, default="spawn")
    shot.add_argument("--scene", metavar="FILE", default=argparse.SUPPRESS, help="default: a rack")
    shot.add_argument("--size", type=_size, default=(1280, 720), metavar="WxH")

    about = "play the computer against itself, with no display"
    _describe_match(commands.add_parser("match", help=about, description=about, allow_abbrev=False))

    about = "copy the example scenes and the drills into a folder"
    examples = commands.add_parser("examples", help=about, description=about, allow_abbrev=False)
    examples.set_defaults(run=_examples)
    examples.add_argument("folder", type=Path, metavar="FOLDER")

    about = "report on OpenGL, sound, OpenXR and the headset, with a fix for each problem"
    commands.add_parser("doctor", help=about, description=about).set_defaults(run=_doctor)
    return parser


def _describe_match(match: argparse.ArgumentParser) -> None:
    match.set_defaults(run=_match)
    about = f"of player 1, then player 2: {', '.join(_LEVELS)}"
    match.add_argument("levels", nargs=2, type=_level, metavar="LEVEL", help=about)
    games = [rules.value for rules in RuleSet if rules.has_referee]
    unset, about = argparse.SUPPRESS, "default: eight-ball"  # or it would hide the main parser's
    match.add_argument("--rules", type=str.lower, choices=games, default=unset, help=about)
    match.add_argument("--racks", type=_racks, default=10, metavar="N", help="default: 10")
    match.add_argument("--seed", type=int, default=unset, metavar="N", help="repeats a match")
    match.add_argument("--json", action="store_true", help="print lines of JSON")
    match.add_argument("--scenes", type=Path, metavar="FOLDER", help="write each rack as a scene")


def _level(text: str) -> Level:
    try:
        return Level(lookup(text, _LEVELS, "level"))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _racks(text: str) -> int:
    if not re.fullmatch(r"\d{1,9}", text.strip()) or not 1 <= int(text) <= _MOST_RACKS:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {_MOST_RACKS:,}")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9}) ?[xX\u00d7] ?(\d{1,9})", text.strip())
    if not found or not all(int(side) in _SIDES for side in found.groups()):
        limits = f"{_SIDES[0]} to {_SIDES[-1]} pixels"
        raise argparse.ArgumentTypeError(f"{text!r} is not like 1280x720, with sides of {limits}")
    return int(found[1]), int(found[2])


def _play(options: argparse.Namespace) -> None:
    scene = (
        Scene(seed=random.getrandbits(32)) if options.scene is None else load_scene(options.scene)
    )
    seed = scene.seed if options.seed is None else options.seed
    if options.opponent:
        scene = scene.under(_refereed(options.rules, scene.rules)).against(options.opponent)
    scene = replace(scene.under(RuleSet(options.rules or scene.rules)), seed=seed)
    from billiards_vr.app.play import play

    play(scene, may_use_headset=not options.desktop, may_use_desktop=not options.vr)


def _doctor(options: argparse.Namespace) -> None:
    _refuse_play_options(options, "scene")
    from billiards_vr.app.doctor import examine

    for finding in examine():
        _print(str(finding))


def _screenshot(options: argparse.Namespace) -> None:
    _refuse_play_options(options)
    scene = Scene() if options.scene is None else load_scene(options.scene)
    _check_output(options.out, (".png", ".jpg", ".jpeg"))
    from billiards_vr.app.screenshot import screenshot

    with _writing(options.out), repeated_by(scene):
        screenshot(scene, options.view, options.size, options.out)


def _simulate(options: argparse.Namespace) -> None:
    _refuse_play_options(options, "scene")
    scenes = [load_scene(file) for name in options.files for file in _matching(name)]
    if options.plot:
        _check_output(options.plot, (".png", ".svg", ".pdf"))
        if not find_spec("matplotlib"):
            raise UserError("--plot needs matplotlib: pip install matplotlib")
    from billiards_vr.headless.simulation import run_scene
    from billiards_vr.headless.text import as_text
    from billiards_vr.headless.trails import Trails

    plots = [(scene.name, Trails()) for scene in scenes]
    for scene, (_, trails) in zip(scenes, plots, strict=True):
        with repeated_by(scene):
            result = run_scene(scene, trails.watch) if options.plot else run_scene(scene)
            _print(result.to_json() if options.json else as_text(scene, result))
    if options.plot:
        from billiards_vr.headless.plot import plot

        with _writing(options.plot):
            plot(plots, options.plot)


def _matching(name: str) -> list[str]:
    """Windows's shells leave `*.toml` to the program."""
    if os.path.lexists(name):
        return [name]
    return sorted(glob.glob(name.replace("[", "[[]"))) or [name]  # noqa: PTH207, as it may be absolute


def _examples(options: argparse.Namespace) -> None:
    _refuse_play_options(options, "scene")
    for shipped in example_scenes():
        with _writing(path := options.folder / shipped.parent.name / shipped.name):
            if is_new := not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(shipped.read_bytes())
        _print(str(path) if is_new else f"{path}: is there already, and is left as it is")


def _match(options: argparse.Namespace) -> None:
    _refuse_play_options(options, "scene", besides=("rules", "seed"))
    rules, (first, second) = _refereed(options.rules), options.levels
    seed = random.getrandbits(32) if options.seed is None else options.seed
    if folder := options.scenes:
        with _writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
    from billiards_vr.headless import contest, tally
    from billiards_vr.headless.progress import counted
    from billiards_vr.scene.writing import scene_text

    if not options.json:
        _print(f"{rules.heading}: {first} against {second}, with --seed {seed}")
    total = tally.Tally()
    for rack in counted(contest.racks((first, second), rules, seed), options.racks, "Racks"):
        total = total.including(rack)
        number = total.racks
        if folder:
            with _writing(path := folder / f"{rules}-{first}-{second}-{seed}-{number:03}.toml"):
                path.write_text(scene_text(rack.scene), encoding="utf-8")
        _print(
            tally.rack_as_json(number, rack, seed)
            if options.json
            else tally.rack_as_text(number, rack)
        )
    _print(total.to_json() if options.json else total.as_text(contest.names_of((first, second))))


def _refereed(asked_for: str | None, otherwise: RuleSet = RuleSet.EIGHT_BALL) -> RuleSet:
    """The game that the computer is to play."""
    rules = RuleSet(asked_for or otherwise)
    if asked_for and not rules.has_referee:
        raise UserError(f"--rules {rules}: the computer plays only eight-ball and nine-ball")
    return rules if rules.has_referee else RuleSet.EIGHT_BALL


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting fails again
        if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is how Windows says it
            raise BrokenPipeError from None
        raise UserError(f"the output cannot be written: {error.strerror}") from None


def _refuse_play_options(
    options: argparse.Namespace, *names: str, besides: Sequence[str] = ()
) -> None:
    for name in (*names, "rules", "opponent", "seed", "vr", "desktop"):
        if (
            name not in besides
            and (value := getattr(options, name)) is not None
            and value is not False
        ):
            raise UserError(f"--{name} is for playing, and does not go with a command")


def _check_output(path: Path, suffixes: Sequence[str]) -> None:
    """Refuse before the work is done. The suffix also keeps a scene file from being overwritten."""
    if path.suffix.lower() not in suffixes:
        raise UserError(f"{path}: a picture's name must end in {' or '.join(suffixes)}")
    with _writing(path):
        if not path.parent.is_dir():
            raise UserError(f"{path}: cannot be written: there is no folder {path.parent}")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror or error}") from None
