//! Makes a class of a ship's parts. Every stage's class is in the design's own coordinates.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, I64Vec2, dvec2};
use periapse_game::{Aero, Class, Colour, Stage, ThrusterKind, Weapon};

use crate::fuelling::Fuelling;
use crate::staging::Side;
use crate::{Design, Outline, Part, Problem, Role, StageParts, Staging, Structure, Trouble, to_metres};

/// Of the stages, in turn, from the first that is dropped.
const COLOURS: [Colour; 4] =
    [Colour([255, 217, 168]), Colour([176, 206, 245]), Colour([178, 235, 205]), Colour([216, 192, 250])];
/// The speed at which a stage leaves, m/s. One that is strapped on must clear the fins behind it.
const SEPARATION: f64 = 2.0;
const SIDE_SEPARATION: f64 = 10.0;

pub(crate) struct Assembly<'a> {
    pub(crate) design: &'a Design,
    pub(crate) structure: &'a Structure,
    pub(crate) staging: &'a Staging,
    pub(crate) fuelling: &'a Fuelling,
}

impl Assembly<'_> {
    /// The design must have a part.
    pub(crate) fn class(&self, problems: &mut Vec<Problem>) -> Class {
        let mut class = self.stage_class(0, problems);
        (class.title, class.station) = (self.design.title.clone(), self.design.station);
        let (stages, mut names) = (self.staging.stages(), Names::default());
        for (index, stage) in stages.iter().enumerate().skip(1) {
            let (head, name) = (self.head(stage), names.fresh(&self.name_of(stage)));
            let mut built = if head.kind.role == Role::Payload {
                let (payload, position) = (head.kind.class().clone(), to_metres(head.position_mm));
                let mut built = Stage::new(name, &head.kind.name, payload, position);
                (built.heading_deg, built.lights) = (head.aim(0.0), Some(stage.drops));
                built
            } else {
                let mut own = self.stage_class(index, problems);
                own.colour = Some(COLOURS[(stage.drops as usize - 1) % COLOURS.len()]);
                let mut built = Stage::new(&name, &name, own, DVec2::ZERO);
                built.separation = if stage.side == Side::Beside { SIDE_SEPARATION } else { SEPARATION };
                (built.feeds, built.lights) = (self.fuelling.feeds[index], Some(stage.lights));
                built
            };
            built.drops = Some(stage.drops);
            class.stages.push(built);
        }
        class.lights = Some(stages[0].lights).filter(|_| stages.len() > 1);
        class
    }

    fn head(&self, stage: &StageParts) -> &Part {
        &self.design.parts[stage.parts[0]]
    }

    fn name_of(&self, stage: &StageParts) -> String {
        let has_engine =
            |stage: &StageParts| stage.parts.iter().any(|&part| self.design.parts[part].kind.is_engine());
        let side = ["right ", "", "left "]
            [(self.structure.outlines()[stage.parts[0]].bounds().centre().y.signum() + 1) as usize];
        match self.head(stage).kind.role {
            Role::Shield => "shield".into(),
            Role::Payload => "payload".into(),
            _ if stage.has_fuel_line && !has_engine(stage) => format!("{side}tank"),
            _ if !has_engine(stage) => format!("{side}section"),
            _ if stage.side == Side::Beside => format!("{side}booster"),
            _ => {
                let is_earlier =
                    |other: &&StageParts| other.side != Side::Beside && other.drops < stage.drops;
                let earlier = self.staging.stages().iter().filter(is_earlier).filter(|it| has_engine(it));
                let number = 1 + earlier.map(|it| it.drops).collect::<BTreeSet<_>>().len();
                format!("{side}stage {number}")
            }
        }
    }

    fn stage_class(&self, index: usize, problems: &mut Vec<Problem>) -> Class {
        let members = &self.staging.stages()[index].parts;
        let mut outlines =
            Outline::unite(members.iter().map(|&part| &self.structure.outlines()[part])).into_iter();
        let mut class = Class::new(outlines.next().map(|hull| hull.in_metres()).unwrap_or_default(), 0.0);
        let closed = |hole: Outline| {
            hole.corners().iter().chain(hole.corners().first()).copied().map(to_metres).collect()
        };
        class.detail.extend(outlines.map(closed));

        let density = self.fuelling.propellants[index].density.unwrap_or(0.0);
        let (mut moment, mut strength, mut names) = (DVec2::ZERO, 0.0, <[Names; 3]>::default());
        for &member in members {
            let (part, own) = (&self.design.parts[member], self.design.parts[member].kind.class());
            let (mut dry, mut load) = (own.dry_mass * part.stretch(), own.propellant * part.stretch());
            if self.fuelling.is_dead[member] {
                (dry, load) = (dry + load, 0.0);
            }
            let fill = part.kind.volume * part.stretch() * density;
            (dry, load) = (dry + part.kind.tankage * fill, load + fill);
            moment += part.centre_of_mass() * (dry + load + own.ammunition_mass());
            let loaded = class.ammunition_mass();
            self.fit(member, &mut class, &mut names);
            if !arm(&mut class, part, index == 0) {
                problems.push(Problem::on(member, Trouble::IdleWeapon));
            }
            // Rounds that it cannot fire are ballast.
            dry += own.ammunition_mass() - (class.ammunition_mass() - loaded);

            strength += own.hp * own.energy_per_hp() * part.stretch();
            (class.dry_mass, class.propellant) = (class.dry_mass + dry, class.propellant + load);
            // A stage stands the heat as well as its weakest part does.
            let tolerance = |aero: &Aero| aero.heat_limit * aero.nose_radius.sqrt();
            let both = class.aero.into_iter().chain([own.aero.unwrap_or_default()]);
            class.aero = both.min_by(|a, b| tolerance(a).total_cmp(&tolerance(b)));
        }
        class.aero.iter_mut().for_each(|aero| aero.drag_area = None);
        class.absorption = Some(strength / class.hp);
        // To the micrometre, so that the order of the sum leaves no mirrored stage lopsided.
        class.centre_of_mass = Some((moment / class.full_mass() * 1e6).round() / 1e6 + 0.0);
        class
    }

    /// Gives a stage's class one part's lines, thrusters, ports and parachutes.
    fn fit(&self, member: usize, class: &mut Class, [thrusters, ports, parachutes]: &mut [Names; 3]) {
        let (part, own) = (&self.design.parts[member], self.design.parts[member].kind.class());
        class
            .detail
            .extend(own.detail.iter().map(|line| line.iter().map(|&point| part.place(point)).collect()));
        let joints = self.structure.joints(member).iter();
        let seams = joints
            .filter(|it| it.part < member && self.staging.stage_of(it.part) == self.staging.stage_of(member));
        class
            .detail
            .extend(seams.map(|joint| vec![to_metres(joint.seam.span.min), to_metres(joint.seam.span.max)]));
        class.detail.extend(struts(member, &self.design.parts, self.structure));

        let works = |kind: ThrusterKind| kind != ThrusterKind::Main || !self.fuelling.is_dead[member];
        for mut thruster in own.thrusters.iter().filter(|thruster| works(thruster.kind)).cloned() {
            thruster.name = thrusters.fresh(&thruster.name);
            (thruster.position, thruster.direction_deg) =
                (part.place(thruster.position), part.aim(thruster.direction_deg));
            class.thrusters.push(thruster);
        }
        for mut port in own.ports.iter().cloned() {
            port.name = ports.fresh(&port.name);
            (port.position, port.direction_deg) = (part.place(port.position), part.aim(port.direction_deg));
            class.ports.push(port);
        }
        for mut parachute in own.parachutes.iter().cloned() {
            parachute.name = parachutes.fresh(&parachute.name);
            parachute.position = Some(part.place(parachute.position.unwrap_or_default()));
            class.parachutes.push(parachute);
        }
        class.radar = class.radar.into_iter().chain(own.radar).max_by(|a, b| a.range.total_cmp(&b.range));
    }
}

