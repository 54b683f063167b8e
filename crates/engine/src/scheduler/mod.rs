//! Sharing a batch of games among the memo, the kernels and the threads.

mod device;

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock};

pub use self::device::{Device, Placed};
use crate::kernel::{Conditions, Kernel, Opening, Queue};
use crate::memo::{Key, KnownBoard, Memo};
use crate::pool::Pool;
use crate::{Backend, Board, Colour, Counts, Place, Rule, Shape, Torus};

/// Games between two shapes on one board.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    /// Red and blue.
    pub shapes: [&'a Shape; 2],
    /// The board.
    pub torus: Torus,
    /// The time limit.
    pub steps: u32,
    /// How many games.
    pub games: u32,
}

/// The ways in which the engine avoids work. None changes a result.
#[derive(Clone, Copy, Debug)]
pub struct Shortcuts {
    /// End settled games, and skip settled space and absent colours.
    pub skip: bool,
    /// Look up games that were played before.
    pub memo: bool,
}

/// Why work was abandoned.
#[derive(Debug)]
pub enum Stopped {
    /// Its stop flag was set.
    Asked,
    /// The [`Device`] failed, for this cause.
    Lost(String),
}

/// Plays batches of games.
pub struct Scheduler {
    backend: Backend,
    /// All are on, unless a test or a benchmark turns them off.
    pub shortcuts: Shortcuts,
    /// It plays the games that it takes, in place of the kernels.
    pub device: Option<Arc<dyn Device>>,
    pool: Pool,
    memo: Memo,
}

/// The games of a batch that share a board.
struct Group {
    torus: Torus,
    steps: u32,
    known: Option<KnownBoard>,
    games: Vec<Entry>,
    /// Each thread has a share of the games, which it works through before it helps with the others.
    /// Neighbouring games then stay in one core's cache.
    shares: Vec<Share>,
    is_begun: AtomicBool,
}

impl Group {
    /// Its cell updates.
    fn work(&self) -> f64 {
        self.games.len() as f64 * self.torus.area() as f64 * f64::from(self.steps + 1)
    }

    fn share(&self, share: usize) -> Range<usize> {
        self.games.len() * share / self.shares.len()..self.games.len() * (share + 1) / self.shares.len()
    }

    fn unclaimed(&self) -> usize {
        let left = |(index, share): (usize, &Share)| self.share(index).len().saturating_sub(share.0.load(Relaxed));
        self.shares.iter().enumerate().map(left).sum()
    }
}

/// How many games of a share have been claimed, in a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Share(AtomicUsize);

#[derive(Clone, Copy)]
struct Entry {
    of_match: u32,
    trial: u32,
    /// Its position in the batch.
    result: u32,
}

impl Scheduler {
    /// A scheduler on a back end that the processor has.
    pub fn new(backend: Backend, threads: usize) -> Scheduler {
        let shortcuts = Shortcuts { skip: true, memo: true };
        Scheduler { backend, shortcuts, device: None, pool: Pool::new(threads), memo: Memo::new(Rule::LIFE) }
    }

    /// The back end.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The threads, the caller's included.
    pub fn threads(&self) -> usize {
        self.pool.threads()
    }

    /// The final counts of every game, match by match. The rule must allow two colours.
    ///
    /// `places(match, trial)` says where a game's shapes lie, which must not overlap. It is called on any thread.
    pub fn play(
        &mut self,
        rule: Rule,
        matches: &[Match],
        places: impl Fn(usize, u32) -> [Place; 2] + Sync,
        stop: &AtomicBool,
    ) -> Result<Vec<Counts>, Stopped> {
        let (groups, games) = self.sort(rule, matches);
        let results: Vec<AtomicU64> = (0..games).map(|_| AtomicU64::new(0)).collect();
        let groups = self.offload(rule, matches, groups, &places, &results, stop)?;
        let (backend, threads, memo, skip) = (self.backend, self.pool.working(), &self.memo, self.shortcuts.skip);
        let work: f64 = groups.iter().map(Group::work).sum();
        self.pool.run(&|thread| {
            let (mut waiting, mut playing) = (Vec::with_capacity(2 * MAX_CLAIM), Vec::with_capacity(128));
            // Each thread that joins a group leaves lanes idle at its end, so those that no other has begun come first.
            let unbegun = groups.iter().filter(|group| !group.is_begun.swap(true, Relaxed));
            for group in unbegun.chain(&groups) {
                // Games on a large board are claimed singly, so that the threads end together.
                let claim = (CELLS_IN_A_CLAIM / group.torus.area() as usize).clamp(1, MAX_CLAIM);
                let unclaimed = group.unclaimed();
                if unclaimed == 0 {
                    continue;
                }
                let (waiting, playing) = (&mut waiting, &mut playing);
                let mut queue = GroupQueue {
                    group,
                    matches,
                    places: &places,
                    memo,
                    results: &results,
                    claim,
                    shares: thread..thread + group.shares.len(),
                    waiting,
                    playing,
                };
                // The first games tell how many the memo leaves to play, which decides the kernel.
                let tried = queue.fill(MAX_CLAIM.min(unclaimed.div_ceil(2 * threads)));
                if let unknown @ 1.. = queue.waiting.len() {
                    let own = (group.games.len() as f64 * (work / group.work() / threads as f64).min(1.0)) as usize;
                    let games = unknown * own.min(unclaimed).max(tried) / tried;
                    let conditions =
                        Conditions { backend, rule, torus: group.torus, steps: group.steps, games, skip, stop };
                    Kernel::choose(conditions).run(conditions, &mut queue);
                }
                if stop.load(Relaxed) {
                    return;
                }
            }
        });
        let unpack = |both: u64| Counts { red: (both >> 32) as u32, blue: both as u32 };
        unless_stopped(stop, || results.into_iter().map(|both| unpack(both.into_inner())).collect())
    }

