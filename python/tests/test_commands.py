"""Tests that the package gives the same results as the command line."""

from pathlib import Path

import numpy as np
import pytest

import tilebase
from tilebase import Board, Table

# The number of solvable boards of the 2x3.
STATES_2X3 = 360


def assert_matches_row(result, row, ignored_columns=()):
    """Asserts that each column of a CSV row equals the field of `result` with the same name."""
    for column in row.keys() - set(ignored_columns):
        value = getattr(result, column)
        if isinstance(value, float):
            assert value == pytest.approx(float(row[column]), abs=1e-4), column
        elif value is None:
            assert row[column] == "", column
        else:
            assert row[column] == str(value), column


@pytest.mark.parametrize(
    ("flags", "size", "options"),
    [
        ("", "3x3", {}),
        ("--goal spiral", "7x7", {"goal": "spiral"}),
        ("--distance 20..25", "3x3", {"distance": range(20, 26)}),
        ("--distance 12 --metric multi", "2x4", {"distance": np.int8(12), "metric": "multi"}),
        ("--distance 3,9..10,max --each", "2x3", {"distance": [3, "9..10", "max"], "each": True}),
        ("--distance 10", "4x4", {"distance": 10}),
        ("--scramble 30", "5x5", {"scramble": 30}),
        ("--unsolvable", "3x4", {"unsolvable": True}),
    ],
)
def test_generate_gives_the_same_boards_for_a_seed(run_command, flags, size, options):
    boards = tilebase.generate(size, 20, seed=7, **options)
    rows = run_command(f"generate {size} -n 20 --seed 7 {flags}")
    assert boards.dtype == np.uint8
    assert [str(Board(board, size)) for board in boards] == [row["board"] for row in rows]


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_every_board_has_the_index_distance_and_best_moves_that_export_gives(run_command, metric):
    rows = run_command(f"export 2x3 --goal first --solutions --metric {metric}")
    options = {"size": "2x3", "goal": "first", "metric": metric}
    table = Table.build(**options)

    boards = table.boards(np.arange(STATES_2X3))
    assert boards.tolist() == [list(Board(row["board"])) for row in rows]
    assert table.rank(boards).tolist() == [int(row["index"]) for row in rows]

    distances = [int(row["distance"]) for row in rows]
    assert table.distances.tolist() == distances
    assert tilebase.distances(boards, **options).tolist() == distances
    assert [tilebase.distance(board, **options) for board in boards] == distances
    assert tilebase.histogram(**options).tolist() == np.bincount(distances).tolist()

    best_moves = [[letter in row["best_moves"] for letter in "UDLR"] for row in rows]
    assert tilebase.best_moves(boards, **options).tolist() == best_moves


def test_histogram_gives_the_same_counts_up_to_a_maximum_depth(run_command):
    rows = run_command("histogram 5x5 --max-depth 6")
    counts = tilebase.histogram((5, 5), max_depth=6)
    assert counts.tolist() == [int(row["states"]) for row in rows]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"algorithm": "bfs", "order": "RLDU"},
        {"heuristic": "linear-conflict"},
        {"algorithm": "idastar", "weight": 1.5},
        {"algorithm": "astar", "metric": "multi"},
        {"width": 5},
        {"algorithm": "dfs", "goal": "spiral"},
    ],
)
def test_solve_gives_the_same_path_and_node_counts(run_command, options):
    flags = " ".join(f"--{name} {value}" for name, value in options.items())
    solution = tilebase.solve("724506831", **options)
    [row] = run_command(f"solve 724506831 {flags}")
    assert_matches_row(solution, row, ignored_columns=["status", "lower_bound"])
    if row["status"] == "ok":
        assert len(solution.boards) == solution.length + 1
        assert solution.boards[0] == solution.board
        assert solution.boards[-1] == solution.goal


@pytest.mark.parametrize("moves", ["RDRD", "r l r d r d", "RRR", "RD", "unsolvable"])
def test_check_answer_gives_the_same_verdict(run_command, moves):
    check = tilebase.check_answer("013425786", moves)
    [row] = run_command(f"check answers 013425786 --moves '{moves}'")
    assert_matches_row(check, row, ignored_columns=["id"])
    assert bool(check) == (moves == "RDRD")


def test_an_unreadable_answer_is_invalid_and_fails():
    check = tilebase.check_answer("013425786", "what")
    assert check.verdict == "invalid"
    assert not check


def test_check_heuristic_gives_the_same_figures_for_a_function(run_command):
    def noisy_distances(boards):
        noise = np.sin(boards @ np.arange(6) ** 3).round(3)
        return tilebase.distances(boards, size="2x3") + noise

    boards = Table.build("2x3").boards(np.arange(STATES_2X3))
    lines = ["board,h"]
    for board, value in zip(boards, noisy_distances(boards), strict=True):
        lines.append(f"{Board(board, '2x3')},{value:.3f}")
    [row] = run_command("check heuristic", stdin="\n".join(lines))

    assert_matches_row(tilebase.check_heuristic(noisy_distances, size="2x3"), row)
    assert_matches_row(tilebase.check_heuristic(noisy_distances, size="2x3", boards=boards), row)
    # The noise has both signs, so it cancels in the mean error but not in the other two figures.
    assert abs(float(row["mean_error"])) < 0.1 < float(row["mae"]) < float(row["rmse"])


def test_check_heuristic_gives_the_same_figures_for_a_sample(run_command):
    check = tilebase.check_heuristic("misplaced", "6x6", sample=20, seed=3)
    [row] = run_command("check heuristic --heuristic misplaced --size 6x6 --sample 20 --seed 3")
    assert_matches_row(check, row)
    assert check.sampled


def test_table_files_are_the_same(run_command):
    run_command("build 2x4 --kind bit -o command.tb")
    Table.build("2x4", kind="bit").save(Path("package.tb"))
    assert Path("package.tb").read_bytes() == Path("command.tb").read_bytes()
    assert np.array_equal(Table.open("command.tb").distances, Table.build("2x4").distances)


def test_pictures_of_a_path_are_the_same(run_command):
    run_command("solve 283164705 --goal spiral --algorithm astar --draw path.svg")
    picture = tilebase.solve("283164705", "astar", goal="spiral")._repr_svg_()
    assert picture == Path("path.svg").read_text(encoding="utf-8")
