"""How far the back hand has slid a locked cue, and when, without the faults of tracking."""

from typing import NamedTuple

from billiards_vr.player.tracking_faults import JITTER, LONGEST_GAP, is_jump, middle

_KEPT = 96  # samples: a run-up, a gap and a little more, at 144 Hz
_SETTLING = 0.2  # seconds after a leap, before which the player cannot have answered it


class Sample(NamedTuple):
    time: float
    slid: float
    is_doubtful: bool = False
    """The pose was inferred, or has only just been found again."""
    ends_a_gap: bool = False
    jump: float = 0.0
    """What was taken out of the step to it, and may yet come back."""


def speed_between(a: Sample, b: Sample) -> float:
    return (b.slid - a.slid) / (b.time - a.time)


class StrokeTrack:
    """Each step is checked when the next one comes. A jump is taken out, and moves no cue."""

    def __init__(self, is_tracked: bool) -> None:
        self.samples = [Sample(0.0, 0.0, not is_tracked)]
        self._time = self._doubted_until = 0.0
        self._jumped = 0.0  # how far the jumps have carried the hand, in all
        self._was_tracked, self._is_in_a_gap = is_tracked, False
        self._last_tracked = (0.0, 0.0) if is_tracked else None  # its time, and `_jumped` then

    @property
    def slid(self) -> float:
        return self.samples[-1].slid

    def wait(self, seconds: float) -> None:
        """Let a frame pass that does not say where the hand is."""
        self._time += seconds
        self._is_in_a_gap = True

    def follow(self, pushed: float, seconds: float, is_tracked: bool) -> None:
        """`pushed` is how far along the line the hand is said to be from where it began."""
        if seconds <= 0:
            return
        self._time += seconds
        is_found = is_tracked and not self._was_tracked
        if self._is_in_a_gap and self._time - self.samples[-1].time > LONGEST_GAP:
            self._leap(pushed, 0.0, is_found)
            self.samples.clear()  # they are too old to say how the hand moves
        elif is_found and not self._forget_the_inferred():
            speed = speed_between(*self.samples[-3:-1]) if len(self.samples) > 2 else 0.0
            self._leap(pushed, speed, is_found)
        is_doubtful = not is_tracked or self._time < self._doubted_until
        self.samples.append(
            Sample(self._time, pushed - self._jumped, is_doubtful, self._is_in_a_gap)
        )
        self._take_out_a_jump()
        del self.samples[:-_KEPT]
        self._was_tracked, self._is_in_a_gap = is_tracked, False
        if is_tracked:
            self._last_tracked = self._time, self._jumped

    def _forget_the_inferred(self) -> bool:
        """If the hand was tracked a moment ago, what lies between is better taken as a gap."""
        if not self._last_tracked or self._time - self._last_tracked[0] > LONGEST_GAP:
            return False
        then, self._jumped = self._last_tracked
        self.samples = [s for s in self.samples if s.time <= then] or self.samples[:1]
        self._is_in_a_gap = True
        return True

    def _leap(self, pushed: float, speed: float, is_found: bool) -> None:
        """Move the cue to the hand, and its samples with it, so that the leap has no speed."""
        last = self.samples[-1]
        expected = last.slid + speed * (self._time - last.time)
        if is_found:  # unless it was lined up on an inferred pose, and so is where it is wanted
            self._jumped = self._last_tracked[1] if self._last_tracked else pushed - expected
        leap = pushed - self._jumped - expected
        self.samples = [s._replace(slid=s.slid + leap, is_doubtful=True) for s in self.samples]
        self._is_in_a_gap = False
        if abs(leap) > JITTER:
            self._doubted_until = self._time + _SETTLING

    def _take_out_a_jump(self) -> None:
        samples = self.samples
        if len(samples) < 3:
            return
        a, b, c = samples[-3:]
        before = speed_between(samples[-4], a) if len(samples) > 3 else 0.0
        step, seconds = speed_between(a, b), b.time - a.time
        expected = middle(before, step, speed_between(b, c))
        jump = (step - expected) * seconds
        is_the_way_back = any(jump * s.jump < 0 for s in samples[-4:-2])
        speed = 0.0 if is_the_way_back else abs(expected)
        if is_jump(abs(step - expected), speed, seconds, frame=c.time - b.time):
            self._jumped += jump
            samples[-2] = b._replace(slid=b.slid - jump, jump=0.0 if is_the_way_back else jump)
            samples[-1] = c._replace(slid=c.slid - jump)
