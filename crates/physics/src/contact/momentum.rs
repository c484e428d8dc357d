//! Keeping both angular momentum and energy when contact shifts bodies that move.
//!
//! Shifting them by Δx adds Σ m Δx × v of angular momentum. A rigid rotation Ω of the island about its centre of mass
//! takes that back, and changes neither the momentum nor any contact's speed. But it adds Ω L + Ω² I/2 of energy, for
//! the island's angular momentum L and inertia I. What contact itself lost pays for that first. Then the motion that
//! is not rigid does, since slowing that changes no momentum of either kind. If there is too little of both, the rotation
//! is cut down: it is angular momentum that gives way.

use glam::DVec2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Mass {
    pub(super) mass: f64,
    pub(super) inertia: f64,
    pub(super) position: DVec2,
    pub(super) velocity: DVec2,
    pub(super) spin: f64,
}

impl Mass {
    #[inline]
    pub(super) fn energy(&self) -> f64 {
        (self.mass * self.velocity.length_squared() + self.inertia * self.spin * self.spin) / 2.0
    }

    /// About the origin.
    #[inline]
    pub(super) fn angular_momentum(&self) -> f64 {
        self.inertia * self.spin + self.mass * self.position.perp_dot(self.velocity)
    }
}

/// Takes `gained_momentum` from some free bodies, and leaves them with no more energy than they had before they lost
/// `lost_energy`, which may be negative.
pub(super) fn rebalance(bodies: &mut [Mass], gained_momentum: f64, lost_energy: f64) {
    let mass: f64 = bodies.iter().map(|body| body.mass).sum();
    let centre = bodies.iter().map(|body| body.position * body.mass).sum::<DVec2>() / mass;
    let drift = bodies.iter().map(|body| body.velocity * body.mass).sum::<DVec2>() / mass;
    let centred =
        |body: &Mass| Mass { position: body.position - centre, velocity: body.velocity - drift, ..*body };
    let inertia: f64 =
        bodies.iter().map(|body| body.inertia + body.mass * body.position.distance_squared(centre)).sum();
    let rigid_spin = bodies.iter().map(|body| centred(body).angular_momentum()).sum::<f64>() / inertia;
    let internal = |body: &Mass| {
        let body = centred(body);
        Mass {
            velocity: body.velocity - body.position.perp() * rigid_spin,
            spin: body.spin - rigid_spin,
            ..body
        }
    };
    let internal_energy: f64 = bodies.iter().map(|body| internal(body).energy()).sum();

    let mut rotation = -gained_momentum / inertia;
    let excess = rotation * (rigid_spin + rotation / 2.0) * inertia - lost_energy;
    let paid = excess.min(internal_energy).max(0.0);
    if excess > paid {
        // Solved for the spin that can be afforded, in the form that subtracts no nearly equal numbers.
        let (wanted, spare) = (rigid_spin + rotation, 2.0 * (excess - paid) / inertia);
        let allowed = (wanted * wanted - spare).max(0.0).sqrt();
        rotation -= if allowed > 0.0 { spare / (wanted + allowed.copysign(wanted)) } else { wanted };
    }
    let slowing = if paid > 0.0 { 1.0 - (1.0 - paid / internal_energy).sqrt() } else { 0.0 };
    for body in bodies {
        let Mass { position, velocity, spin, .. } = internal(body);
        body.velocity += position.perp() * rotation - velocity * slowing;
        body.spin += rotation - spin * slowing;
    }
}

/// Takes any `gained_energy` from some bodies' motion against a frame that turns about the origin at `spin`.
pub(super) fn slow_against(bodies: &mut [Mass], spin: f64, gained_energy: f64) {
    if gained_energy <= 0.0 {
        return;
    }
    let relative = |body: &Mass| Mass {
        velocity: body.velocity - body.position.perp() * spin,
        spin: body.spin - spin,
        ..*body
    };
    let energy: f64 = bodies.iter().map(|body| relative(body).energy()).sum();
    let slowing = 1.0 - (1.0 - gained_energy / energy).max(0.0).sqrt();
    for body in bodies {
        let Mass { velocity, spin, .. } = relative(body);
        body.velocity -= velocity * slowing;
        body.spin -= spin * slowing;
    }
}
