//! `--draw` and `--tree`, which show the first board that has something to show.

use std::ops::ControlFlow;

use anyhow::Result;
use tilebase::{Checked, Letters, Moves, Oracle, Puzzle, Search};

use super::Solve;
use crate::{
    OutputFile,
    pictures::{
        self,
        strip::{self, Panel},
        tree::{self, Tree},
    },
    terminal, text,
};

/// A longer path is drawn in part.
const LONGEST_DRAWN: usize = 100;
const END_DRAWN: usize = 15;

pub struct Drawings {
    strip: Option<OutputFile>,
    tree: Option<OutputFile>,
    letters: Letters,
    is_wanted: bool,
    boards: u64,
}

impl Drawings {
    pub fn open(options: &Solve) -> Result<Self> {
        let (strip, tree) = (
            pictures::open(options.draw.as_deref(), "svg")?,
            pictures::open(options.tree.as_deref(), "dot")?,
        );
        let (letters, is_wanted) =
            (options.tuning.spelling.lettering.letters, strip.is_some() || tree.is_some());
        Ok(Self { strip, tree, letters, is_wanted, boards: 0 })
    }

    pub fn offer(
        &mut self,
        puzzle: &Puzzle,
        checked: &Checked,
        search: &Search,
        oracle: &Oracle,
    ) -> Result<()> {
        self.boards += 1;
        let path = checked.outcome.answer.as_ref().found();
        if let Some((path, file)) = path.and_then(|path| Some((path, self.strip.take()?))) {
            pictures::save(file, &self.strip(puzzle, path, checked, search)?)?;
        }
        let has_searched = checked.outcome.counters.is_some_and(|counters| counters.expanded > 0);
        if let Some(file) = self.tree.take_if(|_| has_searched) {
            pictures::save(file, &Self::tree(puzzle, path, search, oracle)?)?;
        }
        Ok(())
    }

    pub fn finish(self) {
        for (flag, left, lack) in
            [("--draw", self.strip, "no path"), ("--tree", self.tree, "no search")]
        {
            if left.is_some() {
                terminal::warning(format_args!(
                    "{flag} wrote nothing, because there was {lack} to show"
                ));
            }
        }
        if self.is_wanted && self.boards > 1 {
            terminal::note("a drawing shows only the first board that has something to show");
        }
    }

    fn strip(
        &self,
        puzzle: &Puzzle,
        path: &Moves,
        checked: &Checked,
        search: &Search,
    ) -> Result<String> {
        let (mut panels, mut moved) = (Vec::new(), None);
        for (done, (caption, board)) in text::steps(puzzle.start(), path, self.letters).enumerate()
        {
            let moved = moved.replace(board.blank());
            if path.len() <= LONGEST_DRAWN || done < END_DRAWN || done + END_DRAWN >= path.len() {
                panels.push(Some(Panel { caption, board, moved }));
            } else if done == END_DRAWN {
                panels.push(None);
            }
        }
        let mut detail =
            format!("Letters name where the {} goes; orange marks the tile moved.", self.letters);
        if path.len() > LONGEST_DRAWN {
            let left_out = text::moves(path.len() - 2 * END_DRAWN);
            terminal::note(format_args!(
                "the path is too long to draw whole; the picture leaves out {left_out}"
            ));
            detail.extend([" ", &left_out, " left out."]);
        }
        let optimum =
            checked.distance.found().map_or(String::new(), |it| format!("; optimal is {it}"));
        strip::draw(&panels, [&format!("{search}: {}{optimum}", text::moves(path.len())), &detail])
    }

    /// Searches again: knowing the solution, the tree can keep it and stay small.
    fn tree(
        puzzle: &Puzzle,
        path: Option<&Moves>,
        search: &Search,
        oracle: &Oracle,
    ) -> Result<String> {
        let boards = path.into_iter().flat_map(|path| puzzle.start().along(path));
        let solution = boards.take(LONGEST_DRAWN + 1).collect();
        let mut tree =
            Tree::new(format!("{search}: {} to {}", puzzle.start(), puzzle.goal()), solution);
        oracle.trace(puzzle, search, |expansion| {
            tree.record(expansion);
            ControlFlow::Continue(())
        })?;
        if tree.is_cut {
            let boards = tree::MAX_BOARDS;
            terminal::note(format_args!(
                "the tree is too large to draw whole; it shows the first {boards} boards, and the solution up to move {LONGEST_DRAWN}"
            ));
        }
        Ok(tree.to_string())
    }
}
