//! What a ship costs, whether it suits a contract, and what it fetches.

use std::collections::BTreeMap;

use periapse_design::Dollars;
use periapse_game::{Class, Craft, CraftId};

use crate::books::Asset;
use crate::charter::Listing;
use crate::{Blueprint, Career, Draft, Owner, Ship, Yard};

/// What a ship takes to make ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bill {
    /// For its parts, for bringing them to its yard, and for the propellant that is bought.
    pub price: Dollars,
    /// Whether the client lends the ship, and takes that from the pay.
    pub is_lent: bool,
    /// The one that carries what the client wants, among the ship and its stages.
    pub(crate) carrier: usize,
}

/// A ship that the company has or could build, as a contract sees it.
struct Candidate<'a> {
    class: &'a Class,
    members: Vec<Asset>,
    /// Where it is, if that is a yard.
    yard: Option<Yard>,
    price: Dollars,
}

impl<'a> Career<'a> {
    /// What a ship costs for a contract, or with none. An error says why it cannot be had.
    pub fn bill(self, draft: Option<&Draft>, ship: &Ship) -> Result<Bill, String> {
        let candidate = self.candidate(ship)?;
        let listing = draft.and_then(|draft| self.charter.listing(&draft.listing, draft.is_first));
        let carrier =
            draft.zip(listing).map(|(draft, it)| self.carrier(draft, it, &candidate)).transpose()?;
        let (price, money) = (candidate.price, self.money());
        let may_lend = matches!(ship, Ship::Stock(name, Yard::Pad)
            if listing.is_some_and(|listing| listing.lends && listing.ships.contains(name)));
        if price > money && !may_lend {
            return Err(format!("it costs {price}, and you have {money}"));
        }
        Ok(Bill { price, is_lent: price > money, carrier: carrier.unwrap_or(0) })
    }

