"""Gives every reader damaged files. Each is refused in one line, or is read and can then be used.

Run it with `python -m benchmarks.fuzz [SEED [CASES]]`. It exits 1 on any other outcome.
"""

import random
import sys
import tempfile
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.corruption import corrupted
from benchmarks.figures import judge
from billiards_vr.api.score import verdict_of
from billiards_vr.arcade.cards.screen import GoFishScreen
from billiards_vr.arcade.tenpin.screen import BowlingScreen
from billiards_vr.errors import SceneError
from billiards_vr.match.match import Match
from billiards_vr.match.script import Script
from billiards_vr.storage.files import UnusableFileError, read_stored
from billiards_vr.storage.scenes.reading import load_scene, parse_scene
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.scenes.writing import scene_text
from billiards_vr.storage.settings.file import read_settings, save_settings
from billiards_vr.storage.text import parse_json
from billiards_vr.ui.refusals import as_a_scene_error
from gofish import Client, Game, GoFishError, Request, Response

CASES = 4000  # for each reader

_TESTS = Path(__file__).parent.parent / "tests"
_PRACTICE = """rules = "practice"
table = { like = "8ft", length = 2.3, width = 1.15, corner_mouth = 0.11, side_mouth = 0.13 }
balls = { cue = [0, 0], 3 = [0.07, 0], 8 = [1, 0] }
physics = { rolling_friction = 0.1, sliding_friction = 0.2, cushion_restitution = 0.8 }
drill = { title = "A", goal = "B", sink = { 3 = "foot-left" }, cue_ends = [0, 0], first = 3 }
moves = [
  { strike = { aim = 1, speed = 0.4, side = 0.1, top = 0.1, elevation = 5 } },
  { pick = 3, after = 0.1 },
  { drop = { ball = 3, at = [0.5, 0, 0.04], velocity = [0.1, 0, 0], spin = [0, 1, 0] } },
  { place = [-0.5, 0.1] },
  { wait = 1 },
]
"""
_REFEREED = """rules = "{}"
table = "9ft"
break = false
race = 2
opponent = "casual"
balls = {{ cue = [0, 0.4], 3 = [0, 0.55], 8 = [1, 0], 9 = [-1, 0] }}
physics = {{ rolling_friction = 0.1 }}
moves = [
  {{ choose = "play-on" }},
  {{ launch = {{ velocity = [0, 1, 0] }}, call = {{ ball = 3, pocket = "side-left" }} }},
  {{ strike = {{ aim = 0, speed = 0.2 }}, call = "safety" }},
]
[state]
player = 2
choices = ["play-on", "rerack"]
ball_in_hand = "anywhere"
fouls = [0, 2]
racks = [1, 0]
"""
_FOR_POINTS = """rules = "straight-pool"
balls = { cue = [0, 0.4], 3 = [0, 0.55], 8 = [0.7, 0] }
physics = { rolling_friction = 0.1 }
options = { play_to = 25 }
state = { points = [-2, 20], run = 3, best_runs = [3, 9], innings = [4, 4], fouls = [2, 0] }
moves = [{ launch = { velocity = [0, 1, 0] } }, { strike = { aim = 0, speed = 0.2 } }]
"""
_THREE_SIDES = """rules = "cutthroat"
players = ["Ann", "Bob", "Cy"]
balls = { cue = [0, 0.4], 3 = [0, 0.55], 8 = [1, 0], 12 = [-1, 0] }
physics = { rolling_friction = 0.1 }
state = { player = 3, racks = [0, 0, 0], choices = ["play-on", "rerack"] }
moves = [{ launch = { velocity = [0, 1, 0] } }, { strike = { aim = 0, speed = 0.2 } }]
"""
_BLACKBALL = """rules = "blackball"
group = "reds"
balls = { cue = [0, 0.25], red-1 = [0, 0.38], yellow-2 = [0.5, 0.2], black = [0.4, 0] }
physics = { rolling_friction = 0.1 }
state = { free_shot = true, choices = ["play-on", "from-baulk"] }
moves = [{ choose = "from-baulk" }, { place = [-0.6, 0] }, { strike = { aim = 0, speed = 0.2 } }]
"""
_A_MISS = """rules = "snooker"
table = { like = "snooker", length = 3, width = 1.5 }
balls = { cue = [-1, 0.1], red-1 = [1, 0.5], pink = [0, 0.55], black = [1.2, 0] }
physics = { rolling_friction = 0.1 }
moves = [
  { choose = "replay" },
  { launch = { velocity = [0, 1, 0] }, call = "pink", expect = { first = "pink" } },
  { strike = { aim = 0, speed = 0.2 } },
]
[state]
choices = ["play-on", "pass", "replay"]
ball_in_hand = "d"
free_shot = true
points = [6, 1]
misses = 1
[state.missed]
on_a_colour = true
balls = { cue = [0, 0.4], red-1 = [1, 0.5], pink = [0, 0.55], black = [1.2, 0] }
"""
_CAROM = """rules = "three-cushion"
balls = { white = [0, 0], yellow = [0.0615, 0], red = [0.7, 0] }
physics = { rolling_friction = 0.1 }
options = { play_to = 3 }
state = { player = 2, points = [3, 2], choices = ["play-on", "spot-frozen"] }
moves = [{ choose = "spot-frozen" }, { strike = { aim = 0, speed = 1, expect = { carom = 3 } } }]
"""
_EDITED_SETTINGS = """# Mine
Volume = 0.5  # quiet
"full screen" = false
players = ['Ann', "Bob"]
level = "Strong"
race = 3.0
"""
_RESPONSE = '{"fisher": "Ann", "target": "Bob", "card": "queen", "had_card": false}'


