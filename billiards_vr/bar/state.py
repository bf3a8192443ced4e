"""The bar at one moment. Players, the view and the sound read this, and nothing else of the bar."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from billiards_vr.bar.last_match import LastMatch
from billiards_vr.bar.members import Guest, Member, Seating
from billiards_vr.match.state import MatchState
from billiards_vr.match.trajectory import ShotStart, Trajectory
from billiards_vr.model.balls import Ball
from billiards_vr.model.drills import Drill
from billiards_vr.model.events import Event
from billiards_vr.model.figures import Figure
from billiards_vr.model.layout import Layout
from billiards_vr.model.moves import Call, StrikeMove
from billiards_vr.model.panels import Form
from billiards_vr.model.sounds import Sound
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.opponent.plans import Advice
from billiards_vr.storage.saves import SavedGame


class ComputerState(NamedTuple):
    is_thinking: bool = False
    cue: Pose | None = None
    """None unless it is playing a stroke."""
    call: Call | None = None
    figure: Figure | None = None
    """None unless it has a side in the game."""


class CoachState(NamedTuple):
    is_thinking: bool = False
    advice: Advice | None = None
    played: Mapping[Ball, Sequence[Vec3]] | None = None
    """In a review, the paths of the shot that was really played."""


class DrillState(NamedTuple):
    drill: Drill
    stroke: StrikeMove
    """A stroke that makes the drill."""
    seconds_to_stroke: float | None
    """While that stroke is being demonstrated."""
    is_busy: bool
    """Whether people are only to watch, for now."""
    streak: int
    """The tries in a row that have made it."""
    next_drill: int | None
    """The number of the drill to go on to, once the streak is long enough."""


class ScreenState(NamedTuple):
    name: str
    pastime: str
    """What it plays, as in "play bowling"."""
    form: Form
    picture: object
    """What lies behind the form."""
    hints: tuple[str, ...]
    attendants: tuple[Member, ...]
    seat_names: tuple[str, ...] | None
    """While the next game's players are being chosen."""
    awaits_a_swing: bool
    sounds: tuple[tuple[Sound, float], ...]
    """Those that began in this frame, and how loudly."""
    rumble: float
    can_be_hurried: bool


class BarState(NamedTuple):
    """It stays the same object from frame to frame, until something changes."""

    match: MatchState
    balls: Mapping[Ball, Pose]
    """Every ball that can be seen, those in hand too."""
    events: tuple[Event, ...]
    """What the balls did in this frame."""
    seating: Seating
    holders: Mapping[Ball, Member]
    """The balls that people have in their hands."""
    last_shot: ShotStart | None
    trajectory: Trajectory | None
    """Of the last shot, while the table is at rest."""
    computer: ComputerState
    coach: CoachState
    drill: DrillState | None
    can_undo: bool
    games_started: int
    saved_games: tuple[SavedGame, ...]
    """All but the game on the table."""
    is_unsaved: bool
    """Whether leaving this game would lose some play."""
    screens: tuple[ScreenState, ...]
    last_match: LastMatch | None
    guests: tuple[Guest, ...] = ()
    """Everyone in the room, oneself too. There are none unless the bar is online."""

    @property
    def is_online(self) -> bool:
        return bool(self.guests)

    @property
    def layout(self) -> Layout:
        return self.match.layout

    @property
    def may_be_rearranged(self) -> bool:
        """Whether balls may be added and removed, as they may where nobody can win."""
        rules = self.match.rules
        return not (self.drill or rules.has_referee or rules.game_ball)

    def screen_of(self, member: Member) -> ScreenState | None:
        """The screen that they have stepped up to, if any."""
        for screen in self.screens:
            if member in screen.attendants:
                return screen
        return None

    def is_waiting(self, member: Member) -> bool:
        """Whether someone else is to play. Their turn lasts until their shot is judged."""
        turn = self.match.turn
        return not (turn.is_won or self.seating.may_play(member, turn.player))

    def must_choose(self, member: Member) -> bool:
        return bool(self.match.turn.choices) and not self.is_waiting(member)
