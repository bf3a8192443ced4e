"""What can be set, and within what limits."""

from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator

from billiards_vr.model.bindings import Bindings
from billiards_vr.model.equipment import NINE_FOOT, TABLES
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.frames import EYE_HEIGHT
from billiards_vr.model.options import MOST_POINTS, ClothSpeed, FirstBreak, Options
from billiards_vr.model.players import LONGEST_RACE, NAMELESS, Level, Names
from billiards_vr.model.stick import GRIP_TO_TIP
from billiards_vr.model.viewpoint import USUAL_FIELD_OF_VIEW
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.protocol import Rules
from billiards_vr.storage.names import table_named
from billiards_vr.storage.players import LevelName, Name, Players, Race
from billiards_vr.storage.schema import FORMAT, Flag, Format, Number, Section, Whole, listing, named
from billiards_vr.storage.settings.keys import KeysTable


class Skill(StrEnum):
    """A control that has a hint until it is first used."""

    GRAB = "grab"
    TELEPORT = "teleport"
    TURN = "turn"
    WALK = "walk"
    MENU = "menu"
    GO_TO_CUE_BALL = "go-to-cue-ball"
    MOVE_THE_WORLD = "move-the-world"
    TAKE_THE_CUE = "take-the-cue"
    STROKE = "stroke"
    CALL = "call"
    NOMINATE = "nominate"
    ORBIT = "orbit"
    PLANT = "plant"
    MOVE_THE_TIP = "move-the-tip"
    GUIDED_MINUTE = "guided-minute"


class Guide(StrEnum):
    """How much of a shot is drawn before it is played."""

    OFF = "off"
    GHOST_BALL = "ghost-ball"
    FULL_PATHS = "full-paths"


class ExactFigures(StrEnum):
    """Whether the desk shows a stroke in numbers, and the unit of every speed."""

    OFF = "off"
    METRES_A_SECOND = "m/s"
    MILES_AN_HOUR = "mph"


class Aiming(StrEnum):
    """What the trigger does to a cue in a headset."""

    PLANTED_BRIDGE = "planted-bridge"
    LOCKED_LINE = "locked-line"


class ClothColour(StrEnum):
    GREEN = "green"
    BLUE = "blue"
    RED = "red"
    GREY = "grey"


class Shooting(StrEnum):
    """What the mouse does at a desk, while its button is held."""

    PULL_BACK = "pull-back"
    MOUSE_STROKE = "mouse-stroke"


class Quality(StrEnum):
    """How finely the bar is drawn. Automatic is low on a software renderer, and otherwise high."""

    AUTOMATIC = "automatic"
    LOW = "low"
    HIGH = "high"

    def is_fine(self, is_software: bool) -> bool:
        return self is Quality.HIGH or (self is Quality.AUTOMATIC and not is_software)


@dataclass(frozen=True)
class Range:
    least: float
    most: float
    step: float

    def clamp(self, value: float) -> float:
        return round(min(self.most, max(self.least, value)), 3) + 0.0


RANGES = {
    "mouse_sensitivity": Range(0.1, 5.0, 0.1),
    "field_of_view": Range(58, 118, 5),  # degrees
    "volume": Range(0.0, 1.0, 0.1),
    "ambience": Range(0.0, 1.0, 0.1),
    "voice_volume": Range(0.0, 1.0, 0.1),
    "render_scale": Range(0.5, 2.0, 0.1),
    "snap_turn": Range(15, 90, 15),  # degrees
    "eye_height": Range(1.0, 2.2, 0.05),
    "table_raise": Range(-0.6, 0.6, 0.02),
    "grip_length": Range(0.6, 1.4, 0.05),
    "cue_smoothing": Range(0.0, 3.0, 0.5),
    "race": Range(1, LONGEST_RACE, 1),
    "straight_pool_points": Range(5, MOST_POINTS, 5),
    "three_cushion_points": Range(1, MOST_POINTS, 1),
}
POINTS_TO_WIN = {"straight-pool": "straight_pool_points", "three-cushion": "three_cushion_points"}
"""The setting that holds each game's winning score."""
_WHOLE = ("race", *POINTS_TO_WIN.values())
POOL_TABLES = tuple(name for name, table in TABLES.items() if GAMES["house"].suits(table))
"""The tables that the settings remember. Each of the others comes with its game."""


def _within(name: str, default: float) -> Any:
    return Field(default, ge=RANGES[name].least, le=RANGES[name].most)


