"""The drills that ship with the game."""

from functools import cache
from pathlib import Path

from billiards_vr.resources import resource
from billiards_vr.storage.scenes.reading import load_scene
from billiards_vr.storage.scenes.scene import Scene


@cache
def drills() -> tuple[Scene, ...]:
    """In the order of their files' names, which is by table, and then from easy to hard."""
    return tuple(map(load_scene, sorted(resource("scenes/drills").glob("*.toml"))))


def drill_key(scene: Scene) -> str:
    """A drill's name in the record, whatever its title or order: "stop" for 01-stop.toml."""
    return Path(scene.name).stem.partition("-")[2]
