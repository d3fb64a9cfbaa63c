"""Checks the user's arguments, and converts them for the compiled module `_native`."""

from __future__ import annotations

import operator
import secrets
from collections.abc import Iterable
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from ._arrays import to_list_if_array

# One distance, a text such as "20..25" or "max", or an iterable of those.
Distance: TypeAlias = SupportsIndex | str | Iterable["Distance"]


def whole_number(name: str, value: int, minimum: int = 0, bits: int = 64) -> int:
    """Returns `value` as an int, if it is at least `minimum` and fits in `bits` bits.

    Otherwise raises ValueError. The message uses `name` as the name of the argument.
    """
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    if number is None or not minimum <= number < 1 << bits:
        raise ValueError(
            f"{name} is {value!r}; give a whole number from {minimum} to 2**{bits} - 1"
        )
    return number


def optional_whole_number(
    name: str, value: int | None, minimum: int = 0, bits: int = 64
) -> int | None:
    """Returns None if `value` is None, and otherwise checks it as `whole_number` does."""
    return None if value is None else whole_number(name, value, minimum, bits)


def depth_limit(max_depth: int | None) -> int | None:
    """Checks the argument `max_depth`, and returns it."""
    return optional_whole_number("max_depth", max_depth, bits=32)


def seed_or_random(seed: int | None) -> int:
    """Checks the argument `seed` and returns it, or returns a random seed if it is None."""
    return secrets.randbits(64) if seed is None else whole_number("seed", seed)


def distance_ranges(distance: Distance) -> list[str]:
    """Returns the distances as the command line writes them, such as ["5", "20..25", "max"]."""
    distance = to_list_if_array(distance)
    if isinstance(distance, str):
        return [part.strip() for part in distance.split(",")]
    if isinstance(distance, range) and distance.step == 1 and distance:
        return [f"{distance[0]}..{distance[-1]}"]
    if isinstance(distance, Iterable):
        ranges = []
        for item in distance:
            ranges.extend(distance_ranges(item))
        return ranges
    return [str(distance)]


def answer_text(answer: Any) -> str:
    """Returns an answer as the text that a student would write in a file.

    A list of directions or tiles is joined with spaces, so ["U", "L"] becomes "U L". A list of
    boards becomes a text such as "[[1, 2, 0, 3], [1, 2, 3, 0]]".
    """
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        return str(answer)
    steps = [np.ravel(step).tolist() if np.ndim(step) > 0 else step for step in answer]
    has_boards = any(isinstance(step, list) for step in steps)
    if has_boards:
        return str(steps)
    return " ".join(str(step) for step in steps)
