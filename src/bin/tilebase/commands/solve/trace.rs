//! `solve --trace` writes a file that shows the search step by step. The file has one row for each
//! node that the search expands.

use std::{ops::ControlFlow, path::Path};

use anyhow::Result;
use tilebase::{Checked, Expansion, Oracle, Puzzle, Search};

use crate::{
    context::Context,
    output::{Columns, Format, Header, Output, Row, Value},
};

/// The open file of `--trace`.
pub struct Trace {
    output: Output,
}

struct TraceRow<'a> {
    expansion: &'a Expansion,
}

impl Row for TraceRow<'_> {
    fn columns(columns: &mut impl Columns<Self>) {
        columns.add("step", |row| row.expansion.step.into());
        columns.add("board", |row| Value::Board(&row.expansion.node.board));
        columns.add("parent", |row| row.expansion.parent.as_ref().into());
        columns.add("g", |row| row.expansion.node.g.into());
        columns.add("h", |row| row.expansion.node.h.into());
        columns.add("f", |row| row.expansion.node.f.into());
        columns.add("open", |row| row.expansion.open.into());
        columns.add("closed", |row| row.expansion.closed.into());
    }
}

impl Trace {
    pub fn open(context: &Context, path: &Path) -> Result<Self> {
        Ok(Self {
            output: Output::open_extra(
                &context.files,
                path,
                Format::Csv,
                Header::of::<TraceRow>(),
            )?,
        })
    }

    /// Runs `search` on `puzzle`, and writes a row for each expanded node. An error in the inner
    /// `Result` concerns only this puzzle. An error in the outer `Result` ends the command.
    pub fn solve(
        &mut self,
        oracle: &Oracle,
        puzzle: &Puzzle,
        search: &Search,
    ) -> Result<tilebase::Result<Checked>> {
        let mut written = Ok(());
        let result = oracle.trace(puzzle, search, |expansion| {
            written = self.output.row(&TraceRow { expansion });
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        match result {
            Err(cause) if !cause.is_refusal() => Err(cause.into()),
            result => Ok(result),
        }
    }

    pub fn finish(self) -> Result<()> {
        self.output.finish()
    }
}
