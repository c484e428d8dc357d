//! The path along which a burn is dragged: the one that the ship would have without it.

use periapse_game::{Craft, Tick, ticks_in};
use periapse_orbits::{Burn, Conic, Path, Predictor};

use crate::background::Background;
use crate::forecast::horizon;

pub(crate) enum Slide {
    /// Getting to a burn that is a year away takes a while.
    Finding(Background<Path>),
    Along(Box<Path>),
}

impl Slide {
    /// For the burn at `index` among `burns`.
    pub(super) fn new(ship: Craft<'_>, burns: &[Burn], index: usize) -> Self {
        let (planner, earlier, burn) = (ship.planner(), burns[..index].to_vec(), burns[index]);
        let (horizon, target) = (horizon(ship.object(), 1.0), ship.goal().map(|goal| goal.target));
        Self::Finding(Background::start(move |outbox| {
            let planner = planner.after(&earlier);
            let (coast, ephemeris) = (planner.coast(), planner.coast().ephemeris());
            let conic =
                ephemeris.primary_of(coast.position()).map(|id| Conic::around(ephemeris, id, coast.into()));
            // One revolution round the burn, so that one planned for a later lap stays on that lap.
            let half_lap =
                conic.and_then(|conic| conic.period()).map_or(Tick::MAX, |period| ticks_in(period / 2.0));
            let is_first_lap = burn.tick.saturating_sub(coast.tick()) / 2 < half_lap;
            let from = if is_first_lap { planner.earliest(burn.delta_v()) } else { burn.tick - half_lap };
            let predictor = Predictor::new(planner.until(from).coast().clone(), horizon).far_sighted();
            outbox.send(target.into_iter().fold(predictor, Predictor::with_target).finish());
        }))
    }

    /// Takes the path if it has come, or with `wait` at once. Returns whether it came just now.
    pub(super) fn collect(&mut self, wait: bool) -> bool {
        let Self::Finding(work) = self else { return false };
        work.next(wait).map(|path| *self = Self::Along(Box::new(path))).is_some()
    }

    pub(super) fn path(&self) -> Option<&Path> {
        if let Self::Along(path) = self { Some(path) } else { None }
    }
}
