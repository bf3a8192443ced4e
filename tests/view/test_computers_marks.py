"""The computer's cue and the coach's marks, read from the pixels."""

from contextlib import closing

import pytest

from billiards_vr.model.frames import Command
from billiards_vr.model.space import Vec3
from billiards_vr.view.display import open_offscreen
from billiards_vr.view.warm_up import warm_up_shaders
from tests.support.camera import GameCamera, channels
from tests.support.player import Player
from tests.support.workers import think

pytestmark = pytest.mark.usefixtures("opengl")

SCENE = """
rules = "nine-ball"
opponent = "beginner"
[balls]
cue = [0.05, 0.15]
9 = [0, 0.5]
"""


def pink(picture):
    red, green, blue = channels(picture)
    return ((red > green + 40) & (blue > green + 25) & (red > 180)).sum()


def test_they_are_drawn_while_they_last_and_compile_nothing():
    player = Player(SCENE)
    bar = player.game.bar
    with closing(bar.table.planner), open_offscreen((640, 360)) as display:
        camera, ready = GameCamera(display, player.game), display.output.gsg.prepared_objects
        with warm_up_shaders(display, camera.view.root):
            bare = camera.look("overhead")
        compiled = ready.get_num_prepared_shaders(), ready.get_num_prepared_textures()

        player.key(Command.COACH)
        think(player)
        assert pink(camera.look("overhead")) > pink(bare) + 100

        player.key(Command.CUE)
        player.frame(mouse=(3000.0, 0.0), power=-19)
        player.shoot()
        think(player)
        player.wait_until(lambda: bar.state.computer.cue)
        player.wait(1.0)
        shaft = bar.state.computer.cue.position - bar.state.computer.cue.forward * 0.15
        picture = camera.look_at(shaft, shaft + Vec3(0.01, 0.0, 0.4), spread=0.2)
        red, green, blue = camera.colour_at(picture, shaft)
        assert red > green > blue
        assert pink(camera.look("overhead")) <= pink(bare) + 5
        assert (ready.get_num_prepared_shaders(), ready.get_num_prepared_textures()) == compiled
