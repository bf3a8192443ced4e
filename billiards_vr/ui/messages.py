"""The line of text that tells a player what has just happened, and the words for it."""

from enum import Enum

from billiards_vr.bar.messages import (
    Announcement,
    BallGone,
    ComputerDecided,
    DrillTried,
    PlanningFailed,
    Ruled,
    TakenBack,
)
from billiards_vr.match.script import ScriptError
from billiards_vr.match.state import MatchState
from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.drills import Drill
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.moves import Choice, Nomination
from billiards_vr.model.refusals import Refusal
from billiards_vr.opponent.plans import Plan
from billiards_vr.player.cue.adapter import PATIENCE
from billiards_vr.player.messages import (
    Called,
    Message,
    Nominated,
    OneHanded,
    Remark,
    ShotCalled,
    StrokeProblem,
    TooFarAway,
    WrongCueBall,
)
from billiards_vr.ui.commentary import commentary
from billiards_vr.ui.headlines import Headline, Tone, capitalised
from billiards_vr.ui.pocket_names import Vantage, pocket_in_words
from billiards_vr.ui.refusals import refusal_as_said, script_error_in_words
from billiards_vr.ui.shortfalls import shortfall_in_words
from billiards_vr.ui.shots import call_in_words, shot_in_words

BRIEFLY, A_WHILE, AT_LENGTH = 3.5, 7.0, 12.0  # seconds

_SENTENCES: dict[Enum, tuple[str, float]] = {
    Announcement.MATCH_UNFINISHED: ("A match is unfinished. The menu can resume it.", A_WHILE),
    Announcement.GAME_STARTED: ("", 0.0),
    Announcement.RACK_ENDED: ("", 0.0),  # the result speaks for itself
    Announcement.COACH_ASKED: ("", 0.0),
    Announcement.UNDONE: ("Undone.", BRIEFLY),
    Announcement.STALEMATE_PROPOSED: (
        "A stalemate is proposed. The other side may agree, in the menu under This game.",
        AT_LENGTH,
    ),
    Remark.NOTHING: ("", 0.0),
    Remark.CUE_LOCKED: ("", 0.0),
    Remark.PUT_THE_BALL_DOWN: ("Put the ball down first.", BRIEFLY),
    Remark.PUT_THE_CUE_BALL_DOWN: ("Put the cue ball down first.", BRIEFLY),
    Remark.WAIT_FOR_THE_BALLS: ("Wait for the balls to stop.", BRIEFLY),
    Remark.NOTHING_TO_REPLAY: ("There is no shot to replay yet.", BRIEFLY),
    Remark.PULL_BACK: ("Pull the mouse back before you let go of the button.", BRIEFLY),
    Remark.PUSH_THROUGH: ("Keep the button held: draw back, then push through the ball.", BRIEFLY),
    Remark.THROW_THE_BALL: ("Push the ball briskly up the lane, and let go as it moves.", BRIEFLY),
    Remark.MISCUE: ("A miscue: the tip was too far from the centre.", BRIEFLY),
    Remark.TOUCH_TO_PICK_UP: (
        "To move the cue ball, lower your bridge hand. Then point at the ball, or touch it.",
        A_WHILE,
    ),
    Remark.PUT_DOWN_TO_PICK_UP: (
        "To move the cue ball, touch it; or put the cue down, and point at it.",
        A_WHILE,
    ),
    Remark.LINE_UP_FIRST: ("Point the cue at the cue ball, and then plant your bridge.", BRIEFLY),
    Remark.FIT_THE_ADAPTER: (
        "Get down as for a shot, and slide the cue straight to and fro.",
        PATIENCE,
    ),
    Remark.ADAPTER_FITTED: ("The adapter is fitted.", BRIEFLY),
    Remark.ADAPTER_NOT_FITTED: ("No straight strokes were seen, so nothing has changed.", A_WHILE),
    Remark.LIFT_TO_CALL: (
        "To call, lift the cue off the cue ball and point it at a pocket.",
        BRIEFLY,
    ),
    Remark.CALL_FOLLOWS_THE_AIM: ("The call follows your aim again.", BRIEFLY),
    Remark.NOMINATION_FOLLOWS_THE_AIM: ("The nomination follows your aim again.", BRIEFLY),
    Remark.SWING_UNSEEN: ("The headset lost your hand. Swing again, where it can see.", A_WHILE),
    StrokeProblem.PRACTICE: ("A practice stroke. To hit, hold {trigger}.", BRIEFLY),
    StrokeProblem.MISSED: (
        "You missed the cue ball. A dot shows where the tip will touch.",
        BRIEFLY,
    ),
    StrokeProblem.UNLOCKED: (
        "The cue is no longer locked. Let go of {trigger}, and pull it anew.",
        A_WHILE,
    ),
    StrokeProblem.LOST: (
        "The headset lost {hand}. Bring it into view, let go of {trigger}, and pull it anew.",
        A_WHILE,
    ),
    StrokeProblem.UNSEEN: (
        "The headset cannot see {hand}. Bring it into view, and stroke again.",
        A_WHILE,
    ),
    StrokeProblem.LEAPT: (
        "The headset lost {hand} for a moment. Draw back, and stroke again.",
        A_WHILE,
    ),
}
_CHOSEN = {
    Choice.PLAY_ON: "plays from here",
    Choice.BALL_IN_HAND: "takes ball in hand",
    Choice.SPOT_EIGHT: "has the 8 spotted",
    Choice.SPOT_BALL: "has the ball nearest the string spotted",
    Choice.RERACK: "racks again, and will break",
    Choice.RERACK_SAME: "has the break played again",
    Choice.PASS: "hands the shot back",
    Choice.STALEMATE: "agrees to a stalemate",
    Choice.CONCEDE: "gives up",
    Choice.CONCEDE_FRAME: "concedes the frame",
    Choice.REPLAY: "has the balls put back, for another try",
    Choice.FROM_BAULK: "takes the free shot from baulk",
    Choice.SPOT_FROZEN: "has the touching balls spotted",
}


