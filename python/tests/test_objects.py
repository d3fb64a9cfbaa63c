"""Tests how the package's objects behave in Python: comparison, lifetime and pickling."""

import gc
import pickle

import numpy as np
import pytest

import tilebase
from tilebase import Board, LimitReached, Oracle, Table


def pickled_copy(value):
    """Returns the result of pickling the value and loading it again."""
    return pickle.loads(pickle.dumps(value))


def test_boards_with_the_same_tiles_but_different_sizes_are_not_equal():
    assert Board(range(6), "2x3") != Board(range(6), "3x2")


def test_a_board_is_compared_with_an_array_cell_by_cell():
    differences = Board(range(9)) != np.arange(9)
    assert not differences.any()


def test_the_distances_of_a_table_are_a_read_only_view_that_outlives_the_table():
    table = Table.build("2x4")
    distances = table.distances
    assert np.shares_memory(distances, np.asarray(table._raw.entries()))

    del table
    gc.collect()
    assert np.bincount(distances).tolist() == tilebase.histogram("2x4").tolist()
    with pytest.raises(ValueError, match="WRITEABLE"):
        distances.flags.writeable = True


def test_boards_results_and_functions_can_be_pickled():
    values = [
        Board(range(6), "2x3"),
        tilebase.solve("867254301"),
        tilebase.check_answer("867254301", "U"),
        tilebase.distance,
    ]
    assert pickled_copy(values) == values


def test_a_pickled_oracle_keeps_its_limits_and_stored_tables():
    oracle = Oracle(max_nodes=5, tables=[Table.build("2x3", goal="spiral")])
    assert repr(pickled_copy(oracle)) == repr(oracle)


def test_a_pickled_limit_exception_keeps_its_attributes():
    error = pickled_copy(LimitReached("node", 7))
    assert error.limit == "node"
    assert error.lower_bound == 7


def test_unpickling_a_table_fails_if_its_file_now_holds_another_table():
    Table.build().save("table.tb")
    pickled = pickle.dumps(Table.open("table.tb"))
    Table.build(metric="multi").save("table.tb")
    with pytest.raises(ValueError, match="multi"):
        pickle.loads(pickled)
