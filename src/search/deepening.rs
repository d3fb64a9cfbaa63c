//! Iterative deepening, blind or as IDA*: depth-first probes under a rising bound on `f`.
//!
//! A long probe is cut at a fixed depth into subtrees, which threads take in order. The earliest
//! subtree with a path wins, so the path and the counters are those of a single thread.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::{
    Algorithm, Blind, Counters, Limit, PathSink, Priority,
    guide::Guide,
    meter::{Halt, Meter, hashed},
    race::{Race, SHARE_AFTER},
    space::{Arrival, Space},
    state::State,
    trace::Tracer,
    trail::Trail,
};

/// Above this weight a bound leaves room for endless detours, so probes remember where they were.
const MAX_FORGETFUL_WEIGHT: u64 = 5;

#[derive(Clone)]
struct Branch<S, M> {
    state: S,
    memo: M,
    arrival: Arrival,
    g: u32,
}

/// What a probe does with a node within its bound.
enum Visit {
    Expand,
    Skip,
    Stop,
}

/// How a probe ended.
enum Probed {
    Stopped(Trail),
    /// The least `f` that was over the bound.
    Exhausted(u64),
}

struct Probe<'a, S, G> {
    space: &'a Space<S>,
    guide: &'a G,
    bound: u64,
}

pub(super) fn search<S: State, G: Guide>(
    space: &Space<S>,
    guide: &G,
    meter: &mut Meter<'_>,
    mut tracer: Option<Tracer<'_>>,
    mut every_path: Option<PathSink<'_>>,
) -> Result<Trail, Halt> {
    let memo = guide.start(&space.start);
    let root = Branch { state: space.start.clone(), memo, arrival: space.start_arrival, g: 0 };
    let mut probe = Probe { space, guide, bound: space.priority.f(0, guide.value(&memo)) };
    // Each state's least `g`, and the bound of the last probe that went on from it.
    let mut known = space.priority.is_heavier_than(MAX_FORGETFUL_WEIGHT).then(FxHashMap::default);
    let is_alone = tracer.is_some() || every_path.is_some() || known.is_some();
    loop {
        meter.proved = space.priority.proves(probe.bound).min(space.max_depth.saturating_add(1));
        let mut last_path = None;
        let probed = if meter.counters.generated > SHARE_AFTER
            && !is_alone
            && crate::platform::threads()? > 1
        {
            probe.shared(&root, meter)?
        } else {
            probe.run(&root, Trail::default(), meter, tracer.as_mut(), |node, path, meter| {
                if let Some(known) = &mut known {
                    meter
                        .hold(known.len(), hashed::<(S, (u32, u64))>() + node.state.heap_bytes())?;
                    let (g, bound) = known.entry(node.state.clone()).or_insert((u32::MAX, 0));
                    if node.g > *g || node.g == *g && *bound == probe.bound {
                        return Ok(Visit::Skip);
                    }
                    (*g, *bound) = (node.g, probe.bound);
                }
                if node.state != space.goal {
                    return Ok(Visit::Expand);
                }
                last_path = Some(path.clone());
                Ok(match every_path.as_mut().map(|sink| sink(path.moves())) {
                    Some(ControlFlow::Continue(())) => Visit::Skip,
                    _ => Visit::Stop,
                })
            })?
        };
        match (probed, last_path) {
            (Probed::Stopped(path), _) | (_, Some(path)) => {
                meter.counters.generated -= later_siblings(space, &path);
                return Ok(if space.priority.is_heavier_than(1) {
                    without_circles(space, &path)
                } else {
                    path
                });
            }
            (Probed::Exhausted(u64::MAX), _) => return Err(Halt::Limit(Limit::Depth)),
            (Probed::Exhausted(least), _) => probe.bound = least,
        }
    }
}

/// A weight leaves room under the bound for a path that comes back to where it has been.
fn without_circles<S: State>(space: &Space<S>, path: &Trail) -> Trail {
    let (mut state, mut here) = (space.start.clone(), space.start_arrival);
    let mut last_visits = FxHashMap::from_iter([(state.clone(), 0)]);
    let mut states = vec![state.clone()];
    for (made, &next) in (1..).zip(&path.0) {
        (state, here) = (here.after::<Blind, _>(&state, next), next);
        last_visits.insert(state.clone(), made);
        states.push(state.clone());
    }
    // Each state is left by the move after its last visit.
    let visits = std::iter::successors(Some(last_visits[&space.start]), |&made| {
        states.get(made + 1).map(|state| last_visits[state])
    });
    Trail(visits.filter_map(|made| path.0.get(made).copied()).collect())
}

/// A probe makes all of a node's successors at once. The textbook makes them one by one, and so
/// never makes those after the path's own moves.
fn later_siblings<S: State>(space: &Space<S>, path: &Trail) -> u64 {
    let (mut here, mut count) = (space.start_arrival, 0);
    for &taken in &path.0 {
        let mut rest = space.onward(here).iter().skip_while(|&&next| next != taken);
        here = *rest.next().unwrap_or(&here);
        count += rest.count() as u64;
    }
    count
}

