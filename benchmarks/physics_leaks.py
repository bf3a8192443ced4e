"""Counts what a long run leaves behind in PyBullet.

The number of all bodies would hide a leak, since it swings sevenfold with the tables that are open.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch
from weakref import WeakKeyDictionary

from billiards_vr.physics.engine import pybullet
from billiards_vr.physics.world import World

_MOST_CLIENTS = 64


class WorldCounter:
    def __init__(self) -> None:
        self._fixed: WeakKeyDictionary[World, int] = WeakKeyDictionary()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Notes how many fixed bodies each new table has."""
        build = World.__init__

        def counted(world: World, *arguments: Any, **named: Any) -> None:
            build(world, *arguments, **named)
            self._fixed[world] = pybullet.getNumBodies(world._engine.client)

        with patch.object(World, "__init__", counted):
            yield

    def open_worlds(self) -> int:
        """Tables, aim guides and bowling lanes."""
        return sum(map(pybullet.isConnected, range(_MOST_CLIENTS)))

    def stray_bodies(self) -> int:
        """Those beyond each table's fixed bodies and one set of its balls."""
        return sum(
            max(0, pybullet.getNumBodies(world._engine.client) - fixed - len(world.table.balls))
            for world, fixed in list(self._fixed.items())
            if world._engine.close.alive
        )
