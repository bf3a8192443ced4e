"""Encrypted connections between a room and its guests, over QUIC. It knows nothing of pool."""

from billiards_vr.net.transport.dialing import dial
from billiards_vr.net.transport.limits import LARGEST_DATAGRAM
from billiards_vr.net.transport.listener import Listener
from billiards_vr.net.transport.peer import Peer, PeerHandler

__all__ = ["LARGEST_DATAGRAM", "Listener", "Peer", "PeerHandler", "dial"]
