import ctypes
import os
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


def ask_to_close(display):
    """Send the game's window what a window manager sends when its close button is pressed."""
    search = ["xdotool", "search", "--name", "^billiards-vr$"]
    window = int(subprocess.check_output(search, env={**os.environ, "DISPLAY": display}))
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    server = ctypes.c_void_p(xlib.XOpenDisplay(display.encode()))
    atoms = [xlib.XInternAtom(server, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW")]
    client_message = (ctypes.c_long * 24)(33, 0, 0, 0, window, atoms[0], 32, atoms[1])
    xlib.XSendEvent(server, ctypes.c_ulong(window), 0, ctypes.c_long(0), client_message)
    xlib.XCloseDisplay(server)


@contextmanager
def x_server(size="1280x720", options=()):
    server, display = start_x_server(size, options)
    with server:
        try:
            yield display
        finally:
            server.terminate()
