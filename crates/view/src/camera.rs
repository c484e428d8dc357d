//! Where the main view looks, and how closely.
//!
//! A free camera cannot simply stand still: in orbit, everything near would leave the screen within a frame. So it
//! always rides on something, and changes its mount unnoticed, as the zoom and the surroundings suggest.

use glam::DVec2;
use periapse_canvas::Rect;
use periapse_game::{CelestialId, Object, ObjectId};
use periapse_orbits::{Conic, State};

use crate::context::DrawContext;
use crate::frame::{Axes, Frame};
use crate::ground;
use crate::lookup::newest_wreck;
use crate::viewport::Viewport;

/// The least and greatest distance from the bottom of a view to its top, m: a docking port, and 200 AU.
const SPANS: [f64; 2] = [2.0, 3e13];
/// How quickly zooming and gliding to a new body settle, per real second.
const EASING: f64 = 12.0;
/// A view that spans this share of the distance to the primary is about the orbit, not the neighbourhood.
const ORBIT_SCALE: f64 = 0.05;
/// How many times wider the view grows when its ship is lost, to hold the flying pieces.
const WRECK_ROOM: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
enum Mount {
    Following(ObjectId),
    Fixed(Frame),
    /// Falls freely, as the ship was doing when the camera let go of it.
    Falling {
        around: CelestialId,
        conic: Conic,
        since: f64,
    },
}

/// A span that eases to what was asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zoom {
    span: f64,
    wanted: f64,
}

impl Zoom {
    pub(crate) fn new(span: f64) -> Self {
        let span = within_limits(span);
        Self { span, wanted: span }
    }

    pub(crate) fn span(&self) -> f64 {
        self.span
    }

    pub(crate) fn ease_to(&mut self, span: f64) {
        self.wanted = within_limits(span);
    }

    pub(crate) fn jump_to(&mut self, span: f64) {
        *self = Self::new(span);
    }

    pub(crate) fn magnify(&mut self, factor: f64) {
        self.ease_to(self.wanted / factor);
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.span != self.wanted
    }

    pub(crate) fn advance(&mut self, real_seconds: f64) {
        let behind = (self.span / self.wanted).powf(remaining(real_seconds));
        self.span = if (behind - 1.0).abs() < 1e-3 { self.wanted } else { self.wanted * behind };
    }
}

fn within_limits(span: f64) -> f64 {
    if span.is_nan() { SPANS[0] } else { span.clamp(SPANS[0], SPANS[1]) }
}

/// The share of an eased movement that is left after so long. A still picture shows where it ends.
fn remaining(real_seconds: f64) -> f64 {
    if real_seconds > 0.0 { (-EASING * real_seconds).exp() } else { 0.0 }
}

/// How a camera is pointed by whoever directs it. It takes this up at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    /// The world direction that points right on the screen.
    pub right: DVec2,
    /// From the followed body to the middle of the view, in spans along the world's axes.
    pub lean: DVec2,
}

impl Aim {
    pub(crate) const LEVEL: Self = Self { right: DVec2::X, lean: DVec2::ZERO };
}

#[derive(Clone, Debug)]
pub(crate) struct Camera {
    pub zoom: Zoom,
    pub aim: Aim,
    /// The lean of the aim that `offset` includes.
    aimed: DVec2,
    /// The span in the last frame, m.
    leant_at: f64,
    mount: Mount,
    /// From the mount to the middle of the view, in the mount's axes, m.
    offset: DVec2,
    /// What the player has asked for since the last frame.
    next: Option<Change>,
    /// Pixels dragged since the last frame.
    dragged: DVec2,
    /// The pixel that a free camera keeps still while it zooms.
    pivot: Option<DVec2>,
    /// Whether it still zooms by itself, which ends when the player zooms.
    pub is_directed: bool,
    is_gliding: bool,
    /// A mount and an offset that would coast on with the followed body, should that vanish without a wreck.
    fallback: Option<(Mount, DVec2)>,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Follow(ObjectId),
    Free,
}

impl Camera {
    /// A camera on a body, or else on the scene's origin.
    pub(crate) fn new(followed: Option<ObjectId>, span: f64) -> Self {
        let mount = followed.map_or(Mount::Fixed(Frame::Inertial), Mount::Following);
        Self {
            zoom: Zoom::new(span),
            mount,
            offset: DVec2::ZERO,
            next: None,
            dragged: DVec2::ZERO,
            pivot: None,
            is_directed: true,
            aim: Aim::LEVEL,
            aimed: DVec2::ZERO,
            leant_at: within_limits(span),
            is_gliding: false,
            fallback: None,
        }
    }

    pub(crate) fn followed(&self) -> Option<ObjectId> {
        match (self.next, self.mount) {
            (Some(Change::Follow(id)), _) | (None, Mount::Following(id)) => Some(id),
            _ => None,
        }
    }

    pub(crate) fn follow(&mut self, id: ObjectId) {
        self.next = Some(Change::Follow(id));
    }

    pub(crate) fn set_free(&mut self) {
        self.next = Some(Change::Free);
    }

    /// Moves the picture by so many pixels, and so frees the camera.
    pub(crate) fn drag(&mut self, pixels: DVec2) {
        self.dragged += pixels;
        self.set_free();
    }

    pub(crate) fn magnify(&mut self, factor: f64, pivot: Option<DVec2>) {
        self.zoom.magnify(factor);
        (self.pivot, self.is_directed) = (pivot, false);
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.zoom.is_moving() || self.next.is_some() || self.is_gliding
    }

