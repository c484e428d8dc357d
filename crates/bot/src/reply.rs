//! Writes the line that answers a request.

use std::io::{self, Write};
use std::path::PathBuf;

use periapse_game::Tick;
use periapse_scene::{Forecast, Look, Report};
use periapse_timeline::Branch;
use serde::Serialize;
use serde_json::Value;

use crate::fault::Fault;
use crate::instruments::Instruments;
use crate::step::Stepped;

/// It rises only if a bot that was written for an earlier one would break.
const PROTOCOL: u32 = 1;

/// What came of a request.
pub(crate) enum Answer {
    /// The flight as it now stands.
    Report(Stepped, Look),
    Snapshot(u64),
    Forecast(Tick),
    File(PathBuf),
    Error(Fault),
}

/// Something that the player in a window has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Intervention {
    Paused,
    Resumed,
    TakenOver,
    HandedBack,
    Rewound,
}

#[derive(Serialize)]
struct Reply<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Value>,
    #[serde(flatten)]
    body: Body<'a>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    player: &'a [Intervention],
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body<'a> {
    Report {
        #[serde(flatten)]
        report: Report<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        met: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        instruments: Option<Instruments<'a>>,
    },
    Snapshot {
        snapshot: u64,
    },
    Forecast(Forecast<'a>),
    File {
        file: &'a PathBuf,
    },
    Error {
        error: String,
    },
}

pub(crate) fn greet(out: &mut impl Write, branch: &Branch) -> io::Result<()> {
    writeln!(out, r#"{{"protocol":{PROTOCOL},"tick":{}}}"#, branch.game().tick())?;
    out.flush()
}

pub(crate) fn reply(
    out: &mut impl Write,
    id: Option<Value>,
    answer: &Answer,
    branch: &Branch,
    player: &[Intervention],
) -> io::Result<()> {
    let game = branch.game();
    let body = match answer {
        Answer::Report(stepped, look) => {
            let report = Report::new(game, &stepped.events)
                .with_every_event()
                .rewound(branch.was_rewound())
                .flown_by_bot(branch.was_flown_by_bot());
            let report = look.keys.as_deref().map_or(report, |keys| report.with_keys(keys));
            Body::Report {
                report: look.bodies.as_deref().map_or(report, |bodies| report.only(bodies)),
                met: stepped.met,
                instruments: Instruments::asked_for(look, game),
            }
        }
        Answer::Snapshot(number) => Body::Snapshot { snapshot: *number },
        Answer::Forecast(ticks) => Body::Forecast(Forecast::new(game, *ticks)),
        Answer::File(file) => Body::File { file },
        Answer::Error(fault) => Body::Error { error: fault.to_string() },
    };
    serde_json::to_writer(&mut *out, &Reply { id, body, player })?;
    writeln!(out)?;
    out.flush()
}
