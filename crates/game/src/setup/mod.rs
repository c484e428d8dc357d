//! From a scenario to a game: check it, place its bodies, refuse overlaps, and fill the world.

mod check;
mod field;
mod mission;
mod overlap;
mod place;
mod populate;
mod roster;
mod scatter;
mod script;

use std::sync::Arc;

use periapse_geometry::Shape;
use periapse_physics::{Celestial, Settings, World};

pub(crate) use self::check::check;
use self::overlap::{Solid, refuse_overlaps};
use self::place::{Layout, Placer};
use self::roster::{Entry, Roster};
use self::script::Names;
use crate::agenda::Job;
use crate::class::check_hull;
use crate::design::Design;
use crate::state::State;
use crate::{Game, KeyPath, RockShape, Scenario, SetupError, TICKS_PER_SECOND};

impl Game {
    /// Starts a flight, or says what is wrong with the scenario and where.
    pub fn new(scenario: &Scenario) -> Result<Self, SetupError> {
        let designs = Design::all_of(scenario)?;
        check(scenario)?;
        let roster = Roster::new(scenario);
        let layout = Placer { roster: &roster, designs: &designs }.lay_out()?;

        let mut game = Self::with_celestials(scenario, designs, &layout);
        let rock_shapes = rock_shapes(scenario)?;
        game.refuse_overlaps(&roster, &layout, &rock_shapes)?;
        game.add_fleet(&layout);
        let rocks = game.add_rocks(&roster, &layout, rock_shapes)?;

        let names =
            Names { roster: &roster, celestials: game.celestials().map(|each| each.id()).collect(), rocks };
        game.queue_script(&names)?;
        KeyPath::default().tables("field", &scenario.fields, usize::MAX, |at, field| {
            game.add_field(at, field, names.object(at.key("center"), &field.center)?)
        })?;
        game.apply_view(&names)?;
        game.start_mission(&names)?;
        if scenario.rules.wrap.is_some() {
            game.wake(Job::Wrap);
        }
        Ok(game)
    }

    fn with_celestials(scenario: &Scenario, designs: Arc<[Design]>, layout: &Layout) -> Self {
        let crate::Rules { restitution, friction, strides, .. } = scenario.rules;
        let settings =
            Settings::default().with_restitution(restitution).with_friction(friction).with_strides(strides);
        assert_eq!(settings.ticks_per_second, TICKS_PER_SECOND);
        let mut world = World::new(settings);
        for (index, spec) in scenario.celestials.iter().enumerate() {
            let motion = layout.motions[&Entry::Celestial(index)];
            world.add_celestial(Celestial { gm: spec.gm, radius: spec.radius, motion });
        }
        Self {
            scenario: Arc::new(scenario.clone()),
            designs,
            world,
            state: State::new(scenario),
            events: Vec::new(),
            par: Arc::default(),
        }
    }

    fn refuse_overlaps(&self, roster: &Roster, layout: &Layout, rocks: &[Shape]) -> Result<(), SetupError> {
        let discs: Vec<_> = self.scenario.celestials.iter().map(|spec| Shape::ball(spec.radius)).collect();
        let hulls: Vec<_> = self.designs.iter().map(|design| Shape::polygon(design.hull.clone())).collect();
        let solids = layout.motions.iter().map(|(&entry, motion)| {
            let shape = match entry {
                Entry::Celestial(index) => &discs[index],
                Entry::Craft(index) => &hulls[self.design_for(index)],
                Entry::Rock(index) => &rocks[index],
            };
            Solid { entry, shape, pose: motion.pose() }
        });
        refuse_overlaps(solids.collect(), roster, layout)
    }

    fn design_for(&self, craft: usize) -> usize {
        Design::position(&self.designs, &self.scenario.craft[craft].class)
    }
}

fn rock_shapes(scenario: &Scenario) -> Result<Vec<Shape>, SetupError> {
    let shapes = scenario.rocks.iter().enumerate().map(|(index, rock)| match &rock.shape {
        RockShape::Ball(radius) => Ok(Shape::ball(*radius)),
        RockShape::Hull(points) => {
            Ok(Shape::polygon(check_hull(&Entry::Rock(index).path(), points)?.centred()))
        }
    });
    shapes.collect()
}
