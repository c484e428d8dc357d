//! Keeping both angular momentum and energy when position correction shifts bodies that move.
//!
//! Shifting them by Δx adds Σ m Δx × v of angular momentum. A rigid rotation Ω of the island about its centre of mass
//! takes that back, and changes neither the momentum nor any contact's speed. But it adds Ω L + Ω² I/2 of energy, for
//! the island's angular momentum L and inertia I. What the meeting itself lost pays for that first. Then the motion that
//! is not rigid does, since slowing that changes no momentum of either kind. If there is too little of both, the rotation
//! is cut down: it is angular momentum that gives way.

use glam::DVec2;

use super::island::Member;

pub(super) fn restore_angular_momentum(members: &mut [Member], lost_energy: f64) {
    // Velocities are measured from one member's, which keeps their digits in a fast orbit.
    let base = members[0].velocity;
    let velocity = |member: &Member| member.velocity - base + member.delta.velocity;
    let mass: f64 = members.iter().map(|member| member.mass).sum();
    let centre = members.iter().map(|member| member.position * member.mass).sum::<DVec2>() / mass;
    let drift = members.iter().map(|member| velocity(member) * member.mass).sum::<DVec2>() / mass;
    let arm = |member: &Member| member.position + member.delta.position - centre;
    let spin = |member: &Member| member.spin + member.delta.spin;

    let (mut gained, mut inertia, mut angular_momentum) = (0.0, 0.0, 0.0);
    for member in members.iter() {
        gained += member.mass * member.delta.position.perp_dot(velocity(member));
        inertia += member.inertia + member.mass * arm(member).length_squared();
        angular_momentum +=
            member.inertia * spin(member) + member.mass * arm(member).perp_dot(velocity(member));
    }
    let rigid_spin = angular_momentum / inertia;
    let internal = |member: &Member| {
        (velocity(member) - drift - arm(member).perp() * rigid_spin, spin(member) - rigid_spin)
    };
    let twice_internal_energy = |member: &Member| {
        let (velocity, spin) = internal(member);
        member.mass * velocity.length_squared() + member.inertia * spin * spin
    };
    let internal_energy = members.iter().map(twice_internal_energy).sum::<f64>() / 2.0;

    let mut rotation = -gained / inertia;
    let cost = rotation * (angular_momentum + rotation * inertia / 2.0);
    let paid = (cost - lost_energy).clamp(0.0, internal_energy / 2.0);
    if cost > lost_energy + paid {
        rotation *= (lost_energy + paid) / cost;
    }
    let slowing = if paid > 0.0 { 1.0 - (1.0 - paid / internal_energy).sqrt() } else { 0.0 };
    for member in members {
        let (velocity, spin) = internal(member);
        member.delta.velocity += arm(member).perp() * rotation - velocity * slowing;
        member.delta.spin += rotation - spin * slowing;
    }
}
