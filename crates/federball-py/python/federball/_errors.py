"""What Federball raises. A file that cannot be opened or written raises the usual `OSError`."""


class Error(Exception):
    """The base of Federball's own exceptions."""


class InputError(Error, ValueError):
    """A value, a scene or a snapshot was refused, and nothing has changed. The message names the cause."""

    file: str | None = None
    """The file with the mistake, if it lies in one."""
    line: int | None = None
    """Its line, counted from 1."""


class UnknownIdError(Error, LookupError):
    """An id was never handed out, or what it named has been removed."""


class DivergedError(Error, ArithmeticError):
    """A ball flew off to infinity. The balls stay as they were before that step."""


class GpuError(Error, RuntimeError):
    """There is no GPU, it has too little memory, or it was lost."""
