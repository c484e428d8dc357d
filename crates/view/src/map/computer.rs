//! The flight computer: the plan, what is on offer for it, and the one piece of planning that is under way.
//!
//! Every question is answered in the background, from a copy of the ship's state. An answer that comes after the plan
//! or the target has changed, or after a rewind, is for another flight, and is never taken.

use periapse_game::{Craft, Game, ObjectId, Tick};
use periapse_orbits::{Burn, Window};

use super::brief::{Brief, Flyby};
use super::intercept::{self, Intercept};
use super::manoeuvre::{self, Manoeuvre};
use super::nudge::Move;
use super::plan::Plan;
use super::routes::Routes;
use crate::background::{Background, Outbox};

/// Choices that are laid out under the map.
pub(crate) enum Sheet {
    Intercept(Box<Intercept>),
    Routes(Routes),
}

/// What an answer has put on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum News {
    NewOrbit,
    WayToTarget,
}

enum Answer {
    /// The burns that stay, and those to add.
    Burns(Vec<Burn>, Vec<Burn>),
    /// The burns that stay, and one at a new time.
    Moved(Vec<Burn>, Burn),
    Sheet(Sheet),
    Offer(Window, Result<Burn, String>),
    Refused(String),
}

struct Job {
    answers: Background<Answer>,
    what: &'static str,
    news: News,
    /// Real seconds for which it has run.
    age: f64,
    /// What it takes for granted.
    tick: Tick,
    draft: Option<Vec<Burn>>,
    target: Option<ObjectId>,
}

#[derive(Default)]
pub(crate) struct Computer {
    pub plan: Plan,
    pub flyby: Flyby,
    pub sheet: Option<Sheet>,
    job: Option<Job>,
    /// What the sheet leads to.
    sheet_target: Option<ObjectId>,
}

/// Asking. A new question takes the place of one that is still being answered.
impl Computer {
    /// Adds a manoeuvre after the burns that are already planned.
    pub(crate) fn add(&mut self, game: &Game, ship: Craft<'_>, manoeuvre: Manoeuvre, altitude: f64) {
        self.add_burns(game, ship, "the manoeuvre", move |brief| manoeuvre.burns(brief, altitude));
        self.job.iter_mut().filter(|_| !manoeuvre.is_for_target()).for_each(|job| job.news = News::NewOrbit);
    }

    pub(crate) fn add_entry(&mut self, game: &Game, ship: Craft<'_>) -> Result<(), String> {
        self.add_burns(game, ship, "the entry", manoeuvre::entry(ship, manoeuvre::site_of(game, ship)?));
        Ok(())
    }

    pub(crate) fn move_burn(&mut self, game: &Game, ship: Craft<'_>, change: Move) {
        let Some((index, burn)) = self.plan.selected(ship) else { return };
        let mut others = self.plan.burns(ship);
        others.remove(index);
        self.start(game, ship, "the burn", others[..index].to_vec(), move |brief, outbox| {
            outbox
                .send(change.of(burn, brief).map_or_else(Answer::Refused, |burn| Answer::Moved(others, burn)))
        });
    }

    /// Lays out the ways to intercept the target. They take the place of an intercept that is on offer already.
    pub(crate) fn offer_intercepts(&mut self, game: &Game, ship: Craft<'_>) {
        let earlier = match self.sheet.take() {
            Some(Sheet::Intercept(intercept)) => intercept.earlier,
            _ => self.plan.burns(ship),
        };
        self.start(game, ship, "the intercept", earlier, |brief, outbox| match Intercept::new(brief) {
            Ok(intercept) => {
                let windows = intercept.unrefined();
                outbox.send(Answer::Sheet(Sheet::Intercept(Box::new(intercept))));
                refine(brief, &windows, outbox);
            }
            Err(why) => outbox.send(Answer::Refused(why)),
        });
    }

