"""Plays the game's sounds through OpenAL, each from its place in the room."""

import math
import random
from collections.abc import Sequence
from pathlib import Path

from panda3d.core import AudioManager, AudioSound, ConfigVariableString

from billiards_vr.audio.takes import pitch_of, takes_of
from billiards_vr.audio.tracker import PlacedSound, SoundTracker, rumble
from billiards_vr.model.layout import FurnitureKind, Layout
from billiards_vr.model.sounds import Sound
from billiards_vr.model.space import UP, ZERO, Vec3
from billiards_vr.panda_paths import panda_path
from billiards_vr.quiet import muted_stderr
from billiards_vr.ui.state import ClientState

_FULL_DISTANCE = 1.2  # nothing is louder for being nearer than this
_HIGHEST_EAR = 1.2  # the overhead camera is far above the ceiling
_MOST_AT_ONCE = 4
_HEADROOM, _RINGS_FOR = 0.8, 0.04  # of the sum of what is sounding; seconds
_UPDATE_EVERY = 0.03  # seconds
_SWITCHING = 3.0  # seconds in which a headset's runtime changes the default device
_PITCH_SPREAD = 0.04  # either way, at random
_FIRE_VOLUME, _ROOM_VOLUME = 0.12, 0.02


class Speakers:
    """With no output device, it does nothing. All that it plays is loaded with the table."""

    def __init__(self, state: ClientState) -> None:
        self._state = state
        self._tracker = SoundTracker(state)
        self._rng = random.Random(0)
        self._sounding = 0.0
        self._since_the_update = 2 * _UPDATE_EVERY
        self._until_reopening = math.inf  # seconds
        self._open(None)

    def move_to(self, device: str) -> None:
        """`device` is the system's name for it."""
        self._until_reopening = math.inf
        if device != self.device:
            self._reopen(device)

    def follow_the_default(self, may_be_early: bool) -> None:
        """Move to the default device. If that may be about to change, move again a little later."""
        self._until_reopening = _SWITCHING if may_be_early else math.inf
        self._reopen(None)

    def close(self) -> None:
        self._manager.stop_all_sounds()
        self._takes.clear()
        with muted_stderr():
            self._manager.shutdown()

    def update(self, state: ClientState, seconds: float) -> None:
        self._state = state
        self._until_reopening -= seconds
        if self._until_reopening < 0:
            self.follow_the_default(may_be_early=False)
        if not self._takes:
            return
        if state.bar.layout is not self._layout:
            self._load_sounds_for(state.bar.layout)
        self._sounding *= math.exp(-seconds / _RINGS_FOR)
        self._since_the_update += seconds
        sounds = self._tracker.new(state)
        # One job a frame, unless frames are slow: OpenAL's calls add up in a headset's.
        if self._since_the_update >= _UPDATE_EVERY * (2 if sounds else 1):
            self._update_the_ear_and_loops(self._since_the_update)
            self._since_the_update = 0.0
        if sounds:
            self._play(sounds)

    def _reopen(self, device: str | None) -> None:
        self.close()
        self._open(device)

    def _open(self, device: str | None) -> None:
        """OpenAL stays with the device that it opens. Failing this one, that is the default."""
        self.device = device
        self._ambience: float | None = None
        ConfigVariableString("openal-device", "").value = device or ""
        with muted_stderr():
            self._manager = AudioManager.create_AudioManager()
        self._takes: dict[Sound, list[AudioSound]] = {}
        self._files: dict[Sound, list[Path]] = {}
        if not self._manager.is_valid():
            return
        self._load_sounds_for(self._state.bar.layout)
        for sound in (Sound.ROLLING, Sound.RUMBLE, Sound.FIRE, Sound.ROOM):
            loop = self._takes[sound][0]
            loop.set_loop(True)
            loop.set_volume(0.0)
            loop.play()

    def _load_sounds_for(self, layout: Layout) -> None:
        self._layout = layout
        for sound in Sound:
            if (files := takes_of(sound, layout.table)) != self._files.get(sound):
                self._files[sound], self._takes[sound] = files, list(map(self._load, files))
        hearth = layout.the(FurnitureKind.FIREPLACE).pose.position + UP * 0.6
        self._takes[Sound.FIRE][0].set_3d_attributes(*hearth, *ZERO)

    def _update_the_ear_and_loops(self, seconds: float) -> None:
        state, settings = self._state, self._state.settings
        (x, y, z), rotation = ear = state.viewpoint.eye
        place = Vec3(x, y, min(z, _HIGHEST_EAR))
        self._manager.audio_3d_set_listener_attributes(
            *place, *ZERO, *ear.forward, *rotation.apply(UP)
        )
        self._takes[Sound.ROOM][0].set_3d_attributes(*place, *ZERO)
        if (ambience := settings.volume * settings.ambience) != self._ambience:
            self._ambience = ambience
            self._takes[Sound.FIRE][0].set_volume(_FIRE_VOLUME * ambience)
            self._takes[Sound.ROOM][0].set_volume(_ROOM_VOLUME * ambience)
        self._set_loop(Sound.ROLLING, self._tracker.rolling(state, seconds))
        self._set_loop(Sound.RUMBLE, rumble(state.bar))
        self._manager.update()

    def _set_loop(self, sound: Sound, placed: PlacedSound | None) -> None:
        loop = self._takes[sound][0]
        if placed:
            loop.set_volume(placed.loudness * self._state.settings.volume)
            loop.set_3d_attributes(*placed.at, *ZERO)
        elif loop.get_volume():
            loop.set_volume(0.0)

    def _play(self, sounds: Sequence[PlacedSound]) -> None:
        """The loudest few, turned down together if their peaks could add up to a clip."""
        loudest = sorted(sounds, key=lambda placed: placed.loudness, reverse=True)[:_MOST_AT_ONCE]
        total = sum(placed.loudness for placed in loudest)
        share = min(1.0, (_HEADROOM - self._sounding) / total) if total else 0.0
        self._sounding += total * share
        for placed in loudest:
            takes = self._takes[placed.sound]
            take = takes.pop(self._rng.randrange((len(takes) + 1) // 2))  # not a recent one
            takes.append(take)
            take.set_3d_attributes(*placed.at, *ZERO)
            take.set_volume(placed.loudness * share * self._state.settings.volume)
            if len(takes) > 1:
                pitch = pitch_of(placed.sound, self._layout.table)
                take.set_play_rate(pitch + self._rng.uniform(-_PITCH_SPREAD, _PITCH_SPREAD))
            take.play()

    def _load(self, file: Path) -> AudioSound:
        take = self._manager.get_sound(panda_path(file), True, AudioManager.SM_sample)
        take.set_3d_min_distance(_FULL_DISTANCE)
        return take
