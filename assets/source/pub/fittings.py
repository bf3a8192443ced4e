"""What hangs on the walls, and the rug."""

from billiards_vr.model.layout import SCREEN_EDGE, SCREEN_RECESS
from billiards_vr.model.space import Vec3
from billiards_vr.model.stick import BUTT_RADIUS, CUE_LENGTH, TIP_RADIUS
from billiards_vr.view.materials import SLATE_RECESS, Material
from model import Appearance, Category, Light, Model
from paint.prints import printed
from pub.joinery import frame
from pub.looks import (
    BAIZE,
    BLACK,
    BRASS,
    GILT,
    IRON,
    IVORY,
    LAMPLIGHT,
    MAHOGANY,
    MAPLE,
    OAK,
    WALNUT,
)
from shapes import Shape, about, arc, ball, box, card, lathe, plate, tube


def rug(model: Model, size: Vec3) -> None:
    pile = card(about(size.x), about(size.y)).at(z=size.z)
    model.within(Category.FLOOR).add(pile, Appearance(Material.RUG))


def painting(name: str, model: Model, size: Vec3) -> None:
    carved = (
        (0, 0), (0, size.x), (-0.008, size.x + 0.006), (-0.018, size.x), (-0.03, size.x * 0.6),
        (-0.055, size.x * 0.45), (-0.06, size.x * 0.6), (-0.066, size.x * 0.55), (-0.072, 0.012),
    )  # fmt: skip
    model.add(frame(carved, about(size.y), (0, size.z)), GILT, 2)
    model.add(card(about(size.y - 0.14), (0.07, size.z - 0.07)).upright().at(0.014), printed(name))
    _picture_light(model.at(z=size.z), size.y * 0.4, watts=1.6)


def poster(name: str, model: Model, size: Vec3) -> None:
    plain = ((0, 0), (0, size.x), (-0.024, size.x), (-0.028, 0.01))
    model.add(frame(plain, about(size.y), (0, size.z)), BLACK, 2)
    model.add(
        card(about(size.y - 0.05), (0.025, size.z - 0.025)).upright().at(0.012), printed(name)
    )


def _picture_light(model: Model, width: float, watts: float) -> None:
    reach, rise = 0.2, 0.1
    for y in about(width / 2):
        model.add(
            tube(
                [(0, y, 0.02), (0.05, y, rise), (0.13, y, rise + 0.03), (reach, y, rise)], 0.005, 6
            ),
            BRASS,
        )
    model.add(tube([(reach, y, rise) for y in about(width)], 0.02, 10), BRASS, 2)
    for y in about(width):
        model.add(ball(0.02).at(reach, y, rise), BRASS)
    under = Vec3(reach - 0.01, 0, rise - 0.03)
    model.light(Light(under, watts, LAMPLIGHT, aim=Vec3(-0.35, 0, -1), panel=(width, 0.02)))


def scoreboard(model: Model, size: Vec3) -> None:
    """Its frame, lamp and ledge. The game draws the slate."""
    wall, front = -size.x / 2, size.x / 2
    slate = front - SLATE_RECESS
    carved = (
        (0.02, wall), (0.02, front), (0.014, front + 0.008), (0.005, front + 0.004),
        (-0.015, front - 0.008), (-0.04, front - 0.012),
    )  # fmt: skip
    model.add(frame(carved, about(size.y), (0, size.z)), OAK.tinted("#a87848"), 1.6)
    fillet = (
        (-0.04, front - 0.012),
        (-0.045, front - 0.008),
        (-0.05, front - 0.014),
        (-0.05, slate),
    )
    model.add(frame(fillet, about(size.y), (0, size.z)), BRASS, 1.6)
    model.add(card(about(size.y), (0, size.z)).upright().at(slate - 0.005), IRON, 0.1)
    model.add(box((wall, front + 0.045), about(size.y + 0.1), (-0.04, -0.005), 0.008), OAK)
    for y in (0.55, 0.66):
        model.add(tube([(front + 0.022, y, 0), (front + 0.028, y + 0.08, 0)], 0.005, 6), IVORY)
    _picture_light(model.at(0, 0, size.z), size.y * 0.55, watts=4)


