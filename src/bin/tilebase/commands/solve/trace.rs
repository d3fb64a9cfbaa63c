//! Recording a search's expansions.

use std::ops::ControlFlow;

use anyhow::Result;
use tilebase::{Checked, Expansion, Oracle, Puzzle, Search};

use super::Solve;
use crate::{context::Context, output::Output, output::OutputArgs, output::encoder::Value};

pub struct Trace(pub Output);

impl Trace {
    pub fn open(context: &Context, options: &Solve) -> Result<Option<Self>> {
        let columns = "step,board,parent,g,h,f,open,closed";
        options
            .trace
            .as_ref()
            .map(|path| OutputArgs::beside(path).open(context, columns).map(Self))
            .transpose()
    }

    /// The inner error is a refusal, which spoils only this board.
    pub fn solve(
        &mut self,
        oracle: &Oracle,
        puzzle: &Puzzle,
        search: &Search,
    ) -> Result<tilebase::Result<Checked>> {
        let mut written = Ok(());
        let checked = oracle.trace(puzzle, search, |expansion| {
            written = self.record(expansion);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        match written.map(|()| checked)? {
            Err(cause) if !cause.is_refusal() => Err(cause.into()),
            checked => Ok(checked),
        }
    }

    fn record(
        &mut self,
        Expansion { step, node, parent, open, closed, .. }: &Expansion,
    ) -> Result<()> {
        let [step, g, open, closed] =
            [*step, node.g.into(), *open as u64, *closed as u64].map(Value::Number);
        let (board, parent) = (Value::Board(&node.board), Value::shown(parent.as_ref()));
        self.0.row(&[step, board, parent, g, node.h.into(), Value::Real(node.f), open, closed])
    }
}
