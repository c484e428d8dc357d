//! A pile's narrow phase: how long its next step may be, and the manifolds of all that may touch in it.
//!
//! A step keeps each manifold's normal and arms as they were at its start, and knows nothing of pairs that a blow will
//! bring together. So it is cut short wherever pieces close or turn fast against their thickness. That is conservative
//! advancement with an allowance, and it is why a slug cannot pass through a pile.

use glam::DVec2;
use periapse_geometry::{Manifold, Piece, Pose, direction, manifold, manifold_on_disc};

use super::boxes::{Bounds, Boxes, Item};
use super::frame::{Frame, PileBody};
use crate::circles::Circle;
use crate::pair::{Pair, Solid, SolidKind};
use crate::pile::{Load, PieceId};
use crate::state::State;
use crate::{Filter, Material};

/// Pieces that are this share of the thinner one's thickness apart get a manifold, even if they stand still.
const MARGIN_SHARE: f64 = 0.04;
/// In one step, two pieces may close past touching by this share of both thicknesses.
pub(super) const CLOSING_SHARE: f64 = 0.25;
/// And their paths may curve against each other by this share of the thinner.
const CURVING_SHARE: f64 = 0.02;
/// Past an overlap of this share of the thickness, friction is 1 at most, and falls with the depth. It could otherwise lock
/// a wedge, in which the small errors of each step would add up.
const JAMMED_SHARE: f64 = 0.03;
/// A tick has no more steps than this.
pub(super) const MAX_STEPS: f64 = 1024.0;
/// A face stands on both its ends if a disc curves away under it by less than this, m.
const FLAT_SAG: f64 = 0.005;

#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub(super) bodies: [usize; 2],
    pub(super) manifold: Manifold,
    pub(super) material: Material,
    pub(super) rolling_arm: f64,
    /// Of the thinner, m.
    pub(super) thickness: f64,
    /// What it held when the last step ended.
    pub(super) load: Load,
}

impl Touch {
    pub(super) fn pair(&self) -> Option<Pair> {
        Some(Pair { a: self.load.key[0].0.as_body()?, b: self.load.key[1].0 })
    }
}

/// One convex piece, in the pile's frame.
struct Collider<'a> {
    id: PieceId,
    body: usize,
    piece: &'a Piece,
    pose: Pose,
    circle: Circle,
    thickness: f64,
    /// Of its centre; and how fast it turns, which is nothing for a ball on its own axis.
    velocity: DVec2,
    spin: f64,
    filter: Filter,
    material: Material,
    is_ball: bool,
    is_disc: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Touches {
    /// In order of key.
    pub(super) list: Vec<Touch>,
    boxes: Boxes,
    items: Vec<Item>,
    near: Vec<([usize; 2], f64)>,
}

