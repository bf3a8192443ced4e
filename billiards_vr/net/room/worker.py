"""The process that runs a player's own room. It ends with the game."""

from billiards_vr.net.pipe import ParentPipe, run_a_worker
from billiards_vr.net.room.server import RoomServer


async def _host(pipe: ParentPipe) -> None:
    server = RoomServer(pipe.receive_first(), pipe.send)
    pipe.listen(server.handle)
    await server.run()


if __name__ == "__main__":
    run_a_worker(_host, "the room")
