//! Where a body starts, and how it moves then.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::KeyPath;

/// The keys that place a celestial, a craft or a rock. They stand directly in its table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// One of `position` and `velocity`, `orbit`, `docked` or `landed`.
    pub place: Place,
    /// 0 by default. Docking and landing set the heading themselves.
    pub heading_deg: f64,
    /// 0 by default. Docking and landing set the spin themselves.
    pub spin_deg_s: f64,
}

/// The ways to say where a body is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Place {
    /// `position`, `velocity` and `relative_to`, each optional.
    Free {
        /// m.
        position: DVec2,
        /// m/s.
        velocity: DVec2,
        /// A body whose position and velocity are added.
        relative_to: Option<String>,
    },
    /// `orbit = { around, radius, angle_deg, clockwise }`.
    Circle {
        /// A celestial.
        around: String,
        /// From its centre, m.
        radius: f64,
        /// The polar angle of the start. 0 by default.
        angle_deg: f64,
        /// `false` by default.
        clockwise: bool,
    },
    /// `orbit = { around, periapsis, apoapsis, angle_deg, clockwise }`: the body starts at periapsis.
    Ellipse {
        /// A celestial.
        around: String,
        /// The least distance from its centre, m.
        periapsis: f64,
        /// The greatest, m.
        apoapsis: f64,
        /// The polar angle of periapsis. 0 by default.
        angle_deg: f64,
        /// `false` by default.
        clockwise: bool,
    },
    /// `docked = { to, port, own_port }`, for craft.
    Docked {
        /// Another craft.
        to: String,
        /// A port of that craft.
        port: String,
        /// By default the first free one that fits.
        own_port: Option<String>,
    },
    /// `landed = { on, angle_deg }`, for craft: at rest on the surface, nose up.
    Landed {
        /// A celestial.
        on: String,
        /// The polar angle of the spot. 0 by default.
        angle_deg: f64,
    },
    /// `landed = { on, site }`: the same at the middle of a site.
    AtSite {
        /// A celestial.
        on: String,
        /// One of its sites.
        site: String,
    },
    /// `orbit = { around, periapsis, apoapsis, angle_deg, anomaly_deg, clockwise }`: anywhere on an ellipse.
    OnEllipse {
        /// A celestial.
        around: String,
        /// The least distance from its centre, m.
        periapsis: f64,
        /// The greatest, m.
        apoapsis: f64,
        /// The polar angle of periapsis. 0 by default.
        angle_deg: f64,
        /// The true anomaly: the angle that the body has gone past periapsis.
        anomaly_deg: f64,
        /// `false` by default.
        clockwise: bool,
    },
}

impl Default for Place {
    fn default() -> Self {
        Self::Free { position: DVec2::ZERO, velocity: DVec2::ZERO, relative_to: None }
    }
}

/// The body that a place is measured from, by its name and the kind that it must be.
#[derive(Clone, Copy)]
pub(crate) enum Base<'a> {
    Origin,
    Body(&'a str),
    Celestial(&'a str),
    Craft(&'a str),
}

impl Place {
    /// Its base, and the key that names that within the body's table `at`.
    pub(crate) fn base(&self, at: &KeyPath) -> (Base<'_>, KeyPath) {
        match self {
            Self::Free { relative_to, .. } => {
                (relative_to.as_deref().map_or(Base::Origin, Base::Body), at.key("relative_to"))
            }
            Self::Circle { around, .. } | Self::Ellipse { around, .. } | Self::OnEllipse { around, .. } => {
                (Base::Celestial(around), at.key("orbit").key("around"))
            }
            Self::Docked { to, .. } => (Base::Craft(to), at.key("docked").key("to")),
            Self::Landed { on, .. } | Self::AtSite { on, .. } => {
                (Base::Celestial(on), at.key("landed").key("on"))
            }
        }
    }

    /// The key to blame if the body cannot stand there.
    pub(crate) fn key(&self) -> &'static str {
        match self {
            Self::Free { .. } => "position",
            Self::Circle { .. } | Self::Ellipse { .. } | Self::OnEllipse { .. } => "orbit",
            Self::Docked { .. } => "docked",
            Self::Landed { .. } | Self::AtSite { .. } => "landed",
        }
    }
}

impl From<Place> for Placement {
    fn from(place: Place) -> Self {
        Self { place, heading_deg: 0.0, spin_deg_s: 0.0 }
    }
}

impl Placement {
    /// At a position in the scene's frame, moving with a velocity.
    pub fn at(position: DVec2, velocity: DVec2) -> Self {
        Place::Free { position, velocity, relative_to: None }.into()
    }

    /// At an offset from another body, with a velocity relative to it.
    pub fn beside(other: impl Into<String>, position: DVec2, velocity: DVec2) -> Self {
        Place::Free { position, velocity, relative_to: Some(other.into()) }.into()
    }

    /// On a counter-clockwise circle.
    pub fn circling(around: impl Into<String>, radius: f64, angle_deg: f64) -> Self {
        Place::Circle { around: around.into(), radius, angle_deg, clockwise: false }.into()
    }

    /// Docked at a port of another craft.
    pub fn docked(to: impl Into<String>, port: impl Into<String>) -> Self {
        Place::Docked { to: to.into(), port: port.into(), own_port: None }.into()
    }

    /// The same placement with another heading.
    #[must_use]
    pub fn facing(self, heading_deg: f64) -> Self {
        Self { heading_deg, ..self }
    }

    /// The same placement with another spin.
    #[must_use]
    pub fn spinning(self, spin_deg_s: f64) -> Self {
        Self { spin_deg_s, ..self }
    }
}
