"""What each command does. It imports its engine only once its input has been read."""

import argparse
import glob
import os
import random
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from billiards_vr.cli.interrupts import loading
from billiards_vr.cli.output import check_picture, print_line, writing
from billiards_vr.errors import UserError
from billiards_vr.model.players import Computer
from billiards_vr.model.table import TableSpec
from billiards_vr.printable import printable
from billiards_vr.resources import example_scenes
from billiards_vr.rules.games import GAMES, usual_game
from billiards_vr.rules.protocol import Rules
from billiards_vr.storage.crash_reports import scene_for_crash_report
from billiards_vr.storage.scenes.reading import load_scene
from billiards_vr.storage.scenes.scene import Scene, check_suits
from billiards_vr.terminal import say

_FOR_PLAYING = ("rules", "opponent", "seed", "vr", "desktop", "host", "join", "name", "address")


def play(options: argparse.Namespace) -> None:
    if options.address and not options.host:
        raise UserError("--address is for a host; give it with --host")
    for name in ("scene", "rules", "table", "opponent", "seed") if options.join else ():
        if getattr(options, name) is not None:
            raise UserError(f"--{name} does not go with --join, since the room has its own game")
    scene = _scene_to_play(options)
    if options.opponent:
        if not isinstance(options.opponent, Computer):
            options.opponent.load()
        if not scene.rules.has_referee:
            scene = scene.under(_refereed(options.rules, scene.table))
        scene = scene.against(options.opponent)
    names_no_table = options.scene is None and options.table is None
    with loading():
        from billiards_vr.app.play import OnlineStart
        from billiards_vr.app.play import play as start

    start(
        scene,
        may_use_headset=not options.desktop,
        may_use_desktop=not options.vr,
        uses_the_saved_table=names_no_table and scene.table == Scene.table,
        online=OnlineStart(options.name, options.host, options.join, options.address),
    )


def _scene_to_play(options: argparse.Namespace) -> Scene:
    """Combine --scene, --table, --rules and --seed."""
    rules = GAMES.get(options.rules)
    if rules and options.table:
        check_suits(rules, options.table, "--table")
    if options.scene is None:
        scene = Scene.on(options.table or Scene.table, random.getrandbits(32))
    else:
        scene = load_scene(options.scene, options.table, usual=rules.table if rules else None)
    seed = scene.seed if options.seed is None else options.seed
    return replace(scene.under(rules or scene.rules), seed=seed)


def doctor(options: argparse.Namespace) -> None:
    refuse_play_options(options, "scene", "table")
    with loading():
        from billiards_vr.app.doctor import examine, headset_eye
        from billiards_vr.app.timing import time_the_scene

    for finding in examine():
        print_line(str(finding))
    if options.time:
        print_line("")
        for line in time_the_scene(headset_eye()):
            print_line(line)


def simulate(options: argparse.Namespace) -> int:
    """The status is 1 if a move did not go as its scene expects."""
    refuse_play_options(options, "scene")
    scenes = [load_scene(file, options.table) for name in options.files for file in _matching(name)]
    if options.plot:
        _check_plot(options.plot)
    with loading():
        from billiards_vr.api.plots.ball_paths import BallPaths
        from billiards_vr.api.report_text import as_text
        from billiards_vr.api.simulation import run_scene

    plots = [(scene, BallPaths()) for scene in scenes]
    has_failed = False
    for scene, paths in plots:
        with scene_for_crash_report(scene):
            result = run_scene(scene, paths.watch) if options.plot else run_scene(scene)
            print_line(result.to_json() if options.json else as_text(scene, result))
        for number, move in enumerate(result.moves, 1):
            for unmet in move.unmet:
                say(f"{printable(scene.name)}: move {number}: expect.{unmet}")
                has_failed = True
    if options.plot:
        with loading():
            from billiards_vr.api.plots.scenes import plot

        with writing(options.plot):
            plot(plots, options.plot)
    return int(has_failed)


def _check_plot(path: Path) -> None:
    check_picture(path, (".png", ".svg", ".pdf"))
    if not find_spec("matplotlib"):
        raise UserError("--plot needs matplotlib: pip install matplotlib")


def _matching(name: str) -> list[str]:
    """Expand a pattern such as `*.toml`, which Windows's shells leave to the program."""
    if os.path.lexists(name):
        return [name]
    return sorted(glob.glob(name.replace("[", "[[]"))) or [name]  # noqa: PTH207, as it may be absolute


def examples(options: argparse.Namespace) -> None:
    refuse_play_options(options, "scene", "table")
    for shipped in example_scenes():
        with writing(path := options.folder / shipped.parent.name / shipped.name):
            if is_new := not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(shipped.read_bytes())
        name = printable(str(path))
        print_line(name if is_new else f"{name}: is there already, and is left as it is")


def match(options: argparse.Namespace) -> None:
    refuse_play_options(options, "scene", besides=("rules", "seed"))
    rules = _refereed(options.rules, options.table or Scene.table)
    check_suits(rules, options.table or rules.table, "--table")
    with loading():
        from billiards_vr.cli.match import play_a_match

    play_a_match(options, rules)


def serve(options: argparse.Namespace) -> None:
    refuse_play_options(options, besides=("rules", "seed", "address"))
    scene = _scene_to_play(options)
    with loading():
        from billiards_vr.cli.serve import serve_a_room

    serve_a_room(options, scene)


def bot(options: argparse.Namespace) -> None:
    refuse_play_options(options, "scene", "table", besides=("join", "name"))
    with loading():
        from billiards_vr.cli.bot import play_in_a_room

    play_in_a_room(options)


def record(options: argparse.Namespace) -> None:
    refuse_play_options(options, "scene", "table")
    if options.plot:
        _check_plot(options.plot)
    with loading():
        from billiards_vr.cli.record import print_the_record

    print_the_record(options.json, options.plot)


def _refereed(asked_for: str | None, table: TableSpec) -> Rules:
    """The game that the computer is to play; by default, the table's own."""
    rules = GAMES[asked_for] if asked_for else usual_game(table)
    if not rules.has_referee:
        games = ", ".join(name for name, game in GAMES.items() if game.has_referee)
        raise UserError(f"--rules {rules}: the computer's games are {games}")
    return rules


def refuse_play_options(
    options: argparse.Namespace, *names: str, besides: Sequence[str] = ()
) -> None:
    """Refuse the main parser's options before a command: these `names` too, but not `besides`."""
    for name in (*names, *_FOR_PLAYING):
        value = getattr(options, name)
        if name not in besides and value is not None and value is not False:
            raise UserError(f"--{name} is for playing, and does not go with a command")
