"""Practice: sunk balls are counted, and nobody wins or loses."""

from dataclasses import replace

from billiards_vr.model.events import Event, EventKind
from billiards_vr.rules.standing import Standing


def judge(standing: Standing, event: Event) -> Standing:
    if event.kind is not EventKind.POCKET:
        return standing
    return replace(standing, balls=standing.balls - {event.ball})
