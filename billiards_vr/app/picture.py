"""How finely to draw: as the settings say, or less so while frames keep coming late."""

from dataclasses import dataclass

from billiards_vr.settings.values import RANGES, Quality, Settings

_LATE = 1.5  # display periods; a frame that misses one refresh takes two
_SPELL_SECONDS, _SPELL_FRAMES = 1.0, 5  # a spell is at least this long, by both
_LATE_SHARE = 0.2  # of a spell's frames
_BAD_SPELLS = 4  # in a row, so that a hitch or a busy moment changes nothing
_SCALE_STEP = 0.8  # about a third fewer pixels
_LEAST_SCALE = RANGES["render_scale"].least


@dataclass(frozen=True)
class Picture:
    is_fine: bool
    """At high quality."""
    scale: float = 1.0
    """Of a headset's eyes."""

    def __str__(self) -> str:
        quality = f"{Quality.HIGH if self.is_fine else Quality.LOW} quality"
        return quality if self.scale == 1 else f"{quality} and a render scale of {self.scale:.0%}"


@dataclass
class _Spell:
    seconds: float = 0.0
    frames: int = 0
    late: int = 0


class PictureGuard:
    """For one device. What it gives up is not saved, and a change of the settings restores it."""

    def __init__(self, settings: Settings, is_software: bool, is_headset: bool) -> None:
        self._is_software, self._is_headset = is_software, is_headset
        self._spell = _Spell()
        self._bad_spells = 0
        self._start(settings)

    @property
    def is_lowered(self) -> bool:
        return self.picture != self._chosen

    def follow(self, settings: Settings) -> None:
        if settings is not self._settings and _choices(settings) != _choices(self._settings):
            self._start(settings)

    def note(self, seconds: float, period: float) -> str | None:
        """Count a frame, on a display with that period. Returns a line if there is news."""
        if not self._is_watching:
            return None
        spell = self._spell
        spell.seconds += seconds
        spell.frames += 1
        spell.late += seconds > _LATE * period
        if spell.seconds < _SPELL_SECONDS or spell.frames < _SPELL_FRAMES:
            return None
        self._spell = _Spell()
        self._bad_spells = self._bad_spells + 1 if spell.late > _LATE_SHARE * spell.frames else 0
        if self._bad_spells < _BAD_SPELLS:
            return None
        self._bad_spells = 0
        return self._step_down()

    def _start(self, settings: Settings) -> None:
        self._settings, self._is_watching = settings, settings.keep_frame_rate
        scale = settings.render_scale if self._is_headset else 1.0
        self.picture = self._chosen = Picture(settings.quality.is_fine(self._is_software), scale)
        self._spell, self._bad_spells = _Spell(), 0

    def _step_down(self) -> str | None:
        scale = self.picture.scale
        if self.picture.is_fine:
            self.picture = Picture(False, scale)
        elif self._is_headset and scale > _LEAST_SCALE:
            self.picture = Picture(False, max(_LEAST_SCALE, round(scale * _SCALE_STEP * 20) / 20))
        else:
            self._is_watching = False
            advice = "Frames are late even at the lowest settings. Try a lower refresh rate."
            return advice if self._is_headset else None
        return f"Frames were late, so the picture is now at {self.picture}. See Settings."


def _choices(settings: Settings) -> tuple[object, ...]:
    return settings.quality, settings.render_scale, settings.keep_frame_rate
