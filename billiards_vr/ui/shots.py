"""A call, a planned shot and the coach's advice, in words."""

from billiards_vr.bar.state import CoachState
from billiards_vr.model.moves import Call, Nomination, Pot, StrikeMove
from billiards_vr.model.rulings import Foul
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.opponent.plans import Advice, Plan
from billiards_vr.player.cue.calls import Offer
from billiards_vr.player.cue.cautions import Caution, FrozenBall, TouchingBall, TouchingCushion
from billiards_vr.player.cue.cue import Cue
from billiards_vr.player.cue.speeds import StrokeSpeed
from billiards_vr.storage.settings.values import ExactFigures
from billiards_vr.ui.headlines import Headline, Tone
from billiards_vr.ui.pocket_names import Vantage, pocket_in_words
from billiards_vr.ui.vocabulary import spelled

_CENTRE, _A_TOUCH = 0.05, 0.2  # ball radii
_RAISED = 20.0  # degrees; more than any rail asks for
_AS_ADVISED = 0.1  # of a speed
_POWERS = ((1.0, "Soft"), (2.0, "Medium"), (3.5, "Firm"))  # each up to so many m/s
_MILE_AN_HOUR = 0.44704  # m/s
_CAROMS = {
    ShotKind.CAROM: "a carom, ball first",
    ShotKind.CUSHION_FIRST: "a carom, cushion first",
    ShotKind.TICKY: "a ticky: cushion, ball, cushion",
}
_BRITISH_KINDS = {
    ShotKind.BANK: "a double",
    ShotKind.COMBINATION: "a plant",
    ShotKind.KICK: "a shot off a cushion",
    ShotKind.KISS: "a cannon",
}


def power_in_words(speed: float) -> str:
    return next((word for limit, word in _POWERS if speed <= limit), "Hard")


def speed_in_words(speed: float, unit: ExactFigures, places: int = 1) -> str:
    if unit is ExactFigures.MILES_AN_HOUR:
        return f"{speed / _MILE_AN_HOUR:.{places}f} mph"
    return f"{speed:.{places}f} m/s"


def spin_words(is_british: bool) -> tuple[str, str]:
    """For a tip above the centre, and below it."""
    return ("top", "screw") if is_british else ("follow", "draw")


def call_in_words(call: Call | None, seen_from: Vantage | None = None) -> str:
    if isinstance(call, Pot):
        return f"{call.ball.phrase} in {pocket_in_words(call.pocket, seen_from)}"
    if isinstance(call, Nomination):
        return call.ball.phrase
    return f"a {call.replace('-', ' ')}" if call else "any obvious pot"


def offer_in_words(offer: Offer, seen_from: Vantage) -> str:
    return _pot_in_words(offer.pot, offer.kind, seen_from)


def cue_in_words(cue: Cue, unit: ExactFigures) -> str:
    if not (cue.speeds.shown or cue.caution or cue.held.locked):
        return ""
    caution = caution_in_words(cue.caution)
    if cue.held.is_locked and cue.would_miscue:
        caution = "This would miscue. Bring the tip nearer the centre."
    aimed = aim_in_words(cue) if cue.held.locked else ""
    return "\n".join(filter(None, (swing_in_words(cue.speeds.shown, unit), aimed, caution)))


def aim_in_words(cue: Cue) -> str:
    """The ball that is nominated, or how the guide says that a carom would end."""
    if isinstance(cue.call, Nomination):
        return f"Nominated: {cue.call.ball.phrase}"
    if not (carom := cue.guide.lines and cue.guide.lines.carom):
        return ""
    cushions = spelled(carom.cushions, "cushion")
    if carom.scores:
        return f"This would score: {cushions}, then {carom.balls[1].phrase}"
    if len(carom.balls) == 2:
        return f"This would hit both balls, but {cushions} before {carom.balls[1].phrase}"
    hit = f"only {carom.balls[0].phrase}" if carom.balls else "neither ball"
    return f"This would hit {hit}, and {cushions}"


def swing_in_words(swing: StrokeSpeed | None, unit: ExactFigures) -> str:
    if not swing:
        return ""
    kind = "Practice" if swing.is_practice else "You played"
    words = f"{kind}: {speed_in_words(swing.speed, unit)}."
    if not swing.advised:
        return words
    if abs(swing.speed - swing.advised) <= _AS_ADVISED * swing.advised:
        return f"{words} That is the coach's speed."
    way = "harder" if swing.speed < swing.advised else "softer"
    return f"{words} The coach's is {way}, at {speed_in_words(swing.advised, unit)}."


