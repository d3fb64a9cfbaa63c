//! Estimates how many boards are near a goal, without listing those boards.
//!
//! A **layer** is all the boards at one distance. A **walk** is a sequence of moves of the blank,
//! starting from the goal.

use crate::{Board, Metric, Move, MoveOrder, Shape};

/// The maximum length of the walks that are counted. Longer walks would not change the result: at
/// this length there are already more walks than boards, or more than [`MAX_WALKS`].
const MAX_WALK_LENGTH: u32 = 1000;
/// The counting stops when there are more walks than this. No computer has memory for so many
/// boards.
const MAX_WALKS: f64 = 1e30;

/// The minimum size of a layer for predicting later layers. The growth of smaller layers is not a
/// reliable guide.
const MIN_BOARDS_TO_EXTRAPOLATE: u64 = 10_000;
/// No prediction is higher than this, so that its size in bytes cannot overflow.
const MAX_PREDICTION: f64 = 1e18;

/// Returns an upper bound on the number of boards within `depth` moves of `goal`.
///
/// It counts the walks in which no move undoes the previous move. Different walks may lead to the
/// same board, so the true number of boards can be smaller.
pub(super) fn max_boards(goal: &Board, metric: Metric, depth: u32) -> u128 {
    let shape = goal.shape();
    let mut all_walks = 1.0;
    // `walks[cell][step]` counts the walks of the current length that end in `cell` with `step`.
    let mut walks = vec![[0.0; 4]; shape.cells()];
    for length in 0..depth.min(MAX_WALK_LENGTH) {
        let mut longer_walks = vec![[0.0; 4]; shape.cells()];
        for (cell, by_last_step) in walks.iter().enumerate() {
            // The empty walk has no last step, so `walks` does not hold it.
            let empty_walks = f64::from(length == 0 && cell == goal.blank());
            for (push, end) in metric.pushes(shape, cell, MoveOrder::default()) {
                let last_steps =
                    Move::ALL.into_iter().filter(|&last| metric.may_follow(last, push.step));
                let extended: f64 = last_steps.map(|last| by_last_step[last as usize]).sum();
                longer_walks[end][push.step as usize] += extended + empty_walks;
            }
        }
        walks = longer_walks;
        all_walks += walks.as_flattened().iter().sum::<f64>();
        if all_walks > MAX_WALKS {
            break;
        }
    }
    all_walks.min(solvable_boards(shape)) as u128
}

/// Returns a low estimate of the number of boards in the largest layer up to `depth`. `counts`
/// holds the sizes of the layers that are already known. With this estimate, a search can fail
/// early if it will not fit in memory.
///
/// The growth from one layer to the next becomes slower with distance. But while a layer has less
/// than a thousandth of all boards, the growth stays above half of its present rate. For example,
/// if each layer is now 2 times as large as the previous layer, the estimate assumes 1.5 times.
pub(super) fn min_largest_layer(counts: &[u64], depth: u32, shape: Shape) -> u128 {
    let [.., two_layers_back, _, newest] = *counts else { return 0 };
    if newest < MIN_BOARDS_TO_EXTRAPOLATE {
        return 0;
    }
    let growth = (newest as f64 / two_layers_back as f64).sqrt();
    let slower_growth = f64::midpoint(1.0, growth);
    let layers_left = f64::from(depth) + 1.0 - counts.len() as f64;
    let last_layer = newest as f64 * slower_growth.powf(layers_left);
    last_layer.min(solvable_boards(shape) / 1000.0).min(MAX_PREDICTION) as u128
}

/// Returns the number of boards that can reach a goal. For a shape with `n` cells, that is `n!/2`.
fn solvable_boards(shape: Shape) -> f64 {
    (3..=shape.cells()).map(|factor| factor as f64).product()
}
