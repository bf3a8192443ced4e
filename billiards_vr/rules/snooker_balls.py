"""What snooker's balls are worth, which are on, and where a colour goes back."""

from collections.abc import Collection, Iterable, Mapping

from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.placing import in_line_with, is_clear
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import Turn

COLOURS = {
    Ball(name): value
    for value, name in enumerate(("yellow", "green", "brown", "blue", "pink", "black"), 2)
}
"""Each colour's value, in rising order."""
BLACK = Ball("black")

_ON_A_RED = Turn()


def value_of(ball: Ball) -> int:
    return COLOURS.get(ball, 1)


def reds_in(balls: Iterable[Ball]) -> list[Ball]:
    return [ball for ball in balls if ball.group is Group.REDS]


def colours_in(balls: Collection[Ball]) -> list[Ball]:
    return [ball for ball in COLOURS if ball in balls]


def balls_on(table: TableSpec, turn: Turn, balls: Collection[Ball]) -> list[Ball]:
    """The balls that are on. After a red, that is every colour until one is nominated."""
    if turn.is_on_a_colour and (colours := colours_in(balls)):
        return colours
    return table.balls.in_order(reds_in(balls)) or colours_in(balls)[:1]


def could_be_on(table: TableSpec, turn: Turn, balls: Collection[Ball]) -> list[Ball]:
    """The balls that are on; or, with a free ball, all of them."""
    if turn.has_a_free_shot:
        return table.balls.object_balls_in(balls)
    return balls_on(table, turn, balls)


def points_remaining(turn: Turn, balls: Collection[Ball]) -> int:
    """The most that the side at the table could still score without a foul by the other."""
    reds, colours = len(reds_in(balls)), [COLOURS[ball] for ball in colours_in(balls)]
    best = max(colours, default=0)
    free = 0 if not turn.has_a_free_shot else 1 + best if reds else min(colours, default=0)
    return reds * (1 + best) + sum(colours) + best * turn.is_on_a_colour + free


def needs_snookers(turn: Turn, balls: Collection[Ball]) -> bool:
    """Whether either side is behind by more than is left."""
    lead = turn.points[turn.player - 1] - turn.points[turn.next_side - 1]
    # A colour or a free ball that is due is only for the side at the table.
    return abs(lead) > points_remaining(turn if lead < 0 else _ON_A_RED, balls)


def respot(table: TableSpec, ball: Ball, others: Mapping[Ball, Point]) -> Point:
    """Its own spot; else the highest free one; else as near its own as it can, toward the top."""
    for colour in (ball, *reversed(COLOURS)):
        if is_clear(table, table.spots[colour], others):
            return table.spots[colour]
    return in_line_with(table, ball, table.spots[ball], others)


def in_order_of_respotting(
    table: TableSpec, colours: Iterable[Ball], others: Mapping[Ball, Point]
) -> tuple[Ball, ...]:
    """Those whose own spots are free come first, so that no other takes one. Then the highest."""

    def rank(ball: Ball) -> tuple[bool, int]:
        return not is_clear(table, table.spots[ball], others), -COLOURS[ball]

    return tuple(sorted(colours, key=rank))
