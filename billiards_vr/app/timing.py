"""Times the real scene on this machine's graphics card, for a report."""

import platform
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from importlib.metadata import version

from billiards_vr.app.frame import alone_in_a_bar, play_frame
from billiards_vr.model.frames import EYE_HEIGHT, InputFrame
from billiards_vr.model.space import UP, Pose, Vec3
from billiards_vr.resources import resource
from billiards_vr.storage.scenes.reading import load_scene
from billiards_vr.storage.settings.values import Quality, Settings
from billiards_vr.view.bar import BarView
from billiards_vr.view.cameras import Frustum, Stereo
from billiards_vr.view.display import Display, open_window
from billiards_vr.view.warm_up import warm_up_shaders

Size = tuple[int, int]

_MONITOR, _USUAL_EYE = (1920, 1080), (2064, 2208)
_MONITOR_VIEW, _EYE_VIEW = Frustum(-0.89, 0.89, -0.5, 0.5), Frustum(-1.2, 1.2, -1.25, 1.25)
_HEADS = (
    Pose.looking_at(Vec3(), Vec3(-0.7, -3.1, 0.9)),  # walking in
    Pose.looking_at(Vec3(), Vec3(-1.2, 0.0, 0.22)),  # down on the shot
    Pose.looking_at(Vec3(-1.0, 1.0), Vec3(3.6, -3.4, 0.9)),  # the whole room
)
_FRAME = InputFrame(1 / 90, Pose(UP * EYE_HEIGHT))
_MOST_FRAMES, _MOST_SECONDS = 270, 3.0


def time_the_scene(eye: Size | None) -> Iterator[str]:
    """`eye` is the size that the player's headset asks for. Raises UserError with no OpenGL."""
    with open_window((320, 180), Quality.LOW) as window:
        driver = window.output.gsg
        yield f"billiards-vr {version('billiards-vr')}, on {platform.platform()}"
        yield f"{driver.driver_renderer}, OpenGL {driver.driver_version}"
        yield "A break's frames, played and drawn. 90 Hz allows 11.1 ms, and 60 Hz 16.7 ms."
        yield f"{'':34}{'quality':8}{'frames':>6}{'median':>12}{'worst':>12}"
        devices = {
            "Monitor, {} x {}".format(*_MONITOR): ([_MONITOR], _MONITOR_VIEW),
            "Two eyes, {} x {}".format(*eye or _USUAL_EYE): ([eye or _USUAL_EYE] * 2, _EYE_VIEW),
        }
        window.draw()
        window.output.active = False  # or each frame would wait for the monitor
        for quality in (Quality.HIGH, Quality.LOW):
            window.is_fine = quality is Quality.HIGH
            for title, (sizes, frustum) in devices.items():
                times = _frame_times(window, sizes, frustum)
                figures = (f"{t * 1e3:9.1f} ms" for t in (statistics.median(times), max(times)))
                yield f"{title:34}{quality:8}{len(times):6}{''.join(figures)}"


def _frame_times(window: Display, sizes: Sequence[Size], frustum: Frustum) -> list[float]:
    """The frames take the three heads in turn, and each waits until the card has finished."""
    scene = load_scene(resource("scenes/examples/break.toml"))
    with (
        alone_in_a_bar(scene, Settings()) as (bar, client),
        closing(BarView(client.state(), window)) as view,
        closing(Stereo(window, view.root, sizes)) as stereo,
        closing(window.add_fence()),
    ):

        def frame(head: Pose) -> float:
            start = time.perf_counter()
            play_frame(bar, {client: _FRAME})
            view.show(client.state())
            stereo.look([(head, frustum)] * len(sizes))
            window.draw()
            return time.perf_counter() - start

        with warm_up_shaders(stereo.eyes[0].display, view.root):
            frame(_HEADS[0])
        times: list[float] = []
        while len(times) < _MOST_FRAMES and sum(times) < _MOST_SECONDS:
            times += map(frame, _HEADS)
        return times
