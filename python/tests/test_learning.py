"""Tests the calls that an environment or a learned heuristic needs."""

import copy
import dataclasses
import pickle

import numpy as np
import pandas as pd
import pytest

import tilebase
from tilebase import Board, Oracle

SIZES = [(2, 2), (3, 3), (3, 4), (4, 3), (2, 8), (4, 4)]


class OnlyArray:
    """An object that NumPy can read, and that has no other method of a sequence."""

    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        return np.array(self.values, dtype)


def naive_successors(grid):
    [[row, column]] = np.argwhere(grid == 0)
    for next_row, next_column in [
        (row - 1, column),
        (row + 1, column),
        (row, column - 1),
        (row, column + 1),
    ]:
        after = grid.copy()
        if 0 <= next_row < grid.shape[0] and 0 <= next_column < grid.shape[1]:
            after[row, column], after[next_row, next_column] = grid[next_row, next_column], 0
        yield after.ravel().tolist()


def manhattan_3x3(boards):
    cells = np.arange(9)
    homes = boards - 1
    steps = abs(homes // 3 - cells // 3) + abs(homes % 3 - cells % 3)
    return (steps * (boards != 0)).sum(axis=-1)


@pytest.mark.parametrize("size", SIZES)
def test_a_board_keeps_its_size_when_it_is_copied(size):
    solution = tilebase.solve(tilebase.generate(size, scramble=5, seed=1, grid=True)[0])
    copies = [
        dataclasses.asdict(solution)["board"],
        dataclasses.astuple(solution)[0],
        pd.DataFrame([solution])["board"][0],
        copy.copy(solution.board),
        copy.deepcopy(solution.board),
        pickle.loads(pickle.dumps(solution)).board,
    ]
    for board in copies:
        assert isinstance(board, Board)
        assert (board, board.size) == (solution.board, size)


@pytest.mark.parametrize("size", SIZES)
def test_the_rules_equal_a_naive_version(size):
    grids = tilebase.generate(size, 12, seed=1, grid=True)
    assert grids.shape == (12, *size)
    flat = tilebase.generate(size, 12, seed=1)
    assert (grids.reshape(12, -1) == flat).all()

    expected = np.array([list(naive_successors(grid)) for grid in grids])
    assert (tilebase.successors(grids) == expected).all()
    assert (tilebase.successors(flat, size=size) == expected).all()
    is_legal = (expected != flat[:, None]).any(axis=2)
    assert (tilebase.legal_moves(grids) == is_legal).all()
    for move, after in zip(
        np.array(list("UDLR"))[is_legal[0]], expected[0][is_legal[0]], strict=True
    ):
        assert tilebase.apply(grids[0], move) == Board(after, size)

    assert tilebase.is_solvable(grids).all()
    unsolvable = tilebase.generate(size, 12, seed=1, unsolvable=True, grid=True)
    assert not tilebase.is_solvable(unsolvable).any()


def test_one_board_gives_no_axis_for_the_boards():
    tiles = [0, 1, 3, 4, 2, 5, 7, 8, 6]
    grid = np.reshape(tiles, (3, 3))
    for board in ["013425786", tiles, np.array(tiles), grid, grid.tolist(), Board(tiles)]:
        assert tilebase.legal_moves(board).tolist() == [False, True, False, True]
        assert tilebase.successors(board).shape == (4, 9)
        assert tilebase.is_solvable(board).tolist() is True
        assert tilebase.estimate(board).tolist() == 4
        assert tilebase.legal_moves([board]).shape == (1, 4)


def test_a_four_by_four_array_is_one_board_or_four():
    assert tilebase.legal_moves(np.arange(16).reshape(4, 4)).shape == (4,)
    assert tilebase.legal_moves(tilebase.generate("2x2", 4, seed=1)).shape == (4, 4)
    assert tilebase.successors(np.empty((0, 9), int)).shape == (0, 4, 9)


def test_the_rules_name_the_row_or_the_step_of_a_mistake():
    with pytest.raises(ValueError, match="row 1"):
        tilebase.legal_moves(np.array([range(9), [1] * 9]))
    with pytest.raises(ValueError, match="row 1: it has another size"):
        tilebase.successors(["013425786", "1 2/3 0"])
    with pytest.raises(ValueError, match="step 2"):
        tilebase.apply("013425786", "RU")
    for index in [1, np.int64(1), [0]]:
        with pytest.raises(ValueError, match="UDLR"):
            tilebase.apply("013425786", index)


def test_apply_reads_letters_lists_and_tiles():
    for moves in ["RDRD", ["R", "D", "R", "D"], np.array([1, 2, 5, 6])]:
        assert tilebase.apply("013425786", moves) == Board("123456780")
    assert tilebase.apply("013425786", "LULU", letters="tile") == Board("123456780")
    assert tilebase.apply("013425786", "") == Board("013425786")


def test_estimate_gives_the_built_in_heuristics():
    boards = tilebase.generate("3x3", 500, seed=1)
    manhattan = tilebase.estimate(boards, "manhattan")
    assert (manhattan == manhattan_3x3(boards.astype(int))).all()
    distances = tilebase.distances(boards)
    assert (tilebase.estimate(boards, "exact") == distances).all()
    for name in ["linear-conflict", "patterns"]:
        values = tilebase.estimate(boards, name)
        assert (manhattan <= values).all()
        assert (values <= distances).all()


@pytest.mark.parametrize("batch", [1, 7, 64, 10_000])
def test_batched_astar_is_optimal_even_if_the_heuristic_is_inconsistent(batch):
    def uneven(boards):
        assert boards.ndim == 2
        return tilebase.distances(boards) * (boards[:, 0] % 3 != 0)

    for board in tilebase.generate("3x3", 5, seed=batch):
        for heuristic in [manhattan_3x3, uneven]:
            solution = tilebase.solve(board, heuristic=heuristic, batch=batch)
            assert solution.length == tilebase.distance(board)
            assert tilebase.apply(board, solution.moves) == solution.goal


def test_batched_astar_calls_the_heuristic_once_for_each_batch():
    sizes = []

    def counted(boards):
        sizes.append(len(boards))
        return manhattan_3x3(boards)

    solution = tilebase.solve("867254301", heuristic=counted, batch=64)
    assert max(sizes) <= 3 * 64
    assert len(sizes) < solution.expanded / 32


def test_a_batch_needs_astar_and_a_value_for_each_board():
    with pytest.raises(ValueError, match="choose astar"):
        tilebase.solve("013425786", "bfs", batch=8)
    with pytest.raises(ValueError, match="one number for each board"):
        tilebase.solve("867254301", heuristic=lambda boards: 0, batch=8)


def test_after_prepare_no_search_is_needed():
    board = tilebase.generate("2x6", seed=1, grid=True)
    oracle = Oracle(max_nodes=1)
    oracle.prepare("2x6")
    tasks = []
    assert oracle.distances(board, progress=lambda task, *_: tasks.append(task))[0] > 0
    assert set(tasks) <= {"answering boards"}


def test_prepare_raises_if_no_table_fits():
    with pytest.raises(MemoryError):
        Oracle(max_memory="10KiB").prepare("3x4")


def test_check_answers_grades_as_check_answer_does_but_none_is_missing():
    boards = ["013425786"] * 4 + ["123456870"] * 3
    answers = ["RDRD", 4, ["R", "D"], "Answer: UU", -1, None, float("nan")]
    checks = tilebase.check_answers(boards, answers)
    assert checks[:5] == list(map(tilebase.check_answer, boards[:5], answers[:5]))
    assert [check.verdict for check in checks[5:]] == ["missing", "missing"]
    assert tilebase.check_answer(boards[5], None).passed

    frame = pd.DataFrame({"board": boards[:2], "answer": ["RDRD", None]}).convert_dtypes()
    checks = tilebase.check_answers(frame["board"], frame["answer"])
    assert [check.verdict for check in checks] == ["optimal", "missing"]
    with pytest.raises(ValueError, match="7 boards and 1 answers"):
        tilebase.check_answers(boards, ["RDRD"])


def test_a_sample_is_checked_even_if_a_table_fits():
    check = tilebase.check_heuristic(manhattan_3x3, "3x3", sample=300, seed=1)
    assert (check.boards, check.sampled, check.overestimates) == (300, True, 0)
    assert tilebase.check_heuristic("manhattan", "2x2", sample=300).boards == 12


def test_anything_with_an_array_method_is_accepted():
    tiles = [0, 1, 3, 4, 2, 5, 7, 8, 6]
    goal = OnlyArray([1, 2, 3, 4, 5, 6, 7, 8, 0])
    assert tilebase.distance(OnlyArray(tiles), goal=goal) == 4
    assert tilebase.distances(OnlyArray([tiles])).tolist() == [4]
    assert tilebase.distances([OnlyArray(tiles)]).tolist() == [4]
    assert tilebase.is_solvable(OnlyArray(tiles))
    assert tilebase.check_answer(OnlyArray(tiles), OnlyArray([1, 2, 5, 6])).passed
