//! Bounds on the number of boards near a goal, which are found without listing those boards. A
//! layer is all the boards at one distance.

use crate::{Board, Metric, Move, MoveOrder, Shape};

/// Beyond this depth the walks outnumber the boards of any shape, or exceed [`MAX_WALKS`].
const MAX_WALK_LENGTH: u32 = 1000;
/// Walks are counted no further than this, which is far more boards than any memory holds.
const MAX_WALKS: f64 = 1e30;

/// A layer must have this many boards before its growth says anything about later layers.
const MIN_BOARDS_TO_EXTRAPOLATE: u64 = 10_000;
/// No prediction is higher than this, so that its size in bytes cannot overflow.
const MAX_PREDICTION: f64 = 1e18;

/// Returns an upper bound on the number of boards within `depth` moves of `goal`.
///
/// It counts the walks of the blank that never undo their last move, as if each led to a different
/// board.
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

/// Returns a low estimate of the largest layer up to `depth`, given the `counts` of the layers so
/// far. It lets a search that cannot fit in memory fail early.
///
/// Layers grow ever more slowly. But while a layer has less than a thousandth of all boards, the
/// growth does not fall to half its present rate.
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

/// Returns the number of boards that can reach a goal: half the factorial of the cells.
fn solvable_boards(shape: Shape) -> f64 {
    (3..=shape.cells()).map(|factor| factor as f64).product()
}
