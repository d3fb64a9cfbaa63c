"""Tests the forms in which users give boards and answers, and the errors for bad input."""

import numpy as np
import pytest

import tilebase
from tilebase import Board, Oracle, Table

# This board is 31 moves from the goal, which is the greatest distance on the 3x3.
HARDEST_BOARD = [8, 6, 7, 2, 5, 4, 3, 0, 1]
UNSOLVABLE_BOARD = "123456870"


@pytest.mark.parametrize(
    "board",
    [
        "8 6 7\n2 5 4\n3 _ 1",
        HARDEST_BOARD,
        tuple(HARDEST_BOARD),
        [np.int64(tile) for tile in HARDEST_BOARD],
        list("867254301"),
        [8, 6, 7, 2, 5, 4, 3, 9, 1],
        ((8, 6, 7), (2, 5, 4), (3, None, 1)),
        [["8", "6", "7"], ["2", "5", "4"], ["3", " ", "1"]],
        ["867", "254", "301"],
        np.array(HARDEST_BOARD, np.float32).reshape(3, 3),
        list(np.array(HARDEST_BOARD).reshape(3, 3)),
        Board(HARDEST_BOARD),
    ],
    ids=repr,
)
def test_every_form_of_a_board_works_as_a_start_as_a_goal_and_in_a_list(board):
    assert tilebase.distance(board) == 31
    assert tilebase.distance("123456780", goal=board) == 31
    assert tilebase.distances([board, UNSOLVABLE_BOARD]).tolist() == [31, -1]


@pytest.mark.parametrize(
    "dtype", ["i1", "u1", "i2", ">u2", "i4", "u4", "i8", ">i8", "u8", "f4", "O"]
)
def test_an_array_may_have_any_type_order_and_stride(dtype):
    boards = tilebase.generate("2x3", 50, seed=1)
    expected = [tilebase.distance(board, size="2x3") for board in boards]

    row_order = boards.astype(dtype)
    column_order = np.asfortranarray(row_order)
    negative_stride = row_order[::-1].copy()[::-1]
    read_only_with_gaps = np.repeat(row_order, 2, axis=1)[:, ::2]
    read_only_with_gaps.flags.writeable = False

    for array in [row_order, column_order, negative_stride, read_only_with_gaps]:
        distances = tilebase.distances(array, size=(2, 3))
        assert distances.dtype == np.int16
        assert distances.tolist() == expected
        assert tilebase.distances(array.reshape(50, 2, 3)).tolist() == expected


def test_an_empty_batch_gives_an_empty_result():
    for empty in [[], np.empty((0, 9), int), np.empty((0, 3, 3), np.uint8), np.array([])]:
        assert tilebase.distances(empty).shape == (0,)
        assert tilebase.best_moves(empty).shape == (0, 4)


@pytest.mark.parametrize(
    ("bad_tile", "cause"), [(8, "twice"), (256, "256"), (-256, "-256"), (0.5, "0.5")]
)
def test_the_error_for_a_bad_tile_names_its_row_and_the_cause(bad_tile, cause):
    # The array is large enough to be converted in several chunks.
    boards = np.tile(np.array(HARDEST_BOARD, type(bad_tile)), (300_000, 1))
    boards[299_999, 7] = bad_tile
    with pytest.raises(ValueError, match=f"row 299999: .*{cause}"):
        tilebase.distances(boards)

    last_three = boards[-3:]
    for call in [tilebase.distances, tilebase.best_moves, Table.build().rank]:
        for array_or_list in [last_three, last_three.tolist()]:
            with pytest.raises(ValueError, match="row 2: "):
                call(array_or_list)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tilebase.distance(None), "NoneType is not a board"),
        (lambda: tilebase.distance(set(HARDEST_BOARD)), "set is not a board"),
        (lambda: tilebase.distance(frozenset(range(9))), "frozenset"),
        (lambda: tilebase.distances(HARDEST_BOARD), r"\[board\]"),
        (lambda: tilebase.solve(HARDEST_BOARD, heuristic="euclid"), "manhattan"),
        (lambda: tilebase.distance([]), "no board"),
        (lambda: tilebase.distance(range(7)), "7 cells"),
        (lambda: tilebase.distance(range(10**12)), "cells|board"),
        (lambda: tilebase.distance(range(12)), "3x4"),
        (lambda: tilebase.distance([[1, 2, 3], [4, 0]]), "a row has"),
        (lambda: tilebase.distance(HARDEST_BOARD, goal="up"), "goal"),
        (lambda: tilebase.distance(HARDEST_BOARD, size=3), "ROWSxCOLS"),
        (lambda: tilebase.distance(HARDEST_BOARD, metric="double"), "single, multi"),
        (lambda: tilebase.distances("867254301"), r"\[board\]"),
        (lambda: tilebase.distances(np.array(HARDEST_BOARD)), r"\(9,\)"),
        (lambda: tilebase.distances(np.zeros((2, 0), int)), "0 cells"),
        (lambda: tilebase.distances(np.zeros((2, 3, 3), int), size="2x3"), "size"),
        (lambda: tilebase.solve(HARDEST_BOARD, "a*"), "astar"),
        (lambda: tilebase.solve(HARDEST_BOARD, weight=float("nan")), "weight"),
        (lambda: tilebase.solve(HARDEST_BOARD, heuristic=lambda _: float("inf")), "finite"),
        (lambda: tilebase.solve(HARDEST_BOARD, heuristic=lambda _: None), "one number"),
        (lambda: tilebase.check_heuristic(lambda boards: boards, "2x3"), "one number"),
        (lambda: tilebase.generate("3x3", -1), "n is -1"),
        (lambda: tilebase.generate("3x3", 3, distance=31), "only 2"),
        (lambda: tilebase.generate("3x3", distance=-1), "distance"),
        (lambda: Table.build().boards([0, 181_440]), "row 1"),
        (lambda: Table.build().boards([-1]), "row 0"),
        (lambda: Table.build(kind="patterns").distances, "byte or bit"),
        (lambda: Table.open(__file__), "table"),
        (lambda: Oracle(max_memory="lots"), "max_memory"),
    ],
)
def test_bad_input_raises_a_value_error_that_names_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_error_for_a_transposed_array_suggests_transposing_it():
    transposed = tilebase.generate("3x3", 1000).T
    with pytest.raises(ValueError, match=r"\[9, 1000\] array; transpose"):
        tilebase.distances(transposed)


