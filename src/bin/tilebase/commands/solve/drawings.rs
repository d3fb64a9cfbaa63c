//! `--draw` and `--tree`. The pictures of a batch go in one file, one below the other.

use std::ops::ControlFlow;

use anyhow::Result;
use tilebase::{Checked, Drawing, Letters, Moves, Oracle, Puzzle, Search};

use super::Solve;
use crate::{
    context::Context, output, output::OutputFile, output::picture_file, output::pictures::Gallery,
    output::pictures::tree::Tree, output::text,
};

/// A tree shows this much of a longer path.
const LONGEST_DRAWN: usize = 100;

pub struct Drawings<'a> {
    search: &'a Search,
    letters: Letters,
    tree_size: usize,
    paths: Option<(OutputFile, Gallery)>,
    /// For Graphviz there is no gallery, since a file can hold several graphs as they come.
    trees: Option<(OutputFile, Option<Gallery>)>,
    /// The trees drawn, and those of them that are cut short.
    trees_drawn: [u64; 2],
    moves_left_out: usize,
}

impl<'a> Drawings<'a> {
    pub fn open(context: &Context, options: &Solve, search: &'a Search) -> Result<Self> {
        let is_image = |path| picture_file::IMAGES.contains(&&*output::extension(path));
        let is_svg = options.tree.as_deref().is_some_and(is_image);
        let paths = picture_file::open(context, options.draw.as_deref(), "svg")?;
        let trees = picture_file::open(
            context,
            options.tree.as_deref(),
            if is_svg { "svg" } else { "dot" },
        )?;
        Ok(Self {
            search,
            letters: options.tuning.spelling.lettering.letters,
            tree_size: options.tree_size as usize,
            paths: paths.map(|file| (file, Gallery::default())),
            trees: trees.map(|file| (file, is_svg.then(Gallery::default))),
            trees_drawn: [0; 2],
            moves_left_out: 0,
        })
    }

    pub fn offer(
        &mut self,
        line: u64,
        puzzle: &Puzzle,
        checked: &Checked,
        oracle: &Oracle,
    ) -> Result<()> {
        let path = checked.outcome.answer.as_ref().found();
        if let Some((path, (_, gallery))) = path.zip(self.paths.as_mut()) {
            let (name, metric, optimum) =
                (self.search.to_string(), self.search.metric, checked.distance.found());
            let drawing =
                Drawing::of_path(puzzle.start(), path, self.letters, metric, &name, optimum);
            self.moves_left_out += drawing.left_out();
            gallery.add(line, drawing.to_string(), drawing.size());
        }
        let has_searched = checked.outcome.counters.is_some_and(|counters| counters.expanded > 0);
        let tree = (has_searched && self.trees.is_some()).then(|| self.tree(puzzle, path, oracle));
        if let Some((tree, (file, gallery))) = tree.transpose()?.zip(self.trees.as_mut()) {
            self.trees_drawn =
                [self.trees_drawn[0] + 1, self.trees_drawn[1] + u64::from(tree.is_cut)];
            match gallery {
                Some(gallery) => {
                    let (svg, size) = tree.svg()?;
                    gallery.add(line, svg, size);
                }
                None => file.write(tree.dot()?.as_bytes())?,
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        match self.paths.map(|(file, gallery)| (file, gallery.svg())) {
            Some((file, Some(svg))) => picture_file::save(file, &svg)?,
            Some(_) => warning!("--draw wrote nothing, because there was no path to show"),
            None => {}
        }
        match self.trees {
            Some(_) if self.trees_drawn[0] == 0 => {
                warning!("--tree wrote nothing, because there was no search to show");
            }
            Some((file, gallery)) => {
                picture_file::save(file, &gallery.and_then(Gallery::svg).unwrap_or_default())?
            }
            None => {}
        }
        if self.moves_left_out > 0 {
            let left_out = text::moves(self.moves_left_out);
            note!("a path is too long to draw whole; the picture leaves out {left_out}");
        }
        if self.trees_drawn[1] > 0 {
            note!(
                "a tree is too large to draw whole; it shows the first {} boards (--tree-size), and up to {LONGEST_DRAWN} moves of the solution",
                self.tree_size
            );
        }
        Ok(())
    }

    /// Searches again: knowing the solution, the tree can keep it and stay small.
    fn tree(&self, puzzle: &Puzzle, path: Option<&Moves>, oracle: &Oracle) -> Result<Tree> {
        let (search, start) = (self.search, puzzle.start());
        let steps =
            path.into_iter().flat_map(|path| start.steps(path, self.letters, search.metric));
        let solution = steps.map(|(_, board)| board).take(LONGEST_DRAWN + 1).collect();
        let title =
            format!("{search}{}: {start} to {}", text::metric_suffix(search.metric), puzzle.goal());
        let mut tree = Tree::new(title, solution, self.letters, self.tree_size);
        oracle.trace(puzzle, search, |expansion| {
            tree.record(expansion);
            ControlFlow::Continue(())
        })?;
        Ok(tree)
    }
}