/// The open truss that a decoupler raises round an engine that stands on it, to the part above. It is not solid.
pub(crate) fn struts(part: usize, parts: &[Part], structure: &Structure) -> Vec<Vec<DVec2>> {
    let ahead = |part: usize| structure.joints(part).iter().find(|joint| joint.seam.normal == I64Vec2::X);
    let engine =
        ahead(part).filter(|it| parts[part].kind.role.is_decoupler() && parts[it.part].kind.is_engine());
    let Some((engine, above)) = engine.and_then(|engine| Some((engine.part, ahead(engine.part)?))) else {
        return Vec::new();
    };
    let [ring, bell, tank] = [part, engine, above.part].map(|part| structure.outlines()[part].bounds());
    let metres = |x: i64, y: i64| to_metres(I64Vec2::new(x, y));
    let sides = [(ring.max.y, tank.max.y, -1.0), (ring.min.y, tank.min.y, 1.0)];
    let strut = |(foot, head, inward): (i64, i64, f64)| {
        let (foot, brace) = (metres(ring.max.x, foot), 0.16e-3 * ring.size().y as f64);
        vec![foot, metres(bell.max.x, head), foot + dvec2(0.0, inward * brace)]
    };
    sides.map(strut).to_vec()
}

/// Gives a class a part's weapons and turrets. Returns false if it has any that the class cannot use.
fn arm(class: &mut Class, part: &Part, is_last_stage: bool) -> bool {
    let own = part.kind.class();
    let round = |weapon: &Weapon| {
        let mut round = weapon.clone();
        (round.rounds, round.tubes) = (0, Vec::new());
        round
    };
    let fits = |weapon: &Weapon| {
        is_last_stage && class.weapon(weapon.kind).is_none_or(|it| round(it) == round(weapon))
    };
    if !own.weapons.iter().all(fits) {
        return false;
    }
    for weapon in &own.weapons {
        if class.weapon(weapon.kind).is_none() {
            class.weapons.push(round(weapon));
        }
        for magazine in class.weapons.iter_mut().filter(|magazine| magazine.kind == weapon.kind) {
            magazine.rounds = magazine.rounds.saturating_add(weapon.rounds);
            magazine.tubes.extend(weapon.tubes.iter().map(|&tube| part.place(tube)));
        }
    }
    for mut turret in own.turrets.iter().copied() {
        (turret.position, turret.direction_deg) =
            (part.place(turret.position), part.aim(turret.direction_deg));
        class.turrets.push(turret);
    }
    true
}

/// Hands out "main", then "main 2" and so on.
#[derive(Default)]
struct Names(BTreeMap<String, u32>);

impl Names {
    fn fresh(&mut self, name: &str) -> String {
        let count = *self.0.entry(name.into()).and_modify(|count| *count += 1).or_insert(1);
        // The numbered name may be one that a part has by itself.
        if count == 1 { name.into() } else { self.fresh(&format!("{name} {count}")) }
    }
}
