//! The art of a game's celestials, each charted when it is first seen and then kept.

mod chart;
mod rows;
mod seeded;
mod shapes;
mod sphere;

use std::sync::{Arc, OnceLock};

use periapse_game::{Art, CelestialSpec, Game, Terrain};

pub(crate) use chart::{Chart, Crater};
pub(crate) use rows::{ROWS, latitude_of};
use seeded::{GIANT_RADIUS, invent};
pub(crate) use sphere::lift;

use crate::lookup::is_star;
use crate::noise::mix;

#[derive(Default)]
pub(crate) struct Atlas {
    /// In the order of the game's celestials.
    pages: Vec<Page>,
}

pub(crate) struct Page {
    pub art: Arc<Art>,
    /// For whatever else about its looks is left to chance.
    pub seed: u64,
    /// Whether it is neither a star nor a giant of gas.
    pub is_solid: bool,
    is_invented: bool,
    chart: OnceLock<Chart>,
}

impl Atlas {
    /// Keeps what still fits: a view may be handed another game, as when its scene's file has changed.
    pub(crate) fn refresh(&mut self, game: &Game) {
        let scenario = game.scenario();
        self.pages.truncate(scenario.celestials.len());
        for (index, (spec, (id, _))) in scenario.celestials.iter().zip(game.world().celestials()).enumerate()
        {
            // Written art owes nothing to the scene, so that a world looks the same in all of them.
            let start = if spec.appearance.art.is_some() { 0 } else { scenario.seed };
            let seed = spec
                .name
                .bytes()
                .fold(mix(start, spec.radius.to_bits()), |seed, byte| mix(seed, byte.into()));
            let is_star = is_star(game, id);
            match self.pages.get_mut(index) {
                Some(page) => page.refresh(spec, is_star, seed),
                None => self.pages.push(Page::new(spec, is_star, seed)),
            }
        }
    }

    pub(crate) fn pages(&self) -> &[Page] {
        &self.pages
    }
}

impl Page {
    fn new(spec: &CelestialSpec, is_star: bool, seed: u64) -> Self {
        let invented = || Arc::new(invent(seed, spec.radius, is_star, spec.atmosphere.is_some()));
        let art = spec.appearance.art.clone();
        Self {
            is_solid: spec.radius < GIANT_RADIUS,
            is_invented: art.is_none(),
            art: art.unwrap_or_else(invented),
            seed,
            chart: OnceLock::new(),
        }
    }

    fn refresh(&mut self, spec: &CelestialSpec, is_star: bool, seed: u64) {
        match &spec.appearance.art {
            // A rewind brings equal art at a new address. Taking that makes the next comparison a cheap one.
            Some(art) if self.seed == seed && (Arc::ptr_eq(art, &self.art) || *art == self.art) => {
                self.art = Arc::clone(art);
            }
            None if self.seed == seed && self.is_invented => {}
            _ => *self = Self::new(spec, is_star, seed),
        }
    }

    pub(crate) fn chart(&self, terrain: Option<&Terrain>) -> &Chart {
        self.chart.get_or_init(|| Chart::new(&self.art, self.seed, terrain))
    }
}
