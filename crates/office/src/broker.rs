//! Has the board's contracts flown on another thread, the chosen one first.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;

use periapse_career::{Career, Draft, Offer, quote};
use periapse_game::Game;

/// As much as a main thread has, since the same rules run on either.
const STACK_BYTES: usize = 8 << 20;

/// How a draft stands.
#[derive(Clone, Debug)]
pub(crate) enum Quote {
    /// So many seconds of it have been flown.
    Pending(f64),
    Offered(Offer),
    Withheld(String),
}

#[derive(Default)]
struct Work {
    quotes: Vec<Quote>,
    wanted: usize,
    is_running: bool,
    is_resting: bool,
}

/// The board at one moment of a game. Dropping it calls off the flight in hand.
#[derive(Default)]
pub(crate) struct Broker {
    pub(crate) drafts: Vec<Draft>,
    /// That moment, and its hash.
    game: Option<(Arc<Game>, u64)>,
    work: Arc<Mutex<Work>>,
}

impl Broker {
    /// Starts afresh, unless the game is as it was.
    pub(crate) fn follow(&mut self, career: Career<'_>) {
        let hash = career.game().hash();
        if self.game.as_ref().is_none_or(|&(_, known)| known != hash) {
            let drafts = career.board();
            let work = Work { quotes: vec![Quote::Pending(0.0); drafts.len()], ..Work::default() };
            *self = Self {
                drafts,
                game: Some((career.game().clone().into(), hash)),
                work: Arc::new(work.into()),
            };
        }
    }

    /// Sets to work, on that draft before the others.
    pub(crate) fn want(&self, index: usize) {
        let mut work = lock(&self.work);
        (work.wanted, work.is_resting) = (index, false);
        if let Some((game, _)) = self.game.as_ref().filter(|_| !work.is_running && work.next().is_some()) {
            let (game, drafts, shared) = (Arc::clone(game), self.drafts.clone(), Arc::downgrade(&self.work));
            let builder = thread::Builder::new().name("broker".into()).stack_size(STACK_BYTES);
            work.is_running =
                builder.spawn(move || while fly_next(&game, &drafts, &shared).is_some() {}).is_ok();
        }
    }

    /// Leaves the processor to the flight, and keeps what it has found.
    pub(crate) fn rest(&self) {
        lock(&self.work).is_resting = true;
    }

    pub(crate) fn quote(&self, index: usize) -> Quote {
        lock(&self.work).quotes.get(index).cloned().unwrap_or(Quote::Pending(0.0))
    }

    pub(crate) fn is_working(&self) -> bool {
        lock(&self.work).quotes.iter().any(|quote| matches!(quote, Quote::Pending(_)))
    }
}

impl Work {
    fn next(&self) -> Option<usize> {
        let is_pending = |index: &usize| matches!(self.quotes.get(*index), Some(Quote::Pending(_)));
        [self.wanted].into_iter().chain(0..self.quotes.len()).find(is_pending).filter(|_| !self.is_resting)
    }
}

/// None once there is nothing to do, or nobody to do it for.
fn fly_next(game: &Game, drafts: &[Draft], shared: &Weak<Mutex<Work>>) -> Option<()> {
    let index = {
        let shared = shared.upgrade()?;
        let mut work = lock(&shared);
        work.is_running = work.next().is_some();
        work.next()?
    };
    let mut is_called_off = false;
    let outcome = quote(game, &drafts[index], |seconds| {
        is_called_off |= shared.upgrade().is_none_or(|shared| {
            let mut work = lock(&shared);
            work.quotes[index] = Quote::Pending(seconds);
            work.is_resting || work.next().is_some_and(|next| next == work.wanted && next != index)
        });
        !is_called_off
    });
    let quote = if is_called_off {
        Quote::Pending(0.0)
    } else {
        outcome.map_or_else(Quote::Withheld, Quote::Offered)
    };
    lock(&*shared.upgrade()?).quotes[index] = quote;
    Some(())
}

fn lock(work: &Mutex<Work>) -> MutexGuard<'_, Work> {
    work.lock().unwrap_or_else(PoisonError::into_inner)
}
