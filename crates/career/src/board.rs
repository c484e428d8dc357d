//! What is on the board. It follows from the seed, the date and the books, so nothing of it is stored.

use periapse_design::Dollars;
use periapse_game::{Scenario, ticks_in};
use periapse_scene::Source;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::charter::Listing;
use crate::template::{Values, fill, number};
use crate::{Career, Deal, Offer, Ship, Standing};

/// The contracts that change with the season.
const PLACES: usize = 4;
/// Seconds.
const SEASON: f64 = 30.0 * 86_400.0;
const TONNE: f64 = 1000.0;

/// A contract as the client has written it. It is on offer once it has a [quote](crate::quote).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Draft {
    /// Its kind, or the name of the first.
    pub label: String,
    /// Whether it is a rung of the ladder.
    pub is_first: bool,
    /// What it asks, in a few words.
    pub title: String,
    /// The same in a sentence or two.
    pub description: String,
    /// Its goals, in order.
    pub goals: Vec<String>,
    /// What it pays.
    pub pay: Dollars,
    /// What a first brings besides.
    pub unlocks: Vec<String>,
    pub(crate) listing: String,
    /// What is handed over at the end, kg.
    pub(crate) freight: f64,
    pub(crate) propellant: f64,
    /// Its mission, and the client's craft.
    pub(crate) job: Scenario,
}

impl Deal {
    /// Takes a contract, on the terms of its offer, with any ship that suits it.
    pub fn take(draft: &Draft, offer: &Offer, ship: Ship) -> Self {
        Self::Take { listing: draft.listing.clone(), is_first: draft.is_first, allowed: offer.allowed, ship }
    }
}

impl Career<'_> {
    /// The firsts that are open, and then a few contracts.
    pub fn board(self) -> Vec<Draft> {
        let firsts = self.charter.firsts.iter().filter(|first| self.standing(first) == Standing::Open);
        let mut board: Vec<_> =
            firsts.filter_map(|first| self.draft(first, true, &mut self.dice(0, 0))).collect();
        let (standing, changing): (Vec<_>, Vec<_>) =
            self.charter.contracts.iter().partition(|it| it.is_standing);
        let places = (0..PLACES).map(|place| changing.iter().skip(place).step_by(PLACES).copied().collect());
        for (place, mut listings) in places.chain(standing.into_iter().rev().map(|it| vec![it])).enumerate() {
            let taken = listings.iter().filter_map(|listing| self.books.taken.get(&listing.name));
            let dice = &mut self.dice(place, taken.map(|&count| u64::from(count)).sum());
            listings.retain(|listing| self.is_open(listing));
            let listing = listings.get(dice.next_u32() as usize % listings.len().max(1));
            board.extend(listing.and_then(|listing| self.draft(listing, false, dice)));
        }
        board
    }

    fn dice(self, place: usize, taken: u64) -> Pcg32 {
        let words = [self.game.tick() / ticks_in(SEASON), place as u64, taken];
        let mixed = words.into_iter().fold(self.game.scenario().seed, |seed, word| {
            let mut dice = Pcg32::new(seed, word);
            // A stream's first numbers follow its neighbours'.
            dice.advance(2);
            dice.next_u64()
        });
        Pcg32::new(mixed, 0)
    }

    /// None if the charter's job cannot be read.
    fn draft(self, listing: &Listing, is_first: bool, dice: &mut Pcg32) -> Option<Draft> {
        let mut values: Values = listing.with.clone();
        for (name, &[least, greatest, step]) in &listing.draw {
            let steps = dice.next_u64() % (((greatest - least) / step) as u64).saturating_add(1);
            values.insert(name.clone(), (least + step * steps as f64).to_string());
        }
        // It numbers the client's craft. A job puts no space before it, so that no name can be a ship of the company's.
        let taken = self.books.taken.get(&listing.name).map_or(0, |&count| u64::from(count));
        values.insert("number".into(), (taken + 1).to_string());

        let text = fill(self.charter.jobs.get(&listing.job)?, &values).ok()?;
        let Source::Scene(scene) = Source::from_bytes(&listing.job, text.as_bytes()).ok()? else {
            return None;
        };
        let (job, value) = (scene.scenario, |name: &str| number(&values, name).unwrap_or(0.0));
        let extra = listing.pay_for.iter().map(|(name, rate)| Dollars::covering(rate * value(name)));
        Some(Draft {
            label: listing.label.clone(),
            is_first,
            title: job.title.clone()?,
            description: job.description.clone()?,
            goals: job.mission.as_ref()?.goals.iter().map(|goal| goal.text.clone()).collect(),
            pay: listing.pay + extra.sum(),
            unlocks: if is_first { self.unlocks(listing) } else { Vec::new() },
            listing: listing.name.clone(),
            freight: TONNE * value("freight"),
            propellant: TONNE * value("propellant"),
            job,
        })
    }
}
