//! What a scenario asks of the screen. None of it changes how anything moves.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Art;
use crate::Colour;

/// How a scene is first shown: `[view]`. Each key is optional.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Presentation {
    /// The distance from the bottom of the main view to its top, m.
    pub span: Option<f64>,
    /// The same for the long-range panel, m.
    pub radar_span: Option<f64>,
    /// The time warp to start at.
    pub warp: Option<f64>,
    /// The body that the camera follows. The player's craft by default.
    pub follow: Option<String>,
    /// The body that the player starts with selected.
    pub target: Option<String>,
    /// How long a trail named bodies leave, s.
    pub trails: Option<f64>,
    /// Two celestials: the view turns with the line from the first to the second.
    pub rotating: Option<[String; 2]>,
    /// Whether to show total momentum and energy, at the start and now.
    pub totals: bool,
    /// Whether ports and corridors start shown.
    pub ports: bool,
    /// Whether the camera stays on the origin, at one zoom.
    pub fixed: bool,
    /// A line on what to do or to look for.
    pub hint: Option<String>,
    /// A site of `target` that the player starts with selected.
    #[serde(default)]
    pub site: Option<String>,
    /// Whether the camera keeps to `span`, and looks ahead to the goal, whatever happens.
    #[serde(default)]
    pub steady: bool,
}

/// How a celestial is drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Appearance {
    /// Optional.
    pub colour: Option<Colour>,
    /// `[[celestial.ring]]`.
    pub rings: Vec<Ring>,
    /// `[[celestial.site]]`.
    pub sites: Vec<Site>,
    /// `[celestial.art]`. Without it, the screen makes some up from the scene's seed.
    #[serde(default)]
    pub art: Option<Arc<Art>>,
}

/// A band drawn round a celestial. It is not solid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ring {
    /// Optional.
    pub name: Option<String>,
    /// The radius of its inner edge, m.
    pub inner: f64,
    /// The radius of its outer edge, m.
    pub outer: f64,
    /// 0 to 1. 0.5 by default.
    pub brightness: f64,
}

impl Ring {
    /// An unnamed ring of the usual brightness between two radii.
    pub fn new(inner: f64, outer: f64) -> Self {
        Self { name: None, inner, outer, brightness: 0.5 }
    }
}

/// A marked stretch of a celestial's surface, which turns with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Site {
    /// What the screen calls it.
    pub name: String,
    /// Its polar angle when the celestial's heading is 0.
    pub angle_deg: f64,
    /// Along the surface, m. 100 by default.
    pub width: f64,
}

impl Site {
    /// A site of the usual width.
    pub fn new(name: impl Into<String>, angle_deg: f64) -> Self {
        Self { name: name.into(), angle_deg, width: 100.0 }
    }
}