impl<S: State, G: Guide> Probe<'_, S, G> {
    /// Visits the nodes within the bound, depth first, from the `root` that `path` leads to.
    fn run(
        &self,
        root: &Branch<S, G::Memo>,
        mut path: Trail,
        meter: &mut Meter<'_>,
        mut tracer: Option<&mut Tracer<'_>>,
        mut visit: impl FnMut(&Branch<S, G::Memo>, &Trail, &mut Meter<'_>) -> Result<Visit, Halt>,
    ) -> Result<Probed, Halt> {
        let Self { space, guide, bound } = *self;
        // A blind probe knows that a step further is over the bound without taking it.
        let blind_depth =
            if space.algorithm == Algorithm::Iddfs { bound / Priority::UNIT } else { u64::MAX };
        let (mut stack, mut least_over) = (vec![root.clone()], u64::MAX);
        while let Some(node) = stack.pop() {
            let Branch { ref state, ref memo, arrival, g } = node;
            path.branch(g, arrival);
            meter.note_open(g as usize + 1);
            match visit(&node, &path, meter)? {
                Visit::Stop => return Ok(Probed::Stopped(path)),
                Visit::Expand if space.is_in_reach(g, guide.value(memo)) => {}
                Visit::Expand | Visit::Skip => continue,
            }
            if u64::from(g) == blind_depth {
                least_over = bound + Priority::UNIT;
                continue;
            }
            meter.expand(space.onward(arrival).len())?;
            for &onward in space.onward(arrival).iter().rev() {
                let too_high = |h| space.priority.f(g + 1, h) > bound;
                let memo = arrival.memo_after((guide, memo, state), onward, too_high);
                let f = space.priority.f(g + 1, guide.value(&memo));
                if f <= bound {
                    stack.push(Branch {
                        state: arrival.after::<G, _>(state, onward),
                        memo,
                        arrival: onward,
                        g: g + 1,
                    });
                } else {
                    least_over = least_over.min(f);
                }
            }
            guide.check()?;
            if let Some(tracer) = &mut tracer {
                let front = stack.iter().rev().map(|node| (&node.state, node.g));
                tracer.show(space, (state, arrival, g), [stack.len(), 0], front)?;
            }
        }
        Ok(Probed::Exhausted(least_over))
    }

    /// The same as a [`run`](Self::run) to the goal, on all threads.
    fn shared(&self, root: &Branch<S, G::Memo>, meter: &mut Meter<'_>) -> Result<Probed, Halt> {
        let (depth, mut subtrees) = (self.space.shallow_depth(), Vec::new());
        let earlier = meter.counters;
        let top = self.run(root, Trail::default(), meter, None, |node, path, meter| {
            if node.g < depth && node.state != self.space.goal {
                return Ok(Visit::Expand);
            }
            subtrees.push((node.clone(), path.clone(), meter.counters));
            Ok(Visit::Skip)
        });
        let top = match top {
            Err(Halt::Limit(Limit::Nodes)) => return self.retrace(root, meter, earlier, &[]),
            top => top?,
        };

        let results = Race::run(subtrees.len(), |attempt| {
            let (node, path, counted) = &subtrees[attempt.task];
            let mut own = meter.share(counted.generated + attempt.before);
            let probed = self.run(node, path.clone(), &mut own, None, |node, _, _| {
                let is_over = node.state == self.space.goal || attempt.is_beaten();
                Ok(if is_over { Visit::Stop } else { Visit::Expand })
            });
            attempt.finish(own.counters.generated, !matches!(probed, Ok(Probed::Exhausted(_))));
            (probed, own.counters)
        });

        let (whole_top, mut below, mut outcome) = (meter.counters, Counters::default(), top);
        let mut exhausted = Vec::new();
        for ((probed, counted), (.., above)) in results.into_iter().zip(&subtrees) {
            below = below.plus(counted);
            meter.counters = above.plus(below);
            if meter.counters.generated > meter.max_nodes
                || matches!(probed, Err(Halt::Limit(Limit::Nodes)))
            {
                return self.retrace(root, meter, earlier, &exhausted);
            }
            outcome = match (outcome, probed?) {
                (Probed::Exhausted(a), Probed::Exhausted(b)) => Probed::Exhausted(a.min(b)),
                (_, found) => return Ok(found),
            };
            exhausted.push(counted);
        }
        meter.counters = whole_top.plus(below);
        if meter.counters.generated > meter.max_nodes {
            return self.retrace(root, meter, earlier, &exhausted);
        }
        Ok(outcome)
    }

    /// Finds the very node at which one thread would meet the node limit. It starts again from the
    /// `earlier` counters, and passes over the subtrees whose cost is known.
    fn retrace(
        &self,
        root: &Branch<S, G::Memo>,
        meter: &mut Meter<'_>,
        earlier: Counters,
        exhausted: &[Counters],
    ) -> Result<Probed, Halt> {
        let (depth, mut exhausted) = (self.space.shallow_depth(), exhausted.iter());
        meter.counters = earlier;
        self.run(root, Trail::default(), meter, None, |node, _, meter| {
            if let Some(&counted) = (node.g == depth).then(|| exhausted.next()).flatten() {
                meter.counters = meter.counters.plus(counted);
                return Ok(Visit::Skip);
            }
            Ok(if node.state == self.space.goal { Visit::Stop } else { Visit::Expand })
        })
    }
}

impl Counters {
    fn plus(self, other: Self) -> Self {
        Self {
            expanded: self.expanded + other.expanded,
            generated: self.generated + other.generated,
            max_open: self.max_open.max(other.max_open),
        }
    }
}
