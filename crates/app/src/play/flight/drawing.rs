//! What the view is told of a flight, beside its game.

use periapse_canvas::Canvas;
use periapse_game::seconds_in;
use periapse_office::Next;
use periapse_view::{Company, Status};

use super::Flight;
use crate::play::bot::Bot;
use crate::status::status_of;

impl Flight {
    /// Draws the flight. `finish` adds to the status what the flight does not know.
    pub(in crate::play) fn draw(&mut self, canvas: &mut Canvas, finish: impl FnOnce(&mut Status<'_>)) {
        let mut status = status_of(&self.timeline);
        status.simulation_time = self.simulation_time.as_secs_f64();
        (status.best, status.best_score) = (self.to_beat.best, self.to_beat.score);
        status.high_scores = &self.to_beat.high_scores;
        let rivals = self.rivals.at(self.game().time() + status.fraction * seconds_in(1));
        (status.race.rivals, status.race.is_waiting) = (&rivals, self.is_waiting());
        status.race.is_resumed = self.is_resumed && status.playback.is_none();
        status.is_test_flight = self.is_test;
        status.bot = self.bot.as_ref().and_then(Bot::status);
        let career = self.career().map(|career| (career.money().to_string(), self.office.guidance(career)));
        if let Some((money, guidance)) = &career {
            let mut company = Company::default();
            (company.money, company.advice, company.is_under_way) =
                (money, &guidance.advice, guidance.next == Next::Warp);
            company.has_ship = guidance.has_ship;
            company.verdict = guidance.verdict.as_ref().map(|(text, is_done)| (&**text, *is_done));
            // Skipping asks for more than any computer gives.
            (status.company, status.lagging) = (Some(company), status.lagging && !company.is_under_way);
        }
        finish(&mut status);
        self.view.draw(canvas, self.timeline.game(), &status);
        // Every change of the draft is followed by a frame, so this keeps saves up to date.
        self.timeline.set_draft(self.view.draft());
    }
}
