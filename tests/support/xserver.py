import subprocess
from contextlib import contextmanager


@contextmanager
def x_server(*options):
    """A virtual screen of the game's window size. Yields its DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen(
        [*command, "-noreset", *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
