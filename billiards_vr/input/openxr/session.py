"""An OpenXR session: its lifecycle, and the frames that pass through it."""

import ctypes
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

import xr

from billiards_vr.errors import HeadsetLostError, NoHeadsetError, RuntimeLostError
from billiards_vr.input.openxr.context import Context
from billiards_vr.input.openxr.controllers import Controllers
from billiards_vr.input.openxr.graphics_cards import how_to_choose_the_card
from billiards_vr.input.openxr.period import display_period
from billiards_vr.input.openxr.queries import EventQuery, ViewQuery
from billiards_vr.input.openxr.runtime import STEREO, Headset, Runtime
from billiards_vr.input.openxr.spaces import Spaces
from billiards_vr.input.openxr.swapchain import Swapchain
from billiards_vr.model.frames import Command, HandInput, InputFrame, Pulse
from billiards_vr.model.space import Pose
from billiards_vr.quiet import muted_stderr
from billiards_vr.view.cameras import Frustum
from billiards_vr.view.display import Display

_STATE, _EVENT = xr.SessionState, xr.StructureType
_LONGEST_GOODBYE = _LONGEST_BLANK = 2.0  # seconds

_P = ParamSpec("_P")
_R = TypeVar("_R")


def _or_lost(
    method: Callable[Concatenate["Session", _P], _R],
) -> Callable[Concatenate["Session", _P], _R]:
    @wraps(method)
    def guarded(session: "Session", /, *arguments: _P.args, **named: _P.kwargs) -> _R:
        try:
            return method(session, *arguments, **named)
        except xr.exception.XrException as error:
            session._is_running = False  # a wait that has failed must not be followed by another
            raise _explained(error, session.headset.runtime) from None

    return guarded


def _explained(error: xr.exception.XrException, runtime: Runtime) -> NoHeadsetError:
    if isinstance(error, xr.exception.SessionLossPending | xr.SessionLostError):
        return HeadsetLostError(may_be_a_quit=runtime.is_vdxr)
    fix = "restart it" if runtime.can_disconnect else "restart it, and then the game"
    if isinstance(error, xr.InstanceLostError):
        return RuntimeLostError("the OpenXR runtime has stopped", fix)
    return NoHeadsetError(f"the OpenXR runtime failed ({type(error).__name__})", fix)


def _create(headset: Headset, context: Context) -> xr.Session:
    wanted = xr.SessionCreateInfo(system_id=headset.system, next=context.binding)
    try:
        return context.call_runtime(xr.create_session, headset.runtime.instance, wanted)
    except xr.GraphicsDeviceInvalidError:
        cause = "the game and the headset are on different graphics cards"
        raise NoHeadsetError(cause, how_to_choose_the_card()) from None
    except (xr.RuntimeFailureError, xr.InitializationFailedError):
        # VDXR fails thus on a card that cannot share its pictures, before it compares the cards.
        cause = f"{headset.runtime.name} will not take pictures from {context.renderer}"
        fix = f"restart it, or if there are two graphics cards, {how_to_choose_the_card()}"
        raise NoHeadsetError(cause, fix) from None


