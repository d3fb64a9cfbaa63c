//! The next layer is this one's neighbours, less itself and the layer before. Each layer is a list
//! for each cell of the blank, and those are made side by side.

use std::cmp::Ordering;

use rayon::prelude::*;

use crate::{
    Board, Metric, MoveOrder, Resources, Result, Shape, platform::threads, resources::Lease,
    search::State,
};

/// The boards at one distance, however they are packed.
pub(super) trait Layer: Send + Sync {
    fn has(&self, board: &Board) -> bool;
    fn board(&self, shape: Shape, place: usize) -> Board;
}

/// A sorted list for each cell of the blank.
struct ByBlank<S>(Vec<Vec<S>>, #[expect(dead_code, reason = "it is held")] Lease);

impl<S: State + Ord> Layer for ByBlank<S> {
    fn has(&self, board: &Board) -> bool {
        self.0[board.blank()].binary_search(&S::of(board)).is_ok()
    }

    fn board(&self, shape: Shape, mut place: usize) -> Board {
        let mut cell = 0;
        while place >= self.0[cell].len() {
            place -= self.0[cell].len();
            cell += 1;
        }
        self.0[cell][place].board(shape)
    }
}

type KeptLayers<'a> = Option<&'a mut Vec<Box<dyn Layer>>>;

/// The boards at each distance up to `depth`. The layers themselves are `kept` if that is asked for.
pub(super) fn search(
    goal: &Board,
    metric: Metric,
    depth: u32,
    resources: &Resources,
    kept: KeptLayers,
) -> Result<Vec<u64>> {
    threads()?;
    match goal.shape().cells() {
        ..=16 => search_as::<u64>(goal, metric, depth, resources, kept),
        17..=25 => search_as::<u128>(goal, metric, depth, resources, kept),
        _ => search_as::<Box<[u8]>>(goal, metric, depth, resources, kept),
    }
}

/// What [`search`] takes for each board of this shape.
pub(super) fn bytes_of(goal: &Board) -> u128 {
    match goal.shape().cells() {
        ..=16 => bytes_each(&u64::of(goal)),
        17..=25 => bytes_each(&u128::of(goal)),
        _ => bytes_each(&<Box<[u8]>>::of(goal)),
    }
}

fn search_as<S: State + Ord + 'static>(
    goal: &Board,
    metric: Metric,
    depth: u32,
    resources: &Resources,
    mut kept: KeptLayers,
) -> Result<Vec<u64>> {
    let (shape, each) = (goal.shape(), bytes_each(&S::of(goal)));
    let work = format!("listing the {shape} boards within {depth} moves");
    let [mut before, mut newest] =
        [0, 1].map(|_| ByBlank(vec![Vec::new(); shape.cells()], resources.lease(0)));
    newest.0[goal.blank()].push(S::of(goal));
    let mut rows = vec![1];
    while rows.len() <= depth as usize {
        let pass = rows.len() as u32;
        resources.report(&work, (pass - 1).into(), Some(depth.into()))?;
        let sources = |cell| metric.pushes(shape, cell, MoveOrder::default());
        let arrivals = |cell| sources(cell).map(|(_, old)| newest.0[old].len()).sum::<usize>();
        let needed = each * (0..shape.cells()).map(arrivals).sum::<usize>() as u128;
        resources.check(&work, needed.max(each * least_ahead(&rows, depth, shape)))?;
        let list = |cell: usize| {
            let mut list = Vec::with_capacity(arrivals(cell));
            for (push, old) in sources(cell) {
                let pushed = |state: &S| state.pushed(old, cell, push.tiles);
                list.par_extend(newest.0[old].par_iter().map(pushed));
            }
            list.par_sort_unstable();
            list.dedup();
            for known in [&before.0[cell], &newest.0[cell]].into_iter().filter(|it| !it.is_empty())
            {
                remove_sorted(&mut list, known);
            }
            list.shrink_to_fit();
            list
        };
        let lists: Vec<_> = (0..shape.cells()).into_par_iter().map(list).collect();
        let found = lists.iter().map(Vec::len).sum::<usize>() as u64;
        if found == 0 {
            break;
        }
        rows.push(found);
        let next = ByBlank(lists, resources.lease(found * each as u64));
        let old = std::mem::replace(&mut before, std::mem::replace(&mut newest, next));
        if let Some(kept) = kept.as_mut().filter(|_| pass > 1) {
            kept.push(Box::new(old));
        }
    }
    if let Some(kept) = kept {
        kept.extend((rows.len() > 1).then(|| Box::new(before) as _));
        kept.push(Box::new(newest));
    }
    Ok(rows)
}

fn remove_sorted<S: Ord>(list: &mut Vec<S>, unwanted: &[S]) {
    let mut unwanted = unwanted.iter().peekable();
    list.retain(|state| {
        while unwanted.next_if(|it| state.cmp(it) == Ordering::Greater).is_some() {}
        unwanted.peek() != Some(&state)
    });
}

/// Fewer than the largest layer up to `depth` will hold, so that a hopeless search ends early.
/// Growth slows, but not to half its rate while a layer is under a thousandth of the states.
fn least_ahead(rows: &[u64], depth: u32, shape: Shape) -> u128 {
    let [.., before, _, newest @ (10_000..)] = *rows else { return 0 };
    let growth = f64::midpoint(1.0, (newest as f64 / before as f64).sqrt());
    let ahead = newest as f64 * growth.powf(f64::from(depth) + 1.0 - rows.len() as f64);
    ahead.min(states(shape) / 1000.0).min(1e18) as u128
}

pub(super) fn states(shape: Shape) -> f64 {
    (3..=shape.cells()).map(|factor| factor as f64).product()
}

fn bytes_each<S: State>(state: &S) -> u128 {
    (size_of::<S>() + state.heap_bytes()) as u128
}
