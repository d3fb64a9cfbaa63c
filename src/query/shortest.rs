//! The oracle's own search: IDA* on pattern tables, with many reads in flight.
//!
//! A textbook search waits for memory at every node. This one takes 32 nodes from its stack, and
//! asks for all their children's entries before it reads the first:
//!
//! ```text
//! 32 parents -> moves not banned -> fetch, then read -> fetch, then read -> children
//!                                      one view          the mirrored one
//! ```
//!
//! The stack stays in the order of moves, the earliest on top. So at the goal it drops all that
//! lies below, and goes on with what lies above: the last path that it finds is the first in order.

use super::bans::{Bans, Gate};
use crate::{
    Board, Limit, MoveOrder, Moves,
    engine::{InstructionSet, Lanes, Work},
    platform::{prefetch, threads},
    search::{Halt, Meter, Race, SHARE_AFTER},
    table::{Parts, Patterns, Unread},
};

/// The nodes that are expanded together.
const BATCH: usize = 32;
const CHILDREN: usize = 4 * BATCH;

/// The moves that a node remembers. The rest of a path is found again, at little cost.
const REMEMBERED: u16 = 32;

pub(super) struct Shortest<'a> {
    pub patterns: Patterns<'a>,
    pub bans: &'a Bans,
    pub order: MoveOrder,
}

#[derive(Clone, Copy)]
struct Waypoint {
    views: [Parts; 2],
    /// Each of the first moves, as its place in the order. The first is lowest.
    path: u64,
    here: Gate,
    made: u16,
    /// The moves that the bound still allows. Only the goal can have none.
    left: u16,
    /// The higher view is read first: it is the likelier to cut a child off and spare a read.
    is_mirror_higher: bool,
}

/// A move from one of a batch.
#[derive(Clone, Copy)]
struct Child<'a> {
    parent: u8,
    place: u8,
    gate: Gate,
    moved: [Unread<'a>; 2],
}

