//! Checking and placing a craft that an order or a wave brings into a running game.

use std::sync::Arc;

use periapse_geometry::{Shape, interpenetrate};
use periapse_physics::{CelestialId, Motion};

use super::membership::{Arrival, Arrivals, add, add_again};
use crate::class::PreparedClass;
use crate::emit::emit;
use crate::limits::MAX_CRAFT;
use crate::query::{expect_craft, find_object, names};
use crate::spec::{Base, check_craft};
use crate::state::ClassId;
use crate::{
    Berthing, Class, CraftId, CraftSpec, DVec2, EventKind, Fault, Game, KeyPath, Kind, NewCraft, Object,
    ObjectId, Place, PortId, Refusal, SetupError, placing,
};

/// How many places a craft of a wave tries, each its own width beyond the last.
const PLACES_TRIED: u32 = 64;

/// A new craft's class.
enum Source {
    Known(ClassId),
    New(Arc<PreparedClass>),
}

/// What holds a new craft.
#[derive(Clone, Copy)]
enum Support {
    None,
    Berth(Berthing),
    Ground(CelestialId),
}

pub(crate) fn spawn(game: &mut Game, new: &NewCraft) -> Result<(), Refusal> {
    check_and_add(game, new).map_err(|error| Refusal::CannotSpawn(Box::new(error)))
}

/// Brings in a craft that was held back, at the first clear place from its own. With none, or if the body that it is
/// placed by is gone, it stays away.
pub(crate) fn bring_in(game: &mut Game, id: CraftId) -> Result<(), SetupError> {
    let (scenario, class_id) = (Arc::clone(&game.scenario), game.state.fleet[id].class());
    let (spec, class) = (&scenario.craft[id.index()], &game.classes[class_id]);
    let found = place(game, spec, class).and_then(|(wanted, _)| {
        let step = DVec2::Y * (2.0 * class.hull().bounding_radius());
        let try_place = |number: u32| {
            let motion = Motion { position: wanted.position + step * f64::from(number), ..wanted };
            check_clear(game, spec, class, motion, Support::None).map(|()| motion)
        };
        (1..PLACES_TRIED).fold(try_place(0), |found, number| found.or_else(|_| try_place(number)))
    });
    add_again(game, id, &Arrival { spec, class: class_id, motion: found? });
    emit(game, EventKind::Spawned { craft: id });
    Ok(())
}

/// A fault changes nothing: even a new class is kept only once the craft is sure to fit.
fn check_and_add(game: &mut Game, new: &NewCraft) -> Result<(), SetupError> {
    let (spec, source) = (&new.spec, find_class(game, new)?);
    let class = match &source {
        Source::Known(id) => &game.classes[*id],
        Source::New(class) => class,
    };
    check_names_and_room(game, &spec.name, class.centred())?;
    check_craft(&KeyPath::default(), spec, class.as_written())?;
    let (motion, support) = place(game, spec, class)?;
    check_clear(game, spec, class, motion, support)?;

    let class = match source {
        Source::Known(id) => id,
        Source::New(class) => game.classes.add(class, &mut game.world),
    };
    let craft = game.state.fleet.next_id();
    let mut arrivals = Arrivals { craft: vec![Arrival { spec, class, motion }], ..Arrivals::default() };
    match support {
        Support::None => {}
        Support::Berth(berthing) => {
            let host = expect_craft(game, berthing.berth.craft);
            arrivals.docked.push(berthing);
            arrivals.landed.extend(host.resting_on().map(|ground| (host.id(), ground)));
        }
        Support::Ground(ground) => arrivals.landed.push((craft, ground)),
    }
    add(game, &arrivals);
    emit(game, EventKind::Spawned { craft });
    Ok(())
}

fn find_class(game: &Game, NewCraft { spec, class }: &NewCraft) -> Result<Source, SetupError> {
    let (at, name) = (KeyPath::root("class"), &spec.class);
    match (game.classes.find(name), class) {
        (Some(id), Some(class)) if class != game.classes[id].as_written() => {
            Err(at.invalid(format!("the game has another class named {name:?}")))
        }
        (Some(id), _) => Ok(Source::Known(id)),
        (None, Some(class)) => Ok(Source::New(Arc::new(PreparedClass::new(name, class)?))),
        (None, None) => Err(at.unknown("class", name, game.classes.names())),
    }
}

