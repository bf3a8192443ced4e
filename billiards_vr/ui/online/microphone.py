"""Decides when the microphone is open, and when the others hear it."""

from billiards_vr.model.frames import Command, InputFrame, Pulse, Tracking
from billiards_vr.model.online import VoiceSettings
from billiards_vr.player.player import Player
from billiards_vr.ui.actions import MicrophoneMode
from billiards_vr.ui.online_menu import OnlineMenu

_LONGER_THAN_A_PRESS = 0.3  # seconds


class MicrophoneControls:
    """In a headset, push to talk is the menu button, held: every controller has one, and the cue
    does not use it. A short press then opens the menu on its release.
    """

    def __init__(self, player: Player, online: OnlineMenu) -> None:
        self._player, self._online = player, online
        self._unmuted = MicrophoneMode.ON
        self._held_for: float | None = None  # the menu button
        self._case: object = None  # all that the voice's settings were last worked out from

    def choose(self, mode: MicrophoneMode) -> None:
        self._online.microphone = mode
        if mode is not MicrophoneMode.OFF:
            self._unmuted = mode

    def mute_or_unmute(self) -> None:
        is_off = self._online.microphone is MicrophoneMode.OFF
        self.choose(self._unmuted if is_off else MicrophoneMode.OFF)

    def without_the_talk_button(self, frame: InputFrame) -> InputFrame:
        """With a press of the menu button held back, until it is known not to be for talking."""
        if not frame.commands and self._held_for is None:
            return frame
        is_shared = self._online.microphone is MicrophoneMode.PUSH_TO_TALK
        if frame.tracking is Tracking.NONE or frame.is_paused or not is_shared:
            self._held_for = None
        elif Command.MENU in frame.commands and frame.is_talk_held:
            self._held_for = self._held_for or 0.0
            return frame._replace(commands=frame.commands - {Command.MENU})
        elif self._held_for is not None and frame.is_talk_held:
            self._held_for += frame.seconds
        elif self._held_for is not None:
            was_a_press, self._held_for = self._held_for <= _LONGER_THAN_A_PRESS, None
            if was_a_press:
                return frame._replace(commands=frame.commands | {Command.MENU})
        return frame

    def update(self, frame: InputFrame) -> None:
        player, online = self._player, self._online
        is_pushed = frame.is_talk_held
        if player.in_headset:
            is_pushed = (self._held_for or 0.0) > _LONGER_THAN_A_PRESS
        volume = player.settings.voice_volume
        if (online.state.stage, online.microphone, online.muted, is_pushed, volume) == self._case:
            return
        if not online.is_in_a_room:  # so that it is off in the next one
            online.microphone, online.muted = MicrophoneMode.OFF, frozenset()
        self._case = online.state.stage, online.microphone, online.muted, is_pushed, volume
        is_open = online.microphone is not MicrophoneMode.OFF
        is_sending = online.microphone is MicrophoneMode.ON or (is_open and is_pushed)
        if is_sending and is_pushed and not online.voice_settings.is_sending:
            for hand in player.hands:
                hand.pulse = hand.pulse or Pulse.BUMP
        online.voice_settings = VoiceSettings(is_open, is_sending, volume, online.muted)