def caution_in_words(caution: Caution | None) -> str:
    match caution:
        case FrozenBall(ball, True):
            return f"The cue ball is frozen to {ball.phrase}. Shooting through it is no double hit."
        case FrozenBall(ball) if ball.number or ball == "cue":
            return f"{ball.phrase.capitalize()} is frozen to the rail, so that rail won't count."
        case FrozenBall(ball):
            return f"{ball.phrase.capitalize()} is touching the cushion, so that one won't count."
        case TouchingBall(ball, is_played_into=True):
            return f"Touching ball: to move the {ball.noun} is a foul. Aim away from it."
        case TouchingBall(ball, _, counts_as_hit):
            counts = " It counts as hit." * counts_as_hit
            return f"Touching ball: play away from the {ball.noun}.{counts}"
        case TouchingCushion(ball):
            return f"{ball.phrase.capitalize()} is touching the cushion, so play away from that."
        case None:
            return ""
    fault = "push" if caution is Foul.PUSH else "double hit"
    return f"This would be a {fault}. Cut thinner, or raise the cue."


def coach_headline(coach: CoachState, seen_from: Vantage, unit: ExactFigures) -> Headline | None:
    if coach.advice and coach.played:
        advice = advice_headline(coach.advice, seen_from, unit)
        return advice._replace(detail=f"{advice.detail} Your own shot is in orange.")
    if coach.advice:
        return advice_headline(coach.advice, seen_from, unit)
    return Headline("The coach is looking at the table.") if coach.is_thinking else None


def shot_in_words(plan: Plan, seen_from: Vantage | None) -> str:
    """Words to follow "plays", as in "a bank, for the 3 in the side pocket"."""
    if plan.kind is ShotKind.BREAK:
        return "the break"
    if plan.pot:
        return _pot_in_words(plan.pot, plan.kind, seen_from)
    call = plan.strike.call
    off = f", nominating {call.ball.phrase}" if isinstance(call, Nomination) else ""
    return _kind_in_words(plan.kind, seen_from) + off


def _pot_in_words(pot: Pot, kind: ShotKind, seen_from: Vantage | None) -> str:
    called = call_in_words(pot, seen_from)
    return called if kind is ShotKind.POT else f"{_kind_in_words(kind, seen_from)}, for {called}"


def _kind_in_words(kind: ShotKind, seen_from: Vantage | None) -> str:
    words = (_BRITISH_KINDS if seen_from and seen_from.is_british else _CAROMS).get(kind)
    return words or f"{'an' if kind.value[0] in 'aeiou' else 'a'} {kind.value}"


def is_meant_to_score(plan: Plan) -> bool:
    return bool(plan.pot) or plan.kind in _CAROMS


def advice_headline(advice: Advice, seen_from: Vantage | None, unit: ExactFigures) -> Headline:
    plan, is_british = advice.plan, bool(seen_from and seen_from.is_british)
    has_a_goal = is_meant_to_score(plan) or plan.kind is ShotKind.DELIBERATE_FOUL
    feat = "makes it" if has_a_goal else "avoids a foul"
    if plan.kind is ShotKind.BREAK and not plan.pot:
        feat = "pots a ball" if is_british else "sinks a ball"
    # No sample shows that a shot is certain.
    percent = min(99, max(1, round(advice.chance * 100)))
    detail = (
        f"A strong player {feat} {percent}% of the time.\n{_stroke(plan.strike, unit, is_british)}."
    )
    return Headline(f"{shot_in_words(plan, seen_from)}.", detail, Tone.COACH, "Coach")


def _stroke(strike: StrikeMove, unit: ExactFigures, is_british: bool) -> str:
    power, speed = power_in_words(strike.speed), speed_in_words(strike.speed, unit)
    spins = (
        _spin(strike.top, *spin_words(is_british)),
        _spin(strike.side, "right side", "left side"),
    )
    spin = " and ".join(filter(None, spins)) or "no spin"
    raised = f", and the cue raised to {strike.elevation:.0f}\u00b0" * (strike.elevation > _RAISED)
    return f"{power}, {speed}, with {spin}{raised}"


def _spin(offset: float, positive: str, negative: str) -> str:
    if abs(offset) < _CENTRE:
        return ""
    return "a touch of " * (abs(offset) < _A_TOUCH) + (positive if offset > 0 else negative)
