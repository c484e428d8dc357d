//! Frames of reference: what the grid, trails, path and speeds are told against.

use glam::DVec2;
use periapse_game::{CelestialId, Game, Motion, ObjectId};
use periapse_orbits::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Frame {
    /// The scene's own.
    Inertial,
    /// Moves with a body and does not turn.
    Centred(ObjectId),
    /// Moves and turns with a celestial's ground.
    Surface(CelestialId),
    /// Moves with the first celestial, and keeps the second on its +x axis.
    Rotating(CelestialId, CelestialId),
}

impl Frame {
    /// The frame at the moment that `motion_of` speaks of. `None` if it needs a body that is gone.
    pub(crate) fn axes(self, motion_of: impl Fn(ObjectId) -> Option<Motion>) -> Option<Axes> {
        Some(match self {
            Self::Inertial => Axes::level(State::default()),
            Self::Centred(id) => Axes::level(State::from(motion_of(id)?)),
            Self::Surface(id) => {
                let ground = motion_of(id.into())?;
                Axes {
                    origin: State::from(ground),
                    right: DVec2::from_angle(ground.heading),
                    spin: ground.spin,
                }
            }
            Self::Rotating(first, second) => {
                let origin = State::from(motion_of(first.into())?);
                let line = State::from(motion_of(second.into())?) - origin;
                Axes { origin, right: line.position.normalize_or(DVec2::X), spin: line.angular_rate() }
            }
        })
    }

    /// The frame a `fraction` of the way through the game's next tick.
    pub(crate) fn axes_in(self, game: &Game, fraction: f64) -> Option<Axes> {
        self.axes(|id| Some(game.object(id)?.motion_at(fraction)))
    }

    /// The body at its origin.
    pub(crate) fn origin(self) -> Option<ObjectId> {
        match self {
            Self::Inertial => None,
            Self::Centred(id) => Some(id),
            Self::Surface(id) | Self::Rotating(id, _) => Some(id.into()),
        }
    }
}

/// A frame at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axes {
    pub origin: State,
    /// The frame's +x, in the world.
    pub right: DVec2,
    /// Radians per second.
    pub spin: f64,
}

impl Axes {
    pub(crate) fn level(origin: State) -> Self {
        Self { origin, right: DVec2::X, spin: 0.0 }
    }

    /// A velocity as the frame sees it, but still along the world's axes.
    pub(crate) fn velocity_of(&self, world: State) -> DVec2 {
        let relative = world - self.origin;
        relative.velocity - relative.position.perp() * self.spin
    }

    pub(crate) fn local(&self, world: State) -> State {
        State::new(self.local_point(world.position), self.local_vector(self.velocity_of(world)))
    }

    pub(crate) fn local_point(&self, world: DVec2) -> DVec2 {
        self.local_vector(world - self.origin.position)
    }

    pub(crate) fn local_vector(&self, world: DVec2) -> DVec2 {
        DVec2::new(self.right.dot(world), self.right.perp_dot(world))
    }

    pub(crate) fn world_point(&self, local: DVec2) -> DVec2 {
        self.origin.position + self.right.rotate(local)
    }
}

/// A moment on a path, in some frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Knot {
    /// Seconds since the game's start.
    pub time: f64,
    pub state: State,
}

impl Knot {
    /// The position at `time` on the cubic that leaves this knot and meets the next, each at its velocity.
    pub(crate) fn towards(self, next: Self, time: f64) -> DVec2 {
        let span = next.time - self.time;
        if span <= 0.0 {
            return self.state.position;
        }
        let (done, chord) = ((time - self.time) / span, next.state.position - self.state.position);
        let left = 1.0 - done;
        let bend = (self.state.velocity * span - chord) * left - (next.state.velocity * span - chord) * done;
        self.state.position + (chord + bend * left) * done
    }
}