impl Touches {
    /// Finds those of the next step, and returns its length, which is the `longest` or less.
    pub(super) fn find(&mut self, state: &State, frame: &Frame, loads: &[Load], longest: f64) -> f64 {
        let (ground, left, dt) = (ground_pieces(state, frame), frame.left(state), state.now().dt);
        let colliders = colliders(state, frame, &ground);
        self.items.clear();
        self.items.extend(colliders.iter().map(|collider| {
            let [least, most] =
                collider.piece.bounds(collider.pose.rotation).map(|corner| corner + collider.pose.position);
            let (velocity, owner) = (collider.velocity - frame.drift, collider.body.min(frame.roots) as u32);
            let falling = frame.bodies[collider.body].acceleration.abs().element_sum() * left;
            let margin = MARGIN_SHARE / 2.0 * collider.thickness
                + (collider.spin * collider.circle.radius + falling) * left;
            let bounds = if collider.is_disc {
                Bounds::ALL
            } else {
                Bounds { least, most }.swept(velocity * left, margin)
            };
            Item { bounds, travel: velocity * dt, owner }
        }));
        let middle = frame.members().iter().map(|body| body.position).sum::<DVec2>() / frame.roots as f64;

        let mut step = left.min(longest);
        self.near.clear();
        for [first, second] in self.boxes.pairs(&self.items, middle) {
            let (a, b) = (&colliders[first], &colliders[second]);
            if are_solid(state, a, b)
                && let Some(speed) = shorten(&mut step, [a, b], &frame.bodies, left)
            {
                self.near.push(([first, second], speed));
            }
        }
        // The rest of the tick is cut evenly, so that its last step is not a sliver.
        let step = left / (left / step.max(dt / MAX_STEPS) * (1.0 - 1e-9)).ceil().max(1.0);

        self.list.clear();
        let mut loads = loads.iter().peekable();
        for &([first, second], speed) in &self.near {
            let (a, b) = (&colliders[first], &colliders[second]);
            let (key, thickness) = ([a.id, b.id], a.thickness.min(b.thickness));
            let reach = MARGIN_SHARE * thickness + speed * step;
            let is_flat = b.is_disc && a.circle.radius * a.circle.radius < 2.0 * FLAT_SAG * b.circle.radius;
            let found = if is_flat {
                manifold_on_disc(a.piece, a.pose, b.circle.centre, b.circle.radius, reach)
            } else {
                manifold(a.piece, a.pose, b.piece, b.pose, reach)
            };
            let Some(manifold) = found else { continue };
            while loads.next_if(|load| load.key < key).is_some() {}
            let none = Load { key, normal: [0.0; 2], tangent: [0.0; 2] };
            let terrain =
                b.id.0.as_celestial().filter(|_| a.is_ball).and_then(|id| state.ephemeris.terrain(id));
            let mut material = a.material.against(b.material);
            let depth = -manifold.points().iter().fold(0.0, |least, point| point.gap.min(least));
            if depth > JAMMED_SHARE * thickness {
                material.friction = material.friction.min(JAMMED_SHARE * thickness / depth);
            }
            self.list.push(Touch {
                bodies: [a.body, b.body],
                manifold,
                material,
                rolling_arm: terrain.map_or(0.0, |terrain| terrain.rolling_resistance() * a.circle.radius),
                thickness,
                load: loads.next_if(|load| load.key == key).copied().unwrap_or(none),
            });
        }
        step
    }
}

#[inline]
fn are_solid(state: &State, a: &Collider, b: &Collider) -> bool {
    let is_ignored = |first| b.id.0.as_body().is_none_or(|second| state.is_ignoring(first, second));
    b.id.0.as_celestial().is_some() || a.filter.meets(b.filter) && !a.id.0.as_body().is_some_and(is_ignored)
}

/// Cuts `step` to what a pair allows, and returns the most speed at which it closes. None if it cannot touch in the
/// `left` of the tick.
#[inline]
fn shorten(step: &mut f64, [a, b]: [&Collider; 2], bodies: &[PileBody], left: f64) -> Option<f64> {
    let (first, second) = (&bodies[a.body], &bodies[b.body]);
    // The larger piece's material is taken where the smaller one is.
    let (small, large) = if a.circle.radius <= b.circle.radius { (a, b) } else { (b, a) };
    let turning = (small.circle.centre - large.circle.centre).clamp_length_max(large.circle.radius).perp();
    let velocity = if large.is_disc { second.velocity_at(small.circle.centre) } else { large.velocity };
    let spin = if large.spin == 0.0 { 0.0 } else { bodies[large.body].spin };
    let relative = small.velocity - velocity - turning * spin;
    let falling = (first.acceleration - second.acceleration).abs().element_sum() * left;
    let speed = relative.length() + (a.spin + b.spin) * small.circle.radius + falling;
    let gap = a.circle.centre.distance(b.circle.centre) - a.circle.radius - b.circle.radius;
    let thinner = a.thickness.min(b.thickness);
    if gap > MARGIN_SHARE * thinner + speed * left {
        return None;
    }
    let room = gap.max(0.0) + CLOSING_SHARE * (thinner + a.thickness.max(b.thickness).min(2.0 * thinner));
    if speed * *step > room {
        *step = room / speed;
    }
    // A piece that turns at ω sees another's centre, which moves at v, curve by about ω v t².
    let curving = (a.spin + b.spin) * ((first.velocity - second.velocity).abs().element_sum() / 2.0 + speed);
    if curving * *step * *step > CURVING_SHARE * thinner + gap.max(0.0) {
        *step = ((CURVING_SHARE * thinner + gap.max(0.0)) / curving).sqrt();
    }
    Some(speed)
}

