"""The `match` command."""

import argparse
import os
import random
from collections.abc import Generator
from contextlib import closing
from itertools import islice
from pathlib import Path

from billiards_vr.api.bots import BotError
from billiards_vr.api.rack_workers import racks_in_workers
from billiards_vr.api.self_play import Contestants, PlayedRack, names_of, openings, racks
from billiards_vr.api.totals import Totals, rack_as_json, rack_as_text
from billiards_vr.cli.output import print_line, writing
from billiards_vr.cli.progress import counted
from billiards_vr.errors import UserError
from billiards_vr.model.options import MOST_POINTS, Options
from billiards_vr.model.players import MOST_SIDES, Computer
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.protocol import Rules
from billiards_vr.storage.files import write_atomically
from billiards_vr.storage.saves import data_folder
from billiards_vr.storage.scenes.writing import scene_text

MOST_JOBS = 60  # Windows cannot wait on many more


def play_a_match(options: argparse.Namespace, rules: Rules) -> None:
    players, rules = _seated(options, rules), _played_to(options.play_to, rules)
    seed = random.getrandbits(32) if options.seed is None else options.seed
    for player in players:
        if not isinstance(player, Computer):
            player.load()
    if folder := options.scenes:
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
    if not options.json:
        title = f"{rules.title} to {rules.points_to_win}" if rules.points_to_win else rules.title
        others = " and ".join(map(str, players[1:]))
        print_line(f"{title}: {players[0]} against {others}, with --seed {seed}")
    stem = "-".join(map(str, (rules, *players, seed))).replace(":", ".")
    total, failure = Totals.of(rules, names_of(players)), None
    try:
        with closing(_racks(options, players, rules, seed)) as played:
            for rack in counted(played, options.racks, f"{rules.rack_word.capitalize()}s"):
                total = total.including(rack)
                number = total.racks
                if folder:
                    with writing(path := folder / f"{stem}-{number:03}.toml"):
                        path.write_text(scene_text(rack.scene), encoding="utf-8")
                print_line(
                    rack_as_json(number, rack, seed) if options.json else rack_as_text(number, rack)
                )
    except BotError as error:
        name = f"{stem}-{total.racks + 1:03}-unfinished.toml"
        kept = _keep(error, (folder or data_folder() / "errors") / name)
        failure = BotError(f"{rules.rack_word} {total.racks + 1}: {error}{kept}")
    print_line(total.to_json() if options.json else total.as_text())
    if failure:
        raise failure


def _seated(options: argparse.Namespace, rules: Rules) -> Contestants:
    """With no third player named, the second takes every seat but the first."""
    first, second = options.players
    if options.third and rules.sides < MOST_SIDES:
        raise UserError(f"{rules} is for two players, and {options.third} is a third")
    return (first, second, options.third or second)[: rules.sides]


def _played_to(points: int | None, rules: Rules) -> Rules:
    if points is None:
        return rules
    if "play_to" not in rules.variations:
        games = " and ".join(name for name, game in GAMES.items() if "play_to" in game.variations)
        raise UserError(f"--play-to is for {games}, not {rules}")
    if points > MOST_POINTS:
        raise UserError(f"--play-to: {points:,} is more than {MOST_POINTS:,}")
    return rules.with_options(Options(play_to=points))


def _racks(
    options: argparse.Namespace, players: Contestants, rules: Rules, seed: int
) -> Generator[PlayedRack, None, None]:
    table = options.table or rules.table
    jobs = min(options.jobs or os.cpu_count() or 1, options.racks, MOST_JOBS)
    if jobs == 1:
        yield from racks(players, rules, table, seed)
    else:
        wanted = islice(openings(players, rules, table, seed), options.racks)
        yield from racks_in_workers(players, wanted, seed, jobs)


def _keep(error: BotError, path: Path) -> str:
    """Write the rack as far as it got. Returns words that say where, to follow the cause."""
    assert error.rack is not None
    try:
        write_atomically(path, scene_text(error.rack))
    except OSError as failure:
        return f". The rack cannot be written to {path}: {failure.strerror}"
    return f". The rack so far is {path}"
