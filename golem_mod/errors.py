"""The one exception that is meant for people."""


class GolemError(Exception):
    """A failure in one or two plain sentences: the cause, then the remedy."""
