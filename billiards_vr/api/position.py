"""`Position`, and what comes of playing a move from one. These values are public.

What a first shot does not need is imported where it is used, to keep a program's start short.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import FrozenInstanceError
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn

from billiards_vr.api.by_name import ByName
from billiards_vr.api.checking import checked_keys, checked_move
from billiards_vr.api.moves import PublicMove
from billiards_vr.api.plots.table_plan import as_svg
from billiards_vr.api.rounding import rounded, rounded_event, rounded_place
from billiards_vr.api.score import Scoreboard, Verdict, scoreboard_of, verdict_of
from billiards_vr.api.spares import match_for
from billiards_vr.api.starting_table import StartingTable
from billiards_vr.match.one_move import PlayedMove
from billiards_vr.match.setting_out import as_it_opens
from billiards_vr.match.state import MatchState, opening_ruling
from billiards_vr.model.events import Event
from billiards_vr.model.moves import Move
from billiards_vr.model.placing import frozen_balls, frozen_cushions
from billiards_vr.model.rulings import Ruling
from billiards_vr.storage.scenes.scene import Scene

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from billiards_vr.api.tracks import Track

_NAME = "Position"
_PICTURED_RATE = 60  # Hz


class _Frozen:
    def __setattr__(self, name: str, _: object) -> NoReturn:
        raise FrozenInstanceError(f"cannot assign to {name!r}")

    def __delattr__(self, name: str) -> NoReturn:
        raise FrozenInstanceError(f"cannot delete {name!r}")


class Position(_Frozen):
    """A still table, with the whole state of its game.

    The arguments are a scene file's keys, with `break_` for `break`. With no `balls`, it is a rack.
    Bad values raise `SceneError`.
    """

    _start: StartingTable

    def __init__(
        self,
        *,
        rules: str | None = None,
        table: str | Mapping[str, object] | None = None,
        seed: int | None = None,
        balls: Mapping[Any, Sequence[float]] | None = None,
        **more: object,
    ) -> None:
        keys = {"rules": rules, "table": table, "seed": seed, "balls": balls} | more
        if "break" not in keys:
            keys["break"] = keys.pop("break_", None)
        given = {key: value for key, value in keys.items() if value is not None}
        vars(self)["_start"] = _start_after(checked_keys(given, _NAME))

    @classmethod
    def from_toml(cls, text: str) -> "Position":
        """Read a scene or a saved game, and play any moves that it has."""
        from billiards_vr.storage.scenes.reading import parse_scene

        return position_at(_start_after(parse_scene(text, "<text>")))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Position":
        """Read a scene file or a saved game, and play any moves that it has."""
        from billiards_vr.storage.scenes.reading import load_scene

        return position_at(_start_after(load_scene(path)))

    def to_toml(self) -> str:
        """The text of a scene file, which `from_toml`, `simulate` and the bar can open."""
        from billiards_vr.storage.scenes.writing import scene_text

        return scene_text(self._start.scene)

    @cached_property
    def balls(self) -> Mapping[str, tuple[float, float]]:
        """The (x, y) of each ball on the table, by name. `balls[3]` is `balls["3"]`."""
        state = self._start.state
        in_order = state.table.balls.in_order(state.places)
        return ByName({ball.value: state.places[ball] for ball in in_order})

    @cached_property
    def targets(self) -> tuple[str, ...]:
        """The balls that may be hit first. There are none once a referee has ended the rack."""
        state = self._start.state
        if not state.rules.has_referee:
            in_play = state.in_play.union(state.table.balls.cue_balls) - {state.cue_ball}
            return tuple(ball.value for ball in state.table.balls if ball in in_play)
        return () if state.turn.is_won else tuple(ball.value for ball in state.targets)

    @cached_property
    def verdict(self) -> Verdict | None:
        """How the game stands, or None with no referee. Only a shot's verdict names a foul."""
        scene = self._start.scene
        return verdict_of(MatchState.of_a_snapshot(scene, opening_ruling(scene.opening_turn())))

    def play(self, move: PublicMove, exact: bool = False) -> "Outcome":
        """Predict a move; or with `exact`, play it as the bar and `simulate` do, bit for bit.

        Raises `SceneError` if the move has a bad value, or the rules forbid it.
        """
        start = self._start
        allowed = start.allowed(checked_move(move, start.scene.table, "play"), "play")
        return Outcome(start, allowed, exact, start.play(allowed, exact))

    def play_many(
        self,
        moves: Iterable[PublicMove],
        executor: "Executor | None" = None,
        *,
        exact: bool = False,
    ) -> list["Outcome"]:
        """Play each move from this position, and return the results in the same order.

        An `executor` is sent the moves in batches. Every move is checked before any is played.
        """
        from billiards_vr.api.batches import play_in_batches

        played = play_in_batches(self._start, moves, exact, executor)
        outcomes = [Outcome(self._start, move, exact, result) for move, result in played]
        _share_verdicts(outcomes)
        return outcomes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._start.scene == other._start.scene

    def __hash__(self) -> int:
        scene = self._start.scene
        return hash((scene.rules, scene.turn, frozenset((scene.balls or {}).items())))

    def __reduce__(self) -> tuple[Any, ...]:
        return position_at, (self._start,)

    def __repr__(self) -> str:
        scene, verdict = self._start.scene, self.verdict
        standing = f": {verdict.message}" if verdict else ""
        return (
            f"<Position of {scene.rules} on {scene.table.name}, {len(self.balls)} balls{standing}>"
        )

    def _repr_svg_(self) -> str:
        state, verdict = self._start.state, self.verdict
        return as_svg(state.table, state.places, {}, verdict.message if verdict else "")