    /// Lets `choose` choose one of those, and makes it the plan's last burn as soon as that is known.
    pub(crate) fn choose_intercept(
        &mut self,
        game: &Game,
        ship: Craft<'_>,
        choose: impl FnOnce(&mut Intercept),
    ) -> Result<(), String> {
        let Some(Sheet::Intercept(intercept)) = &mut self.sheet else { return Ok(()) };
        choose(intercept);
        let (earlier, windows) = (intercept.earlier.clone(), intercept.unrefined());
        let adopted = self.adopt_intercept();
        if !windows.is_empty() {
            self.start(game, ship, "the intercept", earlier, move |brief, outbox| {
                refine(brief, &windows, outbox)
            });
        }
        adopted
    }

    /// A route is flown from the ship's present path, whatever burns are planned.
    pub(crate) fn offer_routes(&mut self, game: &Game, ship: Craft<'_>) {
        self.sheet = None;
        self.start(game, ship, "routes", Vec::new(), |brief, outbox| {
            outbox.send(
                Routes::new(brief)
                    .map_or_else(Answer::Refused, |routes| Answer::Sheet(Sheet::Routes(routes))),
            )
        });
    }

    /// Closes the sheet, and stops any planning.
    pub(crate) fn close_sheet(&mut self) {
        (self.sheet, self.job) = (None, None);
    }

    fn add_burns(
        &mut self,
        game: &Game,
        ship: Craft<'_>,
        what: &'static str,
        burns: impl FnOnce(&Brief) -> Result<Vec<Burn>, String> + Send + 'static,
    ) {
        self.sheet = None;
        self.start(game, ship, what, self.plan.burns(ship), |brief, outbox| {
            outbox.send(
                burns(brief)
                    .map_or_else(Answer::Refused, |burns| Answer::Burns(brief.earlier.clone(), burns)),
            )
        });
    }

    fn start(
        &mut self,
        game: &Game,
        ship: Craft<'_>,
        what: &'static str,
        earlier: Vec<Burn>,
        work: impl FnOnce(&Brief, &Outbox<Answer>) + Send + 'static,
    ) {
        let brief = Brief::new(ship, earlier, self.flyby.goal(game, ship));
        self.job = Some(Job {
            answers: Background::start(move |outbox| work(&brief, outbox)),
            what,
            news: News::WayToTarget,
            age: 0.0,
            tick: game.tick(),
            draft: self.plan.draft().map(<[_]>::to_vec),
            target: target_of(ship),
        });
    }
}

/// Answering.
impl Computer {
    /// What is being worked out, and for how many real seconds so far.
    pub(crate) fn working_on(&self) -> Option<(&'static str, f64)> {
        self.job.as_ref().map(|job| (job.what, job.age))
    }

    /// The tick from whose state it is working.
    pub(crate) fn working_from(&self) -> Option<Tick> {
        self.job.as_ref().map(|job| job.tick)
    }

    /// Returns whether there was any planning to stop.
    pub(crate) fn stop(&mut self) -> bool {
        self.job.take().is_some()
    }

    /// Takes the answers that have come in `elapsed` real seconds. In none, as for a still picture, it waits for them
    /// all. Gives the news of each that has something to show, and the reason for each refusal.
    pub(crate) fn collect(
        &mut self,
        game: &Game,
        ship: Craft<'_>,
        elapsed: f64,
    ) -> Vec<Result<News, String>> {
        self.sheet.take_if(|_| self.sheet_target != target_of(ship));
        let is_current = |job: &Job| {
            job.tick <= game.tick()
                && job.draft.as_deref() == self.plan.draft()
                && job.target == target_of(ship)
        };
        let (Some(mut job), mut news) = (self.job.take().filter(is_current), Vec::new()) else {
            return Vec::new();
        };
        while let Some(answer) = job.answers.next(elapsed == 0.0) {
            news.extend(self.take_answer(answer, job.target).map(|taken| taken.map(|()| job.news)));
        }
        (job.age, job.draft) = (job.age + elapsed, self.plan.draft().map(<[_]>::to_vec));
        self.job = Some(job).filter(|job| !job.answers.is_over());
        news
    }

