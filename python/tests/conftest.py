"""Fixtures that all tests of the Python package can use."""

import csv
import shlex
import shutil
import signal
import subprocess

import pytest

# These exit codes come with results: success, "no" (such as an unsolvable board), and a limit.
EXIT_CODES_WITH_RESULTS = (0, 1, 3)


@pytest.fixture(autouse=True)
def _run_in_empty_folder(tmp_path, monkeypatch):
    """Runs each test in its own empty folder, so that it can write files."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _let_ctrl_c_interrupt():
    """Makes SIGINT raise KeyboardInterrupt. A shell starts a background job with it ignored."""
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous_handler)


@pytest.fixture
def run_command():
    """Provides a function that runs the program `tilebase`, and returns its CSV rows as dicts."""
    if not shutil.which("tilebase"):
        pytest.fail("put tilebase on the PATH, as `cargo install --path .` does")

    def run(arguments, stdin=""):
        command = ["tilebase", *shlex.split(arguments)]
        # `build` prints no rows, so it has no flag for their format.
        if not arguments.startswith("build"):
            command += ["--format", "csv"]
        process = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
        assert process.returncode in EXIT_CODES_WITH_RESULTS, process.stderr
        return list(csv.DictReader(process.stdout.splitlines()))

    return run
