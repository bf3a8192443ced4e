"""Shows a message to a player who has no terminal."""

import ctypes
import shutil
import subprocess
import sys
import textwrap

_TITLE = "billiards-vr"
_MB_ICONERROR, _MB_ICONINFORMATION, _MB_SETFOREGROUND = 0x10, 0x40, 0x10000


def show_box(text: str, is_error: bool = True) -> None:
    """Returns once it is dismissed."""
    if sys.platform == "win32":
        icon = _MB_ICONERROR if is_error else _MB_ICONINFORMATION
        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, icon | _MB_SETFOREGROUND)
        return
    # Linux has no box of its own. These are GNOME's, KDE's and bare X11's, and then a notification.
    for command in (
        ["zenity", "--error", "--no-markup", f"--title={_TITLE}", f"--text={text}"],
        ["kdialog", f"--title={_TITLE}", f"--error={text}"],
        ["xmessage", "-center", "-default", "okay", "-title", _TITLE, textwrap.fill(text)],
        ["notify-send", "--urgency=critical", "--", _TITLE, text],
    ):
        if shutil.which(command[0]):
            subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            return
