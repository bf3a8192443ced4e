import subprocess
from contextlib import contextmanager

_running = []


def start_x_server(size="1280x720", options=()):
    """A virtual screen: its process and its DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp"]
    server = subprocess.Popen(
        [*command, "-noreset", *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    _running.append(server)
    with server.stdout:
        return server, f":{int(server.stdout.readline())}"


@contextmanager
def x_server(size="1280x720", options=()):
    server, display = start_x_server(size, options)
    with server:
        try:
            yield display
        finally:
            server.terminate()
