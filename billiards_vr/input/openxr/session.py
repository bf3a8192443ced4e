"""An OpenXR session: its lifecycle, and the frames that pass through it."""

import ctypes
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import xr

from billiards_vr.controls.frames import Command, HandInput, InputFrame, Pulse, Tracking
from billiards_vr.errors import NoHeadsetError
from billiards_vr.input.openxr import axes
from billiards_vr.input.openxr.controllers import IS_VALID, Controllers
from billiards_vr.input.openxr.graphics import Swapchain, current_context
from billiards_vr.input.openxr.runtime import STEREO, Runtime
from billiards_vr.quiet import muted_stderr
from billiards_vr.space import Pose
from billiards_vr.view.cameras import Frustum

_STATE, _EVENT, _SPACE = xr.SessionState, xr.StructureType, xr.ReferenceSpaceType
_EYES_ARE_VALID = int(
    xr.ViewStateFlags.POSITION_VALID_BIT | xr.ViewStateFlags.ORIENTATION_VALID_BIT
)
_LONGEST_GOODBYE = 2.0  # seconds


@contextmanager
def _or_lost() -> Iterator[None]:
    try:
        yield
    except xr.exception.XrException as error:
        cause = f"the OpenXR runtime failed ({type(error).__name__})"
        raise NoHeadsetError(cause, "restart it, and then the game") from None


