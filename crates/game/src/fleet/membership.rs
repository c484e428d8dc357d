//! Adding craft that have been checked and placed, and removing one.

use periapse_physics::{Assembly, BodyDef, CelestialId, Motion};

use crate::emit::emit;
use crate::query::expect_craft;
use crate::state::{ClassId, CraftState, Role, Sensor, layer};
use crate::wake::{Change, notify};
use crate::{
    Berthing, Craft, CraftId, CraftSpec, EventKind, Game, Placement, air, autopilot, body, docking, keeping,
    mission, placing, staging,
};

/// Craft that arrive together, and so may start docked to each other. They get the fleet's next handles, in order,
/// and their stages those after that.
#[derive(Default)]
pub(crate) struct Arrivals<'a> {
    pub(crate) craft: Vec<Arrival<'a>>,
    /// Hosts come before their visitors.
    pub(crate) docked: Vec<Berthing>,
    pub(crate) landed: Vec<(CraftId, CelestialId)>,
}

pub(crate) struct Arrival<'a> {
    pub(crate) spec: &'a CraftSpec,
    pub(crate) class: ClassId,
    pub(crate) motion: Motion,
}

pub(crate) fn add(game: &mut Game, arrivals: &Arrivals) {
    let first = game.state.fleet.next_id();
    let leads: Vec<_> = arrivals.craft.iter().map(|arrival| add_one(game, arrival)).collect();
    leads.into_iter().for_each(|lead| add_stages(game, lead));
    arrivals.docked.iter().for_each(|&berthing| docking::link(game, berthing));
    // Linking sets an assembly in motion, so it is put to rest afterwards.
    for &(craft, ground) in &arrivals.landed {
        game.world.rest_on(game.state.fleet[craft].body(), ground);
    }
    notify(game, Change::CraftAdded { first });
}

/// Puts a craft that was held back into the world, whole and under the handle that it has had from the start.
pub(super) fn add_again(game: &mut Game, id: CraftId, arrival: &Arrival) {
    let craft = build(game, arrival);
    game.state.fleet.replace(id, craft);
    fit_out(game, id);
    notify(game, Change::CraftAdded { first: id });
}

fn add_one(game: &mut Game, arrival: &Arrival) -> CraftId {
    let craft = build(game, arrival);
    game.state.docking.add_craft(game.classes[arrival.class].centred().ports.len());
    let id = game.state.fleet.add(craft);
    fit_out(game, id);
    id
}

/// Adds its body to the world.
fn build(game: &mut Game, &Arrival { spec, class: class_id, motion }: &Arrival) -> CraftState {
    let class = game.classes.share(class_id);
    let class = class.centred();
    let mass = class.dry_mass + class.ammunition_mass() + spec.propellant.unwrap_or(class.propellant);
    let def = BodyDef::new(game.classes.hull_shape(class_id), mass, motion);
    let body = game.world.add_body(def.precise().reported().filter(layer::CRAFT));
    let mut craft = CraftState::new(spec, (class_id, class), body, motion, game.tick());
    craft.keeping = class.station_keeping.map(|_| keeping::holding(game, motion.position));
    craft
}

fn fit_out(game: &mut Game, id: CraftId) {
    let body = game.state.fleet[id].body();
    body::assign_role(game, body, Role::Craft(id));
    air::add_airframe(game, id);
    docking::open_ports(game, id);
    if let Some(shield) = expect_craft(game, id).class().shield {
        let zone = game.world.add_zone(body, shield.radius, layer::ROCK.is | layer::ROUND.is);
        game.state.sensors.insert(zone, Sensor::Shield(id));
    }
}

/// Adds a craft's stages, full and whole, and joins them to it.
fn add_stages(game: &mut Game, owner: CraftId) {
    let class = game.classes.share(game.state.fleet[owner].class());
    for (stage, stage_class) in class.centred().stages.iter().zip(class.stages()) {
        let craft = expect_craft(game, owner);
        let mut spec =
            CraftSpec::new(stage.craft_name(craft.name()), &stage.class_name, Placement::default());
        spec.side = Some(craft.side().to_owned());
        let (host, motion) = (craft.body(), placing::mounted(craft.motion(), stage.pose()));
        let class = game.classes.find_or_add(stage_class, &mut game.world);
        let id = add_one(game, &Arrival { spec: &spec, class, motion });
        let body = game.state.fleet[id].body();
        game.world.join(host, body);
        // Far from the origin its place was rounded, and even a hair's breadth would unbalance the engines.
        game.world.set_link(host, body, stage.pose());
        game.state.fleet.attach(owner, id);
        add_stages(game, id);
    }
}

/// Ends every tie between a craft and the rest of the game, and takes it out. Returns how it flew once it was loose.
pub(crate) fn remove(game: &mut Game, id: CraftId) -> Assembly {
    autopilot::disengage(game, id);
    docking::detach(game, id);
    staging::detach(game, id);
    if let Some(zone) = game.state.sensors.find(Sensor::Shield(id)) {
        game.world.remove_sensor(zone);
        game.state.sensors.remove(zone);
    }
    let body = game.state.fleet[id].body();
    let last = game.world.assembly(body);
    body::remove(game, body);
    last
}

/// Removes a craft by order, and the stages that are still on it.
pub(crate) fn withdraw(game: &mut Game, id: CraftId) {
    for id in expect_craft(game, id).vessel().into_iter().map(Craft::id).collect::<Vec<_>>() {
        remove(game, id);
        mission::on_removed(game, id);
        emit(game, EventKind::Removed { craft: id });
    }
}
