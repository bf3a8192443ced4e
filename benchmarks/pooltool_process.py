"""Runs pooltool 0.6.0 beside the project, in a process and an environment of its own."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from benchmarks.sampling import SAMPLE_PERIOD, BallSample, ShotSetup
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import CAROM, NINE_FOOT, SNOOKER
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.physics.body import GRAVITY

_TOOLS = Path(__file__).parent.parent / ".tools"
_HOME = _TOOLS / "pooltool"
_ENVIRONMENT = _HOME / "environment"
_PYTHON = _ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_READY = _ENVIRONMENT / "ready"

# pooltool asks for a development build of Panda3D, so its needs are installed apart from it.
_POOLTOOL = "pooltool-billiards==0.6.0"
_NEEDS = (
    "panda3d>=1.10,<1.11", "panda3d-gltf", "panda3d-simplepbr", "numba>=0.62,<0.63", "numpy",
    "numpy-quaternion", "scipy", "attrs", "cattrs", "msgpack", "msgpack-numpy", "pyyaml", "click",
    "pillow", "h5py", "h11", "rich<15",
)  # fmt: skip


@dataclass(frozen=True)
class PooltoolResult:
    contacts: list[tuple[str, str]]
    """In order: a ball, and the ball, pocket, "cushion" or "jaw" that it meets."""
    sunk: dict[Ball, Pocket]
    places: dict[Ball, Point]
    """Where the other balls stop."""


class PooltoolProcess:
    """Its default models and parameters, on a 9 ft table. On another it has that table's."""

    def __init__(self, table: TableSpec = NINE_FOOT) -> None:
        script = Path(__file__).with_name("pooltool_worker.py")
        self._process = subprocess.Popen(
            [pooltool_python(), "-I", script, json.dumps(_table_for_pooltool(table))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=pooltool_variables(),
            text=True,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def sample_shot(self, shot: ShotSetup, count: int) -> dict[Ball, list[BallSample]]:
        answer = self._ask(shot, [number * SAMPLE_PERIOD for number in range(1, count + 1)])
        return {
            Ball(ball): [*map(BallSample._make, rows)] for ball, rows in answer["samples"].items()
        }

    def play(self, shot: ShotSetup) -> PooltoolResult:
        answer = self._ask(shot, [])
        contacts = [(ball, other) for ball, other in answer["contacts"]]
        sunk = {Ball(ball): Pocket(other) for ball, other in contacts if other in tuple(Pocket)}
        places = {Ball(ball): (x, y) for ball, (x, y) in answer["places"].items()}
        return PooltoolResult(contacts, sunk, {b: at for b, at in places.items() if b not in sunk})

    def time(self, shot: ShotSetup) -> tuple[float, int]:
        """The CPU time taken to play a shot to rest, and how many impacts and pots it has."""
        answer = self._ask(shot, [])
        return answer["seconds"], answer["events"]

    def _ask(self, shot: ShotSetup, times: list[float]) -> Any:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests is not None
        assert answers is not None
        request = {"balls": shot.balls, "move": asdict(shot.move), "times": times}
        print(json.dumps(request), file=requests, flush=True)
        if not (answer := answers.readline()):
            raise SystemExit(f"pooltool stopped; delete {_HOME} to install it again")
        return json.loads(answer)


def _table_for_pooltool(table: TableSpec) -> dict[str, object]:
    kinds = {SNOOKER: "SnookerTableSpecs", CAROM: "BilliardTableSpecs"}
    spec, physics = table.balls[table.balls.cue_balls[0]], table.parameters
    ball = {
        "m": spec.mass,
        "R": spec.radius,
        "u_s": physics.sliding_friction,
        "u_r": physics.rolling_friction,
        "u_sp_proportionality": 2 / 5 * physics.spin_deceleration / GRAVITY,
        "f_c": physics.cushion_friction,
    }
    return {
        "kind": kinds.get(table, "PocketTableSpecs"),
        "table": {"l": table.length, "w": table.width},
        "cue_ball": spec.ball,
        "ball": ball if table in kinds else {},
    }


def pooltool_variables() -> dict[str, str]:
    """It writes its settings under the home directory."""
    return {**os.environ, "HOME": str(_HOME), "USERPROFILE": str(_HOME)}


def pooltool_python() -> Path:
    """The interpreter that has pooltool, which is installed when it is first asked for."""
    if not _READY.exists():
        _install()
    return _PYTHON


def _install() -> None:
    uv = os.environ.get("UV") or shutil.which("uv") or shutil.which("uv", path=_TOOLS / "bin")
    if not uv:
        raise SystemExit("installing pooltool needs uv; run this with `uv run`")
    print(f"Installing pooltool in {_HOME}. Its first shot compiles for a minute.", file=sys.stderr)
    install = [uv, "pip", "install", "--quiet", "--python", str(_PYTHON)]
    for command in (
        [uv, "venv", "--quiet", "--clear", "--python", sys.executable, str(_ENVIRONMENT)],
        [*install, "--no-deps", _POOLTOOL],
        [*install, *_NEEDS],
    ):
        if subprocess.run(command).returncode:
            raise SystemExit("pooltool could not be installed")
    _READY.touch()