class MessageLine:
    """One message at a time. It fades."""

    def __init__(self) -> None:
        self.text = ""
        self.headline: Headline | None = None
        """The text as a headline, if it is news of the table."""
        self.message: Message | None = None
        """The message that the text puts into words."""
        self._seen_from: Vantage | None = None
        self._seconds_left = 0.0
        self._is_a_stroke_problem = False
        self._foul: Headline | None = None  # it stays above what the computer does about it

    def show(self, text: str, seconds: float = BRIEFLY) -> None:
        self.text, self._seconds_left, self._is_a_stroke_problem = text, seconds, False
        self.headline = self.message = None

    def tell(self, message: Message) -> None:
        # Locking the cue clears only the advice to do so.
        is_silent = message is Remark.CUE_LOCKED and not self._is_a_stroke_problem
        if not (is_silent or isinstance(message, TakenBack)):
            self._foul = self._shown_foul() if isinstance(message, ComputerDecided) else None
            self._seconds_left = self._word(message)
            self._is_a_stroke_problem = isinstance(
                message, StrokeProblem | OneHanded | WrongCueBall
            )

    def age(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.text, self.headline, self.message = "", None, None

    def face(self, seen_from: Vantage) -> None:
        """A pocket changes its name as the player goes round the table."""
        if seen_from != self._seen_from:
            self._seen_from = seen_from
            if self.message is not None:
                self._word(self.message)

    def _shown_foul(self) -> Headline | None:
        is_a_foul = self.headline and self.headline.tone is Tone.FOUL
        return self.headline if is_a_foul and isinstance(self.message, Ruled) else None

    def _word(self, message: Message) -> float:
        """Returns for how many seconds it is to be shown."""
        said, seconds = _in_words(message, self._seen_from)
        if self._foul and isinstance(said, str):
            said = self._foul._replace(detail=said, score="")
        self.message = message
        self.text, self.headline = (said, None) if isinstance(said, str) else (said.text, said)
        return seconds


def refusal_as_a_sentence(refusal: Refusal) -> str:
    return _sentence(refusal_as_said(refusal))


def _in_words(message: Message, seen_from: Vantage | None) -> tuple[str | Headline, float]:
    """Returns the words, and for how many seconds they are shown."""
    match message:
        case Refusal():
            return refusal_as_a_sentence(message), BRIEFLY
        case Ruled(match):
            return commentary(match), A_WHILE
        case BallGone(event, match):
            return _of_a_lost_ball(event, match), BRIEFLY
        case Drill():
            return Headline(f"{message.title}.", message.goal), AT_LENGTH
        case DrillTried(shortfall) if shortfall:
            return Headline(shortfall_in_words(shortfall), "Try again.", Tone.FOUL), BRIEFLY
        case DrillTried(player=str(), state=drill) if drill.streak > 1:
            onward = "The menu has the next drill." if drill.next_drill else ""
            return Headline(f"That makes {drill.streak} in a row.", onward, Tone.WIN), BRIEFLY
        case DrillTried():
            return Headline("That's the shot.", tone=Tone.WIN), BRIEFLY
        case ComputerDecided(name, Choice() as choice):
            return f"{name} {_CHOSEN[choice]}.", BRIEFLY
        case ComputerDecided(name, Plan() as plan):
            return f"{name} plays {shot_in_words(plan, seen_from)}.", A_WHILE
        case PlanningFailed(None, cause):
            return f"The coach cannot think: {cause}.", BRIEFLY
        case PlanningFailed(name, cause):
            return f"{name} cannot think: {cause}. It will try again.", A_WHILE
        case ScriptError():
            return f"The scene stopped. {script_error_in_words(message)}", AT_LENGTH
        case Nominated(ball, is_allowed):
            said = f"you nominate {ball.phrase}" if is_allowed else "nominate one of the colours"
            return _sentence(said), BRIEFLY
        case WrongCueBall(ball, own):
            return _sentence(
                f"your ball is {own.phrase}, so you cannot strike {ball.phrase}"
            ), A_WHILE
        case Called(thing, is_allowed):
            named = thing.phrase if isinstance(thing, Ball) else pocket_in_words(thing, seen_from)
            return _sentence(
                f"you call {named}" if is_allowed else f"{named} is not yours to call"
            ), BRIEFLY
        case ShotCalled(Nomination(ball)):
            return _sentence(f"{ball.phrase} is nominated"), BRIEFLY
        case ShotCalled(call):
            return f"The call is {call_in_words(call, seen_from)}.", BRIEFLY
        case OneHanded(problem):
            words, seconds = _SENTENCES[problem]
            return words.format(trigger="the trigger", hand="your hand"), seconds
        case StrokeProblem():
            words, seconds = _SENTENCES[message]
            return words.format(trigger="your front trigger", hand="your back hand"), seconds
        case TooFarAway(screen):
            return f"Go closer to play {screen.pastime}.", BRIEFLY
    assert isinstance(message, Enum)
    return _SENTENCES[message]


def _of_a_lost_ball(event: Event, match: MatchState) -> str | Headline:
    ball = event.ball.phrase.capitalize()
    if event.kind is EventKind.OFF_TABLE:
        return f"{ball} left the table. It will be put back."
    if event.ball in match.table.balls.cue_balls:
        return f"{ball} comes back when the table is still."
    counts = (_so_many(match.left(group), group) for group in match.table.balls.groups)
    left = capitalised(f"{' and '.join(counts)} left.")
    return Headline(f"{ball} is down.", left, Tone.POT, balls=(event.ball,))


def _so_many(count: int, group: Group) -> str:
    return f"{count or 'no'} {group.value.removesuffix('s') if count == 1 else group.value}"


def _sentence(words: str) -> str:
    return f"{capitalised(words)}."
