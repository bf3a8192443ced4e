"""Reads the two controllers through OpenXR actions, and makes them buzz."""

from collections.abc import Sequence
from contextlib import suppress

import xr
from xr import raw_functions as raw

from billiards_vr.input.openxr.locating import Location
from billiards_vr.input.openxr.profiles import HANDS, PROFILES, Profile
from billiards_vr.input.openxr.queries import ActionQuery, failure, prepared
from billiards_vr.model.frames import ButtonNames, Command, HandInput, PoseState, Pulse
from billiards_vr.model.space import Pose

_KIND = xr.ActionType
# The titles appear in a runtime's own screen for rebinding.
_ACTIONS = {
    "aim": (_KIND.POSE_INPUT, "Point"),
    "palm": (_KIND.POSE_INPUT, "Hand"),
    "trigger": (_KIND.FLOAT_INPUT, "Hold a ball, lock the cue, or press"),
    "grip": (_KIND.FLOAT_INPUT, "Take the cue, or move the world (both hands)"),
    "stick": (_KIND.VECTOR2F_INPUT, "Teleport and turn"),
    "pad_pressed": (_KIND.BOOLEAN_INPUT, "Press the pad"),
    "primary": (_KIND.BOOLEAN_INPUT, "Go to the cue ball"),
    "menu": (_KIND.BOOLEAN_INPUT, "Menu; hold to talk"),
    "buzz": (_KIND.VIBRATION_OUTPUT, "Vibration"),
}
_COMMANDS = {"primary": Command.GO_TO_CUE_BALL, "menu": Command.MENU}
_NOT_FOCUSED = xr.Result.SESSION_NOT_FOCUSED.value
_TRACKED = PoseState.TRACKED


class Controllers:
    def __init__(self, instance: xr.Instance, session: xr.Session) -> None:
        hands = [xr.string_to_path(instance, hand) for hand in HANDS]
        self._set = xr.create_action_set(instance, xr.ActionSetCreateInfo("play", "Play"))
        actions = {
            name: xr.create_action(
                self._set,
                xr.ActionCreateInfo(name, kind, subaction_paths=hands, localized_action_name=title),
            )
            for name, (kind, title) in _ACTIONS.items()
        }
        for path, profile in PROFILES.items():
            _suggest(instance, path, profile, actions)
        attached = xr.SessionActionSetsAttachInfo(action_sets=[self._set])
        xr.attach_session_action_sets(session, attached)
        active = xr.ActionsSyncInfo(active_action_sets=[xr.ActiveActionSet(self._set)])
        self._sync = prepared(raw.xrSyncActions, session, active)
        self._hands = [
            _Hand(instance, session, actions, side, hand) for side, hand in enumerate(hands)
        ]
        self._buttons = [
            (hand.controls[name], command)
            for hand in self._hands
            for name, command in _COMMANDS.items()
        ]
        self.spaces = [space for hand in self._hands for space in hand.spaces]
        """The left hand's aim and palm, then the right's."""
        self.is_a_menu_button_down = False
        """As of the last `read`."""

    def close(self) -> None:
        """The actions belong to the instance, which may go on to another session."""
        xr.destroy_action_set(self._set)

    def note_new_profiles(self) -> None:
        for hand in self._hands:
            hand.note_profile()

    def sync(self) -> bool:
        """Call it before `spaces` are located. Returns whether there is anything to read."""
        result = self._sync()
        if result and result != _NOT_FOCUSED:  # the event that says so has yet to arrive
            raise failure(result)
        return not result

    def read(self, locations: Sequence[Location]) -> tuple[list[HandInput | None], set[Command]]:
        """Both hands, and the commands just given. `locations` are those of `spaces`."""
        commands, self.is_a_menu_button_down = set(), False
        for button, command in self._buttons:
            if button.read():
                self.is_a_menu_button_down |= command is Command.MENU
                if button.has_changed:
                    commands.add(command)
        left, right = self._hands
        return [left.read(*locations[:2]), right.read(*locations[2:])], commands

    def buzz(self, side: int, pulse: Pulse) -> None:
        self._hands[side].buzz(pulse)


def _suggest(
    instance: xr.Instance, path: str, profile: Profile, actions: dict[str, xr.Action]
) -> None:
    bindings = [
        xr.ActionSuggestedBinding(actions[name], xr.string_to_path(instance, binding))
        for name, binding in profile.bindings()
    ]
    suggestion = xr.InteractionProfileSuggestedBinding(
        xr.string_to_path(instance, path), suggested_bindings=bindings
    )
    with suppress(xr.PathUnsupportedError):  # one controller that a runtime lacks is no matter
        xr.suggest_interaction_profile_bindings(instance, suggestion)


class _Hand:
    def __init__(
        self,
        instance: xr.Instance,
        session: xr.Session,
        actions: dict[str, xr.Action],
        side: int,
        path: xr.Path,
    ) -> None:
        self._instance, self._session, self._side, self._path = instance, session, side, path
        self.controls = {
            name: ActionQuery(session, kind, actions[name], path)
            for name, (kind, _) in _ACTIONS.items()
            if kind not in (_KIND.POSE_INPUT, _KIND.VIBRATION_OUTPUT)
        }
        self.spaces = [
            xr.create_action_space(session, xr.ActionSpaceCreateInfo(actions[name], path))
            for name in ("aim", "palm")
        ]
        self._buzzer = xr.HapticActionInfo(actions["buzz"], path)
        self._names = ButtonNames()
        self._has_pad = False

    def note_profile(self) -> None:
        path = xr.get_current_interaction_profile(self._session, self._path).interaction_profile
        if path and (profile := PROFILES.get(xr.path_to_string(self._instance, path))):
            self._names, self._has_pad = profile.names[self._side], "pad_pressed" in profile.inputs

    def read(self, aim_at: Location, palm_at: Location) -> HandInput | None:
        """None for a controller that is off. One that is only out of sight keeps its buttons."""
        controls = self.controls
        trigger, grip = controls["trigger"].read(), controls["grip"].read()
        stick = controls["stick"].read()
        if self._has_pad and not controls["pad_pressed"].read():
            push = 0.0, 0.0
        else:
            push = stick.y, -stick.x
        (aim, is_aim_tracked), (palm, is_palm_tracked) = aim_at.read(), palm_at.read()
        is_tracked = is_aim_tracked and is_palm_tracked
        if not (is_tracked or any(control.is_active for control in controls.values())):
            return None
        if aim is None or palm is None:
            unknown = PoseState.UNKNOWN
            return HandInput(
                Pose(), trigger, grip=grip, stick=push, names=self._names, pose_state=unknown
            )
        velocity, spin = palm_at.read_motion()
        state = _TRACKED if is_tracked else PoseState.INFERRED
        return HandInput(aim, trigger, palm, velocity, spin, grip, push, self._names, state)

    def buzz(self, pulse: Pulse) -> None:
        strength, seconds = pulse.value
        vibration = xr.HapticVibration(round(seconds * 1e9), xr.FREQUENCY_UNSPECIFIED, strength)
        with suppress(xr.exception.SessionNotFocused):
            xr.apply_haptic_feedback(self._session, self._buzzer, vibration)
