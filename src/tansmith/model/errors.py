"""Every error that Tansmith raises on purpose. Each message is one line that names the cause."""


class TansmithError(Exception):
    """The base of all Tansmith's errors."""


class InputError(TansmithError, ValueError):
    """A file, figure, set or option is malformed, or past a limit."""


class IllegalError(TansmithError, ValueError):
    """Well-formed pieces break a rule of the puzzle: they overlap, say, or stick out."""


class TimeLimitError(TansmithError, TimeoutError):
    """Time ran out before a search finished."""


def cause_of(error: OSError) -> str:
    """The system's own words, to end a message with."""
    return (error.strerror or str(error)).lower()
