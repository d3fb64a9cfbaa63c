"""Measures the speed of the installed Python package. The benchmark in python.rs runs this script.

The script prints one time on each line, in seconds. Its optional argument is a file of 3x3 boards,
with one byte per tile. With that file, it measures calls that take all the boards together.
Without the file, it measures calls that take one board.
"""

import heapq
import statistics
import sys
import timeit
from collections.abc import Callable

import numpy as np
import slidingpuzzle
from numpy.typing import NDArray

import tilebase

HARDEST_3X3: tuple[int, ...] = (8, 6, 7, 2, 5, 4, 3, 0, 1)

# The number of nodes that a batched A* expands at a time.
BATCH = 64


def seconds(work: Callable[[], object], rounds: int, calls: int = 1) -> float:
    """Return the median time of one call, after a first call that builds any table."""
    work()
    return statistics.median(timeit.repeat(work, repeat=rounds, number=calls)) / calls


def batches(path: str) -> list[float]:
    boards = np.fromfile(path, np.uint8).reshape(-1, 9)
    boards_int64 = boards.astype(np.int64)
    return [
        seconds(lambda: tilebase.distances(boards), 3),
        seconds(lambda: tilebase.distances(boards_int64), 3),
    ]


def single_calls() -> list[float]:
    tiles = [8, 6, 7, 2, 5, 4, 3, 0, 1]
    array = np.array(tiles)
    return [
        seconds(lambda: tilebase.distance("867254301"), 21, 20_000),
        seconds(lambda: tilebase.distance(tiles), 21, 20_000),
        seconds(lambda: tilebase.distance(array), 21, 20_000),
    ]


def beside_slidingpuzzle(side: int, count: int, distance: int | None) -> list[float]:
    """Return the seconds per board for tilebase, and then for the package slidingpuzzle.

    The boards have `side` rows and `side` columns. tilebase starts with no table.
    """
    boards = tilebase.generate((side, side), count, distance, seed=1).reshape(-1, side, side)
    oracle = tilebase.Oracle()
    our_lengths: list[int | None] = []
    peer_lengths: list[int] = []

    def solve_with_tilebase() -> None:
        our_lengths.extend(oracle.solve(board).length for board in boards)

    def solve_with_peer() -> None:
        results = [slidingpuzzle.search(board.astype(int), "a*") for board in boards]
        peer_lengths.extend(len(result.solution) for result in results)

    solvers = (solve_with_tilebase, solve_with_peer)
    times = [timeit.timeit(solver, number=1) / count for solver in solvers]
    assert our_lengths == peer_lengths
    return times


def hand_written_astar(heuristic: Callable[[NDArray[np.int64]], NDArray[np.int64]]) -> int:
    """Return the distance of `HARDEST_3X3`, by a batched A* such as a user would write."""
    neighbours = [
        [
            other
            for other in range(9)
            if abs(cell // 3 - other // 3) + abs(cell % 3 - other % 3) == 1
        ]
        for cell in range(9)
    ]
    goal = (*range(1, 9), 0)
    depths = {HARDEST_3X3: 0}
    queue = [(0, 0, HARDEST_3X3)]
    while queue[0][2] != goal:
        children = []
        for _ in range(BATCH):
            if not queue or queue[0][2] == goal:
                break
            _, negative_depth, board = heapq.heappop(queue)
            blank = board.index(0)
            for cell in neighbours[blank]:
                tiles = list(board)
                tiles[blank], tiles[cell] = tiles[cell], 0
                child = tuple(tiles)
                if 1 - negative_depth < depths.get(child, sys.maxsize):
                    depths[child] = 1 - negative_depth
                    children.append(child)
        estimates = heuristic(np.array(children, np.int64).reshape(-1, 9)).tolist()
        for child, estimate in zip(children, estimates, strict=True):
            heapq.heappush(queue, (depths[child] + estimate, -depths[child], child))
    return depths[goal]


def network_as_heuristic() -> list[float]:
    """Return the seconds for A* on `HARDEST_3X3`: in batches, in hand-written batches, and without.

    The heuristic runs a network of the size of the one in examples/learned_heuristic.py. It then
    returns the number of misplaced tiles, so that the search is the same on every machine.
    """
    random = np.random.default_rng(1)
    layers = [random.random(shape, np.float32) for shape in [(81, 64), (64, 1)]]

    def heuristic(boards: NDArray[np.int64]) -> NDArray[np.int64]:
        values = np.take(np.eye(9, dtype=np.float32), boards, axis=0).reshape(-1, 81)
        for layer in layers:
            values = np.maximum(values @ layer, 0)
        return np.asarray(((boards != np.arange(1, 10)) & (boards != 0)).sum(axis=-1))

    def solve(batch: int | None) -> None:
        assert tilebase.solve(HARDEST_3X3, heuristic=heuristic, batch=batch).length == 31

    def solve_by_hand() -> None:
        assert hand_written_astar(heuristic) == 31

    return [
        seconds(lambda: solve(BATCH), 3),
        seconds(solve_by_hand, 3),
        timeit.timeit(lambda: solve(None), number=1),
    ]


if __name__ == "__main__":
    if len(sys.argv) > 1:
        figures = batches(sys.argv[1])
    else:
        figures = single_calls()
        figures += beside_slidingpuzzle(side=3, count=20, distance=None)
        figures += beside_slidingpuzzle(side=4, count=10, distance=20)
        figures += network_as_heuristic()
    print(*figures, sep="\n")
