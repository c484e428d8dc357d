//! The built-in charter holds together.

use std::collections::BTreeSet;

use periapse_game::Order;

use super::rig::{RICH, Rig};
use crate::charter::{Charter, Listing};
use crate::{Ship, Skill, Yard, stations};

#[test]
fn it_has_twenty_firsts_and_eight_kinds_and_unlocks_each_part_once() {
    let charter = Charter::built_in();
    let jobs: BTreeSet<_> = charter.contracts.iter().map(|it| &it.job).collect();
    assert!(charter.firsts.len() >= 20 && jobs.len() >= 8);
    let mut unlocked: Vec<_> =
        charter.parts.iter().chain(charter.firsts.iter().flat_map(|it| &it.parts)).collect();
    unlocked.sort();
    assert_eq!(unlocked, Vec::from_iter(charter.catalogue.keys()));
    assert_eq!(
        charter.stock.len(),
        periapse_assets::DESIGNS.len() - 1,
        "all but the one that carries a class"
    );
}

/// A company that has flown what a listing comes after, and nothing else.
fn just_before(listing: &Listing, seed: u64) -> Rig {
    let mut rig = Rig::new(seed);
    rig.set(|desk| {
        let mut pending = listing.after.clone();
        while let Some(name) = pending.pop() {
            let first = desk.charter.listing(&name, true).unwrap();
            pending.extend(first.after.iter().cloned());
            if desk.books.reached.insert(name, 0).is_none() {
                stations::grant(desk, first);
            }
        }
        desk.books.money = RICH;
        stations::establish(desk);
    });
    rig
}

#[test]
fn each_listing_can_be_taken_and_planned_with_what_comes_before_it() {
    let charter = Charter::built_in();
    let all =
        charter.firsts.iter().map(|it| (it, true)).chain(charter.contracts.iter().map(|it| (it, false)));
    for (listing, is_first) in all {
        let is_it = |draft: &crate::Draft| draft.listing == listing.name && draft.is_first == is_first;
        let mut rig = (0..)
            .map(|seed| just_before(listing, seed))
            .find(|it| it.career().board().iter().any(is_it))
            .unwrap();
        let yard = listing.yard.as_deref().map_or(Yard::Pad, |name| rig.at(name));
        let ship = listing
            .ships
            .first()
            .map_or_else(|| Ship::Flying(rig.id("Halcyon")), |it| Ship::Stock(it.clone(), yard));
        let draft = rig.draft(&listing.name, is_first);
        if listing.lends {
            assert!(
                rig.career().blueprint(&ship).unwrap().0.class().ports.is_empty(),
                "it could give propellant away"
            );
            assert!(draft.pay > rig.career().bill(Some(&draft), &ship).unwrap().price, "{}", listing.name);
        }
        assert_eq!(rig.take(&draft, ship), Ok(()), "{}", listing.name);

        let mission = rig.ship().assignment().unwrap();
        assert_eq!(mission.solution().count(), mission.goals().count(), "{}", listing.name);
        let skills = |order: &Order| Skill::needed(&rig.game, rig.ship(), &order.action);
        let is_allowed =
            rig.career().check_skills(&Vec::from_iter(mission.solution().flat_map(skills))).is_ok();
        assert_eq!(is_allowed, !listing.is_by_hand, "{}", listing.name);
    }
}

#[test]
fn the_board_follows_from_the_seed_and_changes_with_it() {
    let titles = |seed| {
        let mut rig = Rig::new(seed);
        rig.set(|desk| desk.books.reached.extend(desk.charter.firsts.iter().map(|it| (it.name.clone(), 0))));
        Vec::from_iter(rig.career().board().into_iter().map(|draft| draft.title))
    };
    assert_eq!((titles(3).len(), titles(3)), (6, titles(3)));
    assert_eq!(BTreeSet::from_iter((0..8).map(titles)).len(), 8);
}
