use glam::DVec2;

use super::World;
use crate::air::{Flow, WindAxes};
use crate::body::Regime;
use crate::motion::MotionDelta;
use crate::{AirPeaks, Airflow, Airframe, BodyId, CanopyState};

impl World {
    /// Gives a body an airframe, in place of any that it had.
    ///
    /// # Panics
    /// If a figure is negative or not finite, or the nose's radius or the heat limit is 0.
    pub fn set_airframe(&mut self, id: BodyId, airframe: Airframe) {
        assert!(airframe.is_valid(), "an airframe is out of range: {airframe:?}");
        self.end_stride_in_air(id);
        self.state.airframes.insert(id.index, airframe);
    }

    /// Arms one of a body's parachutes, if it is still packed.
    pub fn arm_canopy(&mut self, id: BodyId, canopy: usize) {
        self.end_stride_in_air(id);
        let canopy =
            self.state.airframes.get_mut(&id.index).and_then(|airframe| airframe.canopies.get_mut(canopy));
        if let Some(canopy) = canopy.filter(|canopy| canopy.state == CanopyState::Packed) {
            canopy.state = CanopyState::Armed;
        }
    }

    /// How far each of a body's parachutes has come.
    pub fn canopies(&self, id: BodyId) -> impl Iterator<Item = CanopyState> + '_ {
        let airframe = self.state.airframes.get(&self.index(id));
        airframe.into_iter().flat_map(|airframe| &airframe.canopies).map(|canopy| canopy.state)
    }

    /// Whether thick air acts on the outlines of a body's assembly, so that its path there depends on its attitude.
    pub fn has_lift(&self, id: BodyId) -> bool {
        self.state.ephemeris.has_air() && self.state.has_lift(self.state.root(self.index(id)))
    }

    /// The drag coefficient times area of a body's assembly in thick air, when it travels that way in the body's own
    /// frame, m². Parachutes are left out. It is 0 in a world with no air.
    pub fn drag_area(&self, id: BodyId, travel: DVec2) -> f64 {
        let (root, mut axes) = (self.state.root(self.index(id)), WindAxes::default());
        if !self.has_lift(id) {
            return if self.state.ephemeris.has_air() { self.state.mean_drag_area(root) } else { 0.0 };
        }
        self.state.face_wind(root, travel, -self.state.mount(id.index).angle, &mut axes);
        -axes.coefficients().force.x
    }

    /// How far ahead of its centre of mass the air pushes a body's assembly sideways, when that flies nearly along the
    /// body's +x, m. Where this is negative, the air keeps it pointing that way. The world need have no air.
    pub fn centre_of_pressure(&self, id: BodyId) -> f64 {
        /// The tangent of the angle of attack: 5°.
        const ATTACK: f64 = 0.0875;
        let (root, mut axes) = (self.state.root(self.index(id)), WindAxes::default());
        let [(left, left_torque), (right, right_torque)] = [ATTACK, -ATTACK].map(|slope| {
            let travel = DVec2::new(1.0, slope).normalize();
            self.state.face_wind(root, travel, -self.state.mount(id.index).angle, &mut axes);
            let load = axes.coefficients();
            (travel.rotate(load.force).y, load.torque)
        });
        // The difference leaves out what a lopsided outline feels when it flies straight.
        (left_torque - right_torque) / (left - right)
    }

    /// The air round the centre of a body's assembly, if there is any.
    pub fn airflow(&self, id: BodyId) -> Option<Airflow> {
        self.flow(id).map(|flow| flow.airflow())
    }

    /// What the air does to the centre of a body's assembly now, m/s².
    pub fn air_acceleration(&self, id: BodyId) -> DVec2 {
        self.air_now(id).map_or(DVec2::ZERO, |(acceleration, _)| acceleration)
    }

    /// The heat flux on a body now, W/m². It is 0 for one with no airframe.
    pub fn heat_flux(&self, id: BodyId) -> f64 {
        self.air_now(id).map_or(0.0, |(_, now)| now.heat_flux)
    }

    /// The most that the air has done to a body since it got its airframe. None if it has met no air.
    pub fn air_peaks(&self, id: BodyId) -> Option<AirPeaks> {
        // A stride notes them only as it starts, and a body at rest never does.
        let noted = self.state.airframes.get(&self.index(id))?.peaks;
        noted.into_iter().chain(self.air_now(id).map(|(_, now)| now)).reduce(AirPeaks::max)
    }

    fn flow(&self, id: BodyId) -> Option<Flow<'_>> {
        let root = self.state.root(self.index(id));
        let sample = self.state.ephemeris.has_air().then(|| self.state.sample(root, 0.0))?;
        Flow::at(&self.state.ephemeris, (sample.position, sample.velocity))
    }

    fn air_now(&self, id: BodyId) -> Option<(DVec2, AirPeaks)> {
        let (flow, root, mut axes) = (self.flow(id)?, self.state.root(id.index), WindAxes::default());
        let turn = self.state.turn_at(root, self.state.now());
        let load = self.state.load(root, &flow, (turn.heading_at(self.state.now()), turn.spin), &mut axes);
        let acceleration = load.force / self.state.mass_properties(root).mass;
        let (dynamic_pressure, heat_flux) =
            (flow.dynamic_pressure(), self.state.heat_flux(id.index, &flow, &axes));
        Some((acceleration, AirPeaks { deceleration: acceleration.length(), dynamic_pressure, heat_flux }))
    }

    /// A stride has the drag and the parachutes of its start.
    fn end_stride_in_air(&mut self, id: BodyId) {
        let root = self.state.root(self.index(id));
        if self.flow(id).is_some() && !matches!(self.state.body(root).regime, Regime::Riding(_)) {
            self.index_to_change(id);
            self.apply_delta(root, MotionDelta::default());
        }
    }
}
