"""What a film of a scene shows in each frame. It is worked out before anything is drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import NamedTuple

from billiards_vr.app.playback import Picture, Playback, playing
from billiards_vr.errors import SceneError
from billiards_vr.model.moves import DropMove, LaunchMove, StrikeMove, WaitMove
from billiards_vr.physics.clock import TICKS_PER_SECOND
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.ui.state import ClientState
from billiards_vr.view.viewpoints import OF_A_WALL, WITH_THE_FIRE

MOST_MINUTES = 10
STILL_SECONDS = 1
"""At each end of a film, and before each shot."""

_TAKES_TIME = DropMove | WaitMove | StrikeMove | LaunchMove


class Still(NamedTuple):
    """A picture that is drawn once, and shown for so many frames."""

    picture: Picture
    frames: int


@dataclass(frozen=True)
class Film:
    room: ClientState
    view: str
    rate: int
    """Frames a second. It divides the ticks of a second, so each frame shows the physics itself."""
    stills: Sequence[Still]


def film_of(scene: Scene, view: str, rate: int) -> Film:
    """Raises SceneError if a move cannot be made, or the film would be too long."""
    too_long = SceneError(
        f"{scene.name}: its film would be over the limit of {MOST_MINUTES} minutes"
    )
    if _least_seconds(scene) > 60 * MOST_MINUTES:
        raise too_long
    pictures = []
    with playing(scene, view) as playback:
        for picture in _frames(playback, rate):
            pictures.append(Picture({}, picture.board) if view in OF_A_WALL else picture)
            if len(pictures) > 60 * MOST_MINUTES * rate:
                raise too_long
    frames = _with_flames(pictures, rate) if view in WITH_THE_FIRE else pictures
    stills = [Still(picture, sum(1 for _ in run)) for picture, run in groupby(frames)]
    return Film(playback.room, view, rate, stills)


def _least_seconds(scene: Scene) -> float:
    """A lower bound on the film's length, from the scene alone and with no physics."""
    seconds = float(STILL_SECONDS)
    for timed, following in zip_longest(scene.moves, scene.moves[1:]):
        if isinstance(timed.move, StrikeMove | LaunchMove) and timed.after is None:
            seconds += STILL_SECONDS
        if following and following.after is not None:
            seconds += following.after
        elif isinstance(timed.move, WaitMove):
            seconds += timed.move.seconds
    return seconds


def _frames(playback: Playback, rate: int) -> Iterator[Picture]:
    still, step = STILL_SECONDS * rate, TICKS_PER_SECOND // rate
    due, has_begun = playback.tick, False  # `due` is the tick of the next frame
    for timed in playback.moves:
        if not has_begun and isinstance(timed.move, DropMove | WaitMove):
            yield from [playback.picture()] * still
        has_begun |= isinstance(timed.move, _TAKES_TIME)
        was_at_rest = playback.is_at_rest
        playback.play_next()
        if was_at_rest and isinstance(timed.move, StrikeMove | LaunchMove):
            yield from (playback.picture(cue_offset=frame / rate) for frame in range(-still, 0))
            due = playback.tick
        while playback.run_to(due):
            yield playback.picture()
            due += step
    yield from (playback.picture(cue_offset=frame / rate) for frame in range(still))


def _with_flames(pictures: Sequence[Picture], rate: int) -> Iterator[Picture]:
    """The fire burns on through a still, but is not worth drawing all through a long wait."""
    frame = 0
    for picture, run in groupby(pictures):
        for age, _ in enumerate(run):
            frame += age <= STILL_SECONDS * rate
            yield picture._replace(fire_time=frame / rate)