class Reader(NamedTuple):
    samples: tuple[str, ...]
    is_toml: bool
    use: Callable[[Path], None]
    refusals: tuple[type[Exception], ...] = (SceneError, UnusableFileError)


@dataclass
class FuzzResults:
    read: int = 0
    refused: int = 0
    faults: list[str] = field(default_factory=list)


@cache
def _match() -> Match:
    return Match(Scene())


def _play_a_scene(path: Path) -> None:
    scene, match = load_scene(path), _match()
    try:
        written = parse_scene(scene_text(scene), scene.name)
    except SceneError as error:
        raise AssertionError(f"it is written as a file that is refused: {error}") from None
    moves = tuple(replace(timed, expectation=None) for timed in scene.moves)  # none is written
    assert (written.balls, written.moves, written.turn) == (scene.balls, moves, scene.turn)
    match.load(scene)
    script = Script(match)
    script.run_until_due()
    while script.has_moves:
        with as_a_scene_error():
            script.play_next()
        script.run_until_due()
        verdict = verdict_of(match.state, is_new=True)
        assert verdict is None or verdict.message


def _change_the_settings(path: Path) -> None:
    before = read_settings(path)[0]
    after = before.adjusted("volume", -1).adjusted("seated", 1).changed(players=("A\u2019", "B"))
    try:
        save_settings(path, before, after)
        assert read_settings(path)[0].model_dump() == after.model_dump()
    except (SceneError, UnusableFileError) as error:
        raise AssertionError(f"they are read, and cannot be saved: {error}") from None


def _resume(kind: type[BowlingScreen | GoFishScreen], path: Path) -> None:
    screen = kind(("Ann", "Bob"), 1)
    screen.resume(read_stored(path, parse_json)[0], str(path))
    screen.is_attended = isinstance(screen, GoFishScreen)  # a lane takes too long to build
    for _ in range(8):
        screen.advance(2.0)
        assert screen.picture is not None
        assert " ".join(widget.words for widget in screen.form.widgets).encode()
    kind(("Ann", "Bob"), 1).resume(screen.saved(), "saved again")


def _read_a_message(path: Path) -> None:
    data, game = path.read_bytes(), Game(("Ann", "Bob"), seed=1)
    request = Request.from_json(data)
    assert Request.from_json(request.to_json()) == request
    if not game.validate(request):
        game.play(request)
    assert Response.from_json(Response.from_json(data).to_json()) == Response.from_json(data)
    assert len(Client("Ann").read(data).splitlines()) == 1


def _stored(name: str) -> str:
    return (_TESTS / name).read_text("utf-8")


READERS = {
    "scenes": Reader(
        (
            _PRACTICE,
            *map(_REFEREED.format, ("eight-ball", "nine-ball", "ten-ball")),
            *(_FOR_POINTS, _THREE_SIDES, _BLACKBALL, _A_MISS, _CAROM),
            _stored("saves/format-1.toml"),
        ),
        True,
        _play_a_scene,
    ),
    "settings": Reader(
        (_EDITED_SETTINGS, _stored("settings/format-1.toml")), True, _change_the_settings
    ),
    "bowling games": Reader(
        (_stored("saves/screens-format-1/bowling.json"),), False, partial(_resume, BowlingScreen)
    ),
    "Go Fish games": Reader(
        (_stored("saves/screens-format-1/go-fish.json"),), False, partial(_resume, GoFishScreen)
    ),
    "Go Fish messages": Reader((_RESPONSE,), False, _read_a_message, (GoFishError,)),
}


def fuzz(reader: Reader, seed: int, cases: int) -> FuzzResults:
    results, rng = FuzzResults(), random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file")
        for _ in range(cases):
            path.write_bytes(data := corrupted(rng.choice(reader.samples), reader.is_toml, rng))
            try:
                reader.use(path)
                results.read += 1
            except reader.refusals as error:
                results.refused += 1
                if not _is_clear(str(error).replace(str(path), "")):
                    results.faults.append(f"{data[:2000]!r}\nis refused with {str(error)[:500]!r}")
            except Exception:
                results.faults.append(f"{data[:2000]!r}\n{traceback.format_exc(-4)}")
    return results


def _is_clear(message: str) -> bool:
    """One short, printable line, with none of Python's own error text."""
    return message.isprintable() and len(message) < 400 and "sys." not in message


def main(seed: int = 2, cases: int = CASES) -> int:
    results = {}
    for name, reader in READERS.items():
        found = fuzz(reader, seed, cases)
        for fault in found.faults:
            print(fault)
        line = f"{name}: {found.read} read, {found.refused} refused, {len(found.faults)} faults"
        results[f"{line}; target 0"] = not found.faults
    return judge(results)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3])))
