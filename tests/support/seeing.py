"""Judges where a panel hangs by sampling it and looking past it, and not as the game does."""

import math
from itertools import pairwise

import numpy as np

from billiards_vr.model.space import Pose, Rotation, Vec3


def stand(wearer, place, eyes, heading, pitch):
    """`eyes` is their height over the cloth, and the angles are in degrees."""
    turn = math.radians(heading) - wearer.game.player.walker.spot.heading
    wearer.head = Pose(wearer.local((*place, eyes)), Rotation.facing(turn, math.radians(pitch)))
    for side, y in enumerate((0.2, -0.2)):
        at = wearer.head.position + Rotation.facing(turn).apply(Vec3(0.15, y, -0.4))
        pose = Pose(at, wearer.hands[side].pose.rotation)
        wearer.hands[side] = wearer.hands[side]._replace(pose=pose, palm=pose)


def look_at(wearer, place):
    wearer.head = Pose.looking_at(wearer.local(place), wearer.head.position)


def cuts_the_room(panel, layout):
    """Whether it is in anything, or so low over the table that a ball could roll into it."""
    left, bottom, right, top = panel.form.box
    length, width = layout.table.outer_half_size
    for across in np.linspace(left, right, 9):
        for up in np.linspace(bottom, top, 7):
            x, y, z = place = panel.mount.in_room((across, up))
            is_over_the_table = abs(x) < length and abs(y) < width
            is_among_the_beams = z > layout.room.high.z - 0.22
            if (
                is_among_the_beams
                or layout.is_solid(place)
                or (is_over_the_table and z < layout.table.balls.diameter)
            ):
                return True
    return False


def covers(panel, head, places):
    """Whether either eye has the panel in line with any of these."""
    for side in (-0.034, 0.034):
        eye = head.place(Pose(Vec3(y=side))).position
        for place in places:
            met = panel.mount.meet(Pose.looking_at(place, eye))
            if met and panel.form.box.contains(met[0]):
                return True
    return False


def degrees_off_the_gaze(panel, head):
    way = panel.mount.pose.position - head.position
    return math.degrees(math.acos(min(1.0, way.dot(head.forward) / way.length)))


def along(path, count=8):
    return [a.toward(b, part) for a, b in pairwise(path) for part in np.linspace(0, 1, count)]


def round_about(centre, radius):
    return [centre + Vec3(*way) * (radius * sign) for way in np.eye(3) for sign in (-1, 1)]


def words_of(sign):
    """Those that say something, as one line."""
    return " ".join(w.words for w in sign.form.widgets if w.words and not w.action) if sign else ""


def pictures_of(sign):
    return [widget.picture for widget in sign.form.widgets if widget.picture]
