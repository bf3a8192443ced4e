"""The library's fast path for plain values gives just what the scene reader would."""

import math
import random
import subprocess
import sys

import numpy as np

from billiards_vr import SceneError, Strike
from billiards_vr.api.checking import plain_scene, plain_strike
from billiards_vr.api.reading import read_keys, read_move
from billiards_vr.model.equipment import NINE_FOOT, TABLES
from billiards_vr.rules.games import GAMES

ODD = [True, "1", None, math.nan, math.inf, -1, 0, 10**400, np.float64(0.5), np.float32(0.5), [1]]


def now_and_then(rng, usual, odd=ODD):
    return rng.choice(odd) if rng.random() < 0.06 else usual


def test_the_fast_path_reads_a_strike_as_the_scene_reader_does():
    rng, taken = random.Random(0), 0
    for _ in range(3000):
        ranges = (-400, 400), (-1, 22), (-0.8, 0.8), (-0.8, 0.8), (-5, 95)
        strike = Strike(*(now_and_then(rng, rng.uniform(*ends)) for ends in ranges))
        if plain := plain_strike(strike):
            assert repr(plain) == repr(read_move(strike, NINE_FOOT, "test"))
            taken += 1
    assert 1000 < taken < 2500


def random_keys(rng):
    def place():
        return now_and_then(
            rng, (now_and_then(rng, rng.uniform(-1.25, 1.25)), rng.uniform(-0.1, 0.62))
        )

    names = rng.sample(["cue", "3", *range(1, 12)], rng.randint(0, 5))
    keys = {
        "rules": rng.choice(
            ["house", "practice", "eight-ball", "eight-ball", "nine-ball", "8-ball"]
        ),
        "table": rng.choice(["9ft", "9ft", "7ft", "7 ft"]),
        "seed": rng.randint(-5, 5),
        "group": rng.choice(["solids", "stripes", "spots"]),
        "balls": {now_and_then(rng, name, [16, 3.0, "Cue", True]): place() for name in names},
    }
    return {key: now_and_then(rng, value) for key, value in keys.items() if rng.random() < 0.7}


def attempt(read, keys):
    try:
        return read(keys, "test")
    except SceneError as error:
        return str(error)


def test_the_fast_path_reads_a_scene_as_the_scene_reader_does():
    rng, taken = random.Random(0), 0
    for _ in range(4000):
        keys = random_keys(rng)
        if plain := attempt(plain_scene, keys):
            read = attempt(read_keys, keys)
            assert plain == read, keys
            assert repr(getattr(plain, "balls", None)) == repr(getattr(read, "balls", None))
            taken += 1
    assert 300 < taken < 2000


def test_the_fast_path_reads_any_game_on_any_table_as_the_scene_reader_does():
    rng, taken = random.Random(0), set()
    for _ in range(1500):
        rules = rng.choice(list(GAMES.values()))
        names = rng.sample(list(rules.table.balls), rng.randint(2, 3))
        keys = {
            "table": now_and_then(rng, rules.table.name, list(TABLES)),
            "group": rng.choice(["solids", "reds", "yellows"]),
            "balls": {
                str(name): (rng.uniform(-0.9, 0.9), rng.uniform(-0.4, 0.4)) for name in names
            },
            "rules": rules.name,
        }
        keys = {
            k: value for k, value in keys.items() if rng.random() < (0.3 if k == "group" else 0.9)
        }
        if plain := attempt(plain_scene, keys):
            assert plain == attempt(read_keys, keys), keys
            taken.add(getattr(plain, "rules", None))
    assert taken == {None, *GAMES.values()}


def test_a_first_shot_does_not_load_the_reader():
    program = (
        "import sys; from billiards_vr import Position, Strike;"
        "Position(rules='nine-ball', balls={'cue': (0, 0), 9: (0, 1 / 3)}).play(Strike(9, 2));"
        "print('pydantic' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
