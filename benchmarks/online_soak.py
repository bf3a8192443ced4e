"""An hour in one room, with people coming and going, on lines of 100 ms and 5% loss.

Run it with `python -m benchmarks.online_soak [MINUTES]`, where network namespaces can be made.
Two guests stay throughout. The others leave, crash or lose their line, and new ones come.
"""

import random
import statistics
import sys
import time
from collections import Counter, defaultdict
from itertools import count

import psutil

from benchmarks.figures import judge
from benchmarks.witnessed import Witness, divergences, open_a_room
from tests.support.network import Network

_EVENT_EVERY, _LONG_BLACKOUT, _SHORT_BLACKOUT = 25.0, 15.0, 3.0  # seconds
_VISITORS = 4  # at most, with room left for the places that are being held
_MOST_GROWTH = 1.05


def _megabytes(pid: int, of_its_link: bool = False) -> float:
    process = psutil.Process(pid)
    links = [child for child in process.children() if "guest.worker" in " ".join(child.cmdline())]
    return float((links[0] if of_its_link else process).memory_info().rss / 1e6)


def main() -> int:
    minutes, rng, numbers = float(sys.argv[1]) if sys.argv[1:] else 60.0, random.Random(1), count(1)
    happened: Counter[str] = Counter()
    memory: dict[str, list[float]] = defaultdict(list)
    with Network() as network:
        room, invitation = open_a_room(network.add_host(), "--rules", "nine-ball")
        homes = [network.add_home(round_trip=0.1, loss=0.05) for _ in range(_VISITORS + 2)]
        hosts = [home.add_host() for home in homes]

        def arrive(seat: int, *habits: str) -> Witness:
            name = f"Guest {next(numbers)}"
            guest = Witness(hosts[seat], "guest", invitation, name, "casual", "restless", *habits)
            guest.wait_for(lambda: "IN_A_ROOM" in guest.said("stage"))
            everyone.append(guest)
            happened["arrivals"] += 1
            return guest

        everyone: list[Witness] = []
        stayers = [arrive(_VISITORS, "senses"), arrive(_VISITORS + 1)]
        visitors: dict[int, Witness] = {}
        statuses, end, last_crash = [], time.monotonic() + 60 * minutes, 0.0
        while time.monotonic() < end:
            time.sleep(_EVENT_EVERY)
            seat, chance = rng.randrange(len(homes)), rng.random()
            if seat < _VISITORS and seat not in visitors:
                visitors[seat] = arrive(seat)
            elif seat in visitors and chance < 0.2 and time.monotonic() - last_crash > 130:
                visitors.pop(seat).process.kill()
                last_crash = time.monotonic()
                happened["crashes"] += 1
            elif seat in visitors and chance < 0.7:
                statuses.append(visitors.pop(seat).leave())
                happened["departures"] += 1
            else:
                with homes[seat].blackout():
                    time.sleep(rng.choice((_SHORT_BLACKOUT, _LONG_BLACKOUT)))
                homes[seat].change_ports()
                happened["blackouts"] += 1
            memory["The room"].append(_megabytes(room.process.pid))
            memory["A guest who stays"].append(_megabytes(stayers[0].process.pid))
            memory["Their link"].append(_megabytes(stayers[0].process.pid, of_its_link=True))
        statuses += [guest.leave() for guest in (*stayers, *visitors.values())]
        is_up = room.process.poll() is None
    happened["rejoins"] = sum(guest.said("stage").count("RECONNECTING") for guest in everyone)
    happened["racks won"] = len(room.said("won"))
    print(f"{minutes:g} minutes:", ", ".join(f"{n} {what}" for what, n in happened.items()))
    tables = sum(len(guest.said("table")) for guest in everyone)
    for guest in everyone:
        for line in divergences(room, guest):
            at = guest.lines.index(line)
            print("Diverged:", *guest.lines[max(0, at - 2) : at + 3])
    diverged = sum(len(divergences(room, guest)) for guest in everyone)
    results = {
        f"{diverged} of the guests' {tables} still tables were not the room's": (
            tables > 0 and not diverged
        ),
        "The room and every guest ran to their end": is_up and not any(statuses),
    }
    for who, samples in memory.items():
        quarter = len(samples) // 4
        early, late = map(statistics.median, (samples[quarter : 2 * quarter], samples[-quarter:]))
        words = f"{who}: {early:.1f} MB in the second quarter, {late:.1f} MB in the last"
        results[words] = late <= _MOST_GROWTH * early
    return judge(results)


if __name__ == "__main__":
    sys.exit(main())
