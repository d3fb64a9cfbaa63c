"""Defines the methods of `Oracle` that apply the rules of the game, and need no table."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import answer_text
from ._arrays import first_if, one_or_many, to_list_if_array
from ._board import Board, BoardLike, BoardsLike, Size


class Rules:
    """The methods of `Oracle` that apply the rules of the game.

    `boards` is an (N, cells) or (N, rows, cols) array, or a list of boards. It may also be one
    board, and the result then lacks its first axis.
    """

    def is_solvable(
        self, boards: BoardsLike, *, goal: BoardLike | None = None, size: Size | None = None
    ) -> NDArray[np.bool_]:
        """Returns an (N,) array that says whether each board can reach the goal.

        For one board, the result is one boolean. See `Oracle` for the keywords.
        """
        given_boards, is_one = one_or_many(boards)
        return first_if(is_one, _native.is_solvable(given_boards, (goal, size, "single", None)))

    def legal_moves(self, boards: BoardsLike, *, size: Size | None = None) -> NDArray[np.bool_]:
        """Returns an (N, 4) array that says whether the blank can move up, down, left and right.

        For one board, the result has the shape (4,). See `Oracle` for `size`.
        """
        given_boards, is_one = one_or_many(boards)
        return first_if(is_one, _native.legal_moves(given_boards, (None, size, "single", None)))

    def successors(self, boards: BoardsLike, *, size: Size | None = None) -> NDArray[np.uint8]:
        """Returns an (N, 4, cells) array of the boards after the blank moves U, D, L and R.

        An illegal move leaves the board as it is. For one board, the result has the shape
        (4, cells). The boards are flat, so give `size` when you pass on boards that are not square.
        See `Oracle` for `size`.
        """
        given_boards, is_one = one_or_many(boards)
        return first_if(is_one, _native.successors(given_boards, (None, size, "single", None)))

    def apply(
        self,
        board: BoardLike,
        moves: str | Iterable[Any],
        *,
        letters: str = "blank",
        size: Size | None = None,
        metric: str = "single",
    ) -> Board:
        """Returns the board after the moves. Raises ValueError if a move is illegal.

        `moves` is a text or a list of directions, such as "RDRD". Numbers in a list name the tiles
        that move. For column `i` of `legal_moves`, give "UDLR"[i].
        See `check_answer` for `letters`, and `Oracle` for the other keywords.
        """
        moves = to_list_if_array(moves)
        text = answer_text(moves)
        # A lone number is more likely the index of a move than a tile, and no tile is 0.
        if isinstance(moves, Real) or (not isinstance(moves, str) and text == "0"):
            raise ValueError(
                f'{text} is not a move; give "UDLR"[i] for move i, or a list of the tiles that move'
            )
        return _native.apply(board, text, letters, (None, size, metric, None))
