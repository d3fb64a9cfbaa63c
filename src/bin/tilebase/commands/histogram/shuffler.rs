//! A file's boards beside the exact distribution.

use anyhow::{Context, Result, anyhow};
use indicatif::HumanCount;
use tilebase::{Resources, ShuffleCheck};

use super::Count;
use crate::{
    Boards, Exit, Job, job,
    pictures::{self, plots},
    text,
};

impl Count {
    pub(super) fn of_shuffler(mut self, resources: &Resources) -> Result<()> {
        if self.shape.is_some() {
            self.setting.target.size = Some(self.setting.goal(self.shape)?.shape());
        }
        let plot = pictures::open(self.plot.as_deref(), "svg")?;
        let output = self.destination.open_for_check("distance,boards,expected")?;
        let (mut job, mut check) = (Job::new(output, &self.setting, resources)?, None);
        job.read(&Boards::file(self.input.clone(), self.reading.clone()), |job, records| {
            let puzzles = job::puzzles(records);
            let check = match (&mut check, puzzles.first()) {
                (Some(check), _) => check,
                (none, Some(first)) => none.insert(ShuffleCheck::new(&job.oracle, first.goal())?),
                (None, None) => return Ok(()),
            };
            for record in records {
                let is_alike = record.puzzle.iter().try_for_each(|it| check.expect_goal(it.goal()));
                is_alike.map_err(|cause| anyhow!("{}{cause}", job.place(record)))?;
            }
            Ok(check.add(&job.oracle, &puzzles)?)
        })?;
        let check = check.context("none of the boards could be read")?;
        let ShuffleCheck { goal, exact, boards, unsolvable, .. } = &check;
        if let Some(file) = plot {
            pictures::save(
                file,
                &plots::histogram(exact, (goal, self.setting.metric()), Some(boards), self.log)?,
            )?;
        }
        self.write(goal, boards, &exact.expected(check.solvable()), &mut job.output)?;
        if check.is_biased() || *unsolvable > 0 {
            Exit::No.raise();
        }
        job.output.conclude(&verdict(&check))
    }
}

fn verdict(check: &ShuffleCheck) -> String {
    let boards = text::counted(check.solvable() + check.unsolvable, "board");
    let counts = format!("{boards}, {} unsolvable", HumanCount(check.unsolvable));
    let Some(mean) = check.mean() else {
        return format!("{counts}\nnone can reach {}; is --goal right?", check.goal);
    };
    let bias = match (check.exact.p_value(&check.boards), ShuffleCheck::SIGNIFICANCE) {
        (None, _) => "too few solvable boards to judge bias".to_owned(),
        (_, p) if check.is_biased() => {
            format!("biased: these distances are not a fair shuffle's (chi-squared, p < {p})")
        }
        (Some(p), _) => {
            format!("no sign of bias in the solvable boards' distances (chi-squared, p = {p:.3})")
        }
    };
    format!("{counts}; mean distance {mean:.2}, expected {:.2}\n{bias}", check.exact.mean())
}
