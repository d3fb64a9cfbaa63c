"""Trains a small neural network as a heuristic for the 8-puzzle, using only NumPy.

tilebase supplies the training boards and their true distances. It then checks the network on every
board, and uses it in an A* search. The Manhattan distance gets the same tests, for comparison.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

import tilebase

SIZE = "3x3"
CELLS = 9
GREATEST_DISTANCE = 31
HARDEST_BOARD = "867254301"

BOARDS_PER_DISTANCE = 1000
HIDDEN_UNITS = 64
TRAINING_STEPS = 3000
BATCH_SIZE = 128
LEARNING_RATE = 0.004

# A* expands this many nodes before it asks the heuristic about their children.
NODES_PER_CALL = 64


def features(boards: ArrayLike) -> NDArray[np.float64]:
    """Returns a one-hot encoding of each board: one input for each pair of a cell and a tile."""
    one_hot = np.take(np.eye(CELLS), np.asarray(boards), axis=0)
    return one_hot.reshape(-1, CELLS * CELLS)


class Network:
    """A network with one hidden ReLU layer, trained by gradient descent on the squared error."""

    def __init__(self, random: np.random.Generator) -> None:
        self.hidden_weights = random.normal(0, 0.3, (CELLS * CELLS, HIDDEN_UNITS))
        self.output_weights = random.normal(0, 0.1, HIDDEN_UNITS)

    def __call__(self, boards: ArrayLike) -> NDArray[np.float64]:
        """Returns the estimated distance of each board."""
        hidden = np.maximum(features(boards) @ self.hidden_weights, 0)
        return np.asarray(hidden @ self.output_weights)

    def learn(self, boards: ArrayLike, distances: NDArray[np.int16], rate: float) -> None:
        """Takes one step of gradient descent on a batch of boards and their true distances."""
        inputs = features(boards)
        hidden = np.maximum(inputs @ self.hidden_weights, 0)
        output_errors = (hidden @ self.output_weights - distances) / len(distances)
        hidden_errors = np.outer(output_errors, self.output_weights) * (hidden > 0)
        self.hidden_weights -= rate * inputs.T @ hidden_errors
        self.output_weights -= rate * hidden.T @ output_errors


def train(boards: NDArray[np.uint8]) -> Network:
    """Returns a network that is trained to predict the distances of these boards."""
    distances = tilebase.distances(boards)
    random = np.random.default_rng(1)
    network = Network(random)
    for _ in range(TRAINING_STEPS):
        rows = random.integers(len(boards), size=BATCH_SIZE)
        network.learn(boards[rows], distances[rows], LEARNING_RATE)
    return network


def print_results(name: str, heuristic: str | Network) -> None:
    """Prints the heuristic's errors on all boards, and the cost of A* on `HARDEST_BOARD`."""
    check = tilebase.check_heuristic(heuristic, SIZE)
    solution = tilebase.solve(HARDEST_BOARD, heuristic=heuristic, batch=NODES_PER_CALL)
    print(
        f"{name:9} {check.mae:5.2f} {check.rmse:5.2f} {check.worst_overestimate:19.2f}"
        f" {check.best_move_accuracy:18.1%} {solution.expanded:9,} {solution.length:7}"
    )


def main() -> None:
    # Nearly all random boards are far from the goal, so ask for boards at each distance instead.
    all_distances = range(GREATEST_DISTANCE + 1)
    boards = tilebase.generate(SIZE, BOARDS_PER_DISTANCE, all_distances, seed=1, each=True)
    network = train(boards)

    print(f"Trained on {len(boards):,} boards, and checked on all.\n")
    print("heuristic   MAE  RMSE  worst overestimate  best move optimal  expanded  length")
    print_results("manhattan", "manhattan")
    print_results("network", network)


if __name__ == "__main__":
    main()