impl Shortest<'_> {
    /// The first of the shortest paths from a solvable `start`.
    pub fn path(
        &self,
        start: &Board,
        max_depth: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Moves, Halt> {
        let (mut root, mut last_cost) = (self.root(start), 0);
        let mut goal = loop {
            meter.proved = u32::from(root.left).min(max_depth.saturating_add(1));
            if u32::from(root.left) > max_depth {
                return Err(Halt::Limit(Limit::Depth));
            }
            let before = meter.counters.generated;
            if let Some(goal) = self.probe(root, last_cost, meter)? {
                break goal;
            }
            // Every path's length has the parity of the tables' sum.
            (root.left, last_cost) = (root.left + 2, meter.counters.generated - before);
        };
        let mut path = Moves::default();
        loop {
            let step = |at| self.order.0[(goal.path >> (2 * at)) as usize % 4];
            path.0.extend((0..goal.made.min(REMEMBERED)).map(step));
            if goal.made <= REMEMBERED {
                return Ok(path);
            }
            let board = start.after(&path).expect("the moves stay on the board");
            let root = Waypoint { left: goal.made - REMEMBERED, ..self.root(&board) };
            goal = self.dive(vec![root], &mut meter.unlimited(), &|| false)?.expect("found before");
        }
    }

    fn root(&self, board: &Board) -> Waypoint {
        let views = [0, 1].map(|view| self.patterns.parts(view, |cell| board.tiles()[cell]));
        let left = views[0].moves.max(views[1].moves);
        Waypoint {
            views,
            path: 0,
            here: Gate::start(board.blank()),
            made: 0,
            left,
            is_mirror_higher: false,
        }
    }

    /// The first goal within the bound. Tasks are counted in order, up to the one that has the goal,
    /// so a node limit is met or not on any number of threads alike.
    fn probe(
        &self,
        root: Waypoint,
        last_cost: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Waypoint>, Halt> {
        let mut layer = vec![root];
        if last_cost < SHARE_AFTER {
            return self.dive(layer, meter, &|| false);
        }
        let (wanted, mut children) =
            ((last_cost / 256).min(1 << 14) as usize, [Child::NONE; CHILDREN]);
        while layer.len() < wanted && layer.first().is_some_and(|node| node.left > 0) {
            for parents in std::mem::take(&mut layer).chunks(BATCH) {
                meter.expand(self.expand(parents, &mut children, &mut layer))?;
            }
        }
        let tasks: Vec<_> = layer.rchunks(BATCH).collect();
        threads()?;
        let results = Race::run(tasks.len(), |attempt| {
            let mut own = meter.share(meter.counters.generated + attempt.before);
            let found = self.dive(tasks[attempt.task].to_vec(), &mut own, &|| attempt.is_beaten());
            attempt.finish(own.counters.generated, !matches!(found, Ok(None)));
            (own.counters.generated, found)
        });
        for (generated, found) in results {
            meter.expand(generated as usize)?;
            if let Some(goal) = found? {
                return Ok(Some(goal));
            }
        }
        Ok(None)
    }

    /// The first goal below the nodes of `stack`.
    fn dive(
        &self,
        stack: Vec<Waypoint>,
        meter: &mut Meter<'_>,
        is_beaten: &dyn Fn() -> bool,
    ) -> Result<Option<Waypoint>, Halt> {
        struct Diving<'a, 'b>(
            &'a Shortest<'a>,
            Vec<Waypoint>,
            &'a mut Meter<'b>,
            &'a dyn Fn() -> bool,
        );
        impl Work for Diving<'_, '_> {
            type Output = Result<Option<Waypoint>, Halt>;

            #[inline(always)]
            fn run(self, _: impl Lanes) -> Self::Output {
                let Self(search, mut stack, meter, is_beaten) = self;
                let (mut children, mut parents) = ([Child::NONE; CHILDREN], Vec::new());
                let mut first = None;
                while !stack.is_empty() && !is_beaten() {
                    let below = stack.len().saturating_sub(BATCH);
                    if let Some(at) = stack[below..].iter().rposition(|node| node.left == 0) {
                        first = stack.drain(..=below + at).next_back();
                        continue;
                    }
                    parents.clear();
                    parents.extend_from_slice(&stack[below..]);
                    stack.truncate(below);
                    meter.expand(search.expand(&parents, &mut children, &mut stack))?;
                }
                Ok(first)
            }
        }
        // No vectors here, but the wider instruction sets count and shift bits faster.
        InstructionSet::best().run(Diving(self, stack, meter, is_beaten))
    }

    /// Stacks the children that keep within the bound, and returns how many it looked at. In each
    /// list a child is written and then counted or not: the processor could not foresee a branch.
    #[inline(always)]
    fn expand<'a>(
        &'a self,
        parents: &[Waypoint],
        children: &mut [Child<'a>; CHILDREN],
        stack: &mut Vec<Waypoint>,
    ) -> usize {
        let mut generated = 0;
        for (parent, node) in (0..).zip(parents) {
            for (place, &gate) in (0..4).zip(self.bans.gates(node.here)).rev() {
                let child = &mut children[generated % CHILDREN];
                (child.parent, child.place, child.gate) = (parent, place, gate);
                generated += usize::from(gate.is_open());
            }
        }
        let mut alive: [u8; CHILDREN] = std::array::from_fn(|at| at as u8);
        let (mut count, mut reads) = (generated, [(&0, 0); CHILDREN]);
        let is_mirrored = self.patterns.is_mirrored;
        for is_second in [false, true].into_iter().take(1 + usize::from(is_mirrored)) {
            for (&at, read) in alive[..count].iter().zip(&mut reads) {
                let child = &mut children[usize::from(at) % CHILDREN];
                let Waypoint { views, here, left, is_mirror_higher, .. } =
                    &parents[usize::from(child.parent)];
                let view = usize::from(is_second ^ is_mirror_higher);
                let moved =
                    self.patterns.slide(view, &views[view], child.gate.blank(), here.blank());
                (child.moved[view], *read) = (moved, (moved.entry, left - moved.others));
            }
            // Close together, these also look up their pages side by side.
            reads[..count].iter().for_each(|read| prefetch(std::slice::from_ref(read.0)));
            for (i, &(entry, too_high)) in reads[..std::mem::take(&mut count)].iter().enumerate() {
                alive[count % CHILDREN] = alive[i];
                count += usize::from(u16::from(*entry) < too_high);
            }
        }
        for &at in &alive[..count] {
            let Child { parent, place, gate, ref moved } = children[usize::from(at) % CHILDREN];
            prefetch(self.bans.gates(gate));
            let top = stack.len();
            stack.push(parents[usize::from(parent)]);
            let Waypoint { views, path, here, made, left, is_mirror_higher } = &mut stack[top];
            *path |= u64::from(place).unbounded_shl(2 * u32::from(*made));
            (*here, *made, *left) = (gate, *made + 1, *left - 1);
            views[0].update(&moved[0]);
            views[1].update(&moved[1]);
            *is_mirror_higher = is_mirrored && views[1].moves > views[0].moves;
        }
        generated
    }
}

impl Child<'_> {
    const NONE: Self = Self { parent: 0, place: 0, gate: Gate::start(0), moved: [Unread::NONE; 2] };
}
