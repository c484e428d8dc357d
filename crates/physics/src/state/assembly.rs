//! Joined bodies. A hidden *carrier* at their common centre of mass moves for them all, and each is a fixed mount on it.

use glam::DVec2;
use periapse_geometry::{Pose, direction, wrap_angle};

use super::State;
use crate::assembly::{Link, Stack, reachable};
use crate::body::{Body, Regime};
use crate::handle::Index;
use crate::motion::{Mount, Nudge, Sample};

impl State {
    /// The solid bodies that a root moves: its parts, or just itself.
    #[inline]
    pub(crate) fn parts<'a>(&'a self, root: &'a Index) -> &'a [Index] {
        if self.body(*root).is_carrier { &self.stacks[root].parts } else { std::slice::from_ref(root) }
    }

    #[inline]
    pub(crate) fn inertia(&self, index: Index) -> f64 {
        let body = self.body(index);
        if body.is_carrier {
            self.stacks[&index].inertia
        } else {
            body.mass * self.shape(index).inertia_per_kg()
        }
    }

    /// How far a root's outlines and sensors reach from its centre of mass.
    pub(crate) fn extent(&self, root: Index) -> f64 {
        self.parts(&root)
            .iter()
            .map(|&part| self.mount(part).offset.length() + self.reach(part))
            .fold(0.0, f64::max)
    }

    /// Where a body sits on its root.
    #[inline]
    pub(crate) fn mount(&self, index: Index) -> Mount {
        match self.body(index).regime {
            Regime::Joined { mount, .. } => mount,
            _ => Mount::default(),
        }
    }

    fn set_mount(&mut self, part: Index, new: Mount) {
        if let Regime::Joined { mount, .. } = &mut self.body_mut(part).regime {
            *mount = new;
        }
    }

    pub(crate) fn is_linked(&self, a: Index, b: Index) -> bool {
        self.stacks.get(&self.root(a)).is_some_and(|stack| stack.links.contains(&(a.min(b), a.max(b))))
    }

    /// Joins two bodies of different roots.
    pub(crate) fn join(&mut self, a: Index, b: Index) {
        let (mut parts, mut links) = self.take_apart(self.root(a));
        let (more_parts, more_links) = self.take_apart(self.root(b));
        parts.extend(more_parts);
        links.extend(more_links);
        links.push((a.min(b), a.max(b)));
        self.put_together(&parts, links);
    }

    /// Cuts those links of `part`'s stack that `is_cut` picks. Every piece keeps its motion.
    pub(crate) fn cut_links(&mut self, part: Index, is_cut: impl Fn(Index, Index) -> bool) {
        let (mut left, mut links) = self.take_apart(self.root(part));
        links.retain(|&(a, b)| !is_cut(a, b));
        while let Some(&(first, _)) = left.first() {
            let piece = reachable(first, &links, None);
            let parts: Vec<_> = left.extract_if(.., |(part, _)| piece.contains(part)).collect();
            self.put_together(&parts, links.extract_if(.., |(a, _)| piece.contains(a)).collect());
        }
    }

    /// Each part with its motion, and the links. The parts must be put together again.
    fn take_apart(&mut self, root: Index) -> (Vec<(Index, Sample)>, Vec<Link>) {
        let parts = self.parts(&root).iter().map(|&part| (part, self.sample(part, 0.0))).collect();
        let Some(stack) = self.stacks.remove(&root) else { return (parts, Vec::new()) };
        self.remove(root);
        (parts, stack.links)
    }

