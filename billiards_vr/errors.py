"""The errors that are a user's to mend. Each message is one line that names the cause."""


class UserError(Exception):
    """Bad input, or a machine that lacks something. The command prints it and exits 2."""


class SceneError(UserError, ValueError):
    """A scene that cannot be read or played. The message names the file, the key and the cause."""


class NoHeadsetError(UserError):
    """Play in a headset cannot begin, or cannot go on."""

    def __init__(self, cause: str, fix: str) -> None:
        self.cause, self.fix = " ".join(cause.split()), fix
        super().__init__(f"{self.cause}; {fix}")
