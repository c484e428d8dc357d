//! A flight as a plain value, for a program that tries things out.

use std::path::Path;
use std::sync::Arc;

use periapse_career::{Career, advance_until, give};
use periapse_game::{Burn, Event, Game, Order, SetupError, TICKS_PER_SECOND, Tick};
use periapse_scene::{Diagnostic, JournalEntry, Recorder, Save, Source, WriteError};

use crate::archive::CHECKPOINTS_PER_STATE;
use crate::history::bytes_of;
use crate::marks::Marks;
use crate::moment::Moment;
use crate::playback::Playback;
use crate::slicer::quiet_until;
use crate::trail::Trail;

/// Checkpoints in a recording, unless that would put them less than a second apart.
const CHECKPOINTS: Tick = 60;

/// A game, and the orders that led to it from its start. It has no clock and writes nothing unasked. A clone shares
/// all with its original until one of the two moves on, so it serves as a snapshot.
#[derive(Clone)]
pub struct Branch {
    pub(crate) start: Arc<Game>,
    pub(crate) game: Arc<Game>,
    pub(crate) trail: Trail,
    /// The recording that gives the orders, and how many it has given.
    pub(crate) played: Option<(Playback, usize)>,
    pub(crate) was_rewound: bool,
    pub(crate) was_flown_by_bot: bool,
    pub(crate) draft: Vec<Burn>,
}

/// The way that a [`Branch`] has taken, without the game at its end. Two are equal if one is a copy of the other.
#[derive(Clone)]
pub struct Course {
    pub(crate) start: Arc<Game>,
    pub(crate) trail: Trail,
    pub(crate) end: Tick,
}

impl Course {
    /// Whether both set out from the same game.
    pub fn has_start_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.start, &other.start)
    }
}

impl PartialEq for Course {
    fn eq(&self, other: &Self) -> bool {
        self.has_start_of(other) && self.trail.is(&other.trail) && self.end == other.end
    }
}

impl Branch {
    /// Starts a scene, or continues a save. A recording plays until its end, or until the branch is given an order.
    pub fn open(source: Source) -> Result<Self, Diagnostic> {
        if let Source::Save(save) = &source {
            Career::check(&save.game)?;
        }
        Ok(match source {
            Source::Save(save) => Self {
                was_rewound: save.rewound,
                was_flown_by_bot: save.flown_by_bot,
                draft: save.draft,
                ..Self::new(Arc::unwrap_or_clone(save.game))
            },
            Source::Recording(recording) => {
                let (summary, start) = (recording.summary(), Self::new(recording.state(0)?));
                Self {
                    was_rewound: summary.rewound,
                    was_flown_by_bot: summary.flown_by_bot,
                    played: Some((Playback::new(recording), 0)),
                    ..start
                }
            }
            source => Self::new(source.into_game()?),
        })
    }

    fn new(mut game: Game) -> Self {
        game.prepare();
        let game = Arc::new(game);
        Self {
            start: Arc::clone(&game),
            game,
            trail: Trail::default(),
            played: None,
            was_rewound: false,
            was_flown_by_bot: false,
            draft: Vec::new(),
        }
    }

