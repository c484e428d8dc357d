//! The pages that a menu starts on: the title screen and the pause menu.

use periapse_view::Action;
use periapse_widgets::TextField;

use super::page::{Page, Paused};
use super::row::{Effect, Row};
use crate::file_name::LONGEST_NAME;
use crate::{CareerStep, Choice, Context, Entry, Library, file_name};

const CAREER: &str = "Contracts, money and firsts: from a pad on Earth to Saturn's rings.";

pub(super) fn title(context: &Context) -> Vec<Row> {
    let library = &context.library;
    let open = |label, entry: &Entry| Row::new(label, Effect::Choose(Choice::Open(entry.source.clone())));
    let first = match (&library.autosave, library.missions.first()) {
        (Some(autosave), _) => Some(open("Continue", autosave).noted(&autosave.about)),
        (None, Some(_)) if library.missions.iter().all(|mission| mission.detail.is_some()) => {
            Some(Row::new("Start", Effect::Choose(Choice::NewCareer)).noted(CAREER))
        }
        (None, Some(mission)) => {
            Some(open("Start", mission).noted(format!("Your first flight: {}.", mission.title)))
        }
        (None, None) => None,
    };
    first.into_iter().chain(places(library)).chain([Row::new("Quit", Effect::Choose(Choice::Quit))]).collect()
}

pub(super) fn pause(paused: &Paused, context: &Context) -> Vec<Row> {
    let help_key =
        context.settings.bindings.names(&context.layout, context.on_gamepad).of(Action::Help).to_owned();
    let next = paused.next_mission.iter().map(|mission| {
        let is_challenge =
            context.library.challenges.iter().any(|challenge| challenge.entry.source == mission.source);
        let label = if is_challenge { "Next challenge" } else { "Next mission" };
        Row::new(label, Effect::Choose(Choice::Open(mission.source.clone()))).noted(&mission.title)
    });
    // A career is never begun again, since a new one is kept beside it.
    let office = ("Office", Choice::Office);
    let onward = match context.career_step {
        Some(CareerStep::Office) => vec![office],
        Some(CareerStep::Autopilot) => vec![office, ("Autopilot", Choice::CareerStep)],
        Some(CareerStep::Warp) => vec![office, ("Warp on", Choice::CareerStep)],
        None => vec![("Restart", Choice::Restart)],
    };
    let onward = [("Resume", Choice::Resume)]
        .into_iter()
        .chain(onward)
        .map(|(label, it)| Row::new(label, Effect::Choose(it)));
    let flight = [
        Row::new(
            "Save…",
            Effect::Go(Page::SaveAs(TextField::new(file_name(&paused.save_name), LONGEST_NAME))),
        ),
        Row::new("Help", Effect::Choose(Choice::Help))
            .with_cells([help_key])
            .noted("The keys, and what the markers mean."),
    ];
    let leave = [
        Row::new("Title screen", Effect::Choose(Choice::Title)),
        Row::new("Quit", Effect::Choose(Choice::Quit)),
    ];
    let leave = leave.map(|row| {
        row.noted("The flight is saved. Continue returns to it, unless it is a test flight or a quick game.")
    });
    next.chain(onward).chain(flight).chain(places(&context.library)).chain(leave).collect()
}

fn places(library: &Library) -> [Row; 7] {
    let [school, challenges, scenes, saves, settings] = [
        (Page::School, "From your first turn to a voyage to Mars, a mission at a time."),
        (
            Page::Challenges,
            "Short flights by hand, for medals, against ghosts. There is a new one every day.",
        ),
        (Page::Scenes, "Free flight, battles, the arcade and the storm, and scenes of your own."),
        (Page::Saves, "Every flight is recorded. Watch one, and take over at any point."),
        (Page::Settings, "The look, the sound and the controls."),
    ]
    .map(|(page, note)| Row::new(page.heading(), Effect::Go(page.clone())).noted(note));
    let shipyard =
        Row::new("Shipyard", Effect::Choose(Choice::Shipyard)).noted("Build a ship from parts, and fly it.");
    let effect =
        if library.careers.is_empty() { Effect::Choose(Choice::Office) } else { Effect::Go(Page::Careers) };
    [school, Row::new("Career", effect).noted(CAREER), shipyard, challenges, scenes, saves, settings]
}
