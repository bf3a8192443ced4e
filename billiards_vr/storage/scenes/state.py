"""A scene file's [state] table: how a game that is under way stands."""

from collections.abc import Collection
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.moves import Choice
from billiards_vr.model.players import MOST_SIDES
from billiards_vr.model.turns import InHand, MissedStroke, Turn
from billiards_vr.rules.protocol import Rules
from billiards_vr.rules.snooker_foul import MOST_MISSES
from billiards_vr.storage.names import games_that
from billiards_vr.storage.scenes.equipment import LaidOut, Spot
from billiards_vr.storage.schema import Flag, Number, Section, Whole, folded, listing, lookup, named

_LARGEST = 1_000_000


def _group(given: object) -> str:
    """A group may be named in the singular."""
    names, plural = [group.value for group in Group], f"{folded(str(given))}s"
    return plural if plural in names else lookup(str(given), names, "group")


def _area(given: object) -> str:
    return lookup(folded(str(given)).removeprefix("the-"), [area.value for area in InHand], "area")


GroupName = Annotated[Group, BeforeValidator(_group)]

_Player = Annotated[Whole, Field(ge=1, le=MOST_SIDES)]
_Count = Annotated[Whole, Field(ge=0)]
_Tally = Annotated[Whole, Field(ge=0, le=_LARGEST)]
_Points = Annotated[Whole, Field(ge=-_LARGEST, le=_LARGEST)]
_Fouls = Annotated[Whole, Field(ge=0, le=2)]
_Area = Annotated[InHand, BeforeValidator(_area)]
_EACH = listing("player 1's", "player 2's", or_more=True)

_OTHER_KEYS = {"free-ball": "free_shot", "on-a-color": "on_a_colour"}
_AT_ANY_TIME = (Choice.STALEMATE, Choice.CONCEDE)
_WITH_NO_REFEREE = {"cleared_last", "cue_spawn", "is_won"}
_FOR_SOME_GAMES = ("may_push_out", "is_on_a_colour", "has_a_free_shot", "misses", "missed")
_FOR_POINTS = ("points", "run", "best_runs", "innings")
_FOR_EACH_SIDE = ("fouls", "racks", "points", "best_runs", "innings")


def file_key(field: str) -> str:
    """The key in a file for one of the turn's fields."""
    return field.removeprefix("is_").removeprefix("has_a_")


class _Missed(Section):
    other_keys = _OTHER_KEYS

    balls: LaidOut
    ball_in_hand: _Area | None = None
    is_on_a_colour: Flag = Field(default=False, alias="on_a_colour")
    has_a_free_shot: Flag = Field(default=False, alias="free_shot")

    def stroke(self) -> MissedStroke:
        return MissedStroke(
            tuple(self.balls.items()), self.ball_in_hand, self.is_on_a_colour, self.has_a_free_shot
        )


