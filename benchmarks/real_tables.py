"""Our error against measurements from real tables, beside pooltool 0.6.0's, as Markdown tables.

Run it with `python -m benchmarks.real_tables`. It exits 1 if a target is missed.
"""

import sys
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from benchmarks import experiments
from benchmarks.experiments import rms, worst
from benchmarks.figures import judge
from benchmarks.pooltool_process import PooltoolProcess
from benchmarks.sampling import Sampler, bare_world, sample_shot
from billiards_vr.model.equipment import SNOOKER
from billiards_vr.model.parameters import Parameters

ANGLE_TARGET = 1.0  # degrees, for squirt and throw
SNOOKER_COLLISION_TARGET, SNOOKER_CUSHION_TARGET = 0.045, 0.05


class ExperimentErrors(NamedTuple):
    collision_speed: float
    collision_angle: float
    squirt: float
    throw: float
    snooker_cushion: float
    square_cushion: float
    slanting_speed: float
    slanting_angle: float


ROWS = (
    ("5 collisions of snooker balls", "Speed, RMS", "{:.2%}"),
    ("The same", "Cue ball's angle, worst", "{:.1f}°"),
    ("Squirt of 3 cues", "Worst", "{:.2f}°"),
    ("Throw at 2 cuts", "Worst", "{:.2f}°"),
    ("18 square rebounds, snooker table", "Speed, RMS", "{:.1%}"),
    ("13 square rebounds, pool table", "Speed, RMS", "{:.1%}"),
    ("4 slanting rebounds, pool table", "Speed, RMS", "{:.1%}"),
    ("The same", "Angle, worst", "{:.1f}°"),
)


def errors(sampler: Sampler) -> ExperimentErrors:
    collision_speeds, collision_angles = experiments.collisions(sampler)
    slanting_speeds, slanting_angles = experiments.slanting_cushion(sampler)
    return ExperimentErrors(
        rms(collision_speeds),
        worst(collision_angles),
        worst(experiments.squirt(sampler)),
        worst(experiments.throw(sampler)),
        rms(experiments.snooker_cushion(sampler)),
        rms(experiments.square_cushion(sampler)),
        rms(slanting_speeds),
        worst(slanting_angles),
    )


class SnookerErrors(NamedTuple):
    """Of speeds, RMS."""

    collisions: float
    their_model: float
    thrown_collisions: float
    cushion: float
    steady_cushion: float
    rigid_cushion: float


SNOOKER_ROWS = (
    "5 collisions, with the measured cut as the line of centres",
    "The measurers' own model of the same",
    "5 collisions, aimed to allow for throw",
    "18 square rebounds",
    "The same, with a restitution of 0.98 at every speed",
    "The 12 of those below 2.5 m/s, for which 0.98 is published",
)
_RIGID_BELOW = 2.5  # m/s


def snooker_errors() -> SnookerErrors:
    steady = replace(SNOOKER.parameters, cushion_restitution=SNOOKER.rubber.restitution)
    with closing(bare_world(SNOOKER.parameters, SNOOKER)) as world:
        sampler = partial(sample_shot, world)
        collisions, _ = experiments.collisions(sampler, SNOOKER, allows_for_throw=False)
        thrown, _ = experiments.collisions(sampler, SNOOKER)
        cushion = experiments.snooker_cushion(sampler, SNOOKER)
        world.parameters = steady
        steady_cushion = experiments.snooker_cushion(sampler, SNOOKER)
    speeds = (before for before, _ in experiments.MEASURED["snooker_cushion"])
    rigid = [e for e, speed in zip(steady_cushion, speeds, strict=True) if speed < _RIGID_BELOW]
    return SnookerErrors(
        *map(rms, (collisions, experiments.their_model(), thrown, cushion, steady_cushion, rigid))
    )


def main() -> int:
    with closing(bare_world(Parameters())) as world, PooltoolProcess() as pooltool:
        ours, theirs = errors(partial(sample_shot, world)), errors(pooltool.sample_shot)
    print("| Measurement | Error | billiards-vr | pooltool 0.6.0 |\n|---|---|---|---|")
    for (title, measure, shape), our, their in zip(ROWS, ours, theirs, strict=True):
        print(f"| {title} | {measure} | {shape.format(our)} | {shape.format(their)} |")
    print("\n| On the snooker table | Speed's error, RMS |\n|---|---|")
    for title, error in zip(SNOOKER_ROWS, snooker := snooker_errors(), strict=True):
        print(f"| {title} | {error:.2%} |")
    targets = {
        "collisions at or under pooltool's error": ours.collision_speed <= theirs.collision_speed,
        f"squirt within {ANGLE_TARGET:g} degree": ours.squirt <= ANGLE_TARGET,
        f"throw within {ANGLE_TARGET:g} degree": ours.throw <= ANGLE_TARGET,
        f"snooker collisions, by the paper's method, within {SNOOKER_COLLISION_TARGET:.1%}": (
            snooker.collisions <= SNOOKER_COLLISION_TARGET
        ),
        f"snooker rebounds under {SNOOKER_CUSHION_TARGET:.0%}": (
            snooker.cushion < SNOOKER_CUSHION_TARGET
        ),
    }
    return judge({f"Target, {target}": is_met for target, is_met in targets.items()})


if __name__ == "__main__":
    sys.exit(main())
