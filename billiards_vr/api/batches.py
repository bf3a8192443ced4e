"""Plays many moves from one position, in this process or on an executor."""

import math
import os
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor

from billiards_vr.api.checking import checked_move
from billiards_vr.api.starting_table import StartingTable
from billiards_vr.errors import SceneError
from billiards_vr.match.one_move import PlayedMove
from billiards_vr.model.moves import Move
from billiards_vr.model.rulings import Ruling

# Enough batches for workers to finish together, each long enough to be worth sending.
_BATCHES_FOR_A_CORE, _LARGEST = 8, 100


def play_in_batches(
    start: StartingTable, given: Iterable[object], exact: bool, executor: Executor | None
) -> list[tuple[Move, PlayedMove]]:
    """Every move is checked before any is played."""
    if not isinstance(given, Iterable):
        raise SceneError(f"play_many: moves: must be a list of moves, not {type(given).__name__}")
    moves = [
        start.allowed(checked_move(move, start.scene.table, name := f"moves[{index}]"), name)
        for index, move in enumerate(given)
    ]
    if executor is None or not moves:
        return list(zip(moves, _play(start, moves, exact), strict=True))
    if not hasattr(executor, "submit"):
        kind = type(executor).__name__
        raise SceneError(f"play_many: executor: must be an Executor or None, not {kind}")
    size = min(_LARGEST, math.ceil(len(moves) / (_BATCHES_FOR_A_CORE * (os.cpu_count() or 1))))
    batches = [
        executor.submit(_play, start, moves[first : first + size], exact)
        for first in range(0, len(moves), size)
    ]
    try:
        return list(zip(moves, (one for batch in batches for one in batch.result()), strict=True))
    except BaseException:  # Ctrl-C too
        for batch in batches:
            batch.cancel()
        raise


def _play(start: StartingTable, moves: Sequence[Move], exact: bool) -> list[PlayedMove]:
    """Equal rulings are made one object, which is pickled only once. A sweep has only a few."""
    rulings: dict[Ruling | None, Ruling | None] = {}
    played = (start.play(move, exact) for move in moves)
    return [one._replace(ruling=rulings.setdefault(one.ruling, one.ruling)) for one in played]
