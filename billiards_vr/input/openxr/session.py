"""An OpenXR session: its lifecycle, and the frames that pass through it."""

import ctypes
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

import xr

from billiards_vr.controls.frames import Command, HandInput, InputFrame, Pulse
from billiards_vr.errors import NoHeadsetError
from billiards_vr.input.openxr import axes
from billiards_vr.input.openxr.controllers import Controllers
from billiards_vr.input.openxr.graphics import Swapchain, clear_errors, current_context
from billiards_vr.input.openxr.queries import Eyes, next_event
from billiards_vr.input.openxr.runtime import STEREO, Runtime
from billiards_vr.input.openxr.spaces import Spaces
from billiards_vr.quiet import muted_stderr
from billiards_vr.space import Pose
from billiards_vr.view.cameras import Frustum

_STATE, _EVENT = xr.SessionState, xr.StructureType
_LONGEST_GOODBYE = 2.0  # seconds


@contextmanager
def _or_lost() -> Iterator[None]:
    try:
        yield
    except xr.exception.XrException as error:
        cause = f"the OpenXR runtime failed ({type(error).__name__})"
        raise NoHeadsetError(cause, "restart it, and then the game") from None


def _create(runtime: Runtime) -> xr.Session:
    context = current_context()
    try:
        return xr.create_session(
            runtime.instance, xr.SessionCreateInfo(system_id=runtime.system, next=context)
        )
    except xr.GraphicsDeviceInvalidError:
        raise NoHeadsetError(
            "the game and the headset are on different graphics cards",
            "have the system run Python on the headset's card (on Windows, High performance)",
        ) from None


class Session:
    """A frame is `read_events`, then `begin_frame` and, if that is true, `read` and `end_frame`.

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
        self._event = xr.EventDataBuffer()
        self._time = 0
        self._head: Pose | None = None
        with _or_lost(), ExitStack() as unless_it_fails:
            self._handle = _create(runtime)
            unless_it_fails.callback(xr.destroy_session, self._handle)
            self._spaces = Spaces(self._handle)
            self._eyes = Eyes(self._handle, STEREO)
            self._controllers = Controllers(runtime.instance, self._handle)
            modes = xr.enumerate_environment_blend_modes(runtime.instance, runtime.system, STEREO)
            opaque = xr.EnvironmentBlendMode.OPAQUE
            self._blend = opaque if opaque in list(modes) else modes[0]
            unless_it_fails.pop_all()

    @_or_lost()
    def resize(self, sizes: Sequence[tuple[int, int]]) -> None:
        while self._swapchains:
            self._swapchains.pop().close()
        self._swapchains = [Swapchain(self._handle, size) for size in sizes]

    @_or_lost()
    def read_events(self) -> None:
        buffer = self._event
        while not self.is_over and (kind := next_event(self._runtime.instance, buffer)):
            if kind == _EVENT.EVENT_DATA_SESSION_STATE_CHANGED:
                self._enter(xr.EventDataSessionStateChanged.from_buffer(buffer).state)
            elif kind == _EVENT.EVENT_DATA_INTERACTION_PROFILE_CHANGED:
                self._controllers.note_new_profiles()
            elif kind == _EVENT.EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING:
                self._spaces.expect(xr.EventDataReferenceSpaceChangePending.from_buffer(buffer))
            elif kind == _EVENT.EVENT_DATA_INSTANCE_LOSS_PENDING:
                raise xr.InstanceLostError

    @_or_lost()
    def begin_frame(self) -> bool:
        """Wait until the runtime wants a frame. False while it wants none."""
        if self._is_running:
            self._frame = xr.wait_frame(self._handle)
            with suppress(xr.exception.FrameDiscarded):
                xr.begin_frame(self._handle)
        return self._is_running

    @_or_lost()
    def read(self) -> InputFrame | None:
        """The player as they will be when this frame is seen; None until the head is found."""
        before, self._time = self._time, self._frame.predicted_display_time
        space, tracking = self._spaces.base, self._spaces.tracking
        head = self._spaces.locate_head(self._time)
        self._head = head or self._head
        self.eyes = self._locate_eyes() if head and self._frame.should_render else []
        if self._head is None:
            return None

        hands: list[HandInput | None] = [None, None]
        commands: set[Command] = set()
        if is_focused := self._state == _STATE.FOCUSED:
            hands, commands = self._controllers.read(space, self._time)
        if head:
            commands |= self._spaces.changes_by(self._time)
        return InputFrame(
            max(0, self._time - before) / 1e9 if before else 0.0,
            self._head,
            left=hands[0],
            right=hands[1],
            commands=frozenset(commands),
            tracking=tracking,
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
                for view, swapchain in zip(self._eyes.views, self._swapchains, strict=True)
            ]
            layer = xr.CompositionLayerProjection(space=self._spaces.base, views=views)
            layers.append(ctypes.byref(layer))
        shown = self._frame.predicted_display_time
        xr.end_frame(self._handle, xr.FrameEndInfo(shown, self._blend, layers=layers))
        clear_errors()

    @muted_stderr()  # a runtime that has died complains of every call
    def close(self) -> None:
        """Leave as the specification asks: request it, and run frames until told to stop."""
        with suppress(NoHeadsetError), _or_lost():
            if self._is_running:
                xr.request_exit_session(self._handle)
            deadline = time.monotonic() + _LONGEST_GOODBYE
            while time.monotonic() < deadline and self.begin_frame():
                self.end_frame(())
                self.read_events()
        with suppress(NoHeadsetError):
            self.resize(())
        with suppress(xr.exception.XrException):
            xr.destroy_session(self._handle)

    def _locate_eyes(self) -> list[tuple[Pose, Frustum]]:
        if not self._eyes.locate(self._spaces.base, self._time):
            return []
        return [(axes.pose(view.pose), axes.frustum(view.fov)) for view in self._eyes.views]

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
