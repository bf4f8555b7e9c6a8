"""Why a page gave no headlines."""

from slant.errors import SlantError


class PageError(SlantError):
    """A page could not be fetched or read, and asking again now would not help."""


class PassingError(PageError):
    """A timeout, an overloaded server or the like, which is worth another try."""

    def __init__(self, message: str, status: int | None = None, wait_seconds: float = 0) -> None:
        super().__init__(message)
        self.status = status
        self.wait_seconds = wait_seconds
        """How long the server asked to be left alone."""
