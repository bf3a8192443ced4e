"""Why a guest cannot join a room, or stay in it. Importing these loads no network library."""

from billiards_vr.errors import UserError


class JoinError(UserError):
    """The message says why, and what to do."""


class NoAnswerError(JoinError):
    """Worth another try."""


class RefusedError(JoinError):
    """The guest's key is wrong or out of date, or the room failed to prove itself."""


class RemovedError(JoinError):
    """By the host, for good."""


class VersionError(JoinError):
    """The two ends speak different protocols. The message says who must update."""


def not_understood(cause: str) -> UserError:
    return UserError(f"the room sent something that cannot be understood ({cause})")
