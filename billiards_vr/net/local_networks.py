"""This machine's IPv4 networks, as the system lists them. No packet is sent to find them."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Interface

import psutil

_VPN = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec|ham|feth)|vpn|tailscale|zerotier|wireguard|wintun|hamachi|lynx",
    re.IGNORECASE,
)
_WITHIN_THE_MACHINE = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]br|cni|podman|bridge\d)|vmnet|vbox|virtualbox|loopback",
    re.IGNORECASE,
)


def local_networks() -> list[IPv4Interface]:
    """Each with this machine's address on it. The likeliest to hold friends is first."""
    found: list[tuple[str, IPv4Interface]] = []
    down: set[str] = set()
    with suppress(OSError):
        down = {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    with suppress(OSError):
        found = [
            (name, IPv4Interface(f"{entry.address}/{entry.netmask or 32}"))
            for name, entries in psutil.net_if_addrs().items()
            for entry in entries
            if entry.family == socket.AF_INET and name not in down
        ]
    ranked = sorted(found, key=lambda each: _drawbacks(*each))
    return [own for _, own in ranked if not (own.ip.is_loopback or own.ip.is_unspecified)]


def local_address() -> str:
    """The best for an invitation on this network, or 127.0.0.1 if there is none."""
    return next((str(own.ip) for own in local_networks()), "127.0.0.1")


def has_broadcast(own: IPv4Interface) -> bool:
    return own.network.prefixlen <= 30


def _drawbacks(name: str, own: IPv4Interface) -> tuple[bool, ...]:
    """Reasons that friends may not reach this address, the worst first."""
    return (
        own.ip.is_link_local,
        bool(_WITHIN_THE_MACHINE.search(name)),
        bool(_VPN.search(name)) or not has_broadcast(own),
        # The first address is a router's. Windows names a virtual machine's adapter like any other.
        int(own.ip) == int(own.network.network_address) + 1,
        not own.ip.is_private,
    )