    /// The groups of a batch, the most work first, and the number of games.
    fn sort(&mut self, rule: Rule, matches: &[Match]) -> (Vec<Group>, u32) {
        self.memo.begin(rule);
        let (mut groups, mut games) = (Vec::<Group>::new(), 0u32);
        for (of_match, &Match { shapes, torus, steps, games: trials }) in (0..).zip(matches) {
            let index =
                groups.iter().position(|group| (group.torus, group.steps) == (torus, steps)).unwrap_or_else(|| {
                    let known = self.memo.learn_board(torus, steps).filter(|_| self.shortcuts.memo);
                    let shares = (0..self.pool.working()).map(|_| Share::default()).collect();
                    groups.push(Group {
                        torus,
                        steps,
                        known,
                        games: Vec::with_capacity(512),
                        shares,
                        is_begun: false.into(),
                    });
                    groups.len() - 1
                });
            let group = &mut groups[index];
            if group.known.is_some() {
                shapes.into_iter().for_each(|shape| self.memo.meet(shape, trials));
            }
            for trial in 0..trials {
                group.games.push(Entry { of_match, trial, result: games + trial });
            }
            games = games.checked_add(trials).expect("a batch has fewer than 2³² games");
        }
        groups.sort_by(|a, b| b.work().total_cmp(&a.work()));
        (groups, games)
    }

    /// A board `steps` steps later. With blue cells on it, the rule must allow two colours.
    pub fn advance(&self, rule: Rule, board: &Board, steps: u32, stop: &AtomicBool) -> Result<Board, Stopped> {
        let end = Mutex::new(None);
        let take = |_, _, board: &dyn Fn() -> Board| *end.lock().expect("no thread panicked") = Some(board());
        let mut queue = BoardQueue { boards: std::slice::from_ref(board), claimed: &AtomicUsize::new(0), take: &take };
        let conditions = Conditions {
            backend: self.backend,
            rule,
            torus: board.torus(),
            steps,
            games: 1,
            skip: self.shortcuts.skip,
            stop,
        };
        Kernel::Bands.run(conditions, &mut queue);
        end.into_inner().expect("no thread panicked").ok_or(Stopped::Asked)
    }

    /// What `keep` takes of each board `steps` steps later. It is given the counts, and a way to get the cells.
    pub fn advance_all<T: Send + Sync>(
        &mut self,
        rule: Rule,
        boards: &[Board],
        steps: u32,
        keep: impl Fn(Counts, &dyn Fn() -> Board) -> T + Sync,
        stop: &AtomicBool,
    ) -> Result<Vec<T>, Stopped> {
        let (backend, threads, skip) = (self.backend, self.threads(), self.shortcuts.skip);
        let mut all = Vec::with_capacity(boards.len());
        for boards in boards.chunk_by(|a, b| a.torus() == b.torus()) {
            let conditions = Conditions {
                backend,
                rule,
                torus: boards[0].torus(),
                steps,
                games: boards.len().div_ceil(threads),
                skip,
                stop,
            };
            let (results, claimed) = (Vec::from_iter(boards.iter().map(|_| OnceLock::new())), AtomicUsize::new(0));
            let take = |index: usize, counts, board: &dyn Fn() -> Board| _ = results[index].set(keep(counts, board));
            self.pool.run(&|_| {
                let mut queue = BoardQueue { boards, claimed: &claimed, take: &take };
                Kernel::choose(conditions).run(conditions, &mut queue);
            });
            all.extend(results.into_iter().filter_map(OnceLock::into_inner));
        }
        unless_stopped(stop, || all)
    }
}

fn unless_stopped<T>(stop: &AtomicBool, result: impl FnOnce() -> T) -> Result<T, Stopped> {
    if stop.load(Relaxed) { Err(Stopped::Asked) } else { Ok(result()) }
}

