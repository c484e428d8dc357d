//! What the view cannot learn from the game: how time is being run, and by what kind of session.

use glam::DVec2;
use periapse_game::Split;

/// The state of the clock and the session, given afresh with each frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status<'a> {
    /// Simulated seconds per real second.
    pub warp: f64,
    /// Whether time stands still.
    pub paused: bool,
    /// Whether the warp has just been lowered because frames ran late.
    pub lagging: bool,
    /// Real seconds for which the game has stood still, waiting for a slow tick.
    pub stalled_for: f64,
    /// Whether time is being run back.
    pub rewinding: bool,
    /// Whether this flight has ever been rewound. A mission's debrief says so.
    pub rewound: bool,
    /// Whether a bot has given any of its orders. A mission's debrief says so too.
    pub flown_by_bot: bool,
    /// How things stand with the bot, if there is one.
    pub bot: Option<BotStatus<'a>>,
    /// How far the picture is from the game's tick to the next, from 0 to 1.
    pub fraction: f64,
    /// Real seconds since the last frame. With 0, as for a still picture, the view finishes its slow work at once.
    pub elapsed: f64,
    /// Real seconds that the last frame took to draw.
    pub frame_time: f64,
    /// Real seconds that the last frame spent advancing the game.
    pub simulation_time: f64,
    /// The recording being played, if it is one.
    pub playback: Option<Playback<'a>>,
    /// The best earlier result of this mission or arcade, if any.
    pub best: Option<Best>,
    /// The score of that result, if it is known.
    pub best_score: Option<u32>,
    /// Who is being raced, if this is a challenge.
    pub race: Race<'a>,
    /// The best earlier games of this storm, from the best.
    pub high_scores: &'a [HighScore],
    /// Whether another mission follows this one.
    pub has_next_mission: bool,
    /// Whether it tries out a design, which the player will want to return to.
    pub is_test_flight: bool,
    /// How things stand with the company, if this is a career.
    pub company: Option<Company<'a>>,
    /// Progress from 0 to 1 of a restart key that is being held.
    pub restarting: f64,
    /// Whether to draw the world alone, with no instruments, as behind a title screen.
    pub backdrop: bool,
}

impl Status<'_> {
    /// Whether a recording or a bot has the craft, so that advice on how to fly it is out of place.
    pub(crate) fn is_watching(&self) -> bool {
        self.playback.is_some() || matches!(self.bot, Some(BotStatus::Flying(_)))
    }
}

impl Default for Status<'_> {
    fn default() -> Self {
        Self {
            warp: 1.0,
            paused: false,
            lagging: false,
            stalled_for: 0.0,
            rewinding: false,
            rewound: false,
            flown_by_bot: false,
            bot: None,
            fraction: 0.0,
            elapsed: 0.0,
            frame_time: 0.0,
            simulation_time: 0.0,
            playback: None,
            best: None,
            best_score: None,
            race: Race::default(),
            high_scores: &[],
            has_next_mission: false,
            is_test_flight: false,
            company: None,
            restarting: 0.0,
            backdrop: false,
        }
    }
}

/// What a flight's screen says of a career. In its texts, `{office}` and the like stand for the player's keys.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Company<'a> {
    /// What is in hand.
    pub money: &'a str,
    /// How a contract has just ended, and whether well.
    pub verdict: Option<(&'a str, bool)>,
    /// What to do next, unless a goal has a prompt.
    pub advice: &'a str,
    /// Whether the craft in view is the company's to fly.
    pub has_ship: bool,
    /// Whether the ship is flying by itself, so that no prompt is wanted.
    pub is_under_way: bool,
}

/// How things stand with a program that flies the craft.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BotStatus<'a> {
    /// It has the craft, and time has been waiting for it for so many real seconds.
    Flying(f64),
    /// The player has taken the craft from it.
    Relieved,
    /// It has ended, as this sentence says.
    Gone(&'a str),
}

/// The span of a recording, for its timeline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback<'a> {
    /// Its first tick.
    pub start: u64,
    /// Its last tick.
    pub end: u64,
    /// What happened in it: a tick and a few words each, in time order.
    pub events: &'a [(u64, String)],
}

/// A result to beat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Best {
    /// Seconds taken, or survived.
    pub time: f64,
    /// Kilograms of propellant burnt.
    pub propellant: f64,
}

/// One game of a storm.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HighScore {
    /// Its points.
    pub score: u32,
    /// The wave in which it ended.
    pub wave: u32,
}

/// How a run of a challenge stands against others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Race<'a> {
    /// Whether the clock waits for the player's first key.
    pub is_waiting: bool,
    /// Whether the run was taken up from a save, and so cannot be proved.
    pub is_resumed: bool,
    /// The ranked runs as they stood at the start, from the best.
    pub rivals: &'a [Rival<'a>],
}

/// An earlier run of a challenge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rival<'a> {
    /// What it is called, as in "2 s behind ...".
    pub name: &'a str,
    /// Whether it is the player's own.
    pub is_own: bool,
    /// Its time in seconds, or its propellant in kilograms.
    pub figure: f64,
    /// When it met each goal. None are given for a run that is not being raced.
    pub splits: &'a [Split],
    /// Its ghost's position and heading now, and whether its engines burn.
    pub ghost: Option<(DVec2, f64, bool)>,
}
