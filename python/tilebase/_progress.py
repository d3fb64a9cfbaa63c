"""Turns the argument `progress` into a callback, which may show progress on standard error."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from typing import TypeAlias

# A function that receives the task's name, the work done so far, and the total work. The total is
# None if it is not known.
ProgressCallback: TypeAlias = Callable[[str, int, int | None], object]

# The argument `progress`: True to show progress, False to ignore it, or the user's own callback.
Progress: TypeAlias = bool | ProgressCallback

_SECONDS_BETWEEN_UPDATES = 0.5


class _ProgressLine:
    """A progress callback that keeps rewriting one line on standard error.

    The line is cleared when this object is deleted, which happens when the call to tilebase ends.
    """

    def __init__(self) -> None:
        self.last_update_time = time.monotonic()
        self.text_length = 0

    def __call__(self, task: str, done: int, total: int | None) -> None:
        if time.monotonic() - self.last_update_time < _SECONDS_BETWEEN_UPDATES:
            return
        if total:
            self.show(f"{task}: {done / total:.0%}")
        else:
            self.show(f"{task}: {done:,}")

    def show(self, text: str) -> None:
        """Replaces the line with `text`, padded with spaces to cover the previous text."""
        print(text.ljust(self.text_length), end="\r", file=sys.stderr, flush=True)
        self.last_update_time = time.monotonic()
        self.text_length = len(text)

    def __del__(self) -> None:
        if self.text_length > 0:
            self.show("")


def progress_callback(progress: Progress) -> ProgressCallback | None:
    """Returns the function that should receive the progress, or None if `progress` is false."""
    if callable(progress):
        return progress
    return _ProgressLine() if progress else None