def test_a_missing_table_file_raises_file_not_found_error():
    with pytest.raises(FileNotFoundError, match=r"nowhere\.tb"):
        Table.open("nowhere.tb")


@pytest.mark.parametrize(
    ("algorithm", "option", "value"),
    [("bfs", "heuristic", "misplaced"), ("greedy", "weight", 3), ("astar", "width", 5)],
)
def test_an_unused_search_option_gives_a_warning_at_the_callers_line(algorithm, option, value):
    with pytest.warns(UserWarning, match=f"{algorithm} uses no {option}") as caught:
        tilebase.solve("123456708", algorithm, **{option: value})
    assert caught[0].filename == __file__


def test_an_answer_may_be_directions_tiles_boards_or_a_distance():
    directions = list("RDRD")
    tiles = [1, 2, 5, 6]
    boards = tilebase.solve("013425786").boards
    distance = 4.0
    for answer in [directions, tiles, np.array(tiles), boards, np.array(boards), distance]:
        assert tilebase.check_answer("013425786", answer).verdict == "optimal", answer


def test_none_is_the_right_answer_to_an_unsolvable_board():
    assert tilebase.check_answer(UNSOLVABLE_BOARD, None)


def test_directions_of_tiles_are_recognised_and_pass_with_the_letters_option():
    assert 'letters="tile"' in tilebase.check_answer("013425786", "LULU").note
    assert tilebase.check_answer("013425786", "LULU", letters="tile")


def test_a_solution_passes_as_an_answer_whatever_the_letters_option_says():
    solution = tilebase.solve("123456708", "astar")
    assert tilebase.check_answer("123456708", solution, letters="tile").passed


def test_a_longer_path_passes_with_allow_longer():
    assert tilebase.check_answer("013425786", "RLRDRD", allow_longer=True)


def test_every_claim_in_a_text_is_checked_and_other_lines_are_counted():
    check = tilebase.check_answer("013425786", "Let me see.\nAnswer: RDRD (4 moves)")
    assert (check.verdict, check.graded, check.skipped) == ("optimal", "path", 1)
    assert tilebase.check_answer("013425786", "Path: UUUUUU, length: 4").verdict == "illegal"


def test_a_lone_number_is_a_length_in_a_text_and_a_tile_in_a_list():
    assert tilebase.check_answer("013425786", "4").graded == "length"
    assert tilebase.check_answer("013425786", [4]).verdict == "unfinished"


def test_a_path_may_be_required_or_extracted():
    assert tilebase.check_answer("013425786", 4, require="path").verdict == "missing"
    assert tilebase.check_answer("013425786", "x=UU x=RDRD", extract=r"x=(\w+)")
    with pytest.raises(ValueError, match="extract: "):
        tilebase.check_answer("013425786", "RDRD", extract="(")
    with pytest.raises(ValueError, match="require"):
        tilebase.check_answer("013425786", "RDRD", require="length")


def test_losses_are_given_on_request():
    assert tilebase.check_answer("123456708", "LRR", losses=True).losses == (2, 0, 0)
    assert tilebase.check_answer("123456708", "LRR").losses is None
