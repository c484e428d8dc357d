//! The shape of a field, and a chart that lays it flat on the unit square.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, dvec2};
use periapse_geometry::{angle_of, direction};

use crate::random::Random;

#[derive(Clone, Copy)]
pub(super) struct Circle {
    /// From the region's origin, m.
    pub(super) centre: DVec2,
    pub(super) radius: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Outline {
    /// Of that size, about the origin.
    Rectangle(DVec2),
    /// Round the origin, `angle` radians from end to end, with its middle along the unit vector `middle`. Its chart
    /// has x along the arc and y outwards.
    Arc { inner: f64, outer: f64, angle: f64, middle: DVec2 },
}

#[derive(Clone, Copy)]
pub(super) struct Region {
    pub(super) outline: Outline,
    /// The share of the way from each edge to the middle over which points thin out.
    pub(super) soft_edge: f64,
}

impl Region {
    /// The lengths of the chart's sides, m. Their product is the area.
    pub(super) fn size(&self) -> DVec2 {
        match self.outline {
            Outline::Rectangle(size) => size,
            Outline::Arc { inner, outer, angle, .. } => dvec2(angle * inner.midpoint(outer), outer - inner),
        }
    }

    /// The soft share along each side of the chart. A whole annulus has no ends.
    fn softness(&self) -> DVec2 {
        let has_ends = !matches!(self.outline, Outline::Arc { angle: TAU.., .. });
        dvec2(if has_ends { self.soft_edge } else { 0.0 }, self.soft_edge)
    }

    /// The mean density, as a share of that in the middle. A soft edge holds half of what a hard one would.
    pub(super) fn mean_density(&self) -> f64 {
        (1.0 - self.softness() / 2.0).element_product()
    }

    /// A point that is even over the area, but for the soft edges.
    pub(super) fn random_point(&self, random: &mut Random) -> DVec2 {
        // Rejection sampling, which keeps one point in four at the worst.
        loop {
            let point = match self.outline {
                Outline::Rectangle(size) => dvec2(random.spread(size.x / 2.0), random.spread(size.y / 2.0)),
                Outline::Arc { inner, outer, angle, middle } => {
                    let outward = direction(random.spread(angle / 2.0)).rotate(middle);
                    outward * random.between(inner * inner, outer * outer).sqrt()
                }
            };
            // A hard field takes no more numbers, so it keeps the rocks that its seed has always given.
            if self.soft_edge == 0.0 || random.unit() <= self.density_at(point) {
                return point;
            }
        }
    }

    /// From 0 at a soft edge to 1, by smoothstep.
    fn density_at(&self, point: DVec2) -> f64 {
        // The floor ends the sampling of a sliver so thin that rounding puts every point of it on an edge.
        const LEAST: f64 = 1e-3;
        let (depth, softness) = (1.0 - (2.0 * self.chart(point) - 1.0).abs(), self.softness());
        let along = |axis: usize| {
            let share =
                if softness[axis] > 0.0 { (depth[axis] / softness[axis]).clamp(0.0, 1.0) } else { 1.0 };
            share * share * (3.0 - 2.0 * share)
        };
        (along(0) * along(1)).max(LEAST)
    }

    /// Where a point is on the chart: from 0 to 1 each way if it is inside.
    pub(super) fn chart(&self, point: DVec2) -> DVec2 {
        match self.outline {
            Outline::Rectangle(size) => point / size + 0.5,
            Outline::Arc { inner, outer, angle, middle } => {
                dvec2(bearing(middle, point) / angle + 0.5, (point.length() - inner) / (outer - inner))
            }
        }
    }

    /// The point at a place on the chart.
    pub(super) fn point_at(&self, place: DVec2) -> DVec2 {
        match self.outline {
            Outline::Rectangle(size) => (place - 0.5) * size,
            Outline::Arc { inner, outer, angle, middle } => {
                direction((place.x - 0.5) * angle).rotate(middle) * (inner + place.y * (outer - inner))
            }
        }
    }

    /// The least and greatest corners of boxes on the chart that hold a circle. There are two where it lies across
    /// the seam opposite an arc's middle.
    pub(super) fn boxes_round(&self, Circle { centre, radius }: Circle) -> [Option<[DVec2; 2]>; 2] {
        let Outline::Arc { inner, outer, angle, middle } = self.outline else {
            return [Some([self.chart(centre - radius), self.chart(centre + radius)]), None];
        };
        let (distance, bearing) = (centre.length(), bearing(middle, centre));
        let half = if radius < distance { libm::asin(radius / distance) } else { PI };
        let about = |bearing: f64| {
            [-1.0, 1.0].map(|side| {
                dvec2(
                    (bearing + side * half) / angle + 0.5,
                    (distance + side * radius - inner) / (outer - inner),
                )
            })
        };
        [Some(about(bearing)), (bearing.abs() + half > PI).then(|| about(bearing - TAU.copysign(bearing)))]
    }

    /// Whether a circle may reach into it.
    pub(super) fn may_meet(&self, circle: Circle) -> bool {
        if let Outline::Rectangle(size) = self.outline {
            return (circle.centre.abs() - size / 2.0).max_element() <= circle.radius;
        }
        let mut boxes = self.boxes_round(circle).into_iter().flatten();
        boxes.any(|[least, greatest]| least.max_element() <= 1.0 && greatest.min_element() >= 0.0)
    }
}

/// The angle from a unit vector to a point, from −π to π.
fn bearing(from: DVec2, point: DVec2) -> f64 {
    angle_of(dvec2(from.dot(point), from.perp_dot(point)))
}