class Outcome(_Frozen):
    """One move, played to rest: the fields of a `MoveReport`, with `after` and `trajectory`.

    Only `Position` makes these. `held` and `unmet` are always empty.
    """

    _start: StartingTable
    _move: Move
    _exact: bool
    _played: PlayedMove

    held: tuple[str, ...] = ()
    unmet: tuple[str, ...] = ()

    def __init__(self, start: StartingTable, move: Move, exact: bool, played: PlayedMove) -> None:
        vars(self).update(_start=start, _move=move, _exact=exact, _played=played)

    @property
    def duration(self) -> float:
        return rounded(self._played.seconds)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple(map(rounded_event, self._played.events))

    @cached_property
    def balls(self) -> Mapping[str, tuple[float, float, float]]:
        """Where each ball's centre is at the end, after any respotting."""
        places, specs = self._state.places, self._state.table.balls.specs
        return ByName(
            {
                s.ball.value: rounded_place((*places[s.ball], s.radius))
                for s in specs
                if s.ball in places
            }
        )

    @cached_property
    def scoreboard(self) -> Scoreboard:
        return scoreboard_of(self._state)

    @cached_property
    def verdict(self) -> Verdict | None:
        return verdict_of(self._state, is_new=self._played.ruling is not None)

    @cached_property
    def after(self) -> Position:
        """The position for the next move."""
        return position_at(StartingTable(self._state.scene, self._ruling))

    def trajectory(self, rate: float = 100) -> Mapping[str, "Track"]:
        """Each ball's time, position, velocity, spin and rotation, `rate` times a second."""
        from billiards_vr.api.tracks import tracks_of

        return ByName(tracks_of(self._start, self._move, self._exact, self._played, rate))

    @property
    def _ruling(self) -> Ruling:
        return self._played.ruling or self._start.ruling

    @cached_property
    def _state(self) -> MatchState:
        played = self._played
        return MatchState.of_a_snapshot(
            played.after(self._start.scene), self._ruling, played.countdown
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcome) and self._compared == other._compared

    def __hash__(self) -> int:
        return hash(self._compared)

    @property
    def _compared(self) -> tuple[object, ...]:
        return self.duration, self.events, self.verdict, self.after

    def __reduce__(self) -> tuple[Any, ...]:
        return Outcome, (self._start, self._move, self._exact, self._played)

    def __repr__(self) -> str:
        said = f": {self.verdict.message}" if self.verdict else ""
        return f"<Outcome of {self.duration:.2f} s, {len(self.events)} events{said}>"

    def _repr_svg_(self) -> str:
        tracks = self.trajectory(_PICTURED_RATE)
        paths = {name: track.position[:, :2].tolist() for name, track in tracks.items()}
        state, verdict = self._state, self.verdict
        return as_svg(state.table, state.places, paths, verdict.message if verdict else "")


def _share_verdicts(outcomes: Iterable[Outcome]) -> None:
    """Most shots of a sweep have the same ruling and balls as another, so word each only once."""
    firsts: dict[object, Outcome] = {}
    for outcome in outcomes:
        first = firsts.setdefault((id(outcome._played.ruling), *outcome._played.balls), outcome)
        if first is not outcome:
            vars(outcome)["verdict"] = first.verdict


def position_at(start: StartingTable) -> Position:
    """Wrap a table that is already checked. This and `start_of` keep it out of the public class."""
    position = object.__new__(Position)
    vars(position)["_start"] = start
    return position


def start_of(position: Position) -> StartingTable:
    return position._start


def _start_after(scene: Scene) -> StartingTable:
    """Play a scene's moves. The physics runs only if it has some, or has balls that touch."""
    table, balls = scene.table, scene.balls or {}
    if not scene.moves and not any(
        frozen_cushions(table, ball, place) or frozen_balls(table, ball, balls)
        for ball, place in balls.items()
    ):
        return StartingTable.of(as_it_opens(scene))
    from billiards_vr.api.simulation import play_the_moves

    with match_for(scene) as match:
        play_the_moves(match, lambda _: None)
        return StartingTable.of(match.snapshot(), match.state.ruling)