/// The most games claimed at once. Their entries in the memo are fetched together.
const MAX_CLAIM: usize = 16;
const CELLS_IN_A_CLAIM: usize = 8192;
/// On a smaller board, setting out the cells of a later step costs more than the steps before it.
const HEAD_START_AREA: u64 = 1000;

/// A claimed game that the memo may not know.
#[derive(Clone, Copy)]
struct Claimed {
    entry: Entry,
    places: [Place; 2],
    key: Option<Key>,
}

/// One thread's share of a group.
struct GroupQueue<'a, F> {
    group: &'a Group,
    matches: &'a [Match<'a>],
    places: &'a F,
    memo: &'a Memo,
    results: &'a [AtomicU64],
    claim: usize,
    /// The shares that it has not yet seen the end of, modulo their number.
    shares: Range<usize>,
    waiting: &'a mut Vec<Claimed>,
    /// The games given to the kernel, by ticket.
    playing: &'a mut Vec<(u32, Option<Key>)>,
}

impl<F: Fn(usize, u32) -> [Place; 2]> GroupQueue<'_, F> {
    fn claim(&mut self) -> Range<usize> {
        let shares = &self.group.shares;
        while !self.shares.is_empty() {
            let share = self.shares.start % shares.len();
            let Range { start, end } = self.group.share(share);
            let first = start + shares[share].0.fetch_add(self.claim, Relaxed);
            if first < end {
                return first..end.min(first + self.claim);
            }
            self.shares.start += 1;
        }
        0..0
    }

    /// Claims games until `wanted` have to be played, or none is left. Returns how many it claimed.
    fn fill(&mut self, wanted: usize) -> usize {
        let mut tried = 0;
        while self.waiting.len() < wanted {
            let (claimed, earlier) = (self.claim(), self.waiting.len());
            if claimed.is_empty() {
                break;
            }
            tried += claimed.len();
            self.waiting.extend(self.group.games[claimed].iter().map(|&entry| {
                let places = (self.places)(entry.of_match as usize, entry.trial);
                let shapes = self.matches[entry.of_match as usize].shapes;
                Claimed { entry, places, key: self.group.known.and_then(|known| self.memo.key(known, shapes, places)) }
            }));
            let mut kept = earlier;
            for index in earlier..self.waiting.len() {
                let game = self.waiting[index];
                match game.key.and_then(|key| self.memo.get(key)) {
                    Some(counts) => store(self.results, game.entry.result, counts),
                    None => (self.waiting[kept], kept) = (game, kept + 1),
                }
            }
            self.waiting.truncate(kept);
        }
        tried
    }
}

fn store(results: &[AtomicU64], index: u32, counts: Counts) {
    results[index as usize].store(u64::from(counts.red) << 32 | u64::from(counts.blue), Relaxed);
}

impl<F: Fn(usize, u32) -> [Place; 2]> Queue for GroupQueue<'_, F> {
    fn next(&mut self, opening: &mut Opening) -> Option<usize> {
        self.fill(1);
        let Claimed { entry, places, key } = self.waiting.pop()?;
        let shapes = self.matches[entry.of_match as usize].shapes;
        if let Some((known, key)) = self.group.known.zip(key).filter(|_| self.group.torus.area() >= HEAD_START_AREA) {
            self.memo.open(known, key, shapes, places, opening);
        } else {
            opening.step = 0;
            for (colour, shape) in shapes.into_iter().enumerate() {
                shape.put(places[colour], &mut opening.cells[colour]);
            }
        }
        self.playing.push((entry.result, key));
        Some(self.playing.len() - 1)
    }

    fn finish(&mut self, ticket: usize, counts: Counts, _: &dyn Fn() -> Board) {
        let (result, key) = self.playing[ticket];
        store(self.results, result, counts);
        if let Some(key) = key {
            self.memo.insert(key, counts);
        }
    }
}

/// Takes a board's position, its final counts, and a way to get its final cells.
type Take<'a> = &'a (dyn Fn(usize, Counts, &dyn Fn() -> Board) + Sync);

/// One thread's share of some given boards of one size.
pub(crate) struct BoardQueue<'a> {
    pub boards: &'a [Board],
    pub claimed: &'a AtomicUsize,
    pub take: Take<'a>,
}

impl Queue for BoardQueue<'_> {
    fn next(&mut self, opening: &mut Opening) -> Option<usize> {
        let index = self.claimed.fetch_add(1, Relaxed);
        opening.cells.iter_mut().for_each(Vec::clear);
        for (x, y, colour) in self.boards.get(index)?.cells() {
            opening.cells[usize::from(colour == Colour::Blue)].push([x as u16, y as u16]);
        }
        Some(index)
    }

    fn finish(&mut self, ticket: usize, counts: Counts, board: &dyn Fn() -> Board) {
        (self.take)(ticket, counts, board);
    }
}