    /// The design and the yard of a ship that is to be built.
    pub fn blueprint<'s>(self, ship: &'s Ship) -> Option<(&'s Blueprint, Yard)>
    where
        'a: 's,
    {
        match ship {
            Ship::Stock(name, yard) => {
                Some((&self.stock().iter().find(|(stock, _)| stock == name)?.1, *yard))
            }
            Ship::Own(blueprint, yard) => Some((blueprint, *yard)),
            Ship::Flying(_) | Ship::Refilled(_) => None,
        }
    }

    /// What a vessel fetches where it is: its parts' price as far as they are whole, and less at a station.
    pub fn refund(self, craft: Craft<'a>) -> Result<Dollars, String> {
        let name = craft.name();
        let share = match self.host_of(craft).and_then(|host| self.market_of(host)) {
            _ if !self.is_own(craft.id()) || craft.stage_of().is_some() => {
                return Err(format!("{name} is not yours"));
            }
            _ if self.contract_of(craft.id()).is_some() => {
                return Err(format!("{name} has a contract in hand"));
            }
            Some(_) => self.charter.sale_share,
            None if craft.resting_on().is_some() && craft.resting_on() == self.home() => 1.0,
            None => return Err(format!("{name} is neither on the ground at home nor docked at a station")),
        };
        let worth = |part: Craft<'_>| {
            Some(self.books.assets.get(&part.id())?.value.share(share * part.hp() / part.class().hp))
        };
        Ok(craft.vessel().into_iter().filter_map(worth).sum())
    }

    /// The books' entries for a new ship and its stages.
    pub(crate) fn assets_of(self, blueprint: &Blueprint) -> Result<Vec<Asset>, String> {
        let asset = |kinds: &BTreeMap<String, f64>| {
            let mut asset = Asset { parts: kinds.keys().cloned().collect(), ..Asset::default() };
            for (kind, &count) in kinds {
                let terms = self.charter.catalogue.get(kind).filter(|_| self.has_part(kind));
                let terms = terms.ok_or_else(|| self.why_locked(kind))?;
                asset.value += Dollars::covering(terms.price * count.max(0.0));
                asset.hold += terms.hold * count;
                asset.commands |= terms.commands;
            }
            Ok(asset)
        };
        blueprint.members.iter().map(asset).collect()
    }

    fn why_locked(self, kind: &str) -> String {
        let title = self.charter.part_title(kind);
        match self.charter.firsts.iter().find(|first| first.parts.iter().any(|name| name == kind)) {
            Some(first) => format!("its {title} is unlocked by “{}”", first.label),
            None => format!("this career does not sell its {title}"),
        }
    }

    /// What it costs to fill a ship's tanks, if it is docked at a station and they have room.
    pub fn fill_price(self, ship: Craft<'a>) -> Option<Dollars> {
        Some(Dollars::covering(self.propellant_price(ship).ok()? * room_in(ship)))
            .filter(|_| room_in(ship) >= 1.0)
    }

    /// What the station that a ship is docked at asks for a kilogram of propellant.
    pub(crate) fn propellant_price(self, ship: Craft<'a>) -> Result<f64, String> {
        let market = self.host_of(ship).and_then(|host| self.market_of(host));
        market.map(|it| it.propellant).ok_or_else(|| format!("{} is not docked at a station", ship.name()))
    }

    /// A vessel that the company can fly.
    pub(crate) fn ship(self, id: CraftId) -> Result<Craft<'a>, String> {
        let is_ship = |craft: &Craft<'_>| craft.stage_of().is_none() && self.owner(*craft) == Owner::Company;
        self.game.craft(id).filter(is_ship).ok_or_else(|| "the company has no such ship".into())
    }

    fn candidate<'s>(self, ship: &'s Ship) -> Result<Candidate<'s>, String>
    where
        'a: 's,
    {
        if let Ship::Flying(id) | Ship::Refilled(id) = *ship {
            let craft = self.ship(id)?;
            if self.contract_of(id).is_some() {
                return Err(format!("{} has a contract in hand", craft.name()));
            }
            let rate = if let Ship::Refilled(_) = ship { self.propellant_price(craft)? } else { 0.0 };
            let asset = |part: Craft<'_>| self.books.assets.get(&part.id()).cloned().unwrap_or_default();
            let docked = self.host_of(craft).map(|host| Yard::Station(host.id()));
            return Ok(Candidate {
                class: craft.class(),
                members: craft.vessel().into_iter().map(asset).collect(),
                yard: docked.or(self.is_on_pad(craft).then_some(Yard::Pad)),
                price: Dollars::covering(rate * room_in(craft)),
            });
        }
        let (blueprint, yard) = self.blueprint(ship).ok_or("there is no such design")?;
        let members = self.assets_of(blueprint)?;
        let (lift, propellant) = self.rates_at(yard)?;
        let total =
            |mass: fn(&Class) -> f64| blueprint.class.parts().iter().map(|(it, _)| mass(it)).sum::<f64>();
        let dry =
            total(|it| it.dry_mass + it.ammunition_mass()) - members.iter().map(|it| it.hold).sum::<f64>();
        let delivery = Dollars::covering((lift * dry + propellant * total(|it| it.propellant)).max(0.0));
        let price = members.iter().map(|member| member.value).sum::<Dollars>() + delivery;
        Ok(Candidate { class: &blueprint.class, members, yard: Some(yard), price })
    }

    /// Dollars for a kilogram of parts, and of propellant. That in a depot has been paid for.
    fn rates_at(self, yard: Yard) -> Result<(f64, f64), String> {
        let Yard::Station(id) = yard else { return Ok((0.0, self.charter.pad_propellant)) };
        let market = self.game.craft(id).and_then(|host| self.market_of_yard(host));
        let market = market.ok_or("nothing is built there")?;
        Ok((market.lift, if self.is_own(id) { 0.0 } else { market.propellant }))
    }

    /// The member of a ship that a contract would be set for.
    fn carrier(self, draft: &Draft, listing: &Listing, ship: &Candidate<'_>) -> Result<usize, String> {
        // A first is a feat, wherever it starts. A contract that could start at its end would be paid for nothing.
        let is_free = draft.is_first && draft.freight + draft.propellant == 0.0;
        if !is_free && !ship.yard.is_some_and(|yard| self.is_origin(listing, yard)) {
            return Err(format!("it starts from {}", listing.yard.as_deref().unwrap_or("the pad")));
        }
        if listing.needs_station && !ship.class.station {
            return Err("it needs a design that is a station".into());
        }
        if listing.needs_weapons && ship.class.weapons.is_empty() {
            return Err("it needs an armed ship".into());
        }
        let mut goals = draft.job.mission.iter().flat_map(|mission| &mission.goals);
        if ship.class.ports.is_empty() && goals.any(|goal| goal.condition.docked_to.is_some()) {
            return Err("it needs a docking port on its last stage".into());
        }
        let has_need =
            |it: &Asset| listing.needs.is_empty() || listing.needs.iter().any(|kind| it.parts.contains(kind));
        ship.members.iter().position(|it| has_need(it) && it.hold >= draft.freight).ok_or_else(|| {
            let kinds: Vec<_> = listing.needs.iter().map(|kind| self.charter.part_title(kind)).collect();
            match kinds[..] {
                [] => format!("it needs cargo pods for {} t, in one stage", draft.freight / 1e3),
                _ => format!("it needs a {}", kinds.join(" or a ")),
            }
        })
    }

    /// Whether a contract can start from a yard: the pad, or any that circles the same world as its station.
    pub(crate) fn is_origin(self, listing: &Listing, yard: Yard) -> bool {
        match (yard, &listing.yard) {
            (Yard::Station(id), Some(name)) => {
                let market = self.game.craft(id).and_then(|host| self.market_of_yard(host));
                market.is_some_and(|market| market.name == *name)
            }
            (Yard::Pad, name) => name.is_none(),
            _ => false,
        }
    }
}

/// The propellant that a vessel has room for, kg.
pub(crate) fn room_in(craft: Craft<'_>) -> f64 {
    craft.vessel().into_iter().map(|part| (part.class().propellant - part.propellant()).max(0.0)).sum()
}
