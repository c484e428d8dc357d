//! The worlds that a ship can start on.

use std::sync::{LazyLock, OnceLock};

use periapse_design::{Ground, Launch};
use periapse_game::{CelestialSpec, Game, Place, Placement, Scenario};
use periapse_scene::Source;
use periapse_widgets::cycle;

/// The scene whose worlds and stations a test flight has.
const SYSTEM: &str = "solar";
/// The world of a design that names none.
const HOME: &str = "Earth";
/// A test flight's orbit, in radii of what is clear of ground and air.
const LOW_ORBIT: f64 = 1.03;

pub(super) static SOLAR: LazyLock<Scenario> = LazyLock::new(|| match Source::open(SYSTEM) {
    Ok(Source::Scene(scene)) => scene.scenario,
    _ => panic!("`{SYSTEM}` is a built-in scene"),
});

static WORLDS: LazyLock<Vec<World>> = LazyLock::new(|| {
    let all = SOLAR.celestials.iter().map(|spec| World { spec, surface: OnceLock::new() });
    all.filter(|world| Launch::suits(world.spec)).collect()
});

pub(crate) struct World {
    pub(super) spec: &'static CelestialSpec,
    /// The pressure at its radius, and the radius that is clear of ground and air.
    surface: OnceLock<(f64, f64)>,
}

impl World {
    /// That of a design.
    pub(crate) fn named(name: Option<&str>) -> &'static Self {
        let find = |name: &str| WORLDS.iter().find(|world| world.name().eq_ignore_ascii_case(name));
        name.and_then(find).or_else(|| find(HOME)).expect("the home world has ground")
    }

    /// The next one outwards, or inwards.
    pub(crate) fn neighbour(&self, is_outwards: bool) -> &'static Self {
        let mut name = self.name();
        cycle(&mut name, &Vec::from_iter(WORLDS.iter().map(Self::name)), is_outwards);
        Self::named(Some(name))
    }

    pub(crate) fn name(&self) -> &'static str {
        &self.spec.name
    }

    /// At its radius, m/s².
    pub(crate) fn gravity(&self) -> f64 {
        self.spec.gm / (self.spec.radius * self.spec.radius)
    }

    pub(crate) fn ground(&self) -> Ground {
        Ground::new(self.gravity(), self.surface().0)
    }

    /// The radius of a low orbit, m.
    pub(super) fn low_orbit(&self) -> f64 {
        LOW_ORBIT * self.surface().1
    }

    /// Its first site, or else its top.
    pub(super) fn pad(&self) -> Place {
        let on = self.name().to_owned();
        match self.spec.appearance.sites.first() {
            Some(site) => Place::AtSite { on, site: site.name.clone() },
            None => Place::Landed { on, angle_deg: 90.0 },
        }
    }

    /// A scenario of it alone, with nothing built on it.
    pub(super) fn alone(&self) -> Scenario {
        let (mut scenario, mut spec) = (Scenario::default(), self.spec.clone());
        spec.placement = Placement { place: Place::default(), ..spec.placement };
        spec.structures.clear();
        (scenario.seed, scenario.celestials) = (SOLAR.seed, vec![spec]);
        scenario
    }

    fn surface(&self) -> (f64, f64) {
        *self.surface.get_or_init(|| {
            let game = Game::new(&self.alone()).expect("a world of the catalogue stands by itself");
            let (ephemeris, (id, _)) =
                (game.world().ephemeris(), game.world().celestials().next().expect("it has one"));
            (ephemeris.pressure(id, 0.0), ephemeris.clear_radius(id))
        })
    }
}