class Session:
    """Each `begin_frame` that returns a frame must be followed by `end_frame`.

    Any method but `close` raises NoHeadsetError if the runtime has gone.
    """

    def __init__(self, runtime: Runtime) -> None:
        self.is_over = False
        """The player has quit from the runtime's own menu."""
        self.eyes: list[tuple[Pose, Frustum]] = []
        """For this frame; empty if it is not to be drawn."""
        self._runtime = runtime
        self._state = _STATE.IDLE
        self._is_running = False
        self._swapchains: list[Swapchain] = []
        self._views: Sequence[xr.View] = ()
        self._time = 0
        self._recentres_at: int | None = None
        self._head: Pose | None = None
        with _or_lost():
            context = current_context()
            wanted = xr.SessionCreateInfo(system_id=runtime.system, next=context)
            self._handle = xr.create_session(runtime.instance, wanted)
            has_floor = _SPACE.STAGE in map(_SPACE, xr.enumerate_reference_spaces(self._handle))
            self._tracking = Tracking.FLOOR if has_floor else Tracking.HEAD
            self._space, self._head_space = (
                xr.create_reference_space(self._handle, xr.ReferenceSpaceCreateInfo(kind))
                for kind in (_SPACE.STAGE if has_floor else _SPACE.LOCAL, _SPACE.VIEW)
            )
            self._controllers = Controllers(runtime.instance, self._handle)
            modes = xr.enumerate_environment_blend_modes(runtime.instance, runtime.system, STEREO)
            opaque = xr.EnvironmentBlendMode.OPAQUE
            self._blend = opaque if opaque in map(xr.EnvironmentBlendMode, modes) else modes[0]

    @_or_lost()
    def resize(self, sizes: Sequence[tuple[int, int]]) -> None:
        while self._swapchains:
            self._swapchains.pop().close()
        self._swapchains = [Swapchain(self._handle, size) for size in sizes]

    @_or_lost()
    def begin_frame(self) -> bool:
        """Wait until the runtime wants a frame. False while it wants none."""
        self._read_events()
        if self._is_running:
            self._frame = xr.wait_frame(self._handle)
            with suppress(xr.exception.FrameDiscarded):
                xr.begin_frame(self._handle)
        return self._is_running

    @_or_lost()
    def read(self) -> InputFrame | None:
        """The player as they will be when this frame is seen; None until the head is found."""
        before, self._time = self._time, self._frame.predicted_display_time
        head = xr.locate_space(self._head_space, self._space, self._time)
        is_found = int(head.location_flags) & IS_VALID == IS_VALID
        if is_found:
            self._head = axes.pose(head.pose)
        self.eyes = self._locate_eyes() if is_found and self._frame.should_render else []
        if self._head is None:
            return None

        hands: list[HandInput | None] = [None, None]
        commands: set[Command] = set()
        if is_focused := self._state == _STATE.FOCUSED:
            hands, commands = self._controllers.read(self._space, self._time)
        if is_found and self._recentres_at is not None and self._time >= self._recentres_at:
            self._recentres_at = None
            commands.add(Command.RECENTRE)
        return InputFrame(
            max(0, self._time - before) / 1e9 if before else 0.0,
            self._head,
            left=hands[0],
            right=hands[1],
            commands=frozenset(commands),
            tracking=self._tracking,
            is_paused=not is_focused,
        )

    @_or_lost()
    def buzz(self, side: int, pulse: Pulse) -> None:
        self._controllers.buzz(side, pulse)

    @_or_lost()
    def end_frame(self, textures: Sequence[int]) -> None:
        """Show each eye's texture, or nothing if none was drawn."""
        layers = []
        if textures:
            for swapchain, texture in zip(self._swapchains, textures, strict=True):
                swapchain.fill(texture)
            views = [
                xr.CompositionLayerProjectionView(view.pose, view.fov, swapchain.picture)
                for view, swapchain in zip(self._views, self._swapchains, strict=True)
            ]
            layer = xr.CompositionLayerProjection(space=self._space, views=views)
            layers.append(ctypes.byref(layer))
        shown = self._frame.predicted_display_time
        xr.end_frame(self._handle, xr.FrameEndInfo(shown, self._blend, layers=layers))

    @muted_stderr()  # a runtime that has died complains of every call
    def close(self) -> None:
        """Leave as the specification asks: request it, and run frames until told to stop."""
        with suppress(NoHeadsetError), _or_lost():
            if self._is_running:
                xr.request_exit_session(self._handle)
            deadline = time.monotonic() + _LONGEST_GOODBYE
            while time.monotonic() < deadline and self.begin_frame():
                self.end_frame(())
        with suppress(NoHeadsetError):
            self.resize(())
        with suppress(xr.exception.XrException):
            xr.destroy_session(self._handle)

    def _locate_eyes(self) -> list[tuple[Pose, Frustum]]:
        wanted = xr.ViewLocateInfo(STEREO, self._time, self._space)
        state, self._views = xr.locate_views(self._handle, wanted)
        if int(state.view_state_flags) & _EYES_ARE_VALID != _EYES_ARE_VALID:
            return []
        return [(axes.pose(view.pose), axes.frustum(view.fov)) for view in self._views]

    def _read_events(self) -> None:
        while True:
            try:
                buffer = xr.poll_event(self._runtime.instance)
            except xr.exception.EventUnavailable:
                return
            kind = buffer._type  # as a number, since a runtime may send one that pyopenxr lacks
            if kind == _EVENT.EVENT_DATA_SESSION_STATE_CHANGED:
                self._enter(xr.EventDataSessionStateChanged.from_buffer(buffer).state)
            elif kind == _EVENT.EVENT_DATA_INTERACTION_PROFILE_CHANGED:
                self._controllers.note_new_profiles()
            elif kind == _EVENT.EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING:
                change = xr.EventDataReferenceSpaceChangePending.from_buffer(buffer)
                self._recentres_at = change.change_time
            elif kind == _EVENT.EVENT_DATA_INSTANCE_LOSS_PENDING:
                raise xr.InstanceLostError

    def _enter(self, state: xr.SessionState) -> None:
        self._state = state
        if state == _STATE.READY:
            xr.begin_session(self._handle, xr.SessionBeginInfo(STEREO))
            self._is_running, self._time = True, 0
        elif state == _STATE.STOPPING:
            self._is_running = False
            xr.end_session(self._handle)
        elif state == _STATE.EXITING:
            self.is_over = True
        elif state == _STATE.LOSS_PENDING:
            raise xr.SessionLostError