class Session:
    """A frame is `read_events`, then `begin_frame` and, if that is true, `read` and `end_frame`.

    Any method but `close` raises NoHeadsetError if the runtime has gone.
    """

    def __init__(self, headset: Headset, window: Display) -> None:
        if window.opengl < headset.opengl:
            cause = "the headset needs OpenGL {}.{}, and the driver has {}.{}"
            raise NoHeadsetError(
                cause.format(*headset.opengl, *window.opengl), "update the graphics driver"
            )
        self.headset, self.context = headset, Context(window)
        self.is_over = False
        """The player has quit from the runtime's own menu."""
        self.eyes: list[tuple[Pose, Frustum]] = []
        """For this frame; empty if it is not to be drawn."""
        self.period = 0.0
        """Of the display, in seconds."""
        self.has_focus = False
        self._is_running = False
        self._swapchains: list[Swapchain] = []
        self._events = EventQuery(headset.runtime.instance)
        self._waiter = ThreadPoolExecutor(max_workers=1)
        self._awaited: Future[xr.FrameState] | None = None
        self._was_shown = False
        self._blank_since: float | None = None
        self._time = 0
        self._head: Pose | None = None
        self._open()

    @property
    def is_stalled(self) -> bool:
        """VDXR has stopped asking for pictures. It may be showing the desktop for a while.

        At a quit or a dropped link it does the same, with no event, until the session is destroyed.
        """
        blank = self._blank_since
        return blank is not None and time.monotonic() - blank > _LONGEST_BLANK

    @property
    def is_worn(self) -> bool:
        """As far as the runtime can tell, and with this game in it."""
        return self.has_focus and not self.is_stalled

    @_or_lost
    def _open(self) -> None:
        instance, system = self.headset.runtime.instance, self.headset.system
        with ExitStack() as unless_it_fails:
            self._handle = _create(self.headset, self.context)
            unless_it_fails.callback(self.context.call_runtime, xr.destroy_session, self._handle)
            self._eyes = ViewQuery(self._handle, STEREO)
            self._controllers = Controllers(instance, self._handle)
            self._spaces = Spaces(self.headset.runtime, self._handle, self._controllers.spaces)
            modes = xr.enumerate_environment_blend_modes(instance, system, STEREO)
            opaque = xr.EnvironmentBlendMode.OPAQUE
            self._blend = opaque if opaque in list(modes) else modes[0]
            unless_it_fails.pop_all()

    @_or_lost
    def resize(self, sizes: Sequence[tuple[int, int]]) -> None:
        while self._swapchains:
            self._swapchains.pop().close()
        self._swapchains = [Swapchain(self._handle, self.context, size) for size in sizes]

    @_or_lost
    def read_events(self) -> None:
        buffer = self._events.buffer
        while not self.is_over and (kind := self._events.next()):
            if kind == _EVENT.EVENT_DATA_SESSION_STATE_CHANGED:
                self._enter(xr.EventDataSessionStateChanged.from_buffer(buffer).state)
            elif kind == _EVENT.EVENT_DATA_INTERACTION_PROFILE_CHANGED:
                self._controllers.note_new_profiles()
            elif kind == _EVENT.EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING:
                self._spaces.expect(xr.EventDataReferenceSpaceChangePending.from_buffer(buffer))
            elif kind == _EVENT.EVENT_DATA_INSTANCE_LOSS_PENDING:
                raise xr.InstanceLostError
        if self.is_stalled and not self.has_focus:
            raise HeadsetLostError(may_be_a_quit=False)

    @_or_lost
    def begin_frame(self) -> bool:
        """Wait until the runtime wants a frame. False while it wants none."""
        if self._is_running:
            awaited, self._awaited = self._awaited, None
            self._frame = awaited.result() if awaited else xr.wait_frame(self._handle)
            self._note(self._frame)
            with suppress(xr.exception.FrameDiscarded):
                self.context.call_runtime(xr.begin_frame, self._handle)
        return self._is_running

    def stand_by(self) -> None:
        """Show nothing, and never wait. Only a session that ends frames is given the focus."""
        self.read_events()
        if self._awaited and self._awaited.done() and self.begin_frame():
            self.end_frame(())
        if self._is_running and not self._awaited:
            self._awaited = self._waiter.submit(xr.wait_frame, self._handle)
        self._time = 0  # the time that passes meanwhile is no frame's

    @_or_lost
    def read(self) -> InputFrame | None:
        """The player as they will be when this frame is seen; None until the head is found."""
        spaces, controllers, tracking = self._spaces, self._controllers, self._spaces.tracking
        before, now = self._time, self._frame.predicted_display_time
        self._time = now
        has_input = self.has_focus and controllers.sync()
        head = spaces.locate(now)
        self._head = head or self._head
        is_seen = head and self._frame.should_render
        self.eyes = self._eyes.locate(spaces.base, now) if is_seen else []
        if self._head is None:
            return None

        hands: list[HandInput | None] = [None, None]
        commands: set[Command] = set()
        if has_input:
            hands, commands = controllers.read(spaces.hands)
        if head:
            commands |= spaces.changes_by(now)
        return InputFrame(
            (now - before) / 1e9 if now > before > 0 else 0.0,
            self._head,
            left=hands[0],
            right=hands[1],
            commands=frozenset(commands),
            tracking=tracking,
            is_paused=not self.has_focus,
            is_talk_held=controllers.is_a_menu_button_down and any(hands),
        )

    @_or_lost
    def buzz(self, side: int, pulse: Pulse) -> None:
        self._controllers.buzz(side, pulse)

    @_or_lost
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
        ending = xr.FrameEndInfo(shown, self._blend, layers=layers)
        self.context.call_runtime(xr.end_frame, self._handle, ending)

    @muted_stderr()  # a runtime that has died complains of every call
    def close(self) -> None:
        """Leave as the specification asks: request it, and run frames until told to stop."""
        with suppress(NoHeadsetError, xr.exception.XrException):
            if self._is_running:
                xr.request_exit_session(self._handle)
            deadline = time.monotonic() + _LONGEST_GOODBYE
            while time.monotonic() < deadline and self.begin_frame():
                self.end_frame(())
                self.read_events()
        self._waiter.shutdown()
        with suppress(NoHeadsetError):
            self.resize(())
        with suppress(xr.exception.XrException):
            self.context.call_runtime(xr.destroy_session, self._handle)
            self._controllers.close()

    def _note(self, frame: xr.FrameState) -> None:
        self.period = display_period(self.period, frame.predicted_display_period / 1e9)
        if frame.should_render:
            self._was_shown, self._blank_since = True, None
        elif self._was_shown and self._blank_since is None and self.headset.runtime.is_vdxr:
            self._blank_since = time.monotonic()

    def _enter(self, state: xr.SessionState) -> None:
        self.has_focus = bool(state == _STATE.FOCUSED)
        if state == _STATE.READY:
            xr.begin_session(self._handle, xr.SessionBeginInfo(STEREO))
            self._is_running, self._time = True, 0
        elif state == _STATE.STOPPING:
            if self._awaited and self.begin_frame():
                self.end_frame(())
            self._is_running = False
            xr.end_session(self._handle)
        elif state == _STATE.EXITING:
            self.is_over = True
        elif state == _STATE.LOSS_PENDING:
            raise xr.SessionLostError
