"""What the two screens cost a room of eight, and each member's link, while both are played.

Four people bowl, dragging a slider 20 times a second between deliveries, and four play Go Fish.
Run it with `python -m benchmarks online_screens`. It exits 1 if either is over its limit.
"""

import random
import sys
import time
import zlib
from collections import Counter
from collections.abc import Hashable

from pydantic import TypeAdapter

from benchmarks.figures import judge
from billiards_vr.arcade.cards.labels import PickCard, PickPlayer
from billiards_vr.arcade.screen import ScreenButton
from billiards_vr.arcade.tenpin.controls import LaneButton, Slider
from billiards_vr.bar.members import Member
from billiards_vr.bar.requests import Drag, Press, ScreenRequest, StepUp
from billiards_vr.bar.screen_session import ScreenSession
from billiards_vr.bar.state import ScreenState
from billiards_vr.net.screens import ScreenFeed, ScreenMirror, ScreenUpdate

TICK, SECONDS, FRAME = 0.02, 180, 1 / 90
MOST_OF_A_CORE, MOST_BYTES_A_SECOND = 0.02, 3000
MEMBERS = [Member(number, f"Player {number}") for number in range(1, 9)]
UPDATES = TypeAdapter(list[ScreenUpdate])


def press(button: Hashable) -> Press:
    return Press(button, (-0.365, 0.0))


def bowlers_request(ticks: int) -> ScreenRequest | None:
    """Two seconds of dragging, and a second to think."""
    if ticks == 1:
        return press(Slider("position"))
    if ticks <= 100 and ticks % 5 in (0, 2):
        return Drag((-0.415 + ticks / 2000, 0.0))
    return press(LaneButton.BOWL) if ticks == 150 else None


def fishers_request(ticks: int, screen: ScreenState, rng: random.Random) -> ScreenRequest | None:
    """A card, and a second later a player."""
    if ticks % 50:
        return None
    kind = PickCard if ticks % 100 else PickPlayer
    return press(rng.choice([w.action for w in screen.form.widgets if isinstance(w.action, kind)]))


def play(screens: ScreenSession, seconds: int, is_played: bool) -> tuple[float, list[bytes], int]:
    """The room's share of a core, the first member's messages, and the most bytes to any member."""
    feeds = {member: ScreenFeed(screens, member) for member in MEMBERS}
    for feed in feeds.values():
        feed.take(0.0)
    waited, sent, rng = Counter[Member](), Counter[Member](), random.Random(1)
    spent, messages = 0.0, []
    for tick in range(1, round(seconds / TICK)):
        requests = {}
        for member in MEMBERS if is_played else ():
            lane, cards = screens.state_for(member)
            waited[member] = waited[member] + 1 if lane.hints or cards.hints else 0
            if lane.hints:
                requests[member] = bowlers_request(waited[member])
            elif cards.hints:
                requests[member] = fishers_request(waited[member], cards, rng)
        start = time.process_time()
        for member, request in requests.items():
            if request:
                screens.handle(member, request)
        screens.advance(TICK)
        taken = {member: feed.take(tick * TICK) for member, feed in feeds.items()}
        packed = {m: zlib.compress(UPDATES.dump_json(each)) for m, each in taken.items() if each}
        spent += time.process_time() - start
        sent.update({member: len(message) for member, message in packed.items()})
        messages.append(packed.get(MEMBERS[0], b""))
    return spent / seconds, messages, max(sent.values(), default=0) // seconds


def frame_times(first: list[ScreenUpdate], messages: list[bytes]) -> list[float]:
    mirror, times, read = ScreenMirror(MEMBERS[0]), [], 0
    for update in first:
        mirror.apply(update)
    for frame in range(round(len(messages) * TICK / FRAME)):
        due, read = messages[read : int(frame * FRAME / TICK)], int(frame * FRAME / TICK)
        updates = [UPDATES.validate_json(zlib.decompress(each)) for each in due if each]
        start = time.process_time()
        for update in (update for message in updates for update in message):
            mirror.apply(update)
        mirror.advance(FRAME)
        times.append(time.process_time() - start)
    mirror.close()
    return sorted(times)


def main() -> int:
    screens = ScreenSession((), 1, None)
    screens.set_members(MEMBERS)
    idle, _, idle_bytes = play(screens, 20, is_played=False)
    for name, players in (("bowling", MEMBERS[:4]), ("go-fish", MEMBERS[4:])):
        for member in players:
            screens.handle(member, StepUp(name))
        screens.handle(players[0], press(ScreenButton.START))
    first = ScreenFeed(screens, MEMBERS[0]).take(0.0)
    share, messages, most_bytes = play(screens, SECONDS, is_played=True)
    times = frame_times(first, messages)
    median, slow, worst = (1000 * times[round(q * (len(times) - 1))] for q in (0.5, 0.99, 1))
    print("| Screens | The room's share of a core | Bytes a second to one member |")
    print("|---|---|---|")
    print(f"| Idle | {idle:.2%} | {idle_bytes} |")
    print(f"| Both played | {share:.1%} | {most_bytes} |")
    print(f"\nA bowler's frame: median {median:.2f} ms, 99% {slow:.2f} ms, worst {worst:.0f} ms")
    return judge(
        {
            f"At most {MOST_OF_A_CORE:.0%} of a core": share <= MOST_OF_A_CORE,
            f"At most {MOST_BYTES_A_SECOND} bytes a second": most_bytes <= MOST_BYTES_A_SECOND,
        }
    )


if __name__ == "__main__":
    sys.exit(main())
