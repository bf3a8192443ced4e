"""Reads each kind of value that an option takes. These are argparse's `type` functions."""

import argparse
import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from billiards_vr.cli.interrupts import loading
from billiards_vr.errors import UserError
from billiards_vr.model.players import Computer
from billiards_vr.storage.names import computer_named, game_named, name_as_typed, table_named
from billiards_vr.storage.players import checked_name
from billiards_vr.storage.scenes.scene import Bot

_Value = TypeVar("_Value")

VIEWS = ("spawn", "table", "side", "overhead", "scoreboard", "bowling", "gofish")

_LARGEST_COUNT = 100_000
_HIGHEST_PORT = 65535
_SIDES = range(16, 4097)  # in pixels


def _option(read: Callable[[str], _Value]) -> Callable[[str], _Value]:
    """Keep the message of a ValueError from `read`, which argparse would replace with its own."""

    def read_option(text: str) -> _Value:
        try:
            return read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read_option


table = _option(table_named)
name = _option(checked_name)
game = _option(lambda text: game_named(text).name)
view = _option(lambda text: name_as_typed(text, VIEWS, "view"))


@_option
def player(text: str) -> Computer | Bot:
    if ":" not in text and not text.endswith(".py"):
        return computer_named(text)
    with loading():
        from billiards_vr.api.bots import NamedBot

    return NamedBot.of(text)


@_option
def invitation(text: str) -> str:
    from billiards_vr.net.invitation import Invitation

    try:
        return str(Invitation.read(text))
    except UserError as error:
        raise ValueError(str(error)) from None


@_option
def address(text: str) -> str:
    from ipaddress import IPv4Address

    try:
        return "127.0.0.1" if text.strip() == "localhost" else str(IPv4Address(text.strip()))
    except ValueError:
        raise ValueError(f"{text!r} is not an IPv4 address, such as 192.168.1.20") from None


@_option
def port(text: str) -> int:
    if not re.fullmatch(r"\d{1,5}", text.strip()) or int(text) > _HIGHEST_PORT:
        raise ValueError(f"{text!r} is not a port from 0 to {_HIGHEST_PORT}")
    return int(text)


@_option
def count(text: str) -> int:
    if not re.fullmatch(r"\d{1,9}", text.strip()) or not 1 <= int(text) <= _LARGEST_COUNT:
        raise ValueError(f"{text!r} is not a number from 1 to {_LARGEST_COUNT:,}")
    return int(text)


@_option
def seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (number := float(text)) < math.inf:
            return number
    raise ValueError(f"{text!r} is not a number of seconds from 0 up, such as 0.5")


@_option
def size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9}) ?[xX\u00d7] ?(\d{1,9})", text.strip())
    if not found or not all(int(side) in _SIDES for side in found.groups()):
        limits = f"{_SIDES[0]} to {_SIDES[-1]} pixels"
        raise ValueError(f"{text!r} is not like 1280x720, with sides of {limits}")
    return int(found[1]), int(found[2])
