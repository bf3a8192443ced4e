"""Pool with no display: play moves from a `Position`, or `simulate` a scene file.

The names in `__all__` are public. Every module under this package is internal.
"""

from importlib import import_module

from billiards_vr.errors import SceneError

TYPE_CHECKING = False  # `typing` would load before the command can catch Ctrl-C
if TYPE_CHECKING:
    from billiards_vr.api.computer import computer
    from billiards_vr.api.moves import Choose, Launch, Place, Strike
    from billiards_vr.api.position import Position
    from billiards_vr.api.report import MoveReport, Report
    from billiards_vr.api.score import Scoreboard, Verdict
    from billiards_vr.api.simulation import simulate, simulate_text
    from billiards_vr.model.events import Event

__all__ = [
    "Choose",
    "Event",
    "Launch",
    "MoveReport",
    "Place",
    "Position",
    "Report",
    "SceneError",
    "Scoreboard",
    "Strike",
    "Verdict",
    "computer",
    "simulate",
    "simulate_text",
]

# Loaded on first use, so that importing the rules, or asking for --help, starts no engine.
_HOMES = {
    "Choose": "api.moves",
    "Event": "model.events",
    "Launch": "api.moves",
    "MoveReport": "api.report",
    "Place": "api.moves",
    "Position": "api.position",
    "Report": "api.report",
    "Scoreboard": "api.score",
    "Strike": "api.moves",
    "Verdict": "api.score",
    "computer": "api.computer",
    "simulate": "api.simulation",
    "simulate_text": "api.simulation",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
