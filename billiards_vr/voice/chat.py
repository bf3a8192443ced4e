"""One player's voice chat. The audio libraries load on its threads; without them, play goes on."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from billiards_vr.model.online import VoiceSettings, VoiceState
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.voice.device_thread import DeviceThread
from billiards_vr.voice.samples import Samples

if TYPE_CHECKING:
    from billiards_vr.voice.devices import SoundDevice, SoundStream
    from billiards_vr.voice.mixer import VoiceMixer
    from billiards_vr.voice.speech import SpeechEncoder

_NO_MICROPHONE = "No microphone can be opened. Plug one in, and let the game use it."
_NO_SPEAKERS = "Voices cannot be heard, because no speakers or headphones can be opened."
_CANNOT_SPEAK = "The microphone is off, because a voice library did not load ({})."
_CANNOT_HEAR = "Voices are off, because a voice library did not load ({})."


class VoiceChat:
    """No method waits for a device. Call them all from one thread."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        """`send` is called on an audio thread, with at most `packets.LARGEST_PACKET` bytes."""
        self._microphone = MicrophoneThread(send)
        self._speakers = SpeakersThread(self._microphone.note_played)

    @property
    def state(self) -> VoiceState:
        microphone, speakers = self._microphone, self._speakers
        is_live = microphone.is_sending and microphone.is_working
        return VoiceState(
            is_live,
            is_live and microphone.speech is not None and microphone.speech.is_speaking,
            speakers.mixer.talking if speakers.mixer and speakers.is_working else frozenset(),
            " ".join(filter(None, (speakers.trouble, microphone.trouble))),
        )

    def adjust(self, settings: VoiceSettings) -> None:
        self._microphone.adjust(settings)
        self._speakers.adjust(settings)

    def hear(self, number: int, packet: bytes) -> None:
        """Any bytes are safe."""
        if self._speakers.mixer and self._speakers.is_working:
            self._speakers.mixer.hear(number, packet)

    def place(self, ear: Pose, mouths: Mapping[int, Vec3]) -> None:
        """A member with no mouth here is heard in the middle."""
        self._speakers.places = (ear, dict(mouths))

    def forget(self, number: int) -> None:
        if self._speakers.mixer:
            self._speakers.mixer.forget(number)

    def close(self) -> None:
        self._microphone.close()
        self._speakers.close()


class MicrophoneThread(DeviceThread):
    def __init__(self, send: Callable[[bytes], None]) -> None:
        self.speech: SpeechEncoder | None = None
        self._send, self._settings = send, VoiceSettings()
        super().__init__(_CANNOT_SPEAK, _NO_MICROPHONE)

    @property
    def is_sending(self) -> bool:
        settings = self._settings
        return settings.is_open and settings.is_sending and not self._is_closed

    def adjust(self, settings: VoiceSettings) -> None:
        old, self._settings = self._settings, settings
        if old.is_open != settings.is_open:
            self._changed.set()

    def note_played(self, stereo: Samples) -> None:
        if self.speech and self._stream:
            self.speech.note_played(stereo)

    def _is_wanted(self) -> bool:
        return self._settings.is_open

    def _load(self) -> None:
        from billiards_vr.voice import devices, speech

        self._devices = devices
        self.speech = self.speech or speech.SpeechEncoder()

    def _choose(self) -> "SoundDevice | None":
        return self._devices.choose_microphone()

    def _open(self, device: "SoundDevice | None") -> "SoundStream":
        speech = self.speech
        assert speech

        def take(frame: Samples) -> None:
            if (packet := speech.encode(frame, self.is_sending)) and self.is_sending:
                self._send(packet)

        speech.restart()
        return self._devices.open_microphone(device, take)


class SpeakersThread(DeviceThread):
    def __init__(self, note_played: Callable[[Samples], None]) -> None:
        self.mixer: VoiceMixer | None = None
        self.places: tuple[Pose, Mapping[int, Vec3]] = (Pose(), {})
        self._note_played, self._settings = note_played, VoiceSettings()
        super().__init__(_CANNOT_HEAR, _NO_SPEAKERS)

    def adjust(self, settings: VoiceSettings) -> None:
        old, self._settings = self._settings, settings
        if old.speakers != settings.speakers:
            self._changed.set()

    def _is_wanted(self) -> bool:
        return True

    def _load(self) -> None:
        from billiards_vr.voice import devices, mixer

        self._devices = devices
        self.mixer = self.mixer or mixer.VoiceMixer()

    def _choose(self) -> "SoundDevice | None":
        return self._devices.choose_speakers(self._settings.speakers)

    def _open(self, device: "SoundDevice | None") -> "SoundStream":
        mixer = self.mixer
        assert mixer

        def give() -> Samples:
            frame = mixer.next_frame(self._settings, *self.places)
            self._note_played(frame)
            return frame

        return self._devices.open_speakers(device, give)
