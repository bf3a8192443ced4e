"""How finely to draw: as the settings say, or less so while frames keep coming late."""

from dataclasses import dataclass

from billiards_vr.storage.settings.values import RANGES, Quality, Settings

_LATE = 1.5  # display periods; a frame that misses one refresh takes two
_INTERVAL_SECONDS, _INTERVAL_FRAMES = 1.0, 5  # an interval is at least both
_LATE_SHARE = 0.2  # of an interval's frames
_BAD_INTERVALS = 4  # in a row, so that a hitch or a busy moment changes nothing
_SCALE_STEP = 0.8  # about a third fewer pixels
_LEAST_SCALE = RANGES["render_scale"].least


@dataclass(frozen=True)
class RenderQuality:
    is_fine: bool
    """At high quality."""
    scale: float = 1.0
    """Of a headset's eyes."""

    def __str__(self) -> str:
        quality = f"{Quality.HIGH if self.is_fine else Quality.LOW} quality"
        return quality if self.scale == 1 else f"{quality} and a render scale of {self.scale:.0%}"


@dataclass
class _Interval:
    seconds: float = 0.0
    frames: int = 0
    late: int = 0


class QualityGovernor:
    """For one device. What it gives up is not saved, and a change of the settings restores it."""

    def __init__(self, settings: Settings, is_software: bool, is_headset: bool) -> None:
        self._is_software, self._is_headset = is_software, is_headset
        self._interval = _Interval()
        self._bad_intervals = 0
        self._start(settings)

    @property
    def is_lowered(self) -> bool:
        return self.quality != self._chosen

    def follow(self, settings: Settings) -> None:
        if settings is not self._settings and _choices(settings) != _choices(self._settings):
            self._start(settings)

    def note(self, seconds: float, period: float) -> str | None:
        """Count a frame, on a display with that period. Returns a line for the player, or None."""
        if not (self._is_watching and seconds):
            return None
        interval = self._interval
        interval.seconds += seconds
        interval.frames += 1
        interval.late += seconds > _LATE * period
        if interval.seconds < _INTERVAL_SECONDS or interval.frames < _INTERVAL_FRAMES:
            return None
        self._interval = _Interval()
        self._bad_intervals = (
            self._bad_intervals + 1 if interval.late > _LATE_SHARE * interval.frames else 0
        )
        if self._bad_intervals < _BAD_INTERVALS:
            return None
        self._bad_intervals = 0
        return self._step_down()

    def _start(self, settings: Settings) -> None:
        self._settings, self._is_watching = settings, settings.keep_frame_rate
        scale = settings.render_scale if self._is_headset else 1.0
        self.quality = self._chosen = RenderQuality(
            settings.quality.is_fine(self._is_software), scale
        )
        self._interval, self._bad_intervals = _Interval(), 0

    def _step_down(self) -> str | None:
        scale = self.quality.scale
        if self.quality.is_fine:
            self.quality = RenderQuality(False, scale)
        elif self._is_headset and scale > _LEAST_SCALE:
            self.quality = RenderQuality(
                False, max(_LEAST_SCALE, round(scale * _SCALE_STEP * 20) / 20)
            )
        else:
            self._is_watching = False
            advice = "Frames are late even at the lowest settings. Try a lower refresh rate."
            return advice if self._is_headset else None
        return f"Frames were late, so the picture is now at {self.quality}. See Settings."


def _choices(settings: Settings) -> tuple[object, ...]:
    return settings.quality, settings.render_scale, settings.keep_frame_rate
