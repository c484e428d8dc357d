//! The report of `periapse run --json`.

use std::io::{self, Write};

use periapse_game::{Event, EventKind, Game, MissionView, Outcome, Tick, seconds_in};
use serde::{Serialize, Serializer};

use super::Report;
use super::body_row::BodyRow;

#[derive(Serialize)]
struct Root<'a> {
    tick: Tick,
    time: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    hash: Option<String>,
    impacts: u64,
    #[serde(serialize_with = "stream_bodies")]
    bodies: Report<'a>,
    events: Vec<EventRow<'a>>,
    /// Absent with no mission, and null while one goes on.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Option<ResultRow>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    storm: Option<StormRow>,
}

#[derive(Serialize)]
struct ResultRow {
    won: bool,
    time: f64,
    propellant: f64,
    score: u32,
    assisted: bool,
    rewound: bool,
    /// Absent unless it is a challenge, and null if none was earned.
    #[serde(skip_serializing_if = "Option::is_none")]
    medal: Option<Option<&'static str>>,
}

#[derive(Serialize)]
struct StormRow {
    score: u32,
    lives: u32,
    wave: u32,
}

#[derive(Serialize)]
struct EventRow<'a> {
    time: f64,
    kind: &'static str,
    bodies: Vec<Option<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(flatten)]
    detail: Option<Detail<'a>>,
}

/// What the screen tells of an event, beyond who took part.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Detail<'a> {
    ClosingSpeed(f64),
    Amount(f64),
    Weapon(&'static str),
    Survived(f64),
    Side(&'a str),
    Goal(usize),
}

impl Report<'_> {
    /// Writes one line of JSON, with every body. Floats read back exactly.
    pub fn write_json(self, out: impl Write) -> io::Result<()> {
        write_line(out, &self)
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let game = self.game;
        let result = |outcome: Outcome| ResultRow {
            won: outcome.failure.is_none(),
            time: outcome.seconds,
            propellant: outcome.propellant,
            score: outcome.score(),
            assisted: outcome.assisted || self.was_flown_by_bot,
            rewound: self.was_rewound,
            medal: (game.mission().and_then(MissionView::challenge))
                .map(|challenge| Some(challenge.medal_for(challenge.figure_of(&outcome)?)?.name())),
        };
        let root = Root {
            tick: game.tick(),
            time: game.time(),
            hash: self.keys.contains(&"hash").then(|| format!("{:016x}", game.hash())),
            impacts: game.impact_count(),
            bodies: *self,
            events: self.listed_events().map(|event| event_row(game, event)).collect(),
            result: game.mission().map(|mission| mission.outcome().map(result)),
            storm: game.storm().map(|storm| StormRow {
                score: storm.score(),
                lives: storm.lives(),
                wave: storm.wave(),
            }),
        };
        root.serialize(serializer)
    }
}

pub(super) fn write_line(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)
}

/// There may be millions, so they are not gathered first.
fn stream_bodies<S: Serializer>(report: &Report<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    let (game, row) = (report.game, |body| BodyRow { game: report.game, body, keys: report.keys });
    match report.only {
        Some(only) => {
            serializer.collect_seq(game.named_objects().filter(|body| only.contains(&body.id())).map(row))
        }
        None => serializer.collect_seq(game.objects().map(row)),
    }
}

fn event_row<'a>(game: &'a Game, event: &'a Event) -> EventRow<'a> {
    EventRow {
        time: seconds_in(event.tick),
        kind: event.kind.name(),
        bodies: event.kind.objects().into_iter().map(|id| game.name(id)).collect(),
        reason: event.kind.reason(),
        detail: match event.kind {
            EventKind::Impact { closing_speed, .. } | EventKind::Destroyed { closing_speed, .. } => {
                Some(Detail::ClosingSpeed(closing_speed))
            }
            EventKind::Refuelled { amount, .. } => Some(Detail::Amount(amount)),
            EventKind::Fired { weapon, .. } | EventKind::Hit { weapon, .. } => {
                Some(Detail::Weapon(weapon.name()))
            }
            EventKind::Returned { survived, .. } => Some(Detail::Survived(survived)),
            EventKind::SideDefeated { ref side } => Some(Detail::Side(side)),
            EventKind::GoalMet { goal, .. } => Some(Detail::Goal(goal)),
            _ => None,
        },
    }
}
