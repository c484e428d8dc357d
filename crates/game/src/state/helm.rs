//! Everything that asks a craft for thrust, and the outcome.

use periapse_physics::Aim;
use periapse_pilot::Firing;
use serde::{Deserialize, Serialize};

use super::validation::{Handles, Validated, are_sane, ensure};
use crate::{Class, Controls, PortId};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Helm {
    controls: Controls,
    /// The throttle that stays set.
    engines: f64,
    /// Each thruster's throttle as set by name.
    direct: Vec<f64>,
    guidance: Guidance,
    /// The outcome, for its own thrusters.
    firings: Vec<Firing>,
    /// The port that counts as its nose.
    #[serde(default)]
    steering_port: Option<PortId>,
    /// Whether it fires the thrusters of what is docked with it too.
    #[serde(default)]
    uses_docked_thrusters: bool,
}

/// What the autopilot, or the craft's behaviour, last asked for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Guidance {
    #[default]
    None,
    /// A torque to add to what the keys ask for, N·m.
    Torque(f64),
    /// A setting for every thruster of its drive.
    Firings(Vec<Firing>),
    /// A hold has settled under thrust, and the world turns the craft with this.
    Follow(Aim),
}

impl Helm {
    pub(super) fn new(class: &Class) -> Self {
        let thrusters = class.thrusters.len();
        Self { direct: vec![0.0; thrusters], firings: vec![Firing::OFF; thrusters], ..Self::default() }
    }

    pub(crate) fn controls(&self) -> Controls {
        self.controls
    }

    pub(crate) fn set_controls(&mut self, controls: Controls) {
        self.controls = controls;
    }

    pub(crate) fn engines(&self) -> f64 {
        self.engines
    }

    pub(crate) fn set_engines(&mut self, level: f64) {
        self.engines = level;
    }

    pub(crate) fn direct(&self) -> &[f64] {
        &self.direct
    }

    pub(crate) fn set_direct(&mut self, thruster: usize, throttle: f64) {
        self.direct[thruster] = throttle;
    }

    /// Shuts down whatever was set to stay on.
    pub(crate) fn cut_throttles(&mut self) {
        self.engines = 0.0;
        self.direct.fill(0.0);
    }

    /// Whether a key is held, or a thruster set by name.
    pub(crate) fn has_direct_input(&self) -> bool {
        !self.controls.is_neutral() || self.direct.iter().any(|&level| level != 0.0)
    }

    pub(crate) fn steering_port(&self) -> Option<PortId> {
        self.steering_port
    }

    pub(crate) fn set_steering_port(&mut self, port: Option<PortId>) {
        self.steering_port = port;
    }

    pub(crate) fn uses_docked_thrusters(&self) -> bool {
        self.uses_docked_thrusters
    }

    pub(crate) fn use_docked_thrusters(&mut self, on: bool) {
        self.uses_docked_thrusters = on;
    }

    pub(crate) fn guidance(&self) -> &Guidance {
        &self.guidance
    }

    /// Says whether that is a change.
    pub(crate) fn set_guidance(&mut self, guidance: Guidance) -> bool {
        replace_if_other(&mut self.guidance, guidance)
    }

    pub(crate) fn firings(&self) -> &[Firing] {
        &self.firings
    }

    /// Says whether that is a change.
    pub(crate) fn set_firings(&mut self, firings: Vec<Firing>) -> bool {
        replace_if_other(&mut self.firings, firings)
    }

    pub(super) fn validate(&self, class: &Class, handles: &Handles) -> Validated {
        let (guided, torque) = match &self.guidance {
            Guidance::Firings(firings) => (firings, 0.0),
            Guidance::Torque(torque) => (&self.firings, *torque),
            Guidance::None | Guidance::Follow(_) => (&self.firings, 0.0),
        };
        let figures = ([self.engines, torque].into_iter())
            .chain([self.controls.forward, self.controls.left, self.controls.turn].map(f64::from))
            .chain(self.direct.iter().copied())
            .chain(guided.iter().chain(&self.firings).flat_map(|firing| [firing.throttle, firing.gimbal]));
        let aimed_from = if let Guidance::Follow(aim) = self.guidance { aim.celestial() } else { None };
        let fits = [self.direct.len(), self.firings.len()] == [class.thrusters.len(); 2]
            && self.steering_port.is_none_or(|port| handles.has_port(port))
            && aimed_from.is_none_or(|id| handles.has_celestial(id));
        ensure(fits && are_sane(figures), "controls")
    }
}

/// An equal value is not stored: 0 equals −0, and its sign must not change with nothing woken to see it.
fn replace_if_other<T: PartialEq>(slot: &mut T, value: T) -> bool {
    let is_other = *slot != value;
    if is_other {
        *slot = value;
    }
    is_other
}
