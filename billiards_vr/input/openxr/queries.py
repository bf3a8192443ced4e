"""The OpenXR calls that are made in every frame.

pyopenxr's own wrappers build new structures, flags and an exception object for each call, which
is slow, and makes garbage. These keep one structure for each answer, and unpack it in one go.
"""

from collections.abc import Callable
from ctypes import CFUNCTYPE, PYFUNCTYPE, Structure, byref, c_int, c_uint32, cast
from functools import partial
from struct import Struct
from typing import Any

import xr
from xr import raw_functions as raw

from billiards_vr.input.openxr import axes
from billiards_vr.model.space import Pose
from billiards_vr.view.cameras import Frustum

_VIEW = xr.ViewStateFlags
_EYES_ARE_VALID = int(_VIEW.POSITION_VALID_BIT | _VIEW.ORIENTATION_VALID_BIT)
_POSE_AND_FOV, _AFTER_THE_HEADER = Struct("7f 4f"), xr.View.pose.offset
_EMPTY_BUFFER = int(xr.StructureType.EVENT_DATA_BUFFER)
_NO_EVENT = xr.Result.EVENT_UNAVAILABLE.value
_STATES = {
    xr.ActionType.BOOLEAN_INPUT: (raw.xrGetActionStateBoolean, xr.ActionStateBoolean),
    xr.ActionType.FLOAT_INPUT: (raw.xrGetActionStateFloat, xr.ActionStateFloat),
    xr.ActionType.VECTOR2F_INPUT: (raw.xrGetActionStateVector2f, xr.ActionStateVector2f),
}


def failure(result: int) -> Exception:
    """What pyopenxr would raise for any result but XR_SUCCESS, which is 0."""
    error: Exception = xr.check_result(xr.Result(result))
    return error


def prepared(function: Any, *arguments: Any, may_wait: bool = True) -> Callable[[], int]:
    """A call whose arguments are converted once. Structures are passed by reference.

    It returns a number, since making an `xr.Result` takes longer than most calls. Other threads
    run meanwhile only if it `may_wait`.
    """
    ready = (byref(each) if isinstance(each, Structure) else each for each in arguments)
    return partial(cast(function, (CFUNCTYPE if may_wait else PYFUNCTYPE)(c_int)), *ready)


class EventQuery:
    def __init__(self, instance: xr.Instance) -> None:
        self.buffer = xr.EventDataBuffer()
        self._poll = prepared(raw.xrPollEvent, instance, self.buffer)

    def next(self) -> int | None:
        """Fills the buffer. Returns the event's type as a number: pyopenxr may not know it."""
        buffer = self.buffer
        buffer._type, buffer._next = _EMPTY_BUFFER, None
        if (result := self._poll()) == _NO_EVENT:
            return None
        if result:
            raise failure(result)
        return int(buffer._type)


class ActionQuery:
    """Reads one action of one hand."""

    def __init__(
        self, session: xr.Session, kind: xr.ActionType, action: xr.Action, hand: xr.Path
    ) -> None:
        ask, answer = _STATES[kind]
        self._state = answer()
        which = xr.ActionStateGetInfo(action, hand)
        self._ask = prepared(ask, session, which, self._state, may_wait=False)

    def read(self) -> Any:
        if result := self._ask():
            raise failure(result)
        return self._state.current_state

    @property
    def is_active(self) -> bool:
        """Whether a controller stood behind it when it was last read."""
        return bool(self._state.is_active)

    @property
    def has_changed(self) -> bool:
        """In the frame in which it was last read."""
        return bool(self._state.changed_since_last_sync)


class ViewQuery:
    def __init__(self, session: xr.Session, kind: xr.ViewConfigurationType) -> None:
        both = (xr.View * 2)(xr.View(), xr.View())
        self.views = list(both)
        self._which, self._state = xr.ViewLocateInfo(kind), xr.ViewState()
        self._ask = prepared(
            raw.xrLocateViews, session, self._which, self._state, 2, byref(c_uint32()), both
        )

    def locate(self, base: xr.Space, time: int) -> list[tuple[Pose, Frustum]]:
        """Both eyes, which `views` then holds too; or neither."""
        self._which.space, self._which.display_time = base, time
        if result := self._ask():
            raise failure(result)
        eyes = []
        if self._state._view_state_flags & _EYES_ARE_VALID == _EYES_ARE_VALID:
            for view in self.views:
                numbers = _POSE_AND_FOV.unpack_from(view, _AFTER_THE_HEADER)
                eyes.append((axes.pose(*numbers[:7]), axes.frustum(numbers[7:])))
        return eyes
