"""Wraps a user's heuristic, so that the compiled module `_native` gets one float per board."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

# The name of a built-in heuristic, or the user's own function.
Heuristic: TypeAlias = str | Callable[[NDArray[np.int64]], ArrayLike]

# The kind of function that `_native` calls. It maps an (N, cells) array of boards to N floats.
_Wrapped: TypeAlias = Callable[[Any], NDArray[np.float64]]


def wrap_batch_heuristic(function: Callable[[Any], ArrayLike]) -> _Wrapped:
    """Wraps a function that takes an (N, cells) array of boards.

    The wrapper raises ValueError unless the function returns one number for each board.
    """

    def estimate(boards: NDArray[np.int64]) -> NDArray[np.float64]:
        returned = function(boards)
        values = np.asarray(returned)
        # "biuf" are NumPy's codes for booleans, signed integers, unsigned integers and floats.
        if values.dtype.kind in "biuf" and values.size == len(boards):
            return values.astype(np.float64).reshape(len(boards))

        if values.ndim == 0:
            description = repr(returned)
        else:
            description = f"an array of {values.dtype}, shape {values.shape}"
        raise ValueError(
            f"the heuristic returned {description}; it must return one number for each board, "
            f"and was given {len(boards)}"
        )

    return estimate


def wrap_single_board_heuristic(function: Callable[[Any], ArrayLike]) -> _Wrapped:
    """Wraps a function that takes one board as a flat array.

    A search calls the wrapper with a (1, cells) array, which holds a single board.
    """
    return wrap_batch_heuristic(lambda boards: function(boards[0]))