def screen(picture: Material, model: Model, size: Vec3) -> None:
    front, edge = size.x / 2, SCREEN_EDGE
    case = (
        (0, -front),
        (0, front - 0.008),
        (-0.008, front),
        (0.022 - edge, front),
        (0.018 - edge, front - 0.01),
    )
    model.add(frame(case, about(size.y), (0, size.z)), MAHOGANY, 1.5)
    model.add(
        frame(
            ((0.018 - edge, front - 0.01), (-edge, front - SCREEN_RECESS)),
            about(size.y),
            (0, size.z),
        ),
        BLACK,
    )
    glass = (
        card(about(size.y - 2 * edge), (edge, size.z - edge)).upright().at(front - SCREEN_RECESS)
    )
    model.add(glass, Appearance(picture, shine=1.0))
    model.light(Light(Vec3(front + 0.01, 0, size.z / 2), 4, "#c4dcf0", aim=Vec3(1), panel=size[1:]))


def neon(model: Model, size: Vec3) -> None:
    model.add(
        card(about(size.y), (0, size.z)).upright().at(size.x), Appearance(Material.NEON, shine=1.0)
    )
    for z in (0.38, 0.62):
        model.add(tube([(0.02, y, z * size.z) for y in about(size.y * 0.72)], 0.004, 5), IRON)
    for y in (-0.3, -0.15, 0.0, 0.15, 0.3):
        model.light(Light(Vec3(0.2, y * size.y, size.z * 0.6), 1.5, "#ff5c74", 0.08))
    for y in (-0.13, 0.13):
        model.light(Light(Vec3(0.16, y * size.y, size.z * 0.22), 0.9, "#58d8ff", 0.06))


def _dial(radius: float) -> Shape:
    return plate(arc((0, 0), radius, 0, 360, 32)[:-1]).upright()


def clock(model: Model, size: Vec3) -> None:
    radius, model = size.y / 2, model.at(z=size.z / 2)
    case = (
        (radius, 0),
        *arc((radius - 0.022, size.x - 0.022), 0.022, 0, 170, 5),
        (radius - 0.046, 0.02),
    )
    model.add(lathe(case, 32).upright(), MAHOGANY, 1.5)
    model.add(_dial(radius - 0.04).at(0.03), printed("clock"))


def dartboard(model: Model, size: Vec3) -> None:
    radius, model = 0.2255, model.at(z=size.z / 2)
    surround = ((size.y / 2, 0), (size.y / 2, 0.02), (size.y / 2 - 0.012, 0.028), (radius, 0.028))
    model.add(lathe(surround, 32).upright(), BAIZE.tinted("#8c2424"))
    model.add(lathe(((radius, 0.028), (radius, 0.045)), 32).upright(), BLACK)
    model.add(_dial(radius).at(0.045), printed("dartboard"))
    model.light(Light(Vec3(0.9, 0, 0.95), 16, LAMPLIGHT, aim=Vec3(-0.9, 0, -0.95), cone=50))


def cue_rack(model: Model, size: Vec3) -> None:
    back, across = -0.04, about(size.y)  # it stands clear of the dado rail
    edge = ((0, -size.x / 2 - back), (0, 0.026), (-0.01, 0.03), (-0.04, 0.024), (-0.045, 0.01))
    model.add(frame(edge, across, (0, size.z)).at(back), MAHOGANY, 1.5)
    model.add(card(across, (0, size.z)).upright().at(back + 0.012), BAIZE.tinted("#24684c"), 2)
    model.add(box((back, 0.05), across, (-0.002, 0.03), 0.008), MAHOGANY, 1.5)
    model.add(box((back, -0.009), across, (1.1, 1.15), 0.006), MAHOGANY, 1.5)

    model.light(Light(Vec3(1.1, 0.1, 2.2), 26, LAMPLIGHT, aim=Vec3(-1.1, -0.1, -1.5), cone=48))

    def stretch(start: float, end: float) -> Shape:
        taper = (TIP_RADIUS - BUTT_RADIUS) / CUE_LENGTH
        return lathe([(BUTT_RADIUS + taper * z, z + 0.03) for z in (start, end)], 8)

    shaft = CUE_LENGTH - 0.03
    butts = ("#86462c", "#3c2c28", "#9c3424", "#7d5136")
    # The middle is the player's.
    for share, butt in zip((-0.36, -0.19, 0.19, 0.36), butts, strict=True):
        cue = model.at(y=share * size.y)
        cue.add(stretch(0, 0.55), WALNUT.tinted(butt))
        cue.add(stretch(0.55, 0.565), BRASS)
        cue.add(stretch(0.565, shaft), MAPLE)
        cue.add(stretch(shaft, shaft + 0.016), IVORY)
        cue.add(ball(TIP_RADIUS, 6).at(z=shaft + 0.046), Appearance(Material.PAINT, "#3c78b4"))
