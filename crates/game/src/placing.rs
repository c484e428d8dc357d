//! From a placement, and the body that it is measured from, to a motion in the scene's frame.

use glam::DVec2;
use periapse_geometry::{Polygon, Pose, Shape, interpenetrate};
use periapse_physics::{Motion, Terrain};

use crate::class::{PreparedClass, facing, mated_pose};
use crate::{CelestialSpec, KeyPath, Place, Placement, Port, SetupError, Site};

/// The motion of a body that starts free or in orbit. `gm` is that of the body and its base together.
pub(crate) fn in_flight(placement: &Placement, base: Motion, gm: f64) -> Motion {
    let (position, velocity) = match placement.place {
        Place::Free { position, velocity, .. } => (position, velocity),
        Place::Circle { radius, angle_deg, clockwise, .. } => {
            at_periapsis(gm, radius, radius, angle_deg, clockwise)
        }
        Place::Ellipse { periapsis, apoapsis, angle_deg, clockwise, .. } => {
            at_periapsis(gm, periapsis, apoapsis, angle_deg, clockwise)
        }
        Place::OnEllipse { periapsis, apoapsis, angle_deg, anomaly_deg, clockwise, .. } => {
            let start = at_periapsis(gm, periapsis, apoapsis, angle_deg, clockwise);
            past_periapsis(start, (apoapsis - periapsis) / (apoapsis + periapsis), anomaly_deg)
        }
        Place::Docked { .. } | Place::Landed { .. } | Place::AtSite { .. } => {
            unreachable!("only a craft starts docked or landed")
        }
    };
    Motion {
        position: base.position + position,
        velocity: base.velocity + velocity,
        heading: placement.heading_deg.to_radians(),
        spin: placement.spin_deg_s.to_radians(),
    }
}

/// The motion of a visitor whose port is face to face with a berth of its host.
pub(crate) fn docked(own: &Port, berth: &Port, host: Motion) -> Motion {
    mounted(host, mated_pose(own, berth, DVec2::ZERO, 0.0))
}

/// The motion of a body that is fixed to another, with that pose in its frame.
pub(crate) fn mounted(host: Motion, pose: Pose) -> Motion {
    fixed_to(host, host.pose().transform_vector(pose.position), host.heading + pose.angle())
}

/// A celestial as a craft is stood on it.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub(crate) spec: &'a CelestialSpec,
    pub(crate) terrain: Option<&'a Terrain>,
    pub(crate) motion: Motion,
}

/// The motion of a vessel that stands nose up at the `place` that its table `at` gives.
pub(crate) fn landed(
    at: &KeyPath,
    class: &PreparedClass,
    place: &Place,
    ground: Ground,
) -> Result<Motion, SetupError> {
    let (sites, heading) = (&ground.spec.appearance.sites, ground.motion.heading);
    let angle_deg = match place {
        Place::AtSite { site, .. } => {
            sites[Site::find(&at.key("landed"), sites, site)?].angle_deg + heading.to_degrees()
        }
        &Place::Landed { angle_deg, .. } => angle_deg,
        _ => unreachable!("only these two are on the ground"),
    };
    let hulls = class.hulls().into_iter();
    let distance = match ground.terrain {
        Some(terrain) => {
            let parts: Vec<_> = hulls.map(|(hull, pose)| (Shape::polygon(hull.clone()), pose)).collect();
            terrain.standing_radius(&parts, angle_deg.to_radians() - heading)
        }
        None => {
            hulls.map(|(hull, pose)| standing_distance(hull, pose, ground.spec.radius)).fold(0.0, f64::max)
        }
    };
    Ok(fixed_to(ground.motion, facing(angle_deg) * distance, angle_deg.to_radians()))
}

/// Whether a shape starts inside a celestial or its structures, by more than a touch.
pub(crate) fn is_buried(shape: &Shape, pose: Pose, ground: Ground) -> bool {
    match ground.terrain {
        Some(terrain) => terrain.buries(shape, ground.motion.pose().inverse_transform_pose(pose)),
        None => interpenetrate(shape, pose, &Shape::ball(ground.spec.radius), ground.motion.pose()),
    }
}

