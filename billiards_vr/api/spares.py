"""Keeps physics worlds for reuse, since one takes as long to build as dozens of shots."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Generic, TypeVar

from billiards_vr.errors import UserError
from billiards_vr.match.match import Match
from billiards_vr.model.table import TableSpec
from billiards_vr.physics.prediction import Predictor
from billiards_vr.storage.layout import bar_layout
from billiards_vr.storage.scenes.scene import Scene

_MOST_KEPT = 8

_Thing = TypeVar("_Thing")


class Spares(Generic[_Thing]):
    """An object pool: each object is built for one table, and lent to one caller at a time.

    It needs no lock, since a deque is safe among threads and across a fork.
    """

    def __init__(self, build: Callable[[TableSpec], _Thing]) -> None:
        self._build = build
        self._idle: deque[tuple[TableSpec, _Thing]] = deque(maxlen=_MOST_KEPT)

    @contextmanager
    def lent(self, table: TableSpec) -> Iterator[_Thing]:
        """After an unexpected error or Ctrl-C the object may be in any state, so it is dropped."""
        thing = self._take(table)
        try:
            yield thing
        except UserError:
            self._idle.append((table, thing))
            raise
        self._idle.append((table, thing))

    def _take(self, table: TableSpec) -> _Thing:
        with suppress(IndexError):  # another thread took the last
            for _ in range(len(self._idle)):
                built_for, thing = spare = self._idle.pop()
                if built_for is table or built_for == table:
                    return thing
                self._idle.appendleft(spare)
        return self._build(table)


PREDICTORS = Spares(lambda table: Predictor(bar_layout(table)))
_MATCHES = Spares(lambda table: Match(replace(Scene.on(table), balls={}), reuses_bodies=True))


@contextmanager
def match_for(scene: Scene) -> Iterator[Match]:
    with _MATCHES.lent(scene.table) as match:
        match.restart(scene)
        yield match
