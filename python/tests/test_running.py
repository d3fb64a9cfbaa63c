"""Tests what happens while a call runs: limits, threads, Ctrl-C and forks."""

import multiprocessing
import os
import signal
import threading
from contextlib import contextmanager

import numpy as np
import pytest

import tilebase
from tilebase import LimitReached, Oracle, Table

# No search finds a shortest path for a random 6x6 board, so it runs until something stops it.
TOO_HARD_BOARD = tilebase.generate("6x6", seed=1)[0]

# No search reaches this node limit.
ENDLESS_NODES = 1 << 60

unix_only = pytest.mark.skipif(not hasattr(os, "fork"), reason="the test needs signals and fork")


class CallbackError(Exception):
    """The exception that a test's callback raises to end a call."""


def search_until(oracle, should_stop, started):
    """Runs a search until `should_stop()` is true. Sets the event `started` once it is running."""

    def on_progress(*_):
        started.set()
        if should_stop():
            raise CallbackError

    with pytest.raises(CallbackError):
        oracle.distance(TOO_HARD_BOARD, progress=on_progress)


@contextmanager
def search_in_background(oracle):
    """Keeps a search running on another thread during a `with` block, and yields that thread."""
    started = threading.Event()
    stop = threading.Event()
    thread = threading.Thread(target=search_until, args=(oracle, stop.is_set, started))
    thread.start()
    started.wait()
    try:
        yield thread
    finally:
        stop.set()
        thread.join()


def test_a_node_limit_raises_limit_reached_with_a_lower_bound():
    oracle = Oracle(max_nodes=100)
    for call in [oracle.distance, oracle.solve, lambda board: oracle.best_moves([board])]:
        with pytest.raises(LimitReached, match="max_nodes") as caught:
            call(TOO_HARD_BOARD)
        assert caught.value.limit == "node"
        assert caught.value.lower_bound > 100


def test_distances_gives_minus_two_for_a_board_that_reaches_a_limit():
    oracle = Oracle(max_nodes=100)
    assert oracle.distances([TOO_HARD_BOARD, "123456708"]).tolist() == [-2, 1]


def test_check_heuristic_warns_about_a_board_that_reaches_a_limit():
    solved_board = range(16)
    random_board = tilebase.generate("4x4", goal="first", seed=1)[0]
    oracle = Oracle(max_nodes=100)
    with pytest.warns(UserWarning, match="checked 1 of 2"):
        oracle.check_heuristic("manhattan", boards=[solved_board, random_board], goal="first")


def test_a_time_limit_raises_limit_reached():
    with pytest.raises(LimitReached, match="time"):
        Oracle(time_limit=0.01).distance(TOO_HARD_BOARD)


def test_generate_raises_runtime_error_for_a_distance_that_no_search_can_prove():
    with pytest.raises(RuntimeError, match="no search can prove"):
        tilebase.generate("6x6", distance=300)


def test_too_little_memory_raises_memory_error():
    small_oracle = Oracle(max_memory=1 << 20)
    calls = [
        lambda: small_oracle.histogram("3x4"),
        lambda: small_oracle.solve(TOO_HARD_BOARD, "bfs"),
        lambda: Table.build("3x4", max_memory="1MiB"),
        lambda: Table.build("4x4", kind="byte"),
        lambda: tilebase.generate("5x5", 10**14),
    ]
    for call in calls:
        with pytest.raises(MemoryError):
            call()


def test_a_heuristic_runs_on_the_callers_thread_and_its_exception_reaches_the_caller():
    error = CallbackError()
    thread_ids = set()

    def failing_heuristic(boards):
        thread_ids.add(threading.get_ident())
        # A heuristic may itself call tilebase.
        assert tilebase.distances(boards.reshape(-1, 9)).min() >= 0
        raise error

    calls = [
        lambda: tilebase.solve("867254301", heuristic=failing_heuristic),
        lambda: tilebase.check_heuristic(failing_heuristic),
    ]
    for call in calls:
        with pytest.raises(CallbackError) as caught:
            call()
        assert caught.value is error
    assert thread_ids == {threading.get_ident()}


def test_an_oracle_builds_a_table_only_once():
    oracle = Oracle()
    events = []
    for board in tilebase.generate("2x5", 5, seed=1):
        oracle.distance(board, size="2x5", progress=lambda task, *_: events.append(task))
        events.append("answered")
    assert events[-6:] == ["building the 2x5 byte table"] + ["answered"] * 5


def test_calls_on_one_oracle_neither_block_nor_cancel_each_other():
    oracle = Oracle(max_nodes=ENDLESS_NODES)
    with search_in_background(oracle) as background_thread:
        # Start a second search, and cancel it at its first progress report.
        search_until(oracle, should_stop=lambda: True, started=threading.Event())
        assert oracle.distances(["867254301"]).tolist() == [31]
        assert background_thread.is_alive()


@unix_only
def test_ctrl_c_stops_an_endless_search_and_leaves_the_oracle_usable(capsys):
    oracle = Oracle(max_nodes=ENDLESS_NODES)
    threading.Timer(2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        oracle.distance(TOO_HARD_BOARD, progress=True)
    assert "searching" in capsys.readouterr().err
    assert oracle.distance("867254301") == 31


def fork_workers():
    """Returns a pool of two worker processes, which are forked from this one immediately."""
    return multiprocessing.get_context("fork").Pool(2)


def assert_workers_give_the_same_distances(pool, batches, expected):
    """Asserts that the pool's workers compute the `expected` distances for each batch."""
    results = pool.map_async(tilebase.distances, batches).get(timeout=120)
    assert [distances.tolist() for distances in results] == expected


@unix_only
def test_forked_workers_give_distances_even_if_a_call_was_running_during_the_fork():
    batches = np.split(tilebase.generate("3x3", 20_000, seed=1), 4)
    expected = [tilebase.distances(boards).tolist() for boards in batches]

    with fork_workers() as pool:
        assert_workers_give_the_same_distances(pool, batches, expected)

    # The module `tilebase` stands for the shared oracle, which the workers also use.
    with search_in_background(tilebase):
        pool = fork_workers()
    with pool:
        assert_workers_give_the_same_distances(pool, batches, expected)