/// The berth that the table `docked`, at `at`, names among a host's ports, unless that is taken.
pub(crate) fn find_berth(
    at: &KeyPath,
    name: &str,
    berths: &[Port],
    is_taken: impl Fn(usize) -> bool,
) -> Result<usize, SetupError> {
    let berth = at.key("port").find("port", name, berths.iter().map(|port| &*port.name))?;
    if is_taken(berth) {
        return Err(at.key("port").invalid(format!("the port {name:?} is taken by another craft")));
    }
    Ok(berth)
}

/// The port by which a craft starts at a berth: the one named, or else the first that fits. One for which
/// `is_wanted_elsewhere` holds is taken last.
pub(crate) fn find_own_port(
    at: &KeyPath,
    (craft, ports): (&str, &[Port]),
    name: Option<&str>,
    berth: &Port,
    is_wanted_elsewhere: impl Fn(&Port) -> bool,
) -> Result<usize, SetupError> {
    let names = || ports.iter().map(|port| &*port.name);
    let named = name.map(|name| at.key("own_port").find("port", name, names())).transpose()?;
    let fitting = (0..ports.len())
        .filter(|&index| named.is_none_or(|named| named == index) && berth.takes(&ports[index]));
    let own = fitting.min_by_key(|&index| is_wanted_elsewhere(&ports[index]));
    own.ok_or_else(|| at.key("port").invalid(format!("{craft} has no port that fits {:?}", berth.name)))
}

/// Position and velocity relative to the central body.
fn at_periapsis(gm: f64, periapsis: f64, apoapsis: f64, angle_deg: f64, clockwise: bool) -> (DVec2, DVec2) {
    let speed = (gm / periapsis * (2.0 * apoapsis / (periapsis + apoapsis))).sqrt();
    let outward = facing(angle_deg);
    (outward * periapsis, outward.perp() * if clockwise { -speed } else { speed })
}

/// The same at a true anomaly ν. Along the position and the velocity at periapsis, the body is then at
/// p (cos ν, sin ν) / (1 + e cos ν), and moves at √(gm/p) (−sin ν, e + cos ν).
fn past_periapsis(
    (position, velocity): (DVec2, DVec2),
    eccentricity: f64,
    anomaly_deg: f64,
) -> (DVec2, DVec2) {
    let ((outward, periapsis), (forward, speed)) =
        (position.normalize_and_length(), velocity.normalize_and_length());
    let DVec2 { x: cos, y: sin } = facing(anomaly_deg);
    // Apsides that differ by sixteen orders round to a parabola, whose far end is infinite.
    let distance = periapsis * (1.0 + eccentricity) / (1.0 + eccentricity * cos).max(f64::EPSILON);
    (
        (outward * cos + forward * sin) * distance,
        (forward * (eccentricity + cos) - outward * sin) * speed / (1.0 + eccentricity),
    )
}

/// The motion of a body carried by another, at an offset from it in the scene's axes.
fn fixed_to(base: Motion, offset: DVec2, heading: f64) -> Motion {
    let velocity = base.velocity + offset.perp() * base.spin;
    Motion { position: base.position + offset, velocity, heading, spin: base.spin }
}

/// How far from a disc's centre a craft stands, nose up, when a hull with that pose in its frame just touches.
fn standing_distance(hull: &Polygon, pose: Pose, radius: f64) -> f64 {
    let edges = || hull.edges().map(|(a, b)| (pose.transform_point(a), pose.transform_point(b)));
    let touching = |point: DVec2| {
        (point.y.abs() <= radius).then(|| (radius * radius - point.y * point.y).sqrt() - point.x)
    };
    // A flat base touches between its ends, where the disc's tangent is parallel to it.
    let tangent_points = edges().filter_map(|(a, b)| {
        let y = radius * (b - a).normalize().perp().y;
        let along = (y - a.y) / (b.y - a.y);
        (0.0..=1.0).contains(&along).then(|| a + (b - a) * along)
    });
    edges().map(|(corner, _)| corner).chain(tangent_points).filter_map(touching).fold(0.0, f64::max)
}
