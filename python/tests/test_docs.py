"""Tests that the Python examples in the manual, the docstrings and `examples/` work as shown."""

import doctest
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest

import tilebase

PROJECT_ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_examples_on_a_page_print_what_the_page_shows(page):
    result = doctest.testfile(str(PROJECT_ROOT / page), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


def test_the_examples_in_the_docstrings_print_what_they_show():
    result = doctest.testmod(tilebase)
    assert result.attempted > 0
    assert result.failed == 0


def test_the_example_network_has_less_than_half_the_error_of_manhattan(capsys):
    runpy.run_path(str(PROJECT_ROOT / "examples/learned_heuristic.py"), run_name="__main__")
    manhattan_row, network_row = capsys.readouterr().out.splitlines()[-2:]
    # The second column is the mean absolute error.
    manhattan_error = float(manhattan_row.split()[1])
    network_error = float(network_row.split()[1])
    assert network_error < manhattan_error / 2


def test_the_notebook_picture_of_a_board_shows_its_tiles():
    svg = ElementTree.fromstring(tilebase.Board("1 0 3/4 2 5")._repr_svg_())
    assert "".join(svg.itertext()).split() == ["1", "3", "4", "2", "5"]
