"""What two matches must share to be the same game."""

from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.scenes.writing import scene_text


def reread(scene):
    return parse_scene(scene_text(scene), scene.name)


def state(match):
    return match.world.places(), set(match.state.held), match.state.in_play, match.snapshot().turn


def rest(match):
    while not match.world.at_rest:
        match.step(0)
