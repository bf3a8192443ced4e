"""A UDP socket on an asyncio loop.

asyncio's own transport will not do. On Windows it stops reading for good at the first error, and
a packet sent to a guest who has gone comes back as one.
"""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from billiards_vr.model.online import Address

_LARGEST = 65_535
_MOST_AT_ONCE = 32  # packets, so that a flood leaves the loop time for its other work
_RECEIVE_BUFFER = 1024 * 1024
_ERRORS_BEFORE_A_REST = 100


class UdpSocket:
    def __init__(
        self, address: Address, on_packet: Callable[[bytes, Address], None], *, is_listening: bool
    ) -> None:
        """Listens at the address, or else talks to it and to no other."""
        self._loop = asyncio.get_running_loop()
        self._on_packet = on_packet
        self._is_listening = is_listening
        self._is_closed = self._is_paused = False
        self._reader: asyncio.Task[None] | None = None
        self._socket = _open(address, is_listening)
        self.address: Address = self._socket.getsockname()
        try:
            self._loop.add_reader(self._socket, self._read_what_waits)
        except NotImplementedError:  # Windows' proactor
            self._reader = self._loop.create_task(self._read_for_ever())
            self._reader.add_done_callback(lambda _: self._socket.close())

    def send(self, packet: bytes, address: Address) -> None:
        """A packet that cannot be sent is lost, as any may be."""
        with suppress(OSError):
            if self._is_listening:
                self._socket.sendto(packet, address)
            else:
                self._socket.send(packet)

    def read_now(self, then_pause: bool) -> None:
        """Read what waits. With `then_pause`, packets do not wake the loop until the next call.

        Waking for each packet costs more than reading it. A flood keeps it awake, as does
        Windows.
        """
        if self._reader or self._is_closed:
            return
        is_drained = self._read_what_waits()
        if (is_paused := then_pause and is_drained) != self._is_paused and not self._is_closed:
            self._is_paused = is_paused
            if is_paused:
                self._loop.remove_reader(self._socket)
            else:
                self._loop.add_reader(self._socket, self._read_what_waits)

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        if self._reader is None:
            self._loop.remove_reader(self._socket)
            self._socket.close()
        else:
            self._reader.cancel()

    def _read_what_waits(self) -> bool:
        """Returns whether that was all."""
        for _ in range(_MOST_AT_ONCE):
            try:
                packet, source = self._socket.recvfrom(_LARGEST)
            except OSError:  # nothing more, or news of an earlier packet
                return True
            self._on_packet(packet, source)
        return False

    async def _read_for_ever(self) -> None:
        errors = 0
        while True:
            try:
                packet, source = await self._loop.sock_recvfrom(self._socket, _LARGEST)
            except OSError:
                errors += 1
                await asyncio.sleep(0 if errors < _ERRORS_BEFORE_A_REST else 0.02)
            else:
                errors = 0
                self._loop.call_soon(self._hand_over, packet, source)
                await asyncio.sleep(0)

    def _hand_over(self, packet: bytes, source: Address) -> None:
        if not self._is_closed:
            self._on_packet(packet, source)
            self._read_what_waits()  # or each packet would take several turns of the loop


def _open(address: Address, is_listening: bool) -> socket.socket:
    socket.inet_pton(socket.AF_INET, address[0])  # a name would be looked up
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        udp.setblocking(False)
        with suppress(OSError):
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _RECEIVE_BUFFER)
        if is_listening:
            if sys.platform == "win32":
                udp.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
            udp.bind(address)
        else:
            udp.connect(address)
    except BaseException:
        udp.close()
        raise
    return udp