    /// A new flight of the same scene from its start, with another seed if one is given. It fails only if the seed's
    /// rocks do not fit their field.
    pub fn restarted(&self, seed: Option<u64>) -> Result<Self, SetupError> {
        restart(&self.game, seed).map(Self::new)
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The way here.
    pub fn course(&self) -> Course {
        Course { start: Arc::clone(&self.start), trail: self.trail.clone(), end: self.game.tick() }
    }

    /// How many orders it has been given.
    pub fn order_count(&self) -> usize {
        self.trail.len()
    }

    /// About how much memory a clone comes to take.
    pub fn bytes(&self) -> usize {
        bytes_of(&self.game)
    }

    /// Whether the flight was ever taken back.
    pub fn was_rewound(&self) -> bool {
        self.was_rewound
    }

    /// Notes that it was.
    pub fn set_rewound(&mut self) {
        self.was_rewound = true;
    }

    /// Whether a bot has given it an order.
    pub fn was_flown_by_bot(&self) -> bool {
        self.was_flown_by_bot
    }

    /// Carries out a bot's order now, and adds what came of it to `events`.
    pub fn order(&mut self, order: Order, events: &mut Vec<Event>) {
        self.was_rewound |= self.played.take().is_some_and(|(playback, _)| self.game.tick() < playback.end());
        self.was_flown_by_bot = true;
        self.trail.extend([JournalEntry { tick: self.game.tick(), order: order.clone() }]);
        give(Arc::make_mut(&mut self.game), order, events);
    }

    /// The first tick on which anything but smooth motion may happen.
    pub fn quiet_until(&self) -> Tick {
        let recorded =
            self.played.as_ref().and_then(|(playback, given)| playback.recording().orders().get(*given));
        quiet_until(&self.game).min(recorded.map_or(Tick::MAX, |entry| entry.tick))
    }

    /// Advances to that tick, unless two celestials touch first, and adds what happened to `events`.
    pub fn advance_until(&mut self, tick: Tick, events: &mut Vec<Event>) {
        self.play_until(tick, events);
        if tick > self.game.tick() {
            advance_until(Arc::make_mut(&mut self.game), tick, events);
        }
    }

    fn play_until(&mut self, tick: Tick, events: &mut Vec<Event>) {
        let Some((playback, given)) = &mut self.played else { return };
        // The start stands in meanwhile, since a game that is still shared would be copied.
        let game = std::mem::replace(&mut self.game, Arc::clone(&self.start));
        let mut moment = Moment { game, orders: *given };
        let next_stop = playback.next_stop(&moment);
        playback.advance(&mut moment, tick, events);
        self.trail.extend(playback.recording().orders()[*given..moment.orders].iter().cloned());
        (self.game, *given) = (moment.game, moment.orders);
        if !playback.is_exact() && tick >= next_stop {
            // The game may have been put back on course, and then the orders alone do not lead here.
            (self.start, self.trail) = (Arc::clone(&self.game), Trail::default());
        }
        if tick > playback.end() {
            self.played = None;
        }
    }

    /// The flight as it stands.
    pub fn to_save(&self) -> Save {
        let mut save = Save::new(Arc::clone(&self.game));
        (save.rewound, save.flown_by_bot) = (self.was_rewound, self.was_flown_by_bot);
        save.draft.clone_from(&self.draft);
        save
    }

    /// Writes the flight so far. It is flown again for its checkpoints, which takes as long as it took before. Nothing
    /// but a sound recording is replaced.
    pub fn record_to(&self, path: &Path) -> Result<(), WriteError> {
        let mut recorder = Recorder::new(path, &self.start)?;
        if self.was_rewound {
            recorder.set_rewound();
        }
        if self.was_flown_by_bot {
            recorder.set_flown_by_bot();
        }
        let (entries, from, end) = (self.trail.after(0), self.start.tick(), self.game.tick());
        let gap = ((end - from) / CHECKPOINTS).max(TICKS_PER_SECOND.into());
        let (mut moment, mut marks) = (Moment { game: Arc::clone(&self.start), orders: 0 }, Marks::default());
        for count in 1u32.. {
            let (tick, given, mut events) =
                (end.min(from + Tick::from(count) * gap), moment.orders, Vec::new());
            moment.follow(&entries, tick, &mut events);
            marks.note(&events);
            recorder.extend(entries[given..moment.orders].to_vec(), marks.take(), tick);
            if tick == end {
                break;
            }
            recorder.checkpoint(&moment.game, count % CHECKPOINTS_PER_STATE == 0);
        }
        recorder.finish(&self.game)
    }
}

/// The start of `game`'s scene, with another seed if one is given. A career's scene is only its worlds, so that
/// stays as it is.
pub(crate) fn restart(game: &Game, seed: Option<u64>) -> Result<Game, SetupError> {
    if game.annex().is_some() {
        return Ok(game.clone());
    }
    let mut scenario = game.scenario().clone();
    scenario.seed = seed.unwrap_or(scenario.seed);
    Game::new(&scenario)
}
