"""Finds the files that ship with the game."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds assets/ and scenes/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent


def resource(name: str) -> Path:
    """The path of a shipped file, such as "scenes/bar.toml"."""
    return _ROOT / name


def example_scenes() -> list[Path]:
    """The drills and the examples, each kind in a folder of its own."""
    return sorted(resource("scenes").glob("*/*.toml"))
