//! Computes the priority `f = g + weight * h` of a search node.
//!
//! `g` is the number of moves from the start to a node, and `h` is the heuristic's estimate of the
//! moves from that node to the goal. A* expands the node with the lowest `f` first. IDA* visits
//! only the nodes whose `f` is within a bound. A heuristic is *admissible* if `h` is never too
//! high.

/// A formula for `f`. The value of `f` is an integer that counts millionths of a move, so that
/// equal priorities compare as exactly equal.
#[derive(Clone, Copy)]
pub(super) struct Priority {
    /// What each move from the start adds to `f`.
    per_g: u64,
    /// What each estimated move to the goal adds to `f`.
    per_h: u64,
}

impl Priority {
    /// The value of `f` that represents one move.
    pub const UNIT: u64 = 1_000_000;

    /// The formula `f = g + h`.
    pub const UNWEIGHTED: Self = Self { per_g: Self::UNIT, per_h: Self::UNIT };

    /// The formula `f = h`, which greedy search uses.
    pub const GREEDY: Self = Self { per_g: 0, per_h: Self::UNIT };

    /// Returns the formula `f = g + weight * h`, with `weight` rounded to six decimals.
    pub fn weighted(weight: f64) -> Self {
        Self { per_g: Self::UNIT, per_h: (weight * Self::UNIT as f64).round() as u64 }
    }

    /// Returns the priority of a node, in millionths of a move.
    #[inline]
    pub fn f(self, g: u32, h: u32) -> u64 {
        self.per_g * u64::from(g) + self.per_h * u64::from(h)
    }

    /// Returns whether the weight of `h` is exactly 1.
    pub fn has_unit_weight(self) -> bool {
        self.per_h == Self::UNIT
    }

    /// Returns whether the weight of `h` is greater than `weight`.
    pub fn has_weight_above(self, weight: u64) -> bool {
        self.per_h > weight * Self::UNIT
    }

    /// Returns the factor by which the path of A* or IDA* can be longer than a shortest path, if
    /// `h` is admissible. The factor is the weight, or 1 if the weight is below 1.
    pub fn suboptimality_factor(self) -> f64 {
        self.per_h.max(Self::UNIT) as f64 / Self::UNIT as f64
    }

    /// Returns the lower bound on the distance that a search has proved after it has expanded every
    /// node with a priority below `f`. The bound holds only if `h` is admissible.
    pub fn lower_bound(self, f: u64) -> u32 {
        f.div_ceil(self.per_h.max(Self::UNIT)) as u32
    }
}
