//! Checking a heuristic on some boards, whose distances the oracle finds.

use std::borrow::Borrow;

use rustc_hash::FxHashSet;

use super::{Estimator, HeuristicCheck};
use crate::{
    Board, Metric, MoveOrder, Oracle, Puzzle, Result,
    error::invalid,
    query::Worth,
    sample::{Random, bytes_in_set, room, wander},
};

/// The boards whose values, with their neighbours', are asked for at once.
const AT_ONCE: usize = 4096;

impl HeuristicCheck {
    /// Checks it on these `puzzles`, which share a goal, and asks about their neighbours too.
    /// A board counts once, and not at all without a distance.
    pub fn of_boards(
        oracle: &Oracle,
        puzzles: &[impl Borrow<Puzzle>],
        estimator: &Estimator<'_>,
    ) -> Result<Self> {
        let puzzles: Vec<&Puzzle> = puzzles.iter().map(Borrow::borrow).collect();
        if let Some(row) = puzzles.iter().position(|it| it.goal() != puzzles[0].goal()) {
            return Err(invalid!(
                "row {row} has another size or goal than row 0; check each apart"
            ));
        }
        Self::of_some(oracle, &puzzles, estimator, Worth::Full)
    }

    pub(super) fn of_sample(
        oracle: &Oracle,
        goal: &Board,
        estimator: &Estimator<'_>,
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        let (metric, mut random) = (oracle.metric(), Random::new(seed));
        let _lease = room(count, bytes_in_set(goal.shape()), oracle.resources())?;
        let longest = match metric {
            Metric::Single if oracle.is_in_reach(goal.shape()) => 100,
            Metric::Single => 40,
            Metric::Multi => 12,
        };
        let draw = |turn| {
            oracle.resources().report("scrambling", turn, Some(count))?;
            let board = wander(goal, metric, (turn % longest) as u32, &mut random);
            Ok(Puzzle::of_one_shape(board, goal.clone()))
        };
        let puzzles: Vec<_> = (0..count).map(draw).collect::<Result<_>>()?;
        let check =
            Self::of_some(oracle, &puzzles.iter().collect::<Vec<_>>(), estimator, Worth::Glance)?;
        Ok(Self { is_sample: true, ..check })
    }

    fn of_some(
        oracle: &Oracle,
        puzzles: &[&Puzzle],
        estimator: &Estimator<'_>,
        worth: Worth,
    ) -> Result<Self> {
        let (mut check, mut done) = (Self::default(), FxHashSet::default());
        let Some(goal) = puzzles.first().map(|puzzle| puzzle.goal()) else { return Ok(check) };
        let _lease = room(puzzles.len() as u64, bytes_in_set(goal.shape()), oracle.resources())?;
        let neighbours =
            |board| oracle.metric().neighbours(board, MoveOrder::default()).map(|it| it.1);
        for (first, part) in (0..).step_by(AT_ONCE).zip(puzzles.chunks(AT_ONCE)) {
            oracle.resources().report(
                "checking the heuristic",
                first,
                Some(puzzles.len() as u64),
            )?;
            let known = part.iter().zip(oracle.distances_with(part, worth)?);
            let known: Vec<_> =
                known.filter_map(|(it, found)| Some((it.start(), found.found()?))).collect();
            let asked = known
                .iter()
                .flat_map(|&(board, _)| [board.clone()].into_iter().chain(neighbours(board)));
            let mut values =
                estimator.values(oracle, goal, &asked.collect::<Vec<_>>())?.into_iter();
            let (mut chosen, mut ties) = (Vec::new(), Vec::new());
            for (number, &(board, distance)) in (first..).zip(&known) {
                let value = values.next().unwrap_or_default();
                let around: Vec<_> = neighbours(board).zip(&mut values).collect();
                if !done.insert(board) {
                    continue;
                }
                check.add((board, goal, number), value, distance)?;
                let fresh = around.iter().filter(|(next, _)| !done.contains(next));
                check.add_pairs(fresh.map(|&(_, other)| (value, other)));
                let (least, before) =
                    (around.iter().map(|it| it.1).fold(f64::INFINITY, f64::min), chosen.len());
                for (next, _) in around.into_iter().filter(|it| it.1 <= least && distance > 0) {
                    chosen.push((Puzzle::of_one_shape(next, goal.clone()), distance - 1));
                }
                ties.push(chosen.len() - before);
            }
            let mut verdicts = &oracle.are_within(&chosen, worth)?[..];
            for tied in ties.into_iter().filter(|&tied| tied > 0) {
                let own = verdicts.split_off(..tied).into_iter().flatten();
                let optimal: Option<f64> = own.map(|it| it.found().map(f64::from)).sum();
                check.add_choices(optimal.map(|optimal| optimal / tied as f64));
            }
        }
        Ok(check)
    }
}
