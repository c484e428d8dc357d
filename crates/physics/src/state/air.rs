//! What the air does to an assembly at one moment, and whether it may stride through that.

use glam::DVec2;
use periapse_geometry::{Pose, direction};

use super::State;
use crate::air::{Flow, Medium, Resistance, Section, WindAxes};
use crate::handle::Index;
use crate::motion::Sample;
use crate::{AirPeaks, Airframe, BodyId, CanopyState};

/// A body takes single ticks once it is heated to this share of its limit.
const WARM_SHARE: f64 = 0.5;
/// And once its engines lose thrust to air of this density, kg/m³. The pressure is then about a millionth of an
/// atmosphere.
const STIFLING_DENSITY: f64 = 1e-6;

/// What the air does to a root.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Load {
    /// In the world's axes, N.
    pub(crate) force: DVec2,
    /// N m.
    pub(super) torque: f64,
    /// How fast the torque falls with the spin, N m s, and at most with the heading, N m.
    pub(super) damping: f64,
    pub(super) stiffness: f64,
}

/// What is noted of the air in which a stride starts.
#[derive(Clone, Copy)]
pub(super) struct ThinAir {
    moment: AirPeaks,
    /// The velocity through it.
    wind: DVec2,
}

impl ThinAir {
    #[inline]
    pub(super) fn of(medium: &Medium) -> Option<Self> {
        let Medium::Thin(flow, resistance) = medium else { return None };
        let dynamic_pressure = flow.dynamic_pressure();
        let deceleration = 2.0 * resistance.coefficient * dynamic_pressure;
        Some(Self {
            moment: AirPeaks { deceleration, dynamic_pressure, heat_flux: flow.heat_flux(1.0) },
            wind: flow.velocity,
        })
    }
}