fn check_names_and_room(game: &Game, name: &str, class: &Class) -> Result<(), SetupError> {
    let names = [vec![name.to_owned()], class.stage_names(name)].concat();
    if game.fleet().count() + names.len() > MAX_CRAFT {
        return Err(KeyPath::root("craft").invalid(format!("the limit is {MAX_CRAFT}")));
    }
    let mut taken = names.iter().filter(|name| game.find(name).is_some()).cloned().collect();
    names.iter().try_for_each(|name| KeyPath::default().new_name(name, &mut taken))
}

fn place(game: &Game, spec: &CraftSpec, class: &PreparedClass) -> Result<(Motion, Support), SetupError> {
    let (base, at) = spec.placement.place.base(&KeyPath::default());
    let base: ObjectId = match base {
        Base::Origin => {
            return Ok((placing::in_flight(&spec.placement, Motion::default(), 0.0), Support::None));
        }
        Base::Body(name) => names(game).object(at.clone(), name)?,
        Base::Celestial(name) => names(game).celestial(at.clone(), name)?.into(),
        Base::Craft(name) => names(game).craft(at.clone(), name)?.into(),
    };
    let motion = find_object(game, base).map_err(|gone| at.invalid(gone.to_string()))?.motion();
    Ok(match (&spec.placement.place, base) {
        (Place::Docked { port, own_port, .. }, ObjectId::Craft(host)) => {
            let (at, own_ports) = (KeyPath::root("docked"), &class.centred().ports);
            let (berths, docking) = (&expect_craft(game, host).class().ports, &game.state.docking);
            let is_taken = |index| {
                let berth = PortId { craft: host, index };
                // The host's autopilot may be about to dock by that port.
                let is_in_use = docking.reservation(host).is_some_and(|berthing| berthing.own == berth);
                is_in_use || docking.link(berth).is_some() || docking.reserved_for(berth).is_some()
            };
            let berth = placing::find_berth(&at, port, berths, is_taken)?;
            let own = placing::find_own_port(
                &at,
                (&spec.name, own_ports),
                own_port.as_deref(),
                &berths[berth],
                |_| false,
            )?;
            let berthing = Berthing {
                own: PortId { craft: game.state.fleet.next_id(), index: own },
                berth: PortId { craft: host, index: berth },
            };
            (placing::docked(&own_ports[own], &berths[berth], motion), Support::Berth(berthing))
        }
        (place @ (Place::Landed { .. } | Place::AtSite { .. }), ObjectId::Celestial(id)) => {
            (placing::landed(&KeyPath::default(), class, place, ground(game, id))?, Support::Ground(id))
        }
        _ => {
            let gm = base.celestial().map_or(0.0, |id| game.world.celestial(id).gm);
            (placing::in_flight(&spec.placement, motion, gm), Support::None)
        }
    })
}

fn ground(game: &Game, id: CelestialId) -> placing::Ground<'_> {
    let (spec, terrain) = (&game.scenario.celestials[id.index()], game.world.ephemeris().terrain(id));
    placing::Ground { spec, terrain, motion: game.world.celestial(id).motion }
}

fn check_clear(
    game: &Game,
    spec: &CraftSpec,
    class: &PreparedClass,
    motion: Motion,
    support: Support,
) -> Result<(), SetupError> {
    // A port may lie inside its hull, and a landed craft was stood on its surface exactly.
    let holder = match support {
        Support::None => None,
        Support::Berth(berthing) => Some(berthing.berth.craft.into()),
        Support::Ground(ground) => Some(ground.into()),
    };
    let mut struck = Vec::new();
    for (number, (hull, pose)) in class.hulls().into_iter().enumerate() {
        let (hull, pose) = (Shape::polygon(hull.clone()), motion.pose().transform_pose(pose));
        let is_held =
            |other: &Object| Some(other.id()) == holder && (number == 0 || other.kind() == Kind::Celestial);
        let mut near: Vec<_> = game.celestials().collect();
        game.for_each_near(pose.position, hull.bounding_radius(), |other| near.push(other));
        struck.extend(near.into_iter().filter(|other| {
            let is_inside = || match other.id().celestial() {
                Some(id) => placing::is_buried(&hull, pose, ground(game, id)),
                None => other
                    .shape()
                    .is_some_and(|shape| interpenetrate(&hull, pose, shape, other.motion().pose())),
            };
            !is_held(other) && other.kind() != Kind::Debris && is_inside()
        }));
    }
    // The order in which bodies are found depends on caches, and must not choose the message.
    let Some(other) = struck.into_iter().min_by_key(|other| other.id()) else { return Ok(()) };
    let other = other.name().map_or_else(|| format!("a {}", other.kind().name()), str::to_owned);
    Err(KeyPath::root(spec.placement.place.key()).fault(Fault::Overlap(spec.name.clone(), other)))
}