    /// Makes one rigid body of `parts`, with their total momentum and angular momentum.
    fn put_together(&mut self, parts: &[(Index, Sample)], links: Vec<Link>) {
        let (first_part, first) = parts[0];
        if parts.len() == 1 {
            return self.set_ticking_from(first_part, first);
        }
        let mass: f64 = parts.iter().map(|&(part, _)| self.body(part).mass).sum();
        let mean = |of: &dyn Fn(&Sample) -> DVec2| {
            parts.iter().map(|(part, sample)| of(sample) * self.body(*part).mass).sum::<DVec2>() / mass
        };
        let centre = first.position.plus(mean(&|sample| sample.position.minus(first.position)));
        let velocity = first.velocity + mean(&|sample| sample.velocity - first.velocity);
        let (mut inertia, mut angular_momentum) = (0.0, 0.0);
        for &(part, sample) in parts {
            let (arm, mass) = (sample.position.minus(centre), self.body(part).mass);
            inertia += self.inertia(part) + mass * arm.length_squared();
            angular_momentum +=
                self.inertia(part) * sample.spin + mass * arm.perp_dot(sample.velocity - velocity);
        }

        let template = self.body(first_part).clone();
        let carrier = self.insert(Body {
            mass,
            generation: 0,
            is_precise: true,
            has_sensors: false,
            is_carrier: true,
            regime: Regime::Vacant,
            ..template
        });
        let (heading, spin) = (wrap_angle(first.heading), angular_momentum / inertia);
        self.set_ticking_from(carrier, Sample { position: centre, velocity, heading, spin });
        for &(part, sample) in parts {
            let offset = direction(-heading).rotate(sample.position.minus(centre));
            let mount = Mount { offset, angle: wrap_angle(sample.heading - heading) };
            self.set_regime(part, Regime::Joined { carrier, mount });
        }
        self.stacks
            .insert(carrier, Stack { parts: parts.iter().map(|&(part, _)| part).collect(), links, inertia });
    }

    /// Moves `b`'s side of a link so that `b` has this pose in `a`'s frame.
    pub(crate) fn set_link(&mut self, a: Index, b: Index, b_in_a: Pose) {
        let carrier = self.root(a);
        let (anchor, old) = (self.mount(a), self.mount(b));
        let offset = anchor.offset + direction(anchor.angle).rotate(b_in_a.position);
        let turn = wrap_angle(anchor.angle + b_in_a.angle() - old.angle);
        let inertia = self.inertia(carrier);
        // With no torque from outside, the whole turns back by what its parts sweep out.
        let mut swept = 0.0;
        for part in reachable(b, &self.stacks[&carrier].links, Some(a)) {
            let mount = self.mount(part);
            let offset = offset + direction(turn).rotate(mount.offset - old.offset);
            swept += self.body(part).mass * mount.offset.perp_dot(offset) + self.inertia(part) * turn;
            self.set_mount(part, Mount { offset, angle: wrap_angle(mount.angle + turn) });
        }
        self.keep_momentum(carrier, inertia, -swept / inertia);
    }

    /// After mass has moved within a stack whose inertia was `old_inertia`: the centre of mass flies on as it did.
    pub(crate) fn keep_momentum(&mut self, carrier: Index, old_inertia: f64, turn: f64) {
        self.recentre(carrier);
        let spin = self.body(carrier).turn.spin * (old_inertia / self.inertia(carrier) - 1.0);
        self.nudge(carrier, Nudge { spin, heading: turn, ..Nudge::default() });
        self.leave_zones();
    }

    /// After a part's mass has changed: every part moves on as it did, and the carrier shifts to the new centre
    /// of mass. Returns by how far.
    pub(crate) fn follow_centre_of_mass(&mut self, root: Index) -> f64 {
        if !self.body(root).is_carrier {
            return 0.0;
        }
        let turn = self.body(root).turn;
        let shift = direction(turn.heading_at(self.now())).rotate(self.recentre(root));
        self.nudge(root, Nudge { position: shift, velocity: shift.perp() * turn.spin, ..Nudge::default() });
        shift.length()
    }

    /// Sums mass and inertia again, and measures the mounts from the new centre of mass, which it returns.
    fn recentre(&mut self, carrier: Index) -> DVec2 {
        let Some(stack) = self.stacks.get_mut(&carrier) else { return DVec2::ZERO };
        let parts = std::mem::take(&mut stack.parts);
        let mass: f64 = parts.iter().map(|&part| self.body(part).mass).sum();
        let centre =
            parts.iter().map(|&part| self.mount(part).offset * self.body(part).mass).sum::<DVec2>() / mass;
        let mut inertia = 0.0;
        for &part in &parts {
            let Mount { offset, angle } = self.mount(part);
            self.set_mount(part, Mount { offset: offset - centre, angle });
            inertia += self.inertia(part) + self.body(part).mass * offset.distance_squared(centre);
        }
        self.body_mut(carrier).mass = mass;
        self.stacks.entry(carrier).and_modify(|stack| (stack.parts, stack.inertia) = (parts, inertia));
        centre
    }
}
