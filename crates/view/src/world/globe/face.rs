//! A charted globe laid on a disc, for one frame.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3, dvec2};
use periapse_canvas::Pen;
use periapse_game::Art;

use crate::atlas::{Chart, lift};
use crate::world::Painter;
use crate::world::disc::Disc;
use crate::world::skyline::Skyline;

#[derive(Clone, Copy)]
pub(super) struct Face<'a> {
    pub disc: &'a Disc<'a>,
    pub skyline: &'a Skyline<'a>,
    pub art: &'a Art,
    pub chart: &'a Chart,
    /// From 0 to 1, as the picture comes and goes with the zoom.
    pub strength: f64,
}

impl Face<'_> {
    /// Where a point of the unit globe is on the screen. The picture is stretched to fit a lumpy world.
    pub(super) fn place(&self, point: DVec3) -> DVec2 {
        let flat = point.truncate();
        self.disc.point(flat * self.disc.radius * self.chart.stretch(flat))
    }

    /// Draws a line, unless it sticks out of a valley in the limb.
    pub(super) fn line(&self, painter: &mut Painter<'_>, ends: [DVec3; 2], pen: Pen) {
        let [from, to] = ends.map(|end| self.place(end));
        let is_within = |end: DVec2| self.skyline.covers(end.move_towards(self.disc.centre, 1.0));
        if self.disc.terrain.is_none() || is_within(from) && is_within(to) {
            painter.canvas.line(from, to, pen);
        }
    }

    /// The middle and the angular radius of a cap of the globe that holds all that is seen of it.
    pub(super) fn seen_cap(&self) -> (DVec3, f64) {
        const STEPS: u32 = 8;
        let Disc { area, radius, .. } = *self.disc;
        let seen = |x: u32, y: u32| {
            lift(
                self.disc.local(area.min + area.size() * dvec2(x.into(), y.into()) / f64::from(STEPS))
                    / radius,
            )
        };
        let samples = || (0..=STEPS).flat_map(|x| (0..=STEPS).map(move |y| seen(x, y)));
        let middle = samples().sum::<DVec3>().normalize_or(DVec3::Z);
        // The margin is for what lies between the samples, and for ground that is lower than the disc.
        let reach = 1.25 * samples().map(|point| point.angle_between(middle)).fold(0.0, f64::max) + 0.02;
        if reach < 1.2 && !self.chart.is_lumpy() && radius > area.size().min_element() / 2.0 {
            (middle, reach)
        } else {
            (DVec3::Z, FRAC_PI_2)
        }
    }
}
