"""One picture, drawn offscreen."""

import math
from pathlib import Path

from billiards_vr.app.playback import Picture, Playback, playing
from billiards_vr.physics.clock import TICKS_PER_SECOND
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.view.bar import BarView
from billiards_vr.view.cameras import Eye
from billiards_vr.view.display import open_offscreen
from billiards_vr.view.viewpoints import VIEWPOINTS


def screenshot(
    scene: Scene, view_name: str, size: tuple[int, int], path: Path, at: float = math.inf
) -> None:
    """`at` is in seconds from the start of the last move."""
    with playing(scene, view_name) as playback:
        state = picture_at(playback, at).set_in(playback.room)
    with open_offscreen(size) as display:
        view = BarView(state, display)
        view.show(state)
        Eye(display, view.root).take(VIEWPOINTS[view_name](state))
        display.save(path)


def picture_at(playback: Playback, seconds: float) -> Picture:
    """So many seconds into the last move. Past its end, things are as it left them, with no cue."""
    for _ in playback.moves:
        playback.finish_move()
        playback.play_next()
    if math.isinf(ticks := seconds * TICKS_PER_SECOND):
        playback.finish_move()
    elif playback.run_to(playback.tick + round(ticks)):
        return playback.picture()
    return playback.picture()._replace(cue=None)