    fn take_answer(&mut self, answer: Answer, target: Option<ObjectId>) -> Option<Result<(), String>> {
        match answer {
            Answer::Burns(kept, added) => Some(self.plan.set(kept, &added)),
            Answer::Moved(kept, burn) => self.plan.set(kept, &[burn]).err().map(Err),
            Answer::Refused(why) => Some(Err(why)),
            Answer::Sheet(sheet) => {
                (self.sheet, self.sheet_target) = (Some(sheet), target);
                Some(Ok(()))
            }
            Answer::Offer(window, burn) => {
                let Some(Sheet::Intercept(intercept)) = &mut self.sheet else { return None };
                intercept.note(window, &burn).then(|| self.adopt_intercept())
            }
        }
    }

    /// Makes the chosen offer the plan's last burn. Until that is known the plan has none, so that it never holds
    /// a burn other than the one shown as chosen.
    fn adopt_intercept(&mut self) -> Result<(), String> {
        let Some(Sheet::Intercept(intercept)) = &self.sheet else { return Ok(()) };
        let burn = intercept.offers[intercept.chosen].burn.clone().transpose();
        self.plan.set(intercept.earlier.clone(), burn.as_ref().map_or(&[], Option::as_slice))?;
        burn.map(drop)
    }
}

fn target_of(ship: Craft<'_>) -> Option<ObjectId> {
    ship.target().map(|target| target.object)
}

fn refine(brief: &Brief, windows: &[Window], outbox: &Outbox<Answer>) {
    intercept::refine(brief, windows, |window, burn| {
        outbox.send(Answer::Offer(window, burn));
        outbox.is_wanted()
    });
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Sender, channel};

    use periapse_game::{Action, Order};
    use periapse_scene::Source;

    use super::*;

    const BURN: Burn = Burn { tick: 90_000, prograde: 5.0, radial: 0.0 };
    const FRAME: f64 = 1.0 / 60.0;

    fn ship(game: &Game) -> Craft<'_> {
        game.craft(game.player().unwrap()).unwrap()
    }

    /// A computer whose planning goes on until the sender is dropped.
    fn held_up() -> (Game, Computer, Sender<()>) {
        let mut game = Source::open("orbit").unwrap().into_game().unwrap();
        game.advance_until(100);
        let (mut computer, (release, gate)) = (Computer::default(), channel());
        computer.add_burns(&game, ship(&game), "a test", move |_| {
            gate.recv().ok();
            Ok(vec![BURN])
        });
        (game, computer, release)
    }

    #[test]
    fn frames_go_on_while_it_plans() {
        let (game, mut computer, release) = held_up();
        (0..30).for_each(|_| assert_eq!(computer.collect(&game, ship(&game), FRAME), []));
        assert!(computer.working_on().is_some_and(|(_, age)| (age - 0.5).abs() < 1e-9));
        drop(release);
        assert_eq!(computer.collect(&game, ship(&game), 0.0), [Ok(News::WayToTarget)]);
        assert_eq!((computer.plan.draft(), computer.working_on()), (Some(&[BURN][..]), None));
    }

    #[test]
    fn an_answer_is_not_taken_after_an_edit_a_new_target_or_a_rewind() {
        let changes: [fn(&mut Game, &mut Computer); 3] = [
            |_, computer| computer.plan.set(Vec::new(), &[]).unwrap(),
            |game, _| {
                let earth = game.find("Earth").unwrap().id().into();
                game.give(Order::new(ship(game).id(), Action::Select(Some(earth))));
            },
            |game, _| *game = Source::open("orbit").unwrap().into_game().unwrap(),
        ];
        for change in changes {
            let (mut game, mut computer, release) = held_up();
            change(&mut game, &mut computer);
            drop(release);
            assert_eq!(computer.collect(&game, ship(&game), 0.0), []);
            assert_eq!(computer.plan.burns(ship(&game)), []);
        }
    }
}
