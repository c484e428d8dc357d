//! Cuts a ship into stages at its decouplers, and puts those in order.
//!
//! The stages make a tree from the root. One is dropped after all that it holds: first what hangs behind it, then what
//! is strapped beside it, then what it carries ahead. Mirror images go together. The root's heat shields go last.

use std::collections::VecDeque;

use glam::I64Vec2;

use crate::{Part, Problem, Role, Structure, Trouble};

/// The order that "drops" the root's stage, which is later than any.
const NEVER: u32 = u32::MAX;

/// Where a stage lies on the one that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    Behind,
    Beside,
    Ahead,
}

/// The parts that fly as one craft.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageParts {
    /// By their places in the design. The first is the root, or the decoupler, shield or payload that begins it.
    pub parts: Vec<usize>,
    /// The stage that holds it.
    pub holder: Option<usize>,
    /// The `stage` order that drops it. That of the root's stage is later than any.
    pub drops: u32,
    /// Its engines work after this many.
    pub lights: u32,
    pub(crate) side: Side,
    /// Whether one of the decouplers that hold it is a fuel line.
    pub(crate) has_fuel_line: bool,
}

/// A ship's stages.
#[derive(Clone, Debug, Default)]
pub struct Staging {
    stages: Vec<StageParts>,
    stage_of: Vec<Option<usize>>,
}

impl Staging {
    pub(crate) fn of(parts: &[Part], structure: &Structure, problems: &mut Vec<Problem>) -> Self {
        let mut staging = Self { stages: Vec::new(), stage_of: vec![None; parts.len()] };
        if let Some(root) = structure.root() {
            staging.cut(root, parts, structure, problems);
            staging.note_mountings(parts, structure);
            staging.order_drops(parts, structure);
            staging.order_lights();
        }
        staging
    }

    /// The root's comes first, and each before those that it holds.
    pub fn stages(&self) -> &[StageParts] {
        &self.stages
    }

    /// That of a part, unless the part is loose.
    pub fn stage_of(&self, part: usize) -> Option<usize> {
        self.stage_of[part]
    }

    /// How many `stage` orders drop something.
    pub fn orders(&self) -> u32 {
        self.stages.iter().skip(1).map(|stage| stage.drops).max().unwrap_or(0)
    }

    fn cut(&mut self, root: usize, parts: &[Part], structure: &Structure, problems: &mut Vec<Problem>) {
        let role = |part: usize| &parts[part].kind.role;
        let (mut heads, mut is_met) = (VecDeque::from([(root, None, Side::Behind)]), vec![None; parts.len()]);
        while let Some((head, holder, side)) = heads.pop_front() {
            if self.stage_of[head].is_some() {
                continue;
            }
            let onward = || {
                structure
                    .joints(head)
                    .iter()
                    .map(|joint| joint.part)
                    .filter(|&it| self.stage_of[it].is_none())
            };
            // A decoupler with nothing of its own to drop is only a ring on its holder.
            let host =
                holder.filter(|_| role(head).is_decoupler() && onward().all(|part| role(part).separates()));
            if host.is_some() && onward().next().is_none() {
                problems.push(Problem::on(head, Trouble::IdleDecoupler));
            }
            let stage = host.unwrap_or(self.stages.len());
            if host.is_none() {
                self.stages.push(StageParts {
                    parts: Vec::new(),
                    holder,
                    drops: NEVER,
                    lights: 0,
                    side,
                    has_fuel_line: false,
                });
            }
            let is_alone = matches!(role(head), Role::Shield | Role::Payload);
            let mut pending = vec![head];
            self.stage_of[head] = Some(stage);
            while let Some(part) = pending.pop() {
                self.stages[stage].parts.push(part);
                for joint in structure.joints(part) {
                    let other = joint.part;
                    if self.stage_of[other].is_some() {
                        continue;
                    }
                    // A decoupler that an earlier stage has met is a second strap on this one.
                    let is_strap = role(other).is_decoupler() && is_met[other].is_some_and(|by| by < stage);
                    if is_alone || role(other).separates() && !is_strap {
                        is_met[other].get_or_insert(stage);
                        heads.push_back((other, Some(stage), side_of(joint.seam.normal)));
                    } else {
                        self.stage_of[other] = Some(stage);
                        pending.push(other);
                    }
                }
            }
        }
    }

