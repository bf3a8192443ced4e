"""Reads the two controllers through OpenXR actions, and makes them buzz."""

from contextlib import suppress

import xr

from billiards_vr.controls.frames import ButtonNames, Command, HandInput, Pulse
from billiards_vr.input.openxr import axes
from billiards_vr.input.openxr.profiles import HANDS, PROFILES, Profile
from billiards_vr.input.openxr.spaces import IS_VALID
from billiards_vr.space import ZERO

_KIND = xr.ActionType
# The titles appear in a runtime's own screen for rebinding.
_ACTIONS = {
    "aim": (_KIND.POSE_INPUT, "Point"),
    "palm": (_KIND.POSE_INPUT, "Hand"),
    "trigger": (_KIND.FLOAT_INPUT, "Hold a ball, or press"),
    "grip": (_KIND.FLOAT_INPUT, "Move the world (both hands)"),
    "stick": (_KIND.VECTOR2F_INPUT, "Teleport and turn"),
    "pad_pressed": (_KIND.BOOLEAN_INPUT, "Press the pad"),
    "primary": (_KIND.BOOLEAN_INPUT, "Go to the cue ball"),
    "menu": (_KIND.BOOLEAN_INPUT, "Menu"),
    "buzz": (_KIND.VIBRATION_OUTPUT, "Vibration"),
}
_COMMANDS = {"primary": Command.GO_TO_CUE_BALL, "menu": Command.MENU}

# A position that is valid but not tracked is a guess, which leaps when tracking returns.
_IS_TRACKED = IS_VALID | int(xr.SpaceLocationFlags.POSITION_TRACKED_BIT)
_HAS_VELOCITY = int(xr.SpaceVelocityFlags.LINEAR_VALID_BIT)
_HAS_SPIN = int(xr.SpaceVelocityFlags.ANGULAR_VALID_BIT)


class Controllers:
    def __init__(self, instance: xr.Instance, session: xr.Session) -> None:
        self._session = session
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
        self._sync = xr.ActionsSyncInfo(active_action_sets=[xr.ActiveActionSet(self._set)])
        self._hands = [
            _Hand(instance, session, actions, side, hand) for side, hand in enumerate(hands)
        ]

    def note_new_profiles(self) -> None:
        for hand in self._hands:
            hand.note_profile()

    def read(self, space: xr.Space, time: int) -> tuple[list[HandInput | None], set[Command]]:
        try:
            xr.sync_actions(self._session, self._sync)
        except xr.exception.SessionNotFocused:  # the event that says so has yet to arrive
            return [None, None], set()
        commands = {
            c for hand in self._hands for name, c in _COMMANDS.items() if hand.pressed(name)
        }
        return [hand.read(space, time) for hand in self._hands], commands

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
        self._asks = {name: xr.ActionStateGetInfo(action, path) for name, action in actions.items()}
        self._aim, self._palm = (
            xr.create_action_space(session, xr.ActionSpaceCreateInfo(actions[name], path))
            for name in ("aim", "palm")
        )
        self._buzzer = xr.HapticActionInfo(actions["buzz"], path)
        self._names = ButtonNames()
        self._has_pad = False

    def note_profile(self) -> None:
        path = xr.get_current_interaction_profile(self._session, self._path).interaction_profile
        if path and (profile := PROFILES.get(xr.path_to_string(self._instance, path))):
            self._names, self._has_pad = profile.names[self._side], "pad_pressed" in profile.inputs

    def pressed(self, name: str) -> bool:
        state = xr.get_action_state_boolean(self._session, self._asks[name])
        return bool(state.current_state and state.changed_since_last_sync)

    def read(self, space: xr.Space, time: int) -> HandInput | None:
        session, asks = self._session, self._asks
        aim = xr.locate_space(self._aim, space, time)
        palm, motion = xr.locate_space_with_velocity(self._palm, space, time)
        if any(int(pose.location_flags) & _IS_TRACKED != _IS_TRACKED for pose in (aim, palm)):
            return None
        stick = xr.get_action_state_vector2f(session, asks["stick"]).current_state
        is_idle = (
            self._has_pad
            and not xr.get_action_state_boolean(session, asks["pad_pressed"]).current_state
        )
        known = int(motion.velocity_flags)
        return HandInput(
            axes.pose(aim.pose),
            trigger=xr.get_action_state_float(session, asks["trigger"]).current_state,
            palm=axes.pose(palm.pose),
            velocity=axes.vector(motion.linear_velocity) if known & _HAS_VELOCITY else None,
            spin=axes.vector(motion.angular_velocity) if known & _HAS_SPIN else ZERO,
            grip=xr.get_action_state_float(session, asks["grip"]).current_state,
            stick=(0.0, 0.0) if is_idle else (stick.y, -stick.x),
            names=self._names,
        )

    def buzz(self, pulse: Pulse) -> None:
        strength, seconds = pulse.value
        vibration = xr.HapticVibration(round(seconds * 1e9), xr.FREQUENCY_UNSPECIFIED, strength)
        with suppress(xr.exception.SessionNotFocused):
            xr.apply_haptic_feedback(self._session, self._buzzer, vibration)
