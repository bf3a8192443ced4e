"""The commands and their options."""

import argparse
import math
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from billiards_vr.cli import commands, pictures, values
from billiards_vr.cli.output import print_line
from billiards_vr.errors import UserError
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.online import USUAL_PORT
from billiards_vr.model.players import Level
from billiards_vr.rules.games import GAMES

_PLAYERS = f"the computer ({', '.join(Level)}), a regular, or your bot (module:function)"
_GAMES = f"{', '.join(GAMES)}; default: house, or practice on a table that is not for pool"
_RATES = (10, 20, 25, 50)  # a frame is then whole ticks, and a GIF's whole hundredths of a second

_UNSET = argparse.SUPPRESS
"""The default of a command's option that the main parser has too. Any other would overwrite it."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if "invalid choice" in message and ".toml" in message.lower():
            message = "to play a scene file, give it with --scene"
        raise UserError(f"{message} (see {self.prog} --help)")

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        print_line("", end="")  # so that a failure to write the help is told now
        super().exit(status, message)


def command_line() -> argparse.ArgumentParser:
    # No abbreviations: a later option could make a working one ambiguous.
    parser = _Parser(
        prog="billiards-vr",
        description="Walk into a bar and play pool. With no command, the game starts: "
        "in the headset if one is ready, else on the desktop.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=version("billiards-vr"))
    _describe_play(parser)
    named = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, about: str) -> argparse.ArgumentParser:
        return named.add_parser(name, help=about, description=about, allow_abbrev=False)

    _describe_simulate(command("simulate", "run scene files with no display"))
    about = "render a picture offscreen, after the scene's moves"
    _describe_screenshot(command("screenshot", about))
    _describe_video(command("video", "film a scene's moves offscreen, as an MP4 or a GIF"))
    about = "play two of the computer's levels, its regulars or your bots, with no display"
    _describe_match(command("match", about))
    _describe_serve(command("serve", "run a room for online play, with no display"))
    _describe_bot(command("bot", "take a free seat in a room, with no display"))
    _describe_record(command("record", "print your rating, results and statistics"))
    _describe_examples(command("examples", "copy the example scenes and the drills into a folder"))
    about = "report on OpenGL, sound, OpenXR and the headset, with a fix for each problem"
    _describe_doctor(command("doctor", about))
    return parser


def _describe_play(play: argparse.ArgumentParser) -> None:
    play.set_defaults(run=commands.play)
    device = play.add_mutually_exclusive_group()
    device.add_argument("--vr", action="store_true", help="play in the headset, or say why not")
    device.add_argument("--desktop", action="store_true", help="play with mouse and keyboard")
    play.add_argument("--scene", metavar="FILE", help="set the table up from a scene file")
    play.add_argument("--rules", type=values.game, metavar="GAME", help=_GAMES)
    _add_table(play, default=None)
    about = f"play {_PLAYERS}; at eight-ball, unless --rules or --table says otherwise"
    play.add_argument("--opponent", type=values.player, metavar="PLAYER", help=about)
    play.add_argument("--seed", type=int, metavar="N", help="the rack's order and gaps")
    room, about = play.add_mutually_exclusive_group(), "join a friend's bar"
    room.add_argument("--host", action="store_true", help="open the bar to friends")
    room.add_argument("--join", type=values.invitation, metavar="INVITATION", help=about)
    _add_name(play, default=None)
    _add_address(play, default=None)


def _describe_simulate(simulate: argparse.ArgumentParser) -> None:
    simulate.set_defaults(run=commands.simulate)
    simulate.add_argument("files", nargs="+", metavar="FILE")
    _add_table(simulate)
    simulate.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    simulate.add_argument("--plot", type=Path, metavar="OUT.png", help="draw the balls' paths")


def _describe_screenshot(shot: argparse.ArgumentParser) -> None:
    shot.set_defaults(run=pictures.screenshot)
    shot.add_argument("out", type=Path, metavar="OUT.png")
    shot.add_argument("--view", type=values.view, choices=values.VIEWS, default="spawn")
    shot.add_argument("--scene", metavar="FILE", default=_UNSET, help="default: a rack")
    shot.add_argument("--size", type=values.size, default=pictures.SIZE, metavar="WxH")
    about = "that long into the last move; default: once it is over"
    shot.add_argument("--at", type=values.seconds, default=math.inf, metavar="SECONDS", help=about)
    _add_table(shot)


def _describe_video(video: argparse.ArgumentParser) -> None:
    video.set_defaults(run=pictures.video)
    video.add_argument("out", type=Path, metavar="OUT.mp4", help="or OUT.gif")
    video.add_argument("--scene", metavar="FILE", default=_UNSET, help="required")
    about = "default: side"
    video.add_argument("--view", type=values.view, choices=values.VIEWS, default="side", help=about)
    about = "default: {}x{}, and {}x{} for a GIF".format(*pictures.SIZE, *pictures.GIF_SIZE)
    video.add_argument("--size", type=values.size, metavar="WxH", help=about)
    about = "frames a second; default: 25"
    video.add_argument("--fps", type=int, choices=_RATES, default=25, help=about)
    _add_table(video)


def _describe_match(match: argparse.ArgumentParser) -> None:
    match.set_defaults(run=commands.match)
    about = f"player 1, then player 2: {_PLAYERS}"
    match.add_argument("players", nargs=2, type=values.player, metavar="PLAYER", help=about)
    about = "player 3, at cutthroat; default: the same as player 2"
    match.add_argument("third", nargs="?", type=values.player, metavar="THIRD", help=about)
    games = [name for name, rules in GAMES.items() if rules.has_referee]
    about = "default: eight-ball, or the --table's own game"
    match.add_argument("--rules", type=values.game, choices=games, default=_UNSET, help=about)
    _add_table(match)
    match.add_argument("--racks", type=values.count, default=10, metavar="N", help="default: 10")
    about = "the points that win at straight pool or three-cushion; default: the game's own"
    match.add_argument("--play-to", type=values.count, metavar="POINTS", help=about)
    match.add_argument("--seed", type=int, default=_UNSET, metavar="N", help="repeats a match")
    match.add_argument(
        "--jobs", type=values.count, metavar="N", help="processes; default: every core"
    )
    match.add_argument("--json", action="store_true", help="print lines of JSON")
    match.add_argument("--scenes", type=Path, metavar="FOLDER", help="write each rack as a scene")


def _describe_serve(serve: argparse.ArgumentParser) -> None:
    serve.set_defaults(run=commands.serve)
    about = "the IPv4 address to listen on; default: every one"
    serve.add_argument("--bind", type=values.address, metavar="ADDRESS", help=about)
    about = f"UDP; default: {USUAL_PORT}. 0 takes any that is free, and keeps nothing"
    serve.add_argument("--port", type=values.port, default=USUAL_PORT, metavar="N", help=about)
    _add_address(serve)
    about = "the first game; default: the one that it last had, else house"
    serve.add_argument("--rules", type=values.game, choices=list(GAMES), default=_UNSET, help=about)
    _add_table(serve)
    serve.add_argument("--scene", default=_UNSET, metavar="FILE", help="set the table up from it")
    serve.add_argument("--seed", type=int, default=_UNSET, metavar="N", help="of the first rack")
    serve.add_argument("--json", action="store_true", help="print lines of JSON")


def _describe_bot(bot: argparse.ArgumentParser) -> None:
    bot.set_defaults(run=commands.bot)
    bot.add_argument("player", type=values.player, metavar="PLAYER", help=_PLAYERS)
    bot.add_argument("--join", type=values.invitation, required=True, metavar="INVITATION")
    _add_name(bot)
    bot.add_argument("--racks", type=values.count, default=10, metavar="N", help="default: 10")
    bot.add_argument("--json", action="store_true", help="print lines of JSON")


def _describe_record(record: argparse.ArgumentParser) -> None:
    record.set_defaults(run=commands.record)
    record.add_argument("--json", action="store_true", help="print a line of JSON")
    record.add_argument("--plot", type=Path, metavar="OUT.png", help="draw your rating over time")


def _describe_examples(examples: argparse.ArgumentParser) -> None:
    examples.set_defaults(run=commands.examples)
    examples.add_argument("folder", type=Path, metavar="FOLDER")


def _describe_doctor(doctor: argparse.ArgumentParser) -> None:
    doctor.set_defaults(run=commands.doctor)
    about = "also time the bar on this graphics card, and print figures for a report"
    doctor.add_argument("--time", action="store_true", help=about)


def _add_name(parser: argparse.ArgumentParser, default: object = _UNSET) -> None:
    parser.add_argument("--name", type=values.name, default=default, help="as the others see it")


def _add_address(parser: argparse.ArgumentParser, default: object = _UNSET) -> None:
    about = "your public IPv4 address, for the invitation, if you have forwarded the port"
    parser.add_argument("--address", type=values.address, default=default, help=about)


def _add_table(parser: argparse.ArgumentParser, default: object = _UNSET) -> None:
    about = f"{', '.join(TABLES)}; it takes the place of a scene's own, and must suit the game"
    parser.add_argument("--table", type=values.table, default=default, metavar="TABLE", help=about)