impl State {
    /// Each part of a root that has an airframe, with its place among the parts.
    pub(super) fn airframes_of<'a>(&'a self, root: &'a Index) -> impl Iterator<Item = (usize, &'a Airframe)> {
        self.parts(root)
            .iter()
            .enumerate()
            .filter_map(|(place, part)| Some((place, self.airframes.get(part)?)))
    }

    /// A root's drag area, if all its parts state one.
    fn stated_drag_area(&self, root: Index) -> Option<f64> {
        let larger = |most: f64, part| Some(most.max(self.airframes.get(part)?.drag_area?));
        self.parts(&root).iter().try_fold(0.0, larger)
    }

    /// Whether thick air acts on a root's outlines.
    pub(crate) fn has_lift(&self, root: Index) -> bool {
        self.airframes_of(&root).next().is_some() && self.stated_drag_area(root).is_none()
    }

    /// Its drag area where attitude is ignored, parachutes aside, m².
    pub(crate) fn mean_drag_area(&self, root: Index) -> f64 {
        let mean = |&part: &Index| self.sections[self.body(part).shape.index()].mean_drag_area;
        self.stated_drag_area(root).unwrap_or_else(|| self.parts(&root).iter().map(mean).sum())
    }

    /// How a root resists thin air, where the highest ground is `highest` metres above the radius.
    pub(crate) fn resistance(&self, root: Index, highest: f64) -> Resistance {
        let canopies = self.airframes_of(&root).flat_map(|(_, airframe)| &airframe.canopies);
        let floors = canopies.filter_map(|canopy| match canopy.state {
            CanopyState::Armed => Some(canopy.opens_at + highest),
            CanopyState::Open(_) => Some(f64::INFINITY),
            _ => None,
        });
        Resistance {
            coefficient: self.mean_drag_area(root) / (2.0 * self.body(root).mass),
            floor: floors.reduce(f64::max),
        }
    }

    fn resistance_in(&self, root: Index, flow: &Flow) -> Resistance {
        self.resistance(root, self.ephemeris.top_radius(flow.sky.id) - flow.sky.radius)
    }

    /// What a stride of a root that starts now would go through. None if it must take single ticks.
    #[inline]
    pub(super) fn medium(&self, root: Index, start: Sample) -> Option<Medium<'_>> {
        if self.ephemeris.is_close((start.position, start.velocity)) {
            return None;
        }
        let Some(flow) = Flow::at(&self.ephemeris, (start.position, start.velocity)) else {
            return Some(Medium::Vacuum);
        };
        let resistance = self.resistance_in(root, &flow);
        let is_warm = |(_, airframe): (_, &Airframe)| {
            flow.heat_flux(airframe.nose_radius) > WARM_SHARE * airframe.heat_limit
        };
        let needs_ticks = resistance.is_thick(&flow)
            || self.airframes_of(&root).any(is_warm)
            || flow.density > STIFLING_DENSITY && self.has_nozzles(root);
        (!needs_ticks).then_some(Medium::Thin(flow, resistance))
    }

    /// Adds the air at the start of a stride to a root's peaks.
    #[inline]
    pub(super) fn note_thin_air(&mut self, root: Index, heading: f64, air: Option<ThinAir>) {
        let Some(ThinAir { moment, wind }) = air.filter(|_| !self.airframes.is_empty()) else { return };
        let mut axes = std::mem::take(&mut self.wind_axes);
        if self.parts(&root).len() > 1 {
            self.face_wind(root, wind, heading, &mut axes);
        }
        self.note_peaks(root, moment, &axes, |_, _, _| {});
        self.wind_axes = axes;
    }

    /// Adds one moment to the peaks of each part of a root, and visits that part: its handle if it is reported, its
    /// airframe and its own heat flux. `moment` has the flux on a bare nose of 1 m. If the root has several parts,
    /// `axes` must hold them.
    pub(super) fn note_peaks(
        &mut self,
        root: Index,
        moment: AirPeaks,
        axes: &WindAxes,
        mut visit: impl FnMut(Option<BodyId>, &mut Airframe, f64),
    ) {
        let count = self.parts(&root).len();
        let shield = if count > 1 { axes.foremost() } else { 0 };
        for place in 0..count {
            let part = self.parts(&root)[place];
            let reported = self.body(part).is_reported.then(|| self.id(part));
            let Some(airframe) = self.airframes.get_mut(&part) else { continue };
            let heat_flux = axes.exposure(place, shield) * moment.heat_flux / airframe.nose_radius.sqrt();
            airframe.peaks = Some(airframe.peaks.unwrap_or_default().max(AirPeaks { heat_flux, ..moment }));
            visit(reported, airframe, heat_flux);
        }
    }

    /// Puts a root's outlines in the axes of its `velocity` through the air.
    pub(crate) fn face_wind(&self, root: Index, velocity: DVec2, heading: f64, axes: &mut WindAxes) {
        let whole = wind_pose(velocity, heading);
        axes.clear();
        for &part in self.parts(&root) {
            let (mount, shape) = (self.mount(part), self.body(part).shape.index());
            let rotation = if mount.angle == 0.0 { DVec2::X } else { direction(mount.angle) };
            axes.add(
                &self.shapes[shape],
                self.sections.get(shape).copied().unwrap_or_else(|| Section::of(&self.shapes[shape])),
                whole.transform_pose(Pose { position: mount.offset, rotation }),
            );
        }
    }

    /// The air's load on a root with that heading and spin. If it has several parts, `axes` is left holding them.
    pub(crate) fn load(
        &self,
        root: Index,
        flow: &Flow,
        (heading, spin): (f64, f64),
        axes: &mut WindAxes,
    ) -> Load {
        let (wind, speed) = flow.velocity.normalize_and_length();
        let (pressure, spin) = (flow.dynamic_pressure(), spin - flow.sky.spin);
        let by_outline = self.has_lift(root) && self.resistance_in(root, flow).is_thick(flow);
        if by_outline || self.parts(&root).len() > 1 {
            self.face_wind(root, flow.velocity, heading, axes);
        }
        let canopies = self.airframes_of(&root).flat_map(|(place, airframe)| {
            airframe.canopies.iter().filter(|canopy| canopy.area() > 0.0).map(move |canopy| (place, canopy))
        });
        if !by_outline {
            let area = self.mean_drag_area(root) + canopies.map(|(_, canopy)| canopy.area()).sum::<f64>();
            return Load { force: wind * (-pressure * area), ..Load::default() };
        }
        let outlines = axes.coefficients();
        // A spin that is fast beside the airspeed makes a wind of its own.
        let damping = 0.5 * flow.density * (speed + spin.abs() * outlines.reach / 4.0) * outlines.damping;
        let mut load = Load {
            force: wind.rotate(outlines.force) * pressure,
            torque: outlines.torque * pressure - damping * spin,
            damping,
            stiffness: outlines.stiffness * pressure,
        };
        for (place, canopy) in canopies {
            let mount = self.mount(self.parts(&root)[place]);
            let arm =
                direction(heading).rotate(mount.offset + direction(mount.angle).rotate(canopy.position));
            // The lines swing with the point that they are tied to, which is what damps the swinging.
            let velocity = flow.velocity + arm.perp() * spin;
            let drag = 0.5 * flow.density * canopy.area() * velocity.length();
            load.force -= velocity * drag;
            load.torque -= arm.perp_dot(velocity) * drag;
            load.damping += 2.0 * drag * arm.length_squared();
            load.stiffness += drag * speed * arm.length();
        }
        load
    }

    /// The heat flux on one part of a root, W/m². `axes` is as [`Self::load`] leaves it.
    pub(crate) fn heat_flux(&self, index: Index, flow: &Flow, axes: &WindAxes) -> f64 {
        let root = self.root(index);
        let parts = self.parts(&root);
        let place = parts.iter().position(|&part| part == index).unwrap_or(0);
        let exposure = axes.exposure(place, if parts.len() > 1 { axes.foremost() } else { 0 });
        self.airframes.get(&index).map_or(0.0, |airframe| exposure * flow.heat_flux(airframe.nose_radius))
    }

    pub(super) fn has_nozzles(&self, root: Index) -> bool {
        !self.nozzles.is_empty() && self.parts(&root).iter().any(|part| self.nozzles.contains_key(part))
    }

    /// Between ticks: the pressure that a root's engines work against, Pa. It is 0 if none of them minds.
    #[inline]
    pub(super) fn back_pressure(&self, root: Index) -> f64 {
        if !self.has_nozzles(root) {
            return 0.0;
        }
        let position = self.sample(root, 0.0).position;
        Flow::at(&self.ephemeris, (position, DVec2::ZERO)).map_or(0.0, |flow| flow.pressure())
    }

    /// Lets go of a root's open parachutes.
    pub(super) fn release_canopies(&mut self, root: Index) {
        for place in 0..if self.airframes.is_empty() { 0 } else { self.parts(&root).len() } {
            let part = self.parts(&root)[place];
            for canopy in
                self.airframes.get_mut(&part).into_iter().flat_map(|airframe| &mut airframe.canopies)
            {
                if let CanopyState::Open(_) = canopy.state {
                    canopy.state = CanopyState::Released;
                }
            }
        }
    }
}

/// A root's frame in the axes of its velocity through the air.
fn wind_pose(velocity: DVec2, heading: f64) -> Pose {
    let wind = Pose { position: DVec2::ZERO, rotation: velocity.normalize_or(DVec2::X) };
    Pose { position: DVec2::ZERO, rotation: wind.inverse_transform_vector(direction(heading)) }
}
