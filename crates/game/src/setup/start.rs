//! The steps of set-up, in order. Bodies get their handles as they are added, so the order is part of the rules.

use std::sync::Arc;

use periapse_physics::{Celestial, Settings, World};

use super::field::add_field;
use super::layout::{Layout, lay_out};
use super::mission::resolve_mission;
use super::overlap::refuse_overlaps;
use super::periods::refuse_quick_orbits;
use super::rocks::{add_rocks, rock_shapes};
use super::roster::{Entry, Roster};
use super::script::{resolve_orders, resolve_site, resolve_view};
use super::waves::resolve_waves;
use crate::fleet::{self, Arrival, Arrivals};
use crate::query::{names, resolve_target};
use crate::state::{Classes, State, StormState};
use crate::wake::{Change, notify};
use crate::{CraftId, Game, KeyPath, Rules, Scenario, SetupError, TICKS_PER_SECOND, Target, scenario};

impl Game {
    /// Starts a flight, or says what is wrong with the scenario and where.
    pub fn new(scenario: &Scenario) -> Result<Self, SetupError> {
        start(scenario)
    }
}

pub(crate) fn start(scenario: &Scenario) -> Result<Game, SetupError> {
    let classes: Vec<_> = scenario::check(scenario)?.into_iter().map(Arc::new).collect();
    let roster = Roster::new(scenario, &classes);
    let (mut layout, rock_shapes) = (lay_out(&roster)?, rock_shapes(scenario)?);
    refuse_overlaps(&roster, &layout, &rock_shapes)?;

    let mut game = with_celestials(scenario, &mut layout)?;
    refuse_quick_orbits(&roster, &layout, game.world.ephemeris())?;
    add_fleet(&mut game, &roster, &layout);
    add_rocks(&mut game, &roster, &layout, rock_shapes)?;

    let names = names(&game);
    let orders = resolve_orders(&KeyPath::default(), "order", &scenario.orders, &names)?;
    let fields = scenario.fields.iter().enumerate().map(|(index, field)| {
        let at = KeyPath::root("field").index(index);
        Ok((names.object(at.key("center"), &field.center)?, at, field))
    });
    let fields: Vec<_> = fields.collect::<Result<_, SetupError>>()?;
    let (target, mission) = (resolve_view(&scenario.view, &names)?, resolve_mission(scenario, &names)?);
    let (site, waves) = (resolve_site(&scenario.view, &names)?, resolve_waves(scenario, &names)?);

    fields.into_iter().try_for_each(|(centre, at, field)| add_field(&mut game, &at, field, centre))?;
    // They were added so as to get their handles, and to keep the fields' rocks from where they will arrive.
    waves.iter().flat_map(|wave| &wave.craft).for_each(|&id| _ = fleet::remove(&mut game, id));
    game.state.waves = waves;
    game.state.storm = scenario.storm.map(|storm| StormState::new(storm.lives));
    orders.into_iter().for_each(|(tick, order)| game.state.queued.push(tick, order));
    if let Some(player) = game.player() {
        let target = target.and_then(|target| resolve_target(&game, player, target).ok());
        game.state.fleet[player].select(target.map(Target::from));
        site.into_iter().for_each(|site| game.state.fleet[player].select_site(site));
    }
    game.state.starting_totals = scenario.view.totals.then(|| game.totals());
    game.state.mission = mission;
    notify(&mut game, Change::Started);
    Ok(game)
}

fn with_celestials(scenario: &Scenario, layout: &mut Layout) -> Result<Game, SetupError> {
    let Rules { restitution, friction, strides, .. } = scenario.rules;
    let settings =
        Settings::default().with_restitution(restitution).with_friction(friction).with_strides(strides);
    assert_eq!(settings.ticks_per_second, TICKS_PER_SECOND);
    let mut world = World::new(settings);
    for (index, spec) in scenario.celestials.iter().enumerate() {
        let motion = layout.motions[&Entry::Celestial(index)];
        let id = world.add_celestial(Celestial { gm: spec.gm, radius: spec.radius, motion });
        if let Some(terrain) = layout.terrains[index].take() {
            world.set_terrain(id, terrain);
        }
        if let Some(air) = &spec.atmosphere {
            world.set_atmosphere(id, air.build(&Entry::Celestial(index).path().key("atmosphere"))?);
        }
    }
    Ok(Game::from_parts(Arc::new(scenario.clone()), Classes::default(), world, State::new(scenario.seed)))
}

fn add_fleet(game: &mut Game, roster: &Roster, layout: &Layout) {
    let add = |class| game.classes.add(Arc::clone(class), &mut game.world);
    let ids: Vec<_> = roster.classes.iter().map(add).collect();
    let craft = roster.scenario.craft.iter().enumerate().map(|(index, spec)| Arrival {
        spec,
        class: ids[roster.class_index(index)],
        motion: layout.motions[&Entry::Craft(index)],
    });
    let celestials: Vec<_> = game.world.celestials().map(|(id, _)| id).collect();
    let landed = layout.landed.iter().map(|&(craft, ground)| (CraftId(craft as u32), celestials[ground]));
    fleet::add(
        game,
        &Arrivals { craft: craft.collect(), docked: layout.docked.clone(), landed: landed.collect() },
    );
}
