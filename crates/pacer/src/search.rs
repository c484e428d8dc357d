//! Tuning a technique's genes by an evolution strategy: mutate the best so far, and keep what is better.

use periapse_game::{Game, Ranking};
use rayon::prelude::*;

use crate::cockpit::Cockpit;
use crate::genes::Genes;
use crate::plans::Plan;

/// The mutants of each generation. They are flown side by side, and the result does not depend on the threads.
const BROOD: usize = 8;
/// How many of the first genes the first quarter of the search keeps to.
const BROAD_GENES: usize = 6;
/// No attempt is flown for longer, s.
const LONGEST: f64 = 420.0;

/// The best attempt at a mission.
pub struct Best {
    /// Its time, or its propellant if the mission is ranked by that. None if it did not complete the mission.
    pub figure: Option<f64>,
    /// How long it flew, s.
    pub seconds: f64,
    /// Why it failed, or which goal it did not meet.
    pub failure: String,
    /// Its orders, each as an inline table.
    pub orders: Vec<String>,
    /// The goals that it left, and then its figure or how far it fell short. Less is better.
    cost: (usize, f64),
    genes: Genes,
}

/// Flies about so many attempts at the mission of that name, from its `start`.
pub fn search(name: &str, start: &Game, attempts: usize) -> Best {
    let (plan, mut random) = (Plan::for_name(name), fastrand::Rng::with_seed(1));
    let ranking = start.scenario().challenge().map_or(Ranking::Time, |each| each.ranking);
    let (count, mut best) =
        (plan.gene_count(start), attempt(plan, start, ranking, Genes::default(), LONGEST));
    for generation in 0..attempts / BROOD {
        let mutants: Vec<_> = (0..BROOD)
            .map(|_| {
                // The first genes bear on the whole flight, so they are tuned before the details can make up for them.
                if generation < attempts / BROOD / 4 {
                    return best.genes.mutated(count.min(BROAD_GENES), 0.5, 0.7, &mut random);
                }
                // Bold steps find another way round, and small ones polish this one.
                let (share, step) =
                    ([0.04, 0.15, 0.5][random.usize(..3)], [0.05, 0.2, 0.5, 1.2][random.usize(..4)]);
                best.genes.mutated(count, share, step, &mut random)
            })
            .collect();
        let until = if best.figure.is_some() && ranking == Ranking::Time { best.seconds } else { LONGEST };
        let brood: Vec<_> =
            mutants.into_par_iter().map(|genes| attempt(plan, start, ranking, genes, until)).collect();
        // A tie goes to the mutant, so that genes which do nothing yet can drift.
        best =
            brood.into_iter().fold(best, |best, mutant| if mutant.cost <= best.cost { mutant } else { best });
    }
    best
}

fn attempt(plan: Plan, start: &Game, ranking: Ranking, genes: Genes, until: f64) -> Best {
    let mut cockpit = Cockpit::new(start.clone());
    let shortfall = plan.fly(&mut cockpit, &genes, until);
    let mission = cockpit.game().mission().expect("only missions are flown");
    let outcome = mission.outcome_without_par();
    let won = outcome.as_ref().filter(|outcome| outcome.failure.is_none());
    let figure = won.map(|outcome| ranking.choose(outcome.seconds, outcome.propellant));
    let left: Vec<_> = mission.goals().filter(|goal| !goal.met).map(|goal| goal.text).collect();
    let cause = outcome.as_ref().and_then(|outcome| outcome.failure.as_deref()).unwrap_or("given up");
    Best {
        figure,
        seconds: outcome.as_ref().map_or(cockpit.game().time(), |outcome| outcome.seconds),
        failure: format!("{cause}, {shortfall:.0} short of “{}”", left.first().unwrap_or(&"")),
        cost: (left.len(), figure.unwrap_or(shortfall)),
        genes,
        orders: cockpit.into_lines(),
    }
}
