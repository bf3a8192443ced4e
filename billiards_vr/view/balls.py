"""The balls, and their glow."""

from collections.abc import Collection, Mapping
from functools import cache

from panda3d.core import NodePath, PNMImage, PNMTextMaker, SamplerState, Shader, Texture

from billiards_vr.model.balls import Ball, BallSet
from billiards_vr.model.space import Pose
from billiards_vr.view.layers import Layer
from billiards_vr.view.lettering import FONT_FILE
from billiards_vr.view.mesh import colour, sprites
from billiards_vr.view.shaders import NOTHING, define, shader, shader_array

_CELL = 192  # pixels a side, of each number in a sheet of four by four
_HALO = define("HALO", 1.9)  # in ball radii


class BallsView:
    def __init__(self, root: NodePath, balls: BallSet, is_fine: bool) -> None:
        self._balls = balls
        self._places = shader_array(root, "balls", len(balls))
        self._turns = shader_array(root, "turns", len(balls))
        options = ("FINE",) if is_fine else ()
        ball_sprites(root, "balls", shader("ball", *options), balls)
        Layer.BALL_EDGES.blend(
            ball_sprites(root, "edges", shader("ball", "FRINGE", *options), balls)
        )
        Layer.HALOS.blend(ball_sprites(root, "halos", shader("halo", _HALO), balls))
        self._shown: Mapping[Ball, Pose] = {}
        self._glowing: Collection[Ball] = ()

    def show(self, poses: Mapping[Ball, Pose], glowing: Collection[Ball]) -> None:
        is_glow_new = glowing != self._glowing
        for number, ball in enumerate(self._balls):
            if (pose := poses.get(ball)) == self._shown.get(ball) and not is_glow_new:
                continue
            if pose:
                self._places[number] = (*pose.position, 1 + (ball in glowing))
                self._turns[number] = pose.rotation
            else:
                self._places[number] = NOTHING
        self._shown, self._glowing = dict(poses), glowing


def ball_sprites(parent: NodePath, name: str, program: Shader, balls: BallSet) -> NodePath:
    """A square for each ball, which carries its number and its colour."""
    rows = [(ball.number, 0, 0, 0, 0, 0, *colour(balls[ball].colour)) for ball in balls]
    node = sprites(parent, name, rows, program)
    node.set_shader_input("numbers", _number_sheet())
    return node


@cache
def _number_sheet() -> Texture:
    """White numbers on black. The 6 and the 9 are underlined, to tell them apart."""
    sheet = PNMImage(4 * _CELL, 4 * _CELL, 1)
    writer = PNMTextMaker(FONT_FILE, 0)
    writer.set_pixel_size(_CELL * 0.68)
    writer.set_align(PNMTextMaker.A_center)
    writer.set_fg((1, 1, 1, 1))
    for number in range(1, 16):
        x, y = int((number % 4 + 0.5) * _CELL), int((number // 4 + 0.73) * _CELL)
        writer.generate_into(str(number), sheet, x, y)
        if number in (6, 9):
            writer.generate_into("_", sheet, x, y)
    texture = Texture("numbers")
    texture.load(sheet)
    texture.format = Texture.F_red
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    return texture
