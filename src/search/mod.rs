//! The classic searches. They visit one state at a time and know nothing of the engine, which is
//! what makes the oracle a real check on them.

mod best_first;
mod breadth_first;
mod conflict;
mod deepening;
mod depth_first;
mod guide;
mod heuristic;
mod meter;
mod open;
mod outcome;
mod patterns;
mod state;
mod trace;
mod visited;

use std::{fmt, ops::ControlFlow, sync::OnceLock, time::Duration};

pub(crate) use guide::Guide;
use guide::{Blind, Function, Tilewise};
pub use heuristic::{Estimate, Heuristic};
use meter::{Halt, Meter};
pub use outcome::{Answer, Counters, Limit, Outcome, Stop};
use state::{Space, State};
pub(crate) use trace::Observer;
pub use trace::{Expansion, Node};

use crate::{
    Board, MoveOrder, Moves, Puzzle, Resources, Result, Table, error::invalid, table::Patterns,
};

/// How to look for a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// No search of its own: the [`Oracle`](crate::Oracle)'s shortest path.
    #[default]
    Oracle,
    /// Breadth-first search.
    Bfs,
    /// Depth-first search, to the first path that it finds.
    Dfs,
    /// Iterative deepening.
    Iddfs,
    /// A*, with `f = g + weight * h`.
    AStar,
    /// Iterative deepening on that same `f`.
    IdaStar,
    /// Best-first search on `h` alone.
    Greedy,
}

impl Algorithm {
    /// Whether it uses [`Search::heuristic`].
    pub fn is_informed(self) -> bool {
        matches!(self, Self::AStar | Self::IdaStar | Self::Greedy)
    }

    /// Whether it uses [`Search::weight`].
    pub fn is_weighted(self) -> bool {
        matches!(self, Self::AStar | Self::IdaStar)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Oracle => "oracle",
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
            Self::Iddfs => "iddfs",
            Self::AStar => "astar",
            Self::IdaStar => "idastar",
            Self::Greedy => "greedy",
        })
    }
}

/// When to give up on a board. Memory is limited by [`Resources`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The successors that may be generated. Boards of more than 16 cells have a default.
    pub nodes: Option<u64>,
    /// The time that the search may take.
    pub time: Option<Duration>,
    /// The length that the path may have.
    pub depth: Option<u32>,
}

/// An algorithm with its options.
///
/// ```
/// use tilebase::{Algorithm, Heuristic, Puzzle, Resources, Search};
///
/// let mut search = Search::new(Algorithm::AStar);
/// search.heuristic = Heuristic::LinearConflict;
/// let outcome = search.run(&Puzzle::parse("867254301", "last")?, &Resources::new())?;
/// assert_eq!(outcome.answer.found().unwrap().len(), 31);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// Which search.
    pub algorithm: Algorithm,
    /// Its `h`.
    pub heuristic: Heuristic,
    /// The `k` of `f = g + k * h`: from 0 to 1000, taken to six decimals.
    pub weight: f64,
    /// Lets [`Heuristic::Misplaced`] and [`Heuristic::Manhattan`] count the blank, a common mistake.
    pub count_blank: bool,
    /// The order in which moves are tried.
    pub order: MoveOrder,
    /// When to give up.
    pub limits: Limits,
}

/// What to do with each path that iterative deepening finds at its last bound.
pub(crate) type PathSink<'a> = &'a mut dyn FnMut(Moves) -> ControlFlow<()>;

/// What a run has besides its options.
#[derive(Default)]
pub(crate) struct Aids<'a> {
    /// The table that the heuristic reads.
    pub table: Option<&'a Table>,
    pub observer: Option<Observer<'a>>,
    pub every_path: Option<PathSink<'a>>,
}

impl Search {
    /// The algorithm with the Manhattan distance, weight 1, order `UDLR` and no limits.
    pub fn new(algorithm: Algorithm) -> Self {
        let (heuristic, order, limits) = Default::default();
        Self { algorithm, heuristic, weight: 1.0, count_blank: false, order, limits }
    }

    /// Searches, with no check on the result. Anything that needs a table fails here, and runs
    /// under [`Oracle::solve`](crate::Oracle::solve).
    pub fn run(&self, puzzle: &Puzzle, resources: &Resources) -> Result<Outcome> {
        self.run_with(puzzle, resources, Aids::default())
    }

    /// How many times the optimum its path may be, if it promises anything.
    pub fn promise(&self) -> Option<f64> {
        let counts_blank = matches!(self.heuristic, Heuristic::Misplaced | Heuristic::Manhattan);
        let admissible = self.heuristic.is_admissible() && !(self.count_blank && counts_blank);
        match self.algorithm {
            Algorithm::Oracle | Algorithm::Bfs | Algorithm::Iddfs => Some(1.0),
            Algorithm::AStar | Algorithm::IdaStar if admissible => {
                Some(Cost::of(self).per_h.max(Cost::UNIT) as f64 / Cost::UNIT as f64)
            }
            _ => None,
        }
    }

    pub(crate) fn run_with(
        &self,
        puzzle: &Puzzle,
        resources: &Resources,
        aids: Aids<'_>,
    ) -> Result<Outcome> {
        if !(0.0..=1000.0).contains(&self.weight) {
            return Err(invalid!("the weight is {}; give a number from 0 to 1000", self.weight));
        }
        if !puzzle.is_solvable() {
            return Ok(Outcome {
                answer: Answer::Unreachable,
                counters: None,
                time: Duration::ZERO,
            });
        }
        let table = aids.table;
        let run = Run { search: self, puzzle, resources, aids };
        match self.algorithm {
            Algorithm::Oracle => Err(invalid!("the oracle is no search; call Oracle::solve")),
            Algorithm::Bfs | Algorithm::Dfs | Algorithm::Iddfs => run.guided_by(&Blind),
            _ => self.with_guide(puzzle.goal(), table, run)?,
        }
    }

