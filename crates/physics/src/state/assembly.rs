//! Joining and separating bodies, and keeping an assembly's mass properties up to date.

use glam::DVec2;
use periapse_geometry::{Pose, direction, wrap_angle};

use super::State;
use crate::assembly::{AssemblyParts, Link, reachable};
use crate::body::{Body, Regime};
use crate::handle::Index;
use crate::motion::{MotionDelta, Mount, Sample};

impl State {
    /// The solid bodies that a root moves: its parts, or just itself.
    #[inline]
    pub(crate) fn parts<'a>(&'a self, root: &'a Index) -> &'a [Index] {
        if self.body(*root).is_hidden_root {
            &self.assemblies[root].parts
        } else {
            std::slice::from_ref(root)
        }
    }

    #[inline]
    pub(crate) fn inertia(&self, index: Index) -> f64 {
        let body = self.body(index);
        if body.is_hidden_root {
            self.assemblies[&index].inertia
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
        self.assemblies
            .get(&self.root(a))
            .is_some_and(|assembly| assembly.links.contains(&(a.min(b), a.max(b))))
    }

    /// Joins two bodies of different roots.
    pub(crate) fn join(&mut self, a: Index, b: Index) {
        let (mut parts, mut links) = self.disassemble(self.root(a));
        let (more_parts, more_links) = self.disassemble(self.root(b));
        parts.extend(more_parts);
        links.extend(more_links);
        links.push((a.min(b), a.max(b)));
        self.assemble(&parts, links);
    }

    /// Cuts those links of `part`'s assembly that `is_cut` picks. Every piece keeps its motion.
    pub(crate) fn cut_links(&mut self, part: Index, is_cut: impl Fn(Index, Index) -> bool) {
        let (mut left, mut links) = self.disassemble(self.root(part));
        links.retain(|&(a, b)| !is_cut(a, b));
        while let Some(&(first, _)) = left.first() {
            let mut piece = reachable(first, &links, None);
            piece.sort_unstable();
            let is_in_piece = |part: &Index| piece.binary_search(part).is_ok();
            let parts: Vec<_> = left.extract_if(.., |(part, _)| is_in_piece(part)).collect();
            self.assemble(&parts, links.extract_if(.., |(a, _)| is_in_piece(a)).collect());
        }
    }

    /// Each part with its motion, and the links. The parts must be assembled again.
    fn disassemble(&mut self, root: Index) -> (Vec<(Index, Sample)>, Vec<Link>) {
        // A stride keeps all the way that it has come in the low part, which would round the mounts.
        let whole = self.sample(root, 0.0);
        let whole = Sample { position: whole.position.normalised(), ..whole };
        let parts = self.parts(&root).iter().map(|&part| (part, whole.at_mount(self.mount(part)))).collect();
        let Some(assembly) = self.assemblies.remove(&root) else { return (parts, Vec::new()) };
        self.remove(root);
        (parts, assembly.links)
    }

    /// Makes one rigid body of `parts`, with their total momentum and angular momentum.
    fn assemble(&mut self, parts: &[(Index, Sample)], links: Vec<Link>) {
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
        // The parallel axis theorem, about the common centre of mass. Joining is perfectly inelastic, so energy is
        // lost.
        let (mut inertia, mut angular_momentum) = (0.0, 0.0);
        for &(part, sample) in parts {
            let (arm, mass) = (sample.position.minus(centre), self.body(part).mass);
            inertia += self.inertia(part) + mass * arm.length_squared();
            angular_momentum +=
                self.inertia(part) * sample.spin + mass * arm.perp_dot(sample.velocity - velocity);
        }

        let template = self.body(first_part).clone();
        let root = self.insert(Body {
            mass,
            generation: 0,
            is_precise: true,
            has_sensors: false,
            is_hidden_root: true,
            regime: Regime::Vacant,
            ..template
        });
        let members = parts.iter().map(|&(part, _)| part).collect();
        self.assemblies.insert(root, AssemblyParts { parts: members, links, inertia });
        let (heading, spin) = (wrap_angle(first.heading), angular_momentum / inertia);
        self.set_ticking_from(root, Sample { position: centre, velocity, heading, spin });
        for &(part, sample) in parts {
            let offset = direction(-heading).rotate(sample.position.minus(centre));
            let mount = Mount { offset, angle: wrap_angle(sample.heading - heading) };
            self.set_regime(part, Regime::Joined { root, mount });
        }
    }

    /// Moves `b`'s side of a link so that `b` has this pose in `a`'s frame.
    pub(crate) fn set_link(&mut self, a: Index, b: Index, b_in_a: Pose) {
        let root = self.root(a);
        let (fixed, old) = (self.mount(a), self.mount(b));
        let offset = fixed.offset + direction(fixed.angle).rotate(b_in_a.position);
        let turn = wrap_angle(fixed.angle + b_in_a.angle() - old.angle);
        let inertia = self.inertia(root);
        // With no torque from outside, the assembly turns back by what its parts sweep out: Σ (m r × Δr + I Δθ)
        // over its inertia. That is right to first order in the step.
        let mut swept_moment = 0.0;
        for part in reachable(b, &self.assemblies[&root].links, Some(a)) {
            let mount = self.mount(part);
            let offset = offset + direction(turn).rotate(mount.offset - old.offset);
            swept_moment += self.body(part).mass * mount.offset.perp_dot(offset) + self.inertia(part) * turn;
            self.set_mount(part, Mount { offset, angle: wrap_angle(mount.angle + turn) });
        }
        self.keep_momentum(root, inertia, -swept_moment / inertia);
    }

    /// After mass has moved within an assembly whose inertia was `old_inertia`: the centre of mass flies on as it did.
    pub(crate) fn keep_momentum(&mut self, root: Index, old_inertia: f64, turn: f64) {
        self.recentre(root);
        let spin = self.body(root).turn.spin * (old_inertia / self.inertia(root) - 1.0);
        self.apply_delta(root, MotionDelta { spin, heading: turn, ..MotionDelta::default() });
        self.leave_zones();
    }

    /// After a part's mass has changed: every part moves on as it did, and the root shifts to the new centre
    /// of mass. Returns by how far.
    pub(crate) fn follow_centre_of_mass(&mut self, root: Index) -> f64 {
        if !self.body(root).is_hidden_root {
            return 0.0;
        }
        let turn = self.body(root).turn;
        let shift = direction(turn.heading_at(self.now())).rotate(self.recentre(root));
        self.apply_burn_delta(
            root,
            MotionDelta { position: shift, velocity: shift.perp() * turn.spin, ..MotionDelta::default() },
        );
        shift.length()
    }

    /// Sums mass and inertia again, and measures the mounts from the new centre of mass, which it returns.
    pub(super) fn recentre(&mut self, root: Index) -> DVec2 {
        let Some(assembly) = self.assemblies.get_mut(&root) else { return DVec2::ZERO };
        let parts = std::mem::take(&mut assembly.parts);
        let mass: f64 = parts.iter().map(|&part| self.body(part).mass).sum();
        let centre =
            parts.iter().map(|&part| self.mount(part).offset * self.body(part).mass).sum::<DVec2>() / mass;
        let mut inertia = 0.0;
        for &part in &parts {
            let Mount { offset, angle } = self.mount(part);
            self.set_mount(part, Mount { offset: offset - centre, angle });
            inertia += self.inertia(part) + self.body(part).mass * offset.distance_squared(centre);
        }
        self.body_mut(root).mass = mass;
        self.assemblies
            .entry(root)
            .and_modify(|assembly| (assembly.parts, assembly.inertia) = (parts, inertia));
        centre
    }
}
