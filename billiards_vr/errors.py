"""Errors that a user can fix. Each message is one line that names the cause."""

from billiards_vr.printable import printable_message


class UserError(Exception):
    """Bad input, or a machine that lacks something. The command prints it and exits 2."""

    def __str__(self) -> str:
        return printable_message(super().__str__())


class SceneError(UserError, ValueError):
    """A scene that cannot be read or played. The message names the file, the key and the cause."""


class ReportedError(Exception):
    """An unexpected error in another process. The message says where its log is."""


class NoHeadsetError(UserError):
    """Play in a headset cannot begin, or cannot go on."""

    def __init__(self, cause: str, fix: str) -> None:
        self.cause, self.fix = " ".join(cause.split()), fix
        super().__init__(f"{self.cause}; {fix}")


class HeadsetLostError(NoHeadsetError):
    """The runtime ended the OpenXR session, as it does when the headset's link drops."""

    def __init__(self, may_be_a_quit: bool) -> None:
        super().__init__("the headset has gone", "connect it again")
        self.may_be_a_quit = may_be_a_quit


class RuntimeLostError(NoHeadsetError):
    """The OpenXR runtime has stopped, and may restart by itself."""
