//! Which of a vessel's engines are lit, and which tanks they burn from: now, or after more burning and staging.

use periapse_geometry::Pose;

use super::craft::{Craft, expect_craft};
use crate::{CraftId, ThrusterKind};

/// More `stage` orders than any craft has.
const NEVER: u32 = u32::MAX;

/// One craft whose thrusters a helm fires.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub(crate) craft: Craft<'a>,
    /// In the frame of the craft that commands.
    pub(crate) pose: Pose,
    /// kg. A budget burns it down in its own copy.
    pub(crate) propellant: f64,
    /// The `stage` orders to go until it is dropped, and until its main engines work.
    pub(crate) drops_in: u32,
    pub(crate) lights_in: u32,
    feeds: bool,
    /// The lead of its vessel. Propellant crosses no docking port by itself.
    vessel: CraftId,
}

/// The parts that one craft commands: its vessel's, and if it is set to use them those of every vessel docked with it.
/// The craft itself is first.
#[derive(Clone)]
pub(crate) struct Plumbing<'a> {
    pub(crate) parts: Vec<Part<'a>>,
}

impl<'a> Plumbing<'a> {
    pub(crate) fn of(craft: Craft<'a>) -> Self {
        let mut plumbing = Self::of_vessel(craft);
        if craft.uses_docked_thrusters() {
            let members = craft.stack().into_iter().skip(1).map(|id| expect_craft(craft.game, id));
            for other in members.filter(|other| other.stage_of().is_none() && !other.is_enemy_of(craft.id()))
            {
                // A `stage` order does not reach them, so they stay as they are.
                let fixed = |part: Part<'a>| Part {
                    pose: craft.pose_of(part.craft),
                    drops_in: NEVER,
                    lights_in: if part.lights_in == 0 { 0 } else { NEVER },
                    ..part
                };
                plumbing.parts.extend(Self::of_vessel(other).parts.into_iter().map(fixed));
            }
        }
        plumbing
    }

    pub(crate) fn of_vessel(craft: Craft<'a>) -> Self {
        let (class, done) = (craft.class(), craft.state.staging.orders());
        let mut parts = vec![Part {
            craft,
            pose: Pose::IDENTITY,
            propellant: craft.propellant(),
            drops_in: NEVER,
            lights_in: class.light_order().saturating_sub(done),
            feeds: false,
            vessel: craft.id(),
        }];
        for (index, id) in craft.state.staging.attached() {
            let (stage, inner) = (&class.stages[index], Self::of_vessel(expect_craft(craft.game, id)));
            // What a stage would burn with at its own start, it burns with once it is lit.
            let has_stages = inner.parts.len() > 1;
            parts.extend(inner.parts.into_iter().map(|part| {
                let starts_lit = !has_stages || part.lights_in == 0;
                Part {
                    pose: craft.pose_of(part.craft),
                    drops_in: stage.drop_order(index) - done,
                    lights_in: if starts_lit { stage.light_order(index).saturating_sub(done) } else { NEVER },
                    feeds: stage.feeds,
                    vessel: craft.id(),
                    ..part
                }
            }));
        }
        Self { parts }
    }

    /// The parts whose tanks a thruster of that kind on part `index` burns from, each with its share. There are none
    /// if it cannot fire.
    ///
    /// Of the tanks that feed, those that are dropped first are burnt first. They share in proportion to what they
    /// hold, so that they run dry together.
    pub(crate) fn tanks(&self, index: usize, kind: ThrusterKind) -> Vec<(usize, f64)> {
        let part = &self.parts[index];
        if kind == ThrusterKind::Main {
            if part.lights_in > 0 {
                return Vec::new();
            }
            let feeds = |tank: &Part| tank.feeds && tank.vessel == part.vessel && tank.propellant > 0.0;
            if let Some(first) = self.parts.iter().filter(|tank| feeds(tank)).map(|tank| tank.drops_in).min()
            {
                let tanks = || {
                    self.parts.iter().enumerate().filter(|(_, tank)| feeds(tank) && tank.drops_in == first)
                };
                let total: f64 = tanks().map(|(_, tank)| tank.propellant).sum();
                return tanks().map(|(index, tank)| (index, tank.propellant / total)).collect();
            }
        }
        Vec::from_iter((part.propellant > 0.0).then_some((index, 1.0)))
    }

    /// Goes on by one `stage` order, and returns the parts that it drops.
    pub(super) fn stage(&mut self) -> Vec<Part<'a>> {
        for part in &mut self.parts {
            for orders in [&mut part.drops_in, &mut part.lights_in] {
                if *orders != NEVER {
                    *orders = orders.saturating_sub(1);
                }
            }
        }
        self.parts.extract_if(.., |part| part.drops_in == 0).collect()
    }
}
