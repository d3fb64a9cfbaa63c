"""Finds exact distances and shortest paths for sliding-tile puzzles, such as the 8-puzzle.

Write a board row by row, with 0 for the blank. A board's distance is the smallest number of moves
that reach the goal. The functions that work on many boards take and return NumPy arrays.

>>> import tilebase
>>> tilebase.distance("867254301")
31
>>> tilebase.distances(tilebase.generate("3x3", 3, distance=20, seed=1))
array([20, 20, 20], dtype=int16)

The functions of this package are the methods of one shared `Oracle`, so each table of distances
is built only once. Each function accepts those of these keywords that can change its result.
`help(tilebase.Oracle)` has the details.

    goal: "last" (the default), "first", "spiral", or any board.
    size: The shape, as "3x4" or (3, 4). A flat list of tiles needs it, unless the board is square.
    metric: "single" (the default), or "multi" to count tiles that slide together as one move.
    progress: True to show progress on standard error, or a function of (task, done, total).
"""

from importlib.metadata import version

from ._board import Board
from ._errors import LimitReached
from ._oracle import SHARED_ORACLE, Oracle
from ._results import AnswerCheck, HeuristicCheck, Solution
from ._table import Table

__version__ = version(__name__)

distance = SHARED_ORACLE.distance
distances = SHARED_ORACLE.distances
best_moves = SHARED_ORACLE.best_moves
solve = SHARED_ORACLE.solve
histogram = SHARED_ORACLE.histogram
generate = SHARED_ORACLE.generate
check_answer = SHARED_ORACLE.check_answer
check_answers = SHARED_ORACLE.check_answers
check_heuristic = SHARED_ORACLE.check_heuristic
estimate = SHARED_ORACLE.estimate
prepare = SHARED_ORACLE.prepare
is_solvable = SHARED_ORACLE.is_solvable
legal_moves = SHARED_ORACLE.legal_moves
successors = SHARED_ORACLE.successors
apply = SHARED_ORACLE.apply

__all__ = [
    "AnswerCheck",
    "Board",
    "HeuristicCheck",
    "LimitReached",
    "Oracle",
    "Solution",
    "Table",
    "apply",
    "best_moves",
    "check_answer",
    "check_answers",
    "check_heuristic",
    "distance",
    "distances",
    "estimate",
    "generate",
    "histogram",
    "is_solvable",
    "legal_moves",
    "prepare",
    "solve",
    "successors",
]

# Make help(), tracebacks and pickles show `tilebase.Board` instead of `tilebase._board.Board`.
for _class in (AnswerCheck, Board, HeuristicCheck, LimitReached, Oracle, Solution, Table):
    _class.__module__ = __name__
