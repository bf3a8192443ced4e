"""What the rules remember between shots. A game's sides are numbered from 1."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.moves import Choice
from billiards_vr.model.space import Point


class InHand(StrEnum):
    """Where the cue ball may be put."""

    KITCHEN = "kitchen"
    ANYWHERE = "anywhere"
    BAULK = "baulk"  # the kitchen of an English table, from which a shot may go any way
    D = "d"


Places = tuple[tuple[Ball, Point], ...]
"""Balls and where they lie, in a form that can be hashed."""


@dataclass(frozen=True)
class MissedStroke:
    """How a frame of snooker stood before a stroke that was called a miss."""

    balls: Places
    ball_in_hand: InHand | None = None
    is_on_a_colour: bool = False
    has_a_free_shot: bool = False


@dataclass(frozen=True)
class Turn:
    """How a game stands: whose turn it is, the score, and all else that its rules remember.

    The computer's seed is made from the repr, so give a new field `repr=False`.
    """

    player: int = 1
    """The side that is to shoot or to choose; once the rack is won, its winner."""
    breaker: int = 1
    is_break: bool = False
    group: Group | None = None
    """Side 1's group, or None on an open table. Under house rules, the group that has won."""
    ball_in_hand: InHand | None = None
    choices: tuple[Choice, ...] = ()
    """What the player may choose. The choice that disturbs the table least is first."""
    may_push_out: bool = False
    fouls: tuple[int, ...] = (0, 0)
    """How many each side has made in a row."""
    idle_turns: int = 0
    """How many have passed in a row with no try at winning. Enough bring a stalemate."""
    racks: tuple[int, ...] = (0, 0)
    """Won by each side."""
    is_won: bool = False
    points: tuple[int, ...] = field(default=(0, 0), repr=False)
    """Each side's score in this rack, in a game that is played for points."""
    cleared_last: Group | None = field(default=None, repr=False)
    """Under house rules: the latest group to have lost its last ball."""
    is_lag: bool = field(default=False, repr=False)
    """The sides are playing for the first break, side 1 first."""
    lag_to_beat: float = field(default=0.0, repr=False)
    """How far from the head cushion side 1's ball stopped."""
    is_conceded: bool = field(default=False, repr=False)
    """Whether the whole match has been conceded to the winner of this rack."""
    run: int = field(default=0, repr=False)
    """The points of this visit to the table. Snooker calls it the break."""
    best_runs: tuple[int, ...] = field(default=(0, 0), repr=False)
    """Each side's highest run in this rack."""
    innings: tuple[int, ...] = field(default=(0, 0), repr=False)
    """The visits that each side has finished, in a game that is played for points."""
    is_on_a_colour: bool = field(default=False, repr=False)
    """At snooker: a red has just been potted, so a colour is on."""
    has_a_free_shot: bool = field(default=False, repr=False)
    """Snooker's free ball, or blackball's free shot."""
    misses: int = field(default=0, repr=False)
    """At snooker: how many have been called in a row, from one position."""
    missed: MissedStroke | None = field(default=None, repr=False)
    """The position before the last miss, while the opponent may have it replayed."""

    @staticmethod
    def of_a_lag() -> "Turn":
        return Turn(ball_in_hand=InHand.KITCHEN, is_lag=True)

    @staticmethod
    def of_a_break(
        breaker: int, racks: tuple[int, ...] = (0, 0), ball_in_hand: InHand | None = InHand.KITCHEN
    ) -> "Turn":
        zeros = (0,) * len(racks)
        return Turn(
            breaker,
            breaker,
            is_break=True,
            ball_in_hand=ball_in_hand,
            fouls=zeros,
            racks=racks,
            points=zeros,
            best_runs=zeros,
            innings=zeros,
        )

    @property
    def next_side(self) -> int:
        return self.side_after(self.player)

    @property
    def offers_a_push_out(self) -> bool:
        """After an illegal break, only the breaker may push out, if the shot is handed back."""
        return self.may_push_out and not self.choices

    def side_after(self, side: int) -> int:
        return side % len(self.racks) + 1

    def group_of(self, side: int) -> Group | None:
        return self.group if self.group is None or side == 1 else self.group.other

    def passed(self) -> "Turn":
        return replace(self, player=self.next_side)

    def scoring(self, points: int) -> "Turn":
        """Add points to the score and the run of the side at the table."""
        side, run = self.player, self.run + points
        best_runs = with_count(self.best_runs, side, max(run, self.best_runs[side - 1]))
        return replace(self, points=added(self.points, side, points), run=run, best_runs=best_runs)

    def ending_the_inning(self) -> "Turn":
        return replace(
            self, player=self.next_side, run=0, innings=added(self.innings, self.player, 1)
        )

    def won_by(self, side: int) -> "Turn":
        racks = with_count(self.racks, side, self.racks[side - 1] + 1)
        return replace(self, player=side, racks=racks, is_won=True)


def with_count(counts: tuple[int, ...], side: int, count: int) -> tuple[int, ...]:
    """Each side's fouls, racks or points, with one side's changed."""
    return (*counts[: side - 1], count, *counts[side:])


def added(counts: tuple[int, ...], side: int, more: int) -> tuple[int, ...]:
    return with_count(counts, side, counts[side - 1] + more)
