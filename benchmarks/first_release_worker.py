"""Does one job for `benchmarks.first_release`, on the first release's source tree or on today's.

Its arguments are the job and the tree. Everything of the project is imported from that tree, so
the imports are inside the functions.
"""

import json
import os
import random
import sys
import time
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

PREDICTION_RUNS = 3


def time_predictions() -> None:
    """Prints JSON: for each kind of shot, the mean of each shot's least CPU time in seconds."""
    shots: Any = import_module("benchmarks.prediction")
    if hasattr(shots, "nine_foot_layout"):
        predictor = shots.Predictor(shots.nine_foot_layout(shots.POOLTOOLS_PARAMETERS))
        cue_ball = [shots.CUE_BALL]
    else:  # the first release has one table, and one cue ball
        predictor = shots.Predictor(shots.POOLTOOLS_PARAMETERS, shots.bar_layout().solids)
        cue_ball = []

    def cost(places: Any, strike: Any) -> float:
        start = time.thread_time()
        predictor.begin(places, *cue_ball, strike).finish()
        return time.thread_time() - start

    results = {}
    for kind, make in shots.KINDS.items():
        strokes = [make(random.Random(seed)) for seed in range(shots.SHOTS)]
        runs = [[cost(*stroke) for stroke in strokes] for _ in range(PREDICTION_RUNS)]
        seconds = sum(map(min, zip(*runs, strict=True))) / len(strokes)
        inputs = [(places, strike.aim, strike.speed) for places, strike in strokes]
        results[kind] = {"seconds": seconds, "shots": inputs}
    print(json.dumps(results))


def time_headset_frames() -> None:
    """Runs a short `headset_frame`, which prints its table.

    Monado is given no pictures, since compositing them in software takes most of a run's time.
    """
    benchmark: Any = import_module("benchmarks.headset_frame")
    benchmark.BREAKS, benchmark.DELIVERIES, benchmark.FRAMES = 1, 1, 90
    play = benchmark.play

    def play_without_pictures(*arguments: object) -> None:
        session = import_module("billiards_vr.input.openxr.session").Session
        end_frame = session.end_frame
        with patch.object(session, "end_frame", lambda self, _: end_frame(self, ())):
            if status := play(*arguments):
                raise SystemExit(status)

    benchmark.play = play_without_pictures
    benchmark.main()


if __name__ == "__main__":
    job, tree = sys.argv[1:]
    os.chdir(tree)
    sys.path[0] = tree
    for package in ("billiards_vr", "benchmarks"):
        assert Path(str(import_module(package).__file__)).parent == Path(tree, package)
    {"prediction": time_predictions, "headset": time_headset_frames}[job]()
