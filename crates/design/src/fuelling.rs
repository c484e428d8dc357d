//! What each stage's tanks hold, and which engines can burn it.
//!
//! A stage has one tank in flight. It is filled with what the stage's strongest engine burns, so hydrogen's thrift is
//! paid for in bulk. An engine that burns anything else, or that fires into the ship, is dead weight.

use periapse_game::{Thruster, ThrusterKind};
use periapse_geometry::{Polygon, direction};

use crate::{Design, Part, Problem, Propellant, Staging, Structure, Trouble, to_metres};

pub(crate) struct Fuelling {
    /// What each stage holds.
    pub(crate) propellants: Vec<Propellant>,
    /// For each stage, whether every lit engine burns its propellant first.
    pub(crate) feeds: Vec<bool>,
    /// For each part, whether it is an engine that cannot work.
    pub(crate) is_dead: Vec<bool>,
}

impl Fuelling {
    pub(crate) fn of(
        design: &Design,
        structure: &Structure,
        staging: &Staging,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let (parts, stages) = (&design.parts, staging.stages());
        let mut fuelling =
            Self { propellants: Vec::new(), feeds: Vec::new(), is_dead: vec![false; parts.len()] };
        let mut engines_of = Vec::new();
        for stage in stages {
            let mut engines: Vec<_> =
                stage.parts.iter().copied().filter(|&it| parts[it].kind.is_engine()).collect();
            let strongest = engines.iter().max_by(|&&a, &&b| thrust(&parts[a]).total_cmp(&thrust(&parts[b])));

            let inherited =
                stage.holder.filter(|_| stage.has_fuel_line).map(|holder| &fuelling.propellants[holder]);
            let propellant =
                strongest.map(|&it| &parts[it].kind.burns).or(inherited).cloned().unwrap_or_default();
            engines.retain(|&engine| {
                // A decoupler that still waits for its stage says so itself, and should not spoil the figures meanwhile.
                let is_solid = |&part: &usize| !problems.contains(&Problem::on(part, Trouble::IdleDecoupler));
                let trouble = match obstacle(engine, parts, structure, staging).filter(is_solid) {
                    Some(part) => Trouble::BlockedExhaust(parts[part].kind.title().into()),
                    None if parts[engine].kind.burns != propellant => {
                        Trouble::WrongPropellant(propellant.name.clone())
                    }
                    None => return true,
                };
                problems.push(Problem::on(engine, trouble));
                fuelling.is_dead[engine] = true;
                false
            });
            engines_of.push(engines);
            fuelling.propellants.push(propellant);
        }

        for (stage, propellant) in stages.iter().zip(&fuelling.propellants) {
            let is_open = stage.has_fuel_line;
            let lit =
                stages.iter().zip(&engines_of).filter(|(other, _)| is_open && other.lights < stage.drops);
            let stranger =
                lit.flat_map(|(_, engines)| engines).find(|&&it| parts[it].kind.burns != *propellant);
            let trouble = stranger.map(|&engine| Trouble::WrongFeed(parts[engine].kind.title().into()));
            problems.extend(trouble.map(|trouble| Problem::on(stage.parts[0], trouble)));
            fuelling.feeds.push(is_open && stranger.is_none());
        }

        let tanks =
            |stage: usize| stages[stage].parts.iter().copied().filter(|&it| parts[it].kind.volume > 0.0);
        for (index, (stage, engines)) in stages.iter().zip(&engines_of).enumerate() {
            let is_liquid = fuelling.propellants[index].density.is_some();
            let supplies =
                |other: usize| other == index || fuelling.feeds[other] && stages[other].drops > stage.lights;
            let has_tank =
                is_liquid && (0..stages.len()).any(|other| supplies(other) && tanks(other).next().is_some());
            let dry = engines.iter().filter(|&&it| !has_tank && parts[it].kind.class().propellant == 0.0);
            problems.extend(dry.map(|&engine| Problem::on(engine, Trouble::NoTank)));
            // A dead engine or a shut fuel line has been told of already.
            let has_outlet = stage.has_fuel_line || stage.parts.iter().any(|&it| parts[it].kind.is_engine());
            if !(is_liquid && (has_outlet || design.station)) {
                problems.extend(tanks(index).map(|tank| Problem::on(tank, Trouble::UnusedTank)));
            }
        }
        fuelling
    }
}

fn main_engines(part: &Part) -> impl Iterator<Item = &Thruster> {
    part.kind.class().thrusters.iter().filter(|thruster| thruster.kind == ThrusterKind::Main)
}

fn thrust(part: &Part) -> f64 {
    main_engines(part).map(|engine| engine.thrust).sum()
}

/// The nearest part that an engine's exhaust would strike when it lights.
fn obstacle(engine: usize, parts: &[Part], structure: &Structure, staging: &Staging) -> Option<usize> {
    let (own, part) = (staging.stage_of(engine)?, &parts[engine]);
    let stages = staging.stages();
    let is_carried = stages[own].lights == stages[own].drops;
    let present =
        (0..stages.len()).filter(|&it| it == own || !is_carried && stages[it].drops > stages[own].lights);
    let others = present.flat_map(|stage| &stages[stage].parts).copied().filter(|&other| other != engine);
    let hits = main_engines(part).flat_map(|thruster| {
        let (nozzle, jet) =
            (part.place(thruster.position), -direction(part.aim(thruster.direction_deg).to_radians()));
        others.clone().filter_map(move |other| {
            let outline = &structure.outlines()[other];
            let (offset, half) =
                (to_metres(outline.bounds().centre()) - nozzle, to_metres(outline.bounds().size()) / 2.0);
            let is_near = offset.perp_dot(jet).abs() < half.dot(jet.perp().abs())
                && offset.dot(jet) > -half.dot(jet.abs());
            // From a hair inside the nozzle, so that what touches its mouth is ahead.
            let hit = || Polygon::new(&outline.in_metres()).ok()?.cast_ray(nozzle - jet * 1e-4, jet);
            Some((is_near.then(hit)??, other))
        })
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
}