    /// Hands the heuristic, made ready for `goal`, to code that is compiled for each kind.
    pub(crate) fn with_guide<G: Guided>(
        &self,
        goal: &Board,
        table: Option<&Table>,
        task: G,
    ) -> Result<G::Output> {
        let table = || {
            table.ok_or_else(|| invalid!("{} needs a table; call Oracle::solve", self.heuristic))
        };
        let shape = goal.shape();
        Ok(match &self.heuristic {
            Heuristic::Misplaced => task.guided_by(&Tilewise::misplaced(goal, self.count_blank)),
            Heuristic::Manhattan => task.guided_by(&Tilewise::manhattan(goal, self.count_blank)),
            Heuristic::LinearConflict => task.guided_by(&conflict::LinearConflict::new(goal)),
            Heuristic::Patterns => task.guided_by(&Patterns::new(table()?, goal)?),
            Heuristic::Custom(custom) => {
                task.guided_by(&Function { shape, estimate: &|board| custom.estimate(board, goal) })
            }
            Heuristic::Exact => {
                let (distances, failure) = (table()?.distances(goal)?, OnceLock::new());
                let estimate = |board: &Board| {
                    distances
                        .get(board)
                        .map_err(|cause| failure.set(cause))
                        .ok()
                        .flatten()
                        .unwrap_or(0)
                };
                let output = task.guided_by(&Function { shape, estimate: &estimate });
                failure.into_inner().map_or(Ok(output), Err)?
            }
        })
    }
}

/// `astar, manhattan, weight 2`.
impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.algorithm)?;
        if self.algorithm.is_informed() {
            write!(f, ", {}", self.heuristic)?;
        }
        if self.algorithm.is_weighted() && Cost::of(self).per_h != Cost::UNIT {
            write!(f, ", weight {}", self.weight)?;
        }
        Ok(())
    }
}

/// `f` in millionths, so that ties are exact.
#[derive(Clone, Copy)]
struct Cost {
    per_g: u64,
    per_h: u64,
}

impl Cost {
    const UNIT: u64 = 1_000_000;

    fn of(search: &Search) -> Self {
        match search.algorithm {
            Algorithm::Greedy => Self { per_g: 0, per_h: Self::UNIT },
            Algorithm::AStar | Algorithm::IdaStar => Self {
                per_g: Self::UNIT,
                per_h: (search.weight * Self::UNIT as f64).round() as u64,
            },
            _ => Self { per_g: Self::UNIT, per_h: Self::UNIT },
        }
    }

    #[inline]
    fn f(self, g: u32, h: u32) -> u64 {
        self.per_g * u64::from(g) + self.per_h * u64::from(h)
    }

    /// The length that no path beats, once every state below `f` is done and `h` is admissible.
    fn proves(self, f: u64) -> u32 {
        f.div_ceil(self.per_h.max(Self::UNIT)) as u32
    }
}

/// Work that is generic over the heuristic.
pub(crate) trait Guided {
    type Output;

    fn guided_by(self, guide: &impl Guide) -> Self::Output;
}

struct Run<'a, 'b> {
    search: &'a Search,
    puzzle: &'a Puzzle,
    resources: &'a Resources,
    aids: Aids<'b>,
}

impl Guided for Run<'_, '_> {
    type Output = Result<Outcome>;

    fn guided_by(self, guide: &impl Guide) -> Result<Outcome> {
        if self.puzzle.shape().cells() <= 16 {
            self.on::<u64>(guide)
        } else {
            self.on::<Box<[u8]>>(guide)
        }
    }
}

impl Run<'_, '_> {
    fn on<S: State>(self, guide: &impl Guide) -> Result<Outcome> {
        let Self { search, puzzle, resources, aids } = self;
        let space = Space::<S>::new(puzzle, search);
        let mut meter = Meter::new(search, puzzle.shape(), resources);
        let estimate =
            |board: &Board| search.algorithm.is_informed().then(|| guide.estimate(board));
        let tracer = aids.observer.map(|observer| trace::Tracer::new(observer, search, &estimate));
        let found = match search.algorithm {
            Algorithm::Bfs => breadth_first::search(&space, &mut meter, tracer),
            Algorithm::Dfs => depth_first::search(&space, &mut meter, tracer),
            Algorithm::AStar | Algorithm::Greedy => {
                best_first::search(&space, guide, &mut meter, tracer)
            }
            _ => deepening::search(&space, guide, &mut meter, tracer, aids.every_path),
        };
        let answer = match found {
            Ok(moves) => Answer::Found(moves),
            Err(Halt::Failed(cause)) => return Err(*cause),
            Err(Halt::Limit(limit)) => {
                let proved = if search.promise().is_some() { meter.proved } else { 0 };
                let beyond =
                    if limit == Limit::Depth { space.max_depth.saturating_add(1) } else { 1 };
                Answer::Limit(Stop { limit, lower_bound: proved.max(beyond) })
            }
        };
        Ok(Outcome { answer, counters: Some(meter.counters), time: meter.started.elapsed() })
    }
}