    fn note_mountings(&mut self, parts: &[Part], structure: &Structure) {
        let bounds = |part: usize| structure.outlines()[part].bounds();
        for index in 1..self.stages.len() {
            let (stage, head) = (&self.stages[index], self.stages[index].parts[0]);
            let is_strap =
                |part: usize| structure.joints(part).iter().any(|it| self.stage_of[it.part] == stage.holder);
            let has_fuel_line =
                stage.parts.iter().any(|&it| parts[it].kind.role == Role::FuelLine && is_strap(it));
            // What hangs from the roof of a bay is not behind the engines, and they need not wait for it.
            let holder = stage.holder.iter().flat_map(|&holder| &self.stages[holder].parts);
            let foremost_nozzle =
                holder.filter(|&&it| parts[it].kind.is_engine()).map(|&it| bounds(it).min.x).max();
            if stage.side == Side::Behind && foremost_nozzle.is_some_and(|nozzle| nozzle < bounds(head).max.x)
            {
                let is_payload = parts[head].kind.role == Role::Payload;
                self.stages[index].side = if is_payload { Side::Ahead } else { Side::Beside };
            }
            self.stages[index].has_fuel_line = has_fuel_line;
        }
    }

    fn order_drops(&mut self, parts: &[Part], structure: &Structure) {
        let mut groups = Vec::new();
        self.list_held_by(&[0], structure, &mut groups);
        let head = |stage: usize| &parts[self.stages[stage].parts[0]];
        groups.sort_by_key(|group| {
            head(group[0]).kind.role == Role::Shield && self.stages[group[0]].holder == Some(0)
        });

        // A stage with a number ranks by that. One without goes just before all that would usually follow it.
        let (mut ranks, mut earliest) = (vec![i64::MAX; self.stages.len()], i64::MAX);
        for group in groups.iter().rev() {
            for &stage in group {
                ranks[stage] = head(stage).drops.map_or(earliest - 1, |drops| i64::from(drops) << 16);
            }
            earliest = group.iter().fold(earliest, |earliest, &stage| earliest.min(ranks[stage]));
        }
        // Whatever the numbers say, nothing outlasts its holder.
        for (index, stage) in self.stages.iter().enumerate() {
            ranks[index] = ranks[index].min(stage.holder.map_or(i64::MAX, |holder| ranks[holder]));
        }
        let mut sorted = ranks[1..].to_vec();
        sorted.sort_unstable();
        sorted.dedup();
        for (stage, rank) in self.stages.iter_mut().zip(ranks).skip(1) {
            stage.drops = 1 + sorted.partition_point(|&other| other < rank) as u32;
        }
    }

    /// Adds what these stages hold to `groups`, in the usual order of dropping.
    fn list_held_by(&self, holders: &[usize], structure: &Structure, groups: &mut Vec<Vec<usize>>) {
        let place = |&stage: &usize| {
            let centre = structure.outlines()[self.stages[stage].parts[0]].bounds().centre();
            (self.stages[stage].side, centre.x, -centre.y.abs())
        };
        let is_held =
            |&stage: &usize| self.stages[stage].holder.is_some_and(|holder| holders.contains(&holder));
        let mut held: Vec<_> = (0..self.stages.len()).filter(is_held).collect();
        held.sort_by_key(place);
        for group in held.chunk_by(|a, b| place(a) == place(b)) {
            self.list_held_by(group, structure, groups);
            groups.push(group.to_vec());
        }
    }

    /// A stage lights when what is behind it has gone. A booster lights with its holder, and what is carried ahead
    /// waits until it is on its own.
    fn order_lights(&mut self) {
        for index in 0..self.stages.len() {
            let behind =
                self.stages.iter().filter(|other| other.holder == Some(index) && other.side == Side::Behind);
            let clear = behind.map(|other| other.drops).max().unwrap_or(0);
            let StageParts { holder, drops, side, .. } = self.stages[index];
            self.stages[index].lights = match (side, holder) {
                (Side::Beside, Some(holder)) => clear.max(self.stages[holder].lights.min(drops - 1)),
                (Side::Ahead, _) => drops,
                _ => clear,
            };
        }
    }
}

fn side_of(normal: I64Vec2) -> Side {
    match normal.x {
        ..0 => Side::Behind,
        0 => Side::Beside,
        _ => Side::Ahead,
    }
}
