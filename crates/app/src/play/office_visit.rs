//! Going to a career's office and from it, and doing what it asks. The flight waits underneath.

use std::path::Path;

use periapse_career::{Blueprint, Career, Deal, Owner};
use periapse_game::{Craft, CraftId, Order};
use periapse_office::{Next, Office, OwnDesign, Request};
use periapse_scene::{DesignFile, PartCatalogue, built_in};
use periapse_view::{Action, format};

use super::app::App;
use super::library;
use crate::home::{Home, TOML};

/// The warp at which time runs to the next moment that needs the player, if the computer can keep it up.
const SKIPPING_WARP: f64 = 1e8;

impl App {
    pub(super) fn is_in_office(&self) -> bool {
        self.flight.is_in_office && !self.is_in_yard
    }

    /// Of the present career, or else of the last.
    pub(super) fn enter_office(&mut self) {
        if self.flight.career().is_none() {
            self.resume_career();
        }
        self.flight.timeline.set_rewinding(false);
        self.flight.timeline.stand_still();
        let Some(career) = Career::of(self.flight.timeline.game()) else { return };
        self.flight.office.designs = own_designs(&self.home);
        self.flight.office.enter(career);
        self.held.release_all();
        (self.menu, self.is_in_yard, self.flight.is_in_office) = (None, false, true);

        // What has come home is of no more use, and its refund may pay for the next contract.
        let is_home = |&ship: &Craft<'_>| {
            ship.resting_on().is_some() && !career.is_on_pad(ship) && career.refund(ship).is_ok()
        };
        let home: Vec<_> = career.vessels(Owner::Company).filter(is_home).map(Craft::id).collect();
        if self.flight.timeline.takes_orders() {
            home.into_iter().for_each(|ship| _ = self.deal(Deal::Recover(ship).order()));
        }
    }

    pub(super) fn leave_office(&mut self) {
        self.flight.office.leave();
        self.flight.is_in_office = false;
    }

    /// What a key does in a career, if that differs from any other flight. Returns whether it does.
    pub(super) fn press_in_career(&mut self, action: Action) -> bool {
        let Some(career) = self.flight.career().filter(|_| self.flight.timeline.takes_orders()) else {
            return false;
        };
        match action {
            Action::TakeOver if self.flight.bot.is_none() => match self.flight.office.guidance(career).next {
                Next::FlyPlan(ship) => self.flight.order(Deal::FlyPlan(ship).order()),
                Next::Warp => self.skip(),
                _ => self.enter_office(),
            },
            Action::Refuel
                if let Some(price) = self.flight.craft().and_then(|ship| career.fill_price(ship)) =>
            {
                let price = price.min(career.money());
                if self.flight.named_price.replace(price) == Some(price) {
                    self.flight.named_price = None;
                    return false;
                }
                let text = format!("The station asks {price}. Press {{refuel}} again to buy");
                self.flight.view.notice(self.flight.view.keys.fill(&text));
            }
            Action::NextCraft => {
                let (now, ships) =
                    (career.game().player(), || career.vessels(Owner::Company).map(|ship| ship.id()));
                let next = ships().find(|&id| Some(id) > now).or_else(|| ships().next());
                match next.filter(|&id| Some(id) != now) {
                    Some(ship) => self.go_to_ship(Some(ship)),
                    None => self.flight.view.notice("The company has no other ship"),
                }
            }
            _ => return false,
        }
        true
    }

    /// Gives the office some input, if it is shown and no menu is over it, and does what it asks.
    pub(super) fn use_office(&mut self, input: impl FnOnce(&mut Office, Career<'_>) -> Option<Request>) {
        let career =
            Career::of(self.flight.timeline.game()).filter(|_| self.is_in_office() && self.menu.is_none());
        match career.and_then(|career| input(&mut self.flight.office, career)) {
            Some(Request::Deals(deals)) => deals.iter().for_each(|deal| _ = self.deal(deal.order())),
            Some(Request::Launch(deal)) if self.deal(deal.order()) => self.go_to_ship(None),
            Some(Request::Fly(ship)) => self.go_to_ship(Some(ship)),
            Some(Request::Warp(ship)) => {
                self.go_to_ship(Some(ship));
                self.skip();
            }
            Some(Request::Shipyard(source)) => self.open_in_yard(Path::new(&source)),
            Some(Request::Close) => self.leave_office(),
            Some(Request::Menu) => _ = self.pause(),
            _ => {}
        }
    }

    /// Gives an order from the office, and shows there what came of it. Returns whether it was carried out.
    fn deal(&mut self, order: Order) -> bool {
        let (timeline, office) = (&mut self.flight.timeline, &mut self.flight.office);
        if !timeline.takes_orders() {
            office.notice("This is a recording. Take it over first.");
            return false;
        }
        timeline.order(order);
        let events = timeline.advance_until(timeline.game().tick());
        let news = events.iter().filter_map(|event| event.kind.reason());
        news.for_each(|text| office.notice(format::sentence(text)));
        Career::of(timeline.game()).into_iter().for_each(|career| office.refresh(career));
        events.iter().all(|event| event.refusal.is_none())
    }

    /// Leaves the office for a ship, or for the one that the player has just been given, with a view that suits it.
    fn go_to_ship(&mut self, ship: Option<CraftId>) {
        ship.into_iter()
            .for_each(|ship| self.flight.order(Order::new(ship, periapse_game::Action::TakeCommand)));
        self.flight.timeline.stand_still();
        self.flight.look_afresh();
        self.set_pace(1.0);
    }

    fn skip(&mut self) {
        self.set_pace(SKIPPING_WARP);
        self.flight.is_skipping = true;
    }

    fn set_pace(&mut self, warp: f64) {
        self.leave_office();
        self.flight.timeline.pace_mut().set_warp(warp);
        self.flight.timeline.pace_mut().set_paused(false);
    }
}

fn own_designs(home: &Home) -> Vec<OwnDesign> {
    let catalogue = PartCatalogue::default();
    let open = |source: &Path| Some(DesignFile::open(source, &catalogue).ok()??.design().clone());
    let path = |name: &str| if built_in(name).is_ok() { name.into() } else { home.designs().join(name) };
    let payload = |name: &str| open(path(name).as_path());
    let folder = home.designs();
    let listed = library::files(&folder, TOML).filter_map(|file| {
        let design = open(&file.source).filter(|design| !design.parts.is_empty())?;
        let title = design.title.clone().unwrap_or(file.title);
        Some(OwnDesign::new(title, file.source.to_str()?.into(), Blueprint::of(&design, &payload)))
    });
    listed.collect()
}
