"""The tests' own networks delay, lose and confine packets, and leave nothing behind."""

import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.support.workers import eventually, is_running

pytestmark = pytest.mark.linux

ECHO = """
import socket
udp = socket.socket(type=socket.SOCK_DGRAM)
udp.bind(("", 7))
print(flush=True)
while True:
    udp.sendto(*udp.recvfrom(100))
"""
ASK = """
import socket, sys, time
udp = socket.socket(type=socket.SOCK_DGRAM)
udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
udp.settimeout(0.7)
start = time.monotonic()
for _ in range(int(sys.argv[2])):
    udp.sendto(b"?", (sys.argv[1], 7))
try:
    while udp.recv(100):
        print(time.monotonic() - start)
except TimeoutError:
    pass
"""
KILLED = """
import time
from tests.support.network import Network
network = Network()
shell = network.add_host().popen(["sh", "-c", "setsid sleep 60 & echo; wait"])
time.sleep(60)
"""


def echo_on(host):
    host.popen([sys.executable, "-c", ECHO], stdout=subprocess.PIPE).stdout.readline()


def answers(host, address, count=1):
    """How long each took."""
    done = host.run([sys.executable, "-c", ASK, address, count], check=True)
    return [float(line) for line in done.stdout.split()]


def test_a_cable_delays_and_loses_packets_both_ways(network):
    near, far = network.add_host(), network.add_host(round_trip=0.1, loss=0.3)
    echo_on(near)
    waits = answers(far, near.address, 200)
    assert 75 < len(waits) < 120  # 0.7 squared is 98 of them
    assert min(waits) >= 0.1
    assert far.traffic().packets_out == 200
    with far.blackout():
        assert answers(far, near.address, 20) == []


def test_a_broadcast_is_heard_on_its_own_lan_alone(network):
    home = network.add_home()
    for host in (home.add_host(), home.add_host(), network.add_home().add_host()):
        echo_on(host)
    echo_on(network.add_host())
    assert len(answers(home.add_host(), "255.255.255.255")) == 2


def test_no_interface_is_added_to_the_machine_itself(network):
    before = socket.if_nameindex()
    network.add_home().add_host()
    with pytest.raises(AssertionError, match="the machine's own"):
        network.add_host(here=True)
    assert socket.if_nameindex() == before


def test_a_killed_test_leaves_no_process_behind(network):
    command = [sys.executable, "-c", KILLED]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as test:
        test.stdout.readline()
        family = psutil.Process(test.pid).children(recursive=True)
        test.kill()
    assert len(family) == 3  # the switch, the shell and its sleep
    eventually(lambda: not any(is_running(process.pid) for process in family), at_most=20)
