"""A cue that slides along a locked line: when it reaches the ball, and how fast."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from billiards_vr.player.cue.track import Sample, StrokeTrack, speed_between
from billiards_vr.player.tracking_faults import is_jump

_RUN_UP, _RUN_UP_SECONDS = 0.13, 0.2  # the movement that makes a speed: so far, or so long
_PAUSE = 0.002  # a hand within this of the end of its backswing has not set off
_HITCH = 0.03  # a frame this long may hide the end of the stroke
_SLOWEST = 0.1  # m/s; a tip that creeps onto the ball is only being lined up
_SLOWEST_UNSEEN = 0.6  # an inferred pose may drift at less
_FASTEST = 12.0  # the best players' breaks; more is a tracking fault
_SUSTAINED_SECONDS, _SUSTAINED_SHARE = 0.04, 0.8  # of the slowest speed, kept up for so long
_CUBICS_ERROR = 0.25  # at most, across a gap
_AFTER_A_GAP = 3  # frames that show how a swing came out of one
_PATIENCE, _PATIENT_FRAMES = 0.05, 4  # a touch that neither shows to be a hit is none


def speed_of_hit(track: StrokeTrack, contact: float) -> float | None:
    """The cue's speed, once it is sure that the hand has pushed it to `contact` from behind."""
    samples = track.samples
    if (index := _first_past(contact, samples)) is None:
        return None
    before, past, since = samples[index - 1], samples[index], len(samples) - 1 - index
    is_hitch = past.time - before.time > _HITCH
    if past.ends_a_gap and is_hitch:
        if since < _AFTER_A_GAP + 1:  # the last has yet to be checked for a jump
            return None
        run_up = [*_run_up(samples[: index + 1]), *samples[index + 1 : -1]]
    elif since or _was_foretold(samples):
        run_up = _run_up(samples[: index + 1])
    else:
        return None
    slowest = _SLOWEST_UNSEEN if past.is_doubtful else _SLOWEST
    if _sustained_speed(samples, index) < _SUSTAINED_SHARE * slowest:
        return None
    last = run_up.index(past)
    speed = _speed_at(contact, run_up, last)
    if run_up[-1] is not past and len(run_up) > 6:
        # A gap may hide most of the swing. A quintic follows that better, and is easier to upset.
        finer = _speed_at(contact, run_up, last, degree=5)
        speed = finer if abs(finer - speed) < _CUBICS_ERROR * speed else speed
    if is_hitch and last > 1:
        # The hand may have stopped unseen, and it had not yet begun to slow.
        speed = max(speed, _speed_at(before.slid, run_up[:last], last - 1))
    return min(speed, _FASTEST) if speed >= slowest else None


def _first_past(contact: float, samples: Sequence[Sample]) -> int | None:
    """The sample at which the tip went into the ball, if it is still there and that was lately."""
    last = len(samples) - 1
    for index in range(last, 0, -1):
        is_old = samples[last].time - samples[index].time > _PATIENCE
        if samples[index].slid < contact or (is_old and last - index > _PATIENT_FRAMES):
            break
        if samples[index - 1].slid < contact:
            return index
    return None


def _was_foretold(samples: Sequence[Sample]) -> bool:
    """Whether the last step carries on from the one before. If not, the next frame will tell."""
    if len(samples) < 3:
        return False
    a, b, c = samples[-3:]
    expected = speed_between(a, b)
    surprise = abs(speed_between(b, c) - expected)
    return not (a.jump or b.jump or is_jump(surprise, abs(expected), c.time - b.time))


def _sustained_speed(samples: Sequence[Sample], index: int) -> float:
    """The speed around a sample, without the fastest step, which may be a small jump."""
    start = max(0, index - 2)
    while start and samples[-1].time - samples[start].time < _SUSTAINED_SECONDS:
        start -= 1
    steps = sorted(pairwise(samples[start:]), key=lambda step: speed_between(*step))[:-1]
    seconds = sum(b.time - a.time for a, b in steps)
    return sum(b.slid - a.slid for a, b in steps) / seconds if steps else 0.0


def _run_up(samples: Sequence[Sample]) -> list[Sample]:
    """The last of the forward swing, and none of the backswing or the pause."""
    before = samples[-2]
    recent = [s for s in samples[:-1] if s.time >= before.time - _RUN_UP_SECONDS]
    rearmost = min(s.slid for s in recent)
    turn = max(index for index, s in enumerate(recent) if s.slid <= rearmost + _PAUSE)
    near = sum(s.slid >= before.slid - _RUN_UP for s in recent[turn:])
    return [*recent[turn:][-max(3, near) :], samples[-1]]


def _speed_at(place: float, samples: Sequence[Sample], past: int, degree: int = 3) -> float:
    """The speed at `place` of a curve fitted to the samples, in the step before `past`.

    The curve is a cubic, since a parabola reads a pendulum 5% fast.
    """
    times = np.array([s.time for s in samples]) - samples[past - 1].time
    powers = np.vander(times, min(degree + 1, len(samples)))
    curve = np.linalg.lstsq(powers, np.array([s.slid for s in samples]), rcond=None)[0]
    moments = np.linspace(0.0, times[past], 65)
    moment = moments[np.argmin(np.abs(np.polyval(curve, moments) - place))]
    return float(np.polyval(np.polyder(curve), moment))
