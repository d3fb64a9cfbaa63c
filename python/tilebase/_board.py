"""Defines the class `Board`, and the types that the package accepts for a board and a size."""

from __future__ import annotations

from collections.abc import Iterable
from types import GeneratorType
from typing import Any, Protocol, TypeAlias, final

from . import _native


class SupportsArray(Protocol):
    """Anything that NumPy can read as an array, such as a tensor of PyTorch."""

    def __array__(self) -> Any: ...


# A board as the user may give it: a string, a flat list, nested lists or an array.
BoardLike: TypeAlias = str | Iterable[Any] | SupportsArray

# Many boards: an array, or a list of boards.
BoardsLike: TypeAlias = Iterable[Any] | SupportsArray

# The numbers of rows and columns, as "3x4" or (3, 4).
Size: TypeAlias = str | tuple[int, int]


@final
class Board(tuple[int, ...]):
    """One board, as a tuple of its tiles row by row, with 0 for the blank.

    Create one from a string, a flat list, nested lists or an array. For a flat list, also give
    `size`, as "3x4" or (3, 4), unless the board is square. Invalid input raises ValueError.

    The attribute `size` holds the numbers of rows and columns. Two boards are equal only if their
    sizes are equal too. A Jupyter notebook shows a board as a picture.

    >>> board = Board("283104765")
    >>> board, board.size, board[0]
    (Board('2 8 3/1 0 4/7 6 5'), (3, 3), 2)
    """

    size: tuple[int, int]

    def __new__(cls, board: BoardLike, size: Size | None = None) -> Board:
        if size is None and isinstance(board, GeneratorType):
            size = getattr(cls, "size", None)
        # The tuple holds the goal, the size, the metric and the progress callback.
        return _native.read_board(board, (None, size, "single", None))

    def tolist(self) -> list[list[int]]:
        """Returns the board as a list of rows, each of which is a list of tiles."""
        columns = self.size[1]
        return [list(self[start : start + columns]) for start in range(0, len(self), columns)]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Board) and other.size != self.size:
            return False
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        # The `!=` that comes from `tuple` would ignore the size. If `__eq__` gives NotImplemented,
        # return that too. If `other` is a NumPy array, NumPy then does the comparison.
        equal = self.__eq__(other)
        return equal if equal is NotImplemented else not equal

    # A class that defines `__eq__` does not inherit `__hash__`.
    __hash__ = tuple.__hash__

    def __str__(self) -> str:
        return "/".join(" ".join(map(str, row)) for row in self.tolist())

    def __repr__(self) -> str:
        return f"Board('{self}')"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles the board as its text, which also shows its size."""
        return Board, (str(self),)

    def _repr_svg_(self) -> str:
        """Returns the picture that a notebook shows."""
        return _native.draw_board(self)


# The subclass for each size that is not square. `_class_for` fills it.
_CLASS_BY_SIZE: dict[tuple[int, int], type[Board]] = {}


def _class_for(size: tuple[int, int]) -> type[Board]:
    """Returns the class of the boards that have this size.

    `dataclasses.asdict` and pandas copy a tuple as `type(board)(tile for tile in board)`. The tiles
    alone show the size only of a square board. So every other size has a subclass that knows it.
    """
    rows, columns = size
    if rows == columns:
        return Board
    if size not in _CLASS_BY_SIZE:
        attributes = {"size": size, "__module__": "tilebase", "__doc__": Board.__doc__}
        _CLASS_BY_SIZE[size] = type("Board", (Board,), attributes)
    return _CLASS_BY_SIZE[size]


def trusted(tiles: bytes, size: tuple[int, int]) -> Board:
    """Creates a `Board` from tiles that are known to be valid, without checking them.

    The compiled module `_native` looks this function up by name, so do not rename it.
    """
    board = tuple.__new__(_class_for(size), tiles)
    board.size = size
    return board
