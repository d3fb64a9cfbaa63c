"""Defines the methods of `Oracle` that grade answers and heuristics."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import answer_text, optional_whole_number, seed_or_random
from ._arrays import batch, first_if, one_or_many, to_list_if_array
from ._board import BoardLike, BoardsLike, Size
from ._heuristics import Heuristic, wrap_batch_heuristic
from ._progress import Progress, progress_callback
from ._results import AnswerCheck, HeuristicCheck, Solution

# An answer as the user may give it.
Answer: TypeAlias = str | int | Iterable[Any] | Solution | None


class Checks:
    """The methods of `Oracle` that grade answers and heuristics."""

    _native_oracle: _native.NativeOracle

    def check_answer(
        self,
        board: BoardLike,
        moves: Answer,
        *,
        letters: str = "blank",
        allow_longer: bool = False,
        require: str | None = None,
        extract: str | None = None,
        losses: bool = False,
        goal: BoardLike | None = None,
        size: Size | None = None,
        metric: str = "single",
        progress: Progress = False,
    ) -> AnswerCheck:
        """Grades an answer to one board, and returns the verdict. Every shortest path passes.

        Args:
            board: The start, as a string, a flat list, nested lists or an array.
            moves: The answer. A path is a text or a list that gives the directions, the tiles that
                move, or the boards along the way. It can also be a `Solution`. A text may have
                other lines too, such as a model's reasoning, and every claim in it must be true. A
                number is read as the distance. None means that the board cannot reach the goal.
            letters: "blank" (the default) if U means that the blank moves up, or "tile" if U means
                that a tile moves up.
            allow_longer: If True, any path that reaches the goal passes.
            require: If "path", an answer that gives only a length gets the verdict "missing".
            extract: A regular expression, such as "RESULT=([UDLR]+)". Only its last match is
                graded, or the first group of that match. No match gives the verdict "missing".
            losses: If True, the result says how many moves each step of the path wastes.

        See `Oracle` for the other keywords.
        """
        rules = _rules(allow_longer, require, extract, losses)
        setting = (goal, size, metric, progress_callback(progress))
        fields = self._native_oracle.check_answer(board, _claim(moves, letters), rules, setting)
        return _result(fields)

    def check_answers(
        self,
        boards: BoardsLike,
        answers: Iterable[Answer],
        *,
        letters: str = "blank",
        allow_longer: bool = False,
        require: str | None = None,
        extract: str | None = None,
        losses: bool = False,
        goal: BoardLike | None = None,
        size: Size | None = None,
        metric: str = "single",
        progress: Progress = False,
    ) -> list[AnswerCheck]:
        """Grades one answer for each board, and returns a list of the verdicts.

        `boards` is an (N, cells) or (N, rows, cols) array, or a list of boards. The answers and the
        keywords are those of `check_answer`, with one difference. Here None and NaN mean that no
        answer was given, as an empty field does on the command line. Their verdict is "missing". To
        say that a board has no solution, give -1.
        """
        given_boards = batch(boards)
        if isinstance(answers, str):
            raise ValueError("the answers are one text; give a list with an answer for each board")
        claims = [
            _claim("" if _is_absent(answer) else answer, letters)
            for answer in to_list_if_array(answers)
        ]
        if len(claims) != len(given_boards):
            raise ValueError(
                f"there are {len(given_boards)} boards and {len(claims)} answers; "
                "give one answer for each board"
            )
        rules = _rules(allow_longer, require, extract, losses)
        setting = (goal, size, metric, progress_callback(progress))
        checks = self._native_oracle.check_answers(given_boards, claims, rules, setting)
        return [_result(fields) for fields in checks]

    def estimate(
        self,
        boards: BoardsLike,
        heuristic: str | None = None,
        *,
        goal: BoardLike | None = None,
        size: Size | None = None,
        metric: str = "single",
        progress: Progress = False,
    ) -> NDArray[np.int16]:
        """Returns the value of a built-in heuristic for each board.

        `heuristic` is a name that `solve` accepts, and has the same default. With "exact", the
        result is that of `distances`. For one board, the result is one number. See `Oracle` for the
        keywords.
        """
        given_boards, is_one = one_or_many(boards)
        setting = (goal, size, metric, progress_callback(progress))
        if heuristic == "exact":
            return first_if(is_one, self._native_oracle.distances(given_boards, setting))
        if heuristic is None:
            heuristic = "crossings" if metric == "multi" else "manhattan"
        return first_if(is_one, self._native_oracle.estimate(given_boards, heuristic, setting))

    def check_heuristic(
        self,
        function: Heuristic,
        size: Size | None = None,
        *,
        boards: BoardsLike | None = None,
        sample: int | None = None,
        seed: int | None = None,
        goal: BoardLike | None = None,
        metric: str = "single",
        progress: Progress = False,
    ) -> HeuristicCheck:
        """Compares a heuristic with the true distances, and returns its errors.

        Args:
            function: Your own function, which takes an (N, cells) array of int64 and returns N
                numbers. It can also be the name of a heuristic that `solve` accepts.
            size: The shape, as "3x4" or (3, 4).
            boards: The boards to check. The default is every board that can reach the goal. A
                warning says if some of the given boards could not be checked.
            sample: The number of random boards to check instead of every board. Without it, 1,000
                boards are checked if no table of all distances fits in memory. Random boards of
                more than 12 cells are scrambles of the goal.
            seed: The seed for that sample. The default is a random seed.

        See `Oracle` for the other keywords.
        """
        given_boards = None if boards is None else batch(boards)
        heuristic = wrap_batch_heuristic(function) if callable(function) else function
        sample_size = optional_whole_number("sample", sample, minimum=1)
        setting = (goal, size, metric, progress_callback(progress))
        fields = self._native_oracle.check_heuristic(
            heuristic, given_boards, (sample_size, seed_or_random(seed)), setting
        )
        if given_boards is not None and fields["boards"] < len(given_boards):
            warnings.warn(
                f"checked {fields['boards']} of {len(given_boards)} boards; the others are "
                "repeats, cannot reach the goal, or met a limit",
                stacklevel=2,
            )
        return HeuristicCheck(**fields)


def _is_absent(answer: object) -> bool:
    """Returns whether `answer` is None, or a value with which pandas marks an empty cell."""
    is_nan = isinstance(answer, float | np.floating) and bool(np.isnan(answer))
    return answer is None or is_nan or type(answer).__name__ == "NAType"


def _claim(answer: Answer, letters: str) -> dict[str, Any]:
    """Returns an answer in the form that `_native` reads."""
    answer = to_list_if_array(answer)
    if isinstance(answer, Solution):
        answer = answer.moves
        letters = "blank"
    return {
        "text": answer_text(answer),
        # Without letters, `_native` reads the answer as a distance instead of a path.
        "letters": None if isinstance(answer, Real) else str(letters),
        "is_list": not isinstance(answer, str),
    }


def _rules(
    allow_longer: bool, require: str | None, extract: str | None, losses: bool
) -> dict[str, Any]:
    """Checks the keywords that say how to grade, and returns them as `_native` reads them."""
    if require not in (None, "path"):
        raise ValueError(f'require is {require!r}; give "path" or None')
    return {
        "allow_longer": bool(allow_longer),
        "require_path": require == "path",
        "extract": extract,
        "losses": bool(losses),
    }


def _result(fields: dict[str, Any]) -> AnswerCheck:
    """Makes the result from the fields that `_native` returns."""
    if fields["losses"] is not None:
        fields["losses"] = tuple(fields["losses"])
    return AnswerCheck(**fields)
