"""What the environments share: a position, its picture, and a stroke from an action."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from billiards_vr.api.moves import Strike
from billiards_vr.api.plots.table_plan import shapes
from billiards_vr.api.position import Position, start_of
from billiards_vr.errors import SceneError
from billiards_vr.match.state import MatchState
from billiards_vr.storage.schema import shown

Array = NDArray[np.float32]

_SOFTEST = 0.2  # m/s
_FARTHEST_TIP = 0.38  # radii, each way; both at once are just short of a miscue
_PIXELS_PER_METRE = 200


class TableEnv(gymnasium.Env[Array, Array]):
    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, position: Position, actions: int, render_mode: str | None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise SceneError(f'render_mode: must be "rgb_array" or None, not {shown(render_mode)}')
        self.position = position
        """As the game stands, for an agent that would look ahead."""
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Box(-1.0, 1.0, (actions,), np.float32)

    @property
    def _state(self) -> MatchState:
        return start_of(self.position).state

    def render(self) -> Any:
        """The table from above, with the foot on the right."""
        if self.render_mode is None:
            return None
        table = self._state.table
        (x, y), scale = table.outer_half_size, _PIXELS_PER_METRE
        picture = Image.new("RGB", (2 * round(x * scale), 2 * round(y * scale)))
        pen = ImageDraw.Draw(picture)
        for outline, colour in shapes(table, self._state.places):
            pen.polygon(
                [((x + at_x) * scale, (y - at_y) * scale) for at_x, at_y in outline], colour
            )
        return np.array(picture)

    def _numbers(self, action: Array) -> list[float]:
        """The action, clipped to -1 and 1, since an agent may sample from a normal distribution."""
        try:
            numbers = np.asarray(action, dtype=float)
        except (TypeError, ValueError):
            numbers = np.empty(0)
        if numbers.shape != self.action_space.shape or not np.isfinite(numbers).all():
            count = np.prod(self.action_space.shape or 0)
            raise SceneError(f"action: must be {count} finite numbers, not {shown(action)}")
        clipped: list[float] = numbers.clip(-1.0, 1.0).tolist()
        return clipped

    def _scaled(self, place: tuple[float, float]) -> list[float]:
        """The end rails are at 1 and -1. Both axes have one scale, so that angles are true."""
        half_length = self._state.table.half_size[0]
        return [max(-1.0, min(1.0, along / half_length)) for along in place]


def stroke(aim: float, speed: float, side: float, top: float, hardest: float) -> Strike:
    """`aim` is in degrees, and the next three run from -1 to 1."""
    speed = _SOFTEST + (hardest - _SOFTEST) * (speed + 1) / 2
    return Strike(aim, speed, side * _FARTHEST_TIP, top * _FARTHEST_TIP)