/// Each piece of terrain that is near the pile, with its wall.
fn ground_pieces(state: &State, frame: &Frame) -> Vec<(usize, u64, Piece, Pose)> {
    let mut pieces = Vec::new();
    for (body, wall) in frame.bodies.iter().enumerate().skip(frame.roots) {
        let Some((id, circle)) = wall.solid.as_celestial().zip(frame.circle) else { continue };
        let Some(terrain) = state.ephemeris.terrain(id) else { continue };
        let position = state.celestial_in_tick(id, frame.seconds).position.minus(frame.origin);
        let pose = Pose::new(position, wall.heading);
        let travel = (frame.drift - wall.velocity_at(circle.centre)).length() * frame.left(state);
        let near = Circle {
            centre: pose.inverse_transform_point(circle.centre),
            radius: circle.radius * 1.02 + travel,
        };
        let placed = |(number, piece, inner)| (body, number, piece, pose.transform_pose(inner));
        pieces.extend(terrain.pieces_near(near).into_iter().map(placed));
    }
    pieces
}

/// In order of their handles.
fn colliders<'a>(
    state: &'a State,
    frame: &Frame,
    ground: &'a [(usize, u64, Piece, Pose)],
) -> Vec<Collider<'a>> {
    let mut colliders = Vec::with_capacity(frame.bodies.len() + ground.len());
    let collider = |id: PieceId, body: usize, piece: &'a Piece, pose: Pose, thickness: f64| {
        let (centre, radius) = piece.bounding_circle();
        let circle = Circle { centre: pose.transform_point(centre), radius };
        Collider {
            id,
            body,
            piece,
            pose,
            circle,
            thickness,
            velocity: frame.bodies[body].velocity_at(circle.centre),
            spin: frame.bodies[body].spin.abs(),
            filter: Filter::default(),
            material: state.settings.material(),
            is_ball: false,
            is_disc: false,
        }
    };
    for (number, body) in frame.bodies.iter().enumerate() {
        match body.solid.kind() {
            SolidKind::Body(root) => {
                for &part in state.parts(&root) {
                    let (shape, mount) = (state.shape(part), state.mount(part));
                    let is_ball = shape.as_polygon().is_none();
                    let is_on_axis = is_ball && part == root;
                    let pose = match part == root {
                        true if is_ball => Pose { position: body.position, ..Pose::IDENTITY },
                        true => body.pose(),
                        false => body.pose().transform_pose(Pose {
                            position: mount.offset,
                            rotation: direction(mount.angle),
                        }),
                    };
                    let (filter, material) = (state.body(part).filter, state.material(part));
                    colliders.extend((0..).zip(shape.pieces()).map(|(place, piece)| Collider {
                        filter,
                        material,
                        is_ball,
                        spin: if is_on_axis { 0.0 } else { body.spin.abs() },
                        ..collider(PieceId(Solid::body(part), place), number, piece, pose, shape.thickness())
                    }));
                }
            }
            SolidKind::Celestial(id) if state.ephemeris.terrain(id).is_none() => {
                let (shape, sample) = state.solid_in_tick(body.solid, frame.seconds);
                let pose = Pose { position: sample.position.minus(frame.origin), ..Pose::IDENTITY };
                let disc =
                    collider(PieceId(body.solid, 0), number, &shape.pieces()[0], pose, shape.thickness());
                colliders.push(Collider { is_disc: true, spin: 0.0, velocity: frame.drift, ..disc });
            }
            SolidKind::Celestial(_) => {}
        }
    }
    colliders.extend(ground.iter().map(|(body, number, piece, pose)| {
        collider(PieceId(frame.bodies[*body].solid, *number), *body, piece, *pose, piece.bounding_circle().1)
    }));
    if !colliders.is_sorted_by_key(|collider| collider.id) {
        colliders.sort_by_key(|collider| collider.id);
    }
    colliders
}
