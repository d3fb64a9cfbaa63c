//! A file's boards beside the exact distribution, or where no table fits, beside its exact means.

use anyhow::{Context as _, Result, anyhow};
use indicatif::HumanCount;
use tilebase::{Board, Error, Moment, ShuffleCheck, ShuffleMoments};

use super::Count;
use crate::{
    batch, batch::BatchRun, context::Context, exit_code::Exit, input::InputArgs, output::Output,
    output::encoder::Value, output::picture_file, output::pictures::plots, output::text,
};

enum Fairness {
    ByDistance(ShuffleCheck),
    ByMeans(ShuffleMoments),
}

impl Count {
    pub(super) fn of_shuffler(mut self, context: &Context) -> Result<()> {
        if self.shape.is_some() {
            self.setting.target.size = Some(self.setting.goal(self.shape)?.shape());
        }
        let plot = picture_file::open(context, self.plot.as_deref(), "svg")?;
        let output = self.destination.open_for_check(context, "distance,boards,expected")?;
        let (mut job, mut check) = (BatchRun::new(output, &self.setting, context)?, None);
        job.read(&InputArgs::file(self.input.clone(), self.reading.clone()), |job, records| {
            let puzzles = batch::puzzles(records);
            let check = match (&mut check, puzzles.first()) {
                (Some(check), _) => check,
                (none, Some(first)) => none.insert(self.fairness(job, first.goal())?),
                (None, None) => return Ok(()),
            };
            for (record, puzzle) in
                records.iter().filter_map(|it| Some((it, it.puzzle.as_ref().ok()?)))
            {
                match check {
                    Fairness::ByDistance(check) => check.expect_goal(puzzle.goal()),
                    Fairness::ByMeans(check) => check.add(&[puzzle]),
                }
                .map_err(|cause| anyhow!("{}{cause}", job.place(record)))?;
            }
            if let Fairness::ByDistance(check) = check {
                check.add(&job.oracle, &puzzles)?;
            }
            Ok(())
        })?;
        let check = match check.context("none of the boards could be read")? {
            Fairness::ByDistance(check) => check,
            Fairness::ByMeans(check) => {
                if plot.is_some() {
                    warning!("--plot wrote nothing, because the distances are not known");
                }
                return write_means(context, &check, job.output);
            }
        };
        let ShuffleCheck { goal, exact, boards, unsolvable, .. } = &check;
        if let Some(file) = plot {
            picture_file::save(
                file,
                &plots::histogram(exact, goal, self.setting.metric(), Some(boards), self.log)?,
            )?;
        }
        self.write(goal, boards, &exact.expected(check.solvable()), &mut job.output)?;
        if check.is_biased() || *unsolvable > 0 {
            context.raise(Exit::No);
        }
        job.output.conclude(&verdict(&check))
    }

    fn fairness(&self, job: &BatchRun, goal: &Board) -> Result<Fairness> {
        let has_distances = job.oracle.is_in_reach(goal.shape()) || self.setting.table()?.is_some();
        match has_distances.then(|| ShuffleCheck::new(&job.oracle, goal)) {
            None | Some(Err(Error::Memory { .. } | Error::TooLarge { .. })) => {
                Ok(Fairness::ByMeans(ShuffleMoments::new(goal)))
            }
            Some(check) => Ok(Fairness::ByDistance(check?)),
        }
    }
}

fn write_means(context: &Context, check: &ShuffleMoments, mut output: Output) -> Result<()> {
    output.set_columns("figure,mean,expected,z");
    let (goal, moments) = (&check.goal, check.moments());
    if !output.is_text() {
        for Moment { name, mean, expected, z, .. } in moments {
            output.row(&[
                Value::Word(name),
                Value::Real(mean),
                Value::Real(expected),
                Value::Real(z),
            ])?;
        }
    } else if check.solvable > 0 {
        let row = |Moment { name, mean, expected, z, .. }| {
            vec![
                name.to_owned(),
                format!("{mean:.2}"),
                format!("{expected:.2}"),
                format!("{z:+.1}"),
            ]
        };
        let headings = ["figure", "mean", "expected", "standard errors off"];
        let table = text::table(&headings, moments.map(row), 1, output.width());
        output.line(format_args!(
            "{}, goal {}\n\n{table}",
            goal.shape(),
            tilebase::Goal::of(goal)
        ))?;
    }
    if check.is_biased() == Some(true) || check.unsolvable > 0 {
        context.raise(Exit::No);
    }
    let bias = match check.is_biased() {
        _ if check.solvable == 0 => format!("none can reach {goal}; is --goal right?"),
        None => "too few solvable boards to judge bias".to_owned(),
        Some(true) => format!(
            "biased: these means are not a fair shuffle's (p < {})",
            ShuffleCheck::SIGNIFICANCE
        ),
        Some(false) => "no sign of bias in these means".to_owned(),
    };
    let counts = counts(check.solvable, check.unsolvable);
    output.conclude(&format!("{counts}; no table fits, so their distances are not known\n{bias}"))
}

fn counts(solvable: u64, unsolvable: u64) -> String {
    format!(
        "{}, {} unsolvable",
        text::counted(solvable + unsolvable, "board"),
        HumanCount(unsolvable)
    )
}

fn verdict(check: &ShuffleCheck) -> String {
    let counts = counts(check.solvable(), check.unsolvable);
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
