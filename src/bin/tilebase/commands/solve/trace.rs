//! Recording a search's expansions.

use std::ops::ControlFlow;

use anyhow::Result;
use tilebase::{Checked, Expansion, Oracle, Puzzle, Search};

use super::Solve;
use crate::{
    output::{Destination, Output},
    rows::{Cell, Rows},
};

pub struct Trace {
    output: Output,
    rows: Rows,
}

impl Trace {
    pub fn open(options: &Solve) -> Result<Option<Self>> {
        let Some(path) = &options.trace else { return Ok(None) };
        let output = Destination::beside(path)
            .open(&["step", "board", "parent", "g", "h", "f", "open", "closed"])?;
        Ok(Some(Self { rows: output.rows(), output }))
    }

    pub fn solve(
        &mut self,
        oracle: &mut Oracle,
        puzzle: &Puzzle,
        search: &Search,
    ) -> Result<tilebase::Result<Checked>> {
        let mut written = Ok(());
        let checked = oracle.trace(puzzle, search, |expansion| {
            written = self.record(expansion);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written.map(|()| checked)
    }

    fn record(
        &mut self,
        Expansion { step, node, parent, open, closed, .. }: &Expansion,
    ) -> Result<()> {
        self.rows.row(&[
            Cell::Number(*step),
            Cell::Shown(&node.board),
            Cell::shown(parent.as_ref()),
            Cell::Number(node.g.into()),
            node.h.into(),
            Cell::Real(node.f),
            Cell::Number(*open as u64),
            Cell::Number(*closed as u64),
        ])?;
        self.output.drain(&mut self.rows)
    }

    pub fn finish(mut self) -> Result<()> {
        self.output.write(self.rows)?;
        self.output.finish()
    }
}
