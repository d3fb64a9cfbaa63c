"""Converts the user's arrays and lists of boards for the compiled module `_native`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

_Item = TypeVar("_Item", bound=np.generic)

_HOW_TO_GIVE_BOARDS = (
    "give boards as an (N, cells) or (N, rows, cols) array, or as a list; "
    "for a single board, write [board]"
)

# The number on every tile is below this. A larger integer can be a whole board, with one digit per
# tile, such as 867254301.
_MAX_CELLS = 256

# The smallest board, a 2x2, has this many cells.
_MIN_CELLS = 4

# An array is converted in chunks of about this many numbers, so that each chunk is still in the
# processor's cache when it is checked.
_CHUNK_SIZE = 1 << 16


def batch(boards: Any) -> NDArray[np.uint8] | list[Any]:
    """Returns many boards in a form that `_native` can read.

    An array of numbers becomes a C-contiguous uint8 array. It is not copied if it already has that
    form. Any other iterable becomes a list, whose items `_native` reads one by one.

    Raises ValueError if the argument looks like a single board instead of many.
    """
    is_array = hasattr(boards, "__array__")
    if isinstance(boards, str) or not (is_array or isinstance(boards, Iterable)):
        raise ValueError(_HOW_TO_GIVE_BOARDS)

    if not is_array:
        items = list(boards)
        if items and isinstance(items[0], Integral) and int(items[0]) < _MAX_CELLS:
            raise ValueError(f"row 0 is a single tile; {_HOW_TO_GIVE_BOARDS}")
        return items

    array = np.asarray(boards)
    if array.ndim > 0 and (not holds_numbers(array) or array.shape == (0,)):
        return list(array)
    if array.ndim not in (2, 3):
        raise ValueError(f"the array has the shape {array.shape}; {_HOW_TO_GIVE_BOARDS}")
    return convert_exactly(array, np.uint8, "tile")


def one_or_many(boards: Any) -> tuple[NDArray[np.uint8] | list[Any], bool]:
    """Returns either one board or many as a batch. Also returns whether it was one board."""
    if hasattr(boards, "__array__"):
        boards = np.asarray(boards)
    elif isinstance(boards, Iterable) and not isinstance(boards, str | Sequence):
        boards = list(boards)
    return ([boards], True) if _is_one_board(boards) else (batch(boards), False)


def first_if(is_one: bool, results: NDArray[_Item]) -> NDArray[_Item]:
    """Returns the results for many boards, or removes the axis of the boards if there was one."""
    return cast("NDArray[_Item]", results[0]) if is_one else results


def _is_one_board(boards: Any) -> bool:
    """Returns whether a text, a sequence or an array is one board, and not a list of boards."""
    if isinstance(boards, str | Integral):
        return True
    if isinstance(boards, np.ndarray) and boards.ndim not in (1, 2):
        return boards.ndim == 0
    if not isinstance(boards, Sequence | np.ndarray) or len(boards) == 0:
        return False
    if _is_cell(boards[0]):
        return True
    if len(boards) == 1 or len(boards) > _MAX_CELLS or not all(map(_is_row, boards)):
        return False
    # A (4, 4) array is one 4x4 board or four 2x2 boards. Only the first has no repeated number.
    cells = [cell for row in boards for cell in row]
    return len(set(cells)) == len(cells) or len(boards[0]) < _MIN_CELLS


def _is_cell(item: Any) -> bool:
    """Returns whether `item` can only be one cell of a board."""
    is_symbol = isinstance(item, str) and len(item) < _MIN_CELLS
    return item is None or is_symbol or (isinstance(item, Real) and float(item) < _MAX_CELLS)


def _is_row(item: Any) -> bool:
    """Returns whether `item` is a flat sequence of cells."""
    is_sequence = isinstance(item, Sequence | np.ndarray) and not isinstance(item, str)
    return is_sequence and all(map(_is_cell, item))


def to_list_if_array(value: Any) -> Any:
    """Returns anything that NumPy can read as an array as a list. Other values are not changed."""
    return np.asarray(value).tolist() if hasattr(value, "__array__") else value


def holds_numbers(array: NDArray[Any]) -> bool:
    """Returns whether the array's type is a signed integer, an unsigned integer or a float."""
    return array.dtype.kind in "iuf"


def convert_exactly(
    array: NDArray[Any], dtype: type[np.unsignedinteger[Any]], item_name: str
) -> NDArray[Any]:
    """Returns the same numbers as an aligned, C-contiguous array of `dtype`.

    Raises ValueError if `dtype` cannot hold one of the numbers exactly. A plain cast would silently
    change such a number: as a uint8, 256 would become 0. `item_name` is the word that the error
    message uses for one number, such as "tile".
    """
    if array.dtype == dtype or array.size == 0:
        return np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED"])

    converted = np.empty(array.shape, dtype)
    rows_per_chunk = 1 + _CHUNK_SIZE * len(array) // array.size
    for first_row in range(0, len(array), rows_per_chunk):
        source = array[first_row : first_row + rows_per_chunk]
        target = converted[first_row : first_row + rows_per_chunk]
        with np.errstate(invalid="ignore"):
            target[...] = source
        changed = target != source
        if changed.any():
            row = first_row + np.argwhere(changed)[0, 0]
            value = source[changed][0]
            raise ValueError(
                f"row {row}: {value} is not a valid {item_name}; give whole numbers from 0 up"
            )
    return converted
