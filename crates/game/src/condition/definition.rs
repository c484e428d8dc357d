//! A condition as it is written.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::Attitude;

/// Things that must all be true of the craft at once. Each key is optional.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Condition {
    /// The body that distances, speeds and directions are measured from. By default the primary, or else the origin.
    pub target: Option<String>,
    /// `[least, greatest]` distance from its centre, or from its surface if it is a celestial, m.
    pub distance: Option<[f64; 2]>,
    /// `[least, greatest]` speed relative to it, or to its surface if it is a celestial, m/s.
    pub speed: Option<[f64; 2]>,
    /// `[least, greatest]` rate at which the distance shrinks, m/s.
    pub closing: Option<[f64; 2]>,
    /// `[least, greatest]` share of the distance that stopping at full thrust would take: brake as it nears 1.
    /// It is at most 100.
    pub braking: Option<[f64; 2]>,
    /// `[least, greatest]` distance of its port to the left of the corridor's axis, facing the berth, m.
    pub offset: Option<[f64; 2]>,
    /// `[least, greatest]` rate of turn, either way.
    pub spin_deg_s: Option<[f64; 2]>,
    /// The nose points within 10° of `"prograde"`, `"retrograde"`, `"radial_out"`, `"radial_in"` or `"target"`.
    pub facing: Option<Attitude>,
    /// The primary is this celestial.
    pub around: Option<String>,
    /// `[least, greatest]` periapsis, from the primary's centre, m.
    pub periapsis: Option<[f64; 2]>,
    /// `[least, greatest]` apoapsis, likewise. An open orbit has none.
    pub apoapsis: Option<[f64; 2]>,
    /// `[least, greatest]` time until the apoapsis, s.
    pub to_apoapsis: Option<[f64; 2]>,
    /// It is docked with this craft.
    pub docked_to: Option<String>,
    /// And at this port of it.
    pub port: Option<String>,
    /// It rests on this celestial.
    pub landed_on: Option<String>,
    /// All these craft or named rocks are gone.
    pub destroyed: Vec<String>,
    /// Whether it has `target` selected.
    pub selected: Option<bool>,
    /// Whether an autopilot, other than a hold, is flying it.
    pub autopilot: Option<bool>,
    /// At least this long has passed since the mission's start, s.
    pub after: Option<f64>,
    /// A site of the celestial that `landed_on` or else `target` names. With `landed_on`, it rests within the site's
    /// width. `distance` is measured from the site's middle, and `selected` is of the site.
    #[serde(default)]
    pub site: Option<String>,
    /// `[least, greatest]` angle of the nose above the primary's horizon.
    #[serde(default)]
    pub pitch_deg: Option<[f64; 2]>,
    /// `[least, greatest]` time until it [must brake](crate::Craft::braking), s.
    #[serde(default)]
    pub to_braking: Option<[f64; 2]>,
    /// Whether its throttle is set, or the key for its main engines held.
    #[serde(default)]
    pub engines: Option<bool>,
    /// `[least, greatest]` number of `stage` orders that it can still carry out.
    #[serde(default)]
    pub stages_left: Option<[f64; 2]>,
    /// Whether its next stage is spent, and later engines could burn.
    #[serde(default)]
    pub stage_due: Option<bool>,
    /// Whether a parachute of its own is armed or open.
    #[serde(default)]
    pub parachute: Option<bool>,
    /// Whom all this is about. By default the goal's craft, or the mission's, or the order's.
    #[serde(default)]
    pub craft: Option<String>,
    /// Its centre is passing between these two posts, either way. They stand in the axes of the [`Anchor`](crate::Anchor)
    /// that `site` or `target` names, m.
    #[serde(default)]
    pub gate: Option<[DVec2; 2]>,
    /// Its centre is inside this polygon, in the same axes.
    #[serde(default)]
    pub region: Option<Vec<DVec2>>,
    /// An autopilot is flying it with this task.
    #[serde(default)]
    pub task: Option<TaskKind>,
    /// This hold is on, whether or not the nose has come round yet.
    #[serde(default)]
    pub holding: Option<Attitude>,
    /// Whether a hostile round is [going to strike it](crate::Threat::strikes).
    #[serde(default)]
    pub under_fire: Option<bool>,
    /// `[least, greatest]` distance from its centre at which the next [threat](crate::Threat) will pass, m.
    #[serde(default)]
    pub miss: Option<[f64; 2]>,
    /// `[least, greatest]` propellant in its tank and those of its stages, kg.
    #[serde(default)]
    pub propellant: Option<[f64; 2]>,
}

/// What an autopilot is doing, by the order that it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named for its order")]
pub enum TaskKind {
    MatchVelocity,
    HaltAt,
    Capture,
    Dock,
    Transfer,
    Land,
    Plan,
    Voyage,
    Tour,
}