    /// Moves on by one frame, and gives the projection for it.
    /// A following camera glides to a point `lean` beyond its aim, in spans along the world's axes.
    pub(crate) fn advance(&mut self, context: &DrawContext<'_>, area: Rect, lean: DVec2) -> Viewport {
        let mut axes = self.mount.axes(context).unwrap_or_else(|| self.recover(context));
        let mount = match self.next.take() {
            Some(Change::Follow(id)) => Some(Mount::Following(id)),
            None if self.followed().is_some() => None,
            _ => Some(self.free_mount(context, &axes)),
        };
        if let Some((mount, new_axes)) = mount.and_then(|mount| Some((mount, mount.axes(context)?))) {
            self.offset = new_axes.local_point(axes.world_point(self.offset));
            (self.mount, axes) = (mount, new_axes);
        }

        let before = self.zoom.span();
        self.zoom.advance(context.status.elapsed);
        let span = self.zoom.span();
        let right =
            if matches!(context.frame, Frame::Rotating(..)) { context.axes.right } else { self.aim.right };
        let viewport = Viewport { centre: DVec2::ZERO, right, metres_per_pixel: span / area.size().y, area };
        if self.followed().is_some() {
            let adrift = Mount::adrift(context, axes.origin);
            self.fallback = adrift.axes(context).map(|own| (adrift, own.local_point(axes.origin.position)));
            let behind = (self.offset / self.leant_at - self.aimed - lean).clamp_length_max(1.0)
                * remaining(context.status.elapsed);
            self.is_gliding = behind.length() > 1e-4;
            self.aimed = self.aim.lean;
            self.offset = span * (self.aimed + if self.is_gliding { lean + behind } else { lean });
        } else {
            self.is_gliding = false;
            let pivot = self.pivot.map_or(DVec2::ZERO, |pivot| pivot - area.centre());
            self.offset +=
                axes.local_vector(viewport.world_vector(pivot * (before / span - 1.0) - self.dragged));
        }
        (self.dragged, self.leant_at) = (DVec2::ZERO, span);
        Viewport { centre: axes.world_point(self.offset), ..viewport }
    }

    /// The camera's velocity in the world, m/s.
    pub(crate) fn velocity(&self, context: &DrawContext<'_>) -> DVec2 {
        let carried = |axes: Axes| axes.origin.velocity + axes.right.rotate(self.offset).perp() * axes.spin;
        self.mount.axes(context).map_or(DVec2::ZERO, carried)
    }

    fn free_mount(&self, context: &DrawContext<'_>, axes: &Axes) -> Mount {
        let (centre, span) = (axes.world_point(self.offset), self.zoom.span());
        let primary = context.game.primary_at(centre).and_then(|id| context.game.object(id));
        let Some(primary) = primary.filter(|_| matches!(context.frame, Frame::Centred(_))) else {
            return Mount::Fixed(context.frame);
        };
        let is_wide = span > ORBIT_SCALE * context.motion(primary).position.distance(centre);
        let is_near = |object: &Object<'_>| context.motion(*object).position.distance(centre) < 3.0 * span;
        let reference = context.frame.origin().and_then(|id| context.game.object(id));
        match self.mount {
            _ if reference.is_some_and(|object| is_near(&object)) => Mount::Fixed(context.frame),
            _ if is_wide => Mount::Fixed(Frame::Centred(primary.id())),
            Mount::Following(_) => Mount::adrift(context, axes.origin),
            Mount::Fixed(Frame::Centred(ObjectId::Celestial(_))) => context
                .subject
                .filter(is_near)
                .map_or(self.mount, |near| Mount::adrift(context, context.state(near))),
            mount => mount,
        }
    }

    /// Finds a new mount when the old one is gone: the ship, or else its wreck, or else where it would have coasted.
    fn recover(&mut self, context: &DrawContext<'_>) -> Axes {
        let wreck = || newest_wreck(context.game).map(|wreck| (Mount::adrift(context, wreck), wreck));
        let coasting = || {
            let (mount, offset) = self.fallback?;
            Some((mount, State::new(mount.axes(context)?.world_point(offset), DVec2::ZERO)))
        };
        let follow = |object: Object<'_>| (Mount::Following(object.id()), context.state(object));
        let (mount, place) = (context.ship.map(|ship| follow(ship.object())))
            .or_else(wreck)
            .or_else(coasting)
            .or_else(|| context.game.named_objects().next().map(follow))
            .unwrap_or((Mount::Fixed(Frame::Inertial), State::default()));
        if self.is_directed && !matches!(mount, Mount::Following(_)) {
            self.zoom.magnify(1.0 / WRECK_ROOM);
        }
        let axes = mount.axes(context).unwrap_or(context.axes);
        (self.mount, self.offset) = (mount, axes.local_point(place.position));
        axes
    }
}

impl Mount {
    /// The mount that best keeps something that moves so in sight.
    fn adrift(context: &DrawContext<'_>, state: State) -> Self {
        if let Some(ground) = ground::near(context.game, state.position) {
            return Self::Fixed(Frame::Surface(ground));
        }
        let Some(around) = context.game.primary_at(state.position) else { return Self::Fixed(context.frame) };
        let primary = context.game.world().celestial_at(around, context.status.fraction);
        let relative = state - State::from(primary.motion);
        Self::Falling {
            around,
            conic: Conic::new(primary.gm, relative.position, relative.velocity),
            since: context.time(),
        }
    }

    fn axes(self, context: &DrawContext<'_>) -> Option<Axes> {
        let axes_of = |frame: Frame| frame.axes_in(context.game, context.status.fraction);
        match self {
            Self::Following(id) => axes_of(Frame::Centred(id)),
            Self::Fixed(frame) => axes_of(frame),
            Self::Falling { around, conic, since } => {
                let primary = axes_of(Frame::Centred(around.into()))?.origin;
                Some(Axes::level(primary + conic.state_after(context.time() - since)))
            }
        }
    }
}