class State(Section):
    other_keys = _OTHER_KEYS

    player: _Player = 1
    breaker: _Player = 1
    ball_in_hand: _Area | None = None
    choices: Annotated[tuple[Annotated[Choice, named(Choice, "choice")], ...], listing()] = ()
    may_push_out: Flag = False
    fouls: Annotated[tuple[_Fouls, ...], _EACH] = (0, 0)
    idle_turns: _Count = 0
    racks: Annotated[tuple[_Count, ...], _EACH] = (0, 0)
    is_won: Flag = Field(default=False, alias="won")
    points: Annotated[tuple[_Points, ...], _EACH] = (0, 0)
    is_lag: Flag = Field(default=False, alias="lag")
    lag_to_beat: Annotated[Number, Field(ge=0)] = 0.0
    is_conceded: Flag = Field(default=False, alias="conceded")
    cleared_last: GroupName | None = None
    run: _Tally = 0
    best_runs: Annotated[tuple[_Tally, ...], _EACH] = (0, 0)
    innings: Annotated[tuple[_Tally, ...], _EACH] = (0, 0)
    is_on_a_colour: Flag = Field(default=False, alias="on_a_colour")
    has_a_free_shot: Flag = Field(default=False, alias="free_shot")
    misses: Annotated[Whole, Field(ge=0, le=MOST_MISSES)] = 0
    missed: _Missed | None = None
    cue_spawn: Spot | None = None

    def given(self) -> dict[str, Any]:
        """The turn's fields that the file sets."""
        values = {key: getattr(self, key) for key in self.model_fields_set & STATE_KEYS.keys()}
        return values | ({"missed": self.missed.stroke()} if self.missed else {})

    def check_against(self, rules: Rules) -> None:
        """Raises ValueError if the game could never stand so."""
        if not rules.has_referee and (keys := self.model_fields_set - _WITH_NO_REFEREE):
            raise ValueError(f'state.{file_key(min(keys))}: "{rules}" has no turns to keep')
        self._check_the_sides(rules)
        self._check_what_it_keeps(rules)
        self._check_what_it_offers(rules)
        if self.is_conceded and not self.is_won:
            raise ValueError("state.conceded: goes with won = true")

    def check_the_miss(self, rules: Rules, balls: Collection[Ball] | None) -> None:
        """A replay must leave a table that can be played on, whatever `balls` are there now."""
        if Choice.REPLAY in self.choices and not self.missed:
            raise ValueError('state.choices: "replay" needs [state.missed], to put the balls back')
        if not (missed := self.missed):
            return
        if Choice.REPLAY not in self.choices:
            raise ValueError('state.missed: goes with "replay" among the choices')
        if balls is None:
            raise ValueError("state.missed: goes with [balls], as the miss has left them")
        for ball in (*rules.table.balls.cue_balls, *balls):
            if ball not in missed.balls:
                raise ValueError(f"state.missed.balls: needs a place for {ball.exact_phrase}")
        for ball in missed.balls:
            if ball not in rules.balls(rules.table):
                raise ValueError(f"state.missed.balls: {rules} has no {ball}")
        _check_the_stroke(missed, rules, "state.missed")

    def _check_the_sides(self, rules: Rules) -> None:
        sides = max(rules.sides, 2)
        for key in sorted(self.model_fields_set.intersection(_FOR_EACH_SIDE)):
            if len(getattr(self, key)) != sides:
                each = ", ".join(f"player {side}'s" for side in range(1, sides + 1))
                raise ValueError(f"state.{key}: must be [{each}]")
        for key in ("player", "breaker"):
            if getattr(self, key) > sides:
                raise ValueError(f'state.{key}: "{rules}" has {sides} players')

    def _check_what_it_keeps(self, rules: Rules) -> None:
        unused = (
            key for key in _FOR_SOME_GAMES if getattr(self, key) and key not in rules.turn_fields
        )
        if key := next(unused, ""):
            games = games_that(lambda game: key in game.turn_fields)
            raise ValueError(f'state.{file_key(key)}: goes with {games}, not "{rules}"')
        for key in () if rules.is_for_points else _FOR_POINTS:
            if any(value if isinstance(value := getattr(self, key), tuple) else (value,)):
                raise ValueError(f'state.{key}: "{rules}" is not played for points')
        if min(self.points) < 0 and not rules.takes_points_away:
            raise ValueError(f'state.points: in "{rules}" they are never below 0')
        if self.is_lag and not rules.has_a_lag:
            raise ValueError(f'state.lag: "{rules}" has none')

    def _check_what_it_offers(self, rules: Rules) -> None:
        _check_the_stroke(self, rules, "state", self.is_lag)
        for choice in self.choices:
            if choice not in (*rules.offers, *_AT_ANY_TIME):
                offers = ", ".join(rules.offers)
                raise ValueError(f'state.choices: "{rules}" offers {offers}, not {choice}')


def _check_the_stroke(
    stroke: State | _Missed, rules: Rules, key: str, is_lag: bool = False
) -> None:
    """Check ball in hand and the free ball, for the next stroke or for one to be replayed."""
    areas = rules.areas(Turn(is_lag=is_lag))
    if (area := stroke.ball_in_hand) and area not in areas:
        own = "has it in " + " or ".join(f'"{each}"' for each in areas) if areas else "has none"
        raise ValueError(f'{key}.ball_in_hand: "{rules}" {own}, not "{area}"')
    if stroke.is_on_a_colour and stroke.has_a_free_shot:
        raise ValueError(f"{key}.free_shot: follows a foul, so does not go with on_a_colour")


STATE_KEYS = {key: field.default for key, field in State.model_fields.items() if key != "cue_spawn"}
"""The turn's fields that [state] holds, and their defaults."""
