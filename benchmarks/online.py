"""Eight people in a real `serve`, three of them talking, each on a line of 100 ms and 5% loss.

Run it with `python -m benchmarks.online`, where network namespaces can be made. One of them plays
a shot every ten seconds, and breaks every minute.
"""

import json
import statistics
import subprocess
import sys
import time

import psutil

from benchmarks.figures import judge
from benchmarks.room_talker import SHOT_EVERY, SHOTS_A_RACK
from benchmarks.witnessed import Witness
from billiards_vr.model.online import MOST_GUESTS
from tests.support.network import Network

ROUND_TRIP, LOSS = 0.1, 0.05
SECONDS = 2 * SHOTS_A_RACK * SHOT_EVERY
MOST_POSE_AGE = 1.7  # round trips, at the 99th percentile
MOST_OF_A_CORE = 0.1


def _share_of_a_core(process: psutil.Process, seconds: float) -> float:
    before = sum(process.cpu_times()[:2])
    time.sleep(seconds)
    return float(sum(process.cpu_times()[:2]) - before) / seconds


def main() -> int:
    with Network() as network:
        server = network.add_host()
        serve = ["-m", "billiards_vr", "serve", "--bind", server.address, "--port", 0, "--json"]
        room = server.popen(
            [sys.executable, *serve], stdout=subprocess.PIPE, stdin=subprocess.DEVNULL
        )
        invitation, process = (
            json.loads(room.stdout.readline())["invitation"],
            psutil.Process(room.pid),
        )
        empty = _share_of_a_core(process, 10)
        hosts = [network.add_host(round_trip=ROUND_TRIP, loss=LOSS) for _ in range(MOST_GUESTS)]
        people = [
            Witness(host, invitation, n, module="room_talker") for n, host in enumerate(hosts)
        ]
        for person in people:
            person.wait_for(lambda person=person: person.said("stage"))  # type: ignore[misc]
        time.sleep(2)
        for person in people:
            print(file=person.process.stdin, flush=True)
        before = server.traffic()
        share = _share_of_a_core(process, SECONDS)
        after, megabytes = server.traffic(), process.memory_info().rss / 1e6
        for person in people:  # all at once, or the poses of the first to go would grow old
            assert person.process.stdin is not None
            person.process.stdin.close()
        for person in people:
            person.leave()
    ages = [age for person in people for age in person.said("ages")[0]]
    median, oldest = statistics.median(ages), statistics.quantiles(ages, n=100)[-1]
    out, into = (8e-6 * (after[n] - before[n]) / SECONDS for n in (1, 3))
    print(f"The room sends {out:.2f} Mbit/s and receives {into:.2f}, in {megabytes:.0f} MB")
    print(f"An empty room takes {empty:.1%} of a core. One core carries {int(1 / share)} full ones")
    trips = oldest / 1000 / ROUND_TRIP
    return judge(
        {
            f"The newest pose, in {len(ages):,} samples: median {median:.0f} ms old;"
            f" 99th percentile {oldest:.0f} ms, or {trips:.2f} round trips": trips <= MOST_POSE_AGE,
            f"The room takes {share:.1%} of a core": share < MOST_OF_A_CORE,
        }
    )


if __name__ == "__main__":
    sys.exit(main())