def _pool_table(given: object) -> str:
    if (name := table_named(given).name) not in POOL_TABLES:
        raise ValueError(f"must be a pool table ({', '.join(POOL_TABLES)}), not {name}")
    return name


class Settings(Section):
    format: Format = FORMAT
    mouse_sensitivity: Number = _within("mouse_sensitivity", 1.0)
    shooting: Annotated[Shooting, named(Shooting, "way of shooting")] = Shooting.PULL_BACK
    invert_y: Flag = False
    field_of_view: Number = _within("field_of_view", USUAL_FIELD_OF_VIEW)
    keys: KeysTable = Bindings()
    full_screen: Flag = False
    quality: Annotated[Quality, named(Quality, "quality")] = Quality.AUTOMATIC
    keep_frame_rate: Flag = True
    volume: Number = _within("volume", 0.8)
    ambience: Number = _within("ambience", 0.7)
    voice_volume: Number = _within("voice_volume", 1.0)
    render_scale: Number = _within("render_scale", 1.0)
    smooth_movement: Flag = False
    smooth_turning: Flag = False
    snap_turn: Number = _within("snap_turn", 30.0)
    seated: Flag = False
    left_handed: Flag = False
    eye_height: Number = _within("eye_height", EYE_HEIGHT)
    table_raise: Number = _within("table_raise", 0.0)
    aiming: Annotated[Aiming, named(Aiming, "way of aiming")] = Aiming.PLANTED_BRIDGE
    one_handed: Flag = False
    grip_length: Number = _within("grip_length", GRIP_TO_TIP)
    cue_smoothing: Number = _within("cue_smoothing", 1.0)
    cue_adapter: Flag = False
    adapter_turn: Number = Field(default=0.0, ge=-180, le=180)
    adapter_tilt: Number = Field(default=0.0, ge=-90, le=90)
    guide: Annotated[Guide, named(Guide, "guide")] = Guide.GHOST_BALL
    exact_figures: Annotated[ExactFigures, named(ExactFigures, "unit")] = ExactFigures.OFF
    players: Players = NAMELESS
    third_player: Name = "Player 3"
    look: Annotated[FigureLook, named(FigureLook, "look")] = FigureLook.STUDENT
    plays_the_computer: Flag = False
    level: LevelName = Level.BEGINNER
    race: Race = 1
    straight_pool_points: Whole = _within(
        "straight_pool_points", GAMES["straight-pool"].usual_points
    )
    three_cushion_points: Whole = _within(
        "three_cushion_points", GAMES["three-cushion"].usual_points
    )
    first_break: Annotated[FirstBreak, named(FirstBreak, "first break")] = FirstBreak.PLAYER_ONE
    winner_breaks: Flag = False
    no_assists: Flag = False
    three_ball_break: Flag = False
    eight_on_the_break_wins: Flag = False
    call_only_the_eight: Flag = False
    behind_the_line: Flag = False
    scratch_on_the_eight_loses: Flag = False
    cloth_speed: Annotated[ClothSpeed, named(ClothSpeed, "speed")] = ClothSpeed.USUAL
    cloth_colour: Annotated[ClothColour, named(ClothColour, "colour")] = ClothColour.GREEN
    table: Annotated[str, PlainValidator(_pool_table)] = NINE_FOOT.name
    learned: Annotated[tuple[Annotated[Skill, named(Skill, "control")], ...], listing()] = ()

    @property
    def names(self) -> Names:
        return (*self.players, self.third_player)

    def match_options(self, rules: Rules) -> Options:
        flags = {o.name: getattr(self, o.name) for o in fields(Options) if o.name != "play_to"}
        points = getattr(self, POINTS_TO_WIN[rules.name]) if rules.name in POINTS_TO_WIN else 0
        return Options(**flags, play_to=0 if points == rules.usual_points else points)

    def renamed(self, player: int, name: str) -> Self:
        names = [*self.names]
        names[player - 1] = name
        return self.changed(players=tuple(names[:-1]), third_player=names[-1])

    def changed(self, **values: object) -> Self:
        return self.model_copy(update=values)

    def adjusted(self, name: str, steps: int) -> Self:
        """Move a number by `steps`, within its limits; or cycle through a choice's values."""
        value = getattr(self, name)
        if limits := RANGES.get(name):
            moved = limits.clamp(value + steps * limits.step)
            return self.changed(**{name: round(moved) if name in _WHOLE else moved})
        values: list[object] = [*type(value)] if isinstance(value, StrEnum) else [False, True]
        return self.changed(**{name: values[(values.index(value) + steps) % len(values)]})
