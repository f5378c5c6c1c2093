import time


def let_other_writers_in() -> None:
    """SQLite's waiting writers look every 0.1 seconds, so a shorter gap could starve them."""
    time.sleep(0.12)


class RetryPause:
    """Leaves a service alone after it fails, so a frozen one costs one timeout and not many."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._until = 0.0

    @property
    def is_on(self) -> bool:
        return time.monotonic() < self._until

    def begin(self) -> None:
        self._until = time.monotonic() + self._seconds
