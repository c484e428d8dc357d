//! What the player is told of events, in words.

use periapse_canvas::Color;
use periapse_game::{
    Autopilot, Craft, CraftId, Event, EventKind, Fitting, Game, ObjectId, Refusal, Task, Tick, ticks_in,
};

use crate::lookup::{SAFE_TOUCHDOWN, name_of, player_ship, round_name};
use crate::vessel::{self, is_players};
use crate::{Palette, course, format, ground, site};

/// How long a message stays, in real seconds, and how long of that it takes to fade.
const LIFETIME: f64 = 6.0;
const FADE: f64 = 1.0;
/// The most that are shown at once. The oldest give way.
const MOST_SHOWN: usize = 3;
const CONTACT: &str = "Contact with";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Good,
    Bad,
    /// News that other messages do not push off the screen.
    Grave,
}

struct Message {
    text: String,
    tone: Tone,
    born: f64,
}

#[derive(Default)]
pub(crate) struct Messages {
    shown: Vec<Message>,
    /// The last craft that the player lost, and how.
    loss: Option<(CraftId, String)>,
    /// The craft whose destruction, which is the next event, is by heat.
    burning: Option<CraftId>,
    /// When an enemy was last destroyed.
    kill: Option<Tick>,
    /// Whether the player has docked, landed, changed ship or loaded a save, after which a scene's opening hint is
    /// out of date.
    pub has_moved_on: bool,
    /// Whether, when last seen, the autopilot had a task whose end is news. Stopping a spin is not one.
    had_notable_task: bool,
}

impl Messages {
    pub(crate) fn at_start_of(game: &Game) -> Self {
        Self { has_moved_on: game.player().is_some() && game.tick() > 0, ..Self::default() }
    }

    /// `age` is the view's, in real seconds. Saying the same again only renews it.
    pub(crate) fn push(&mut self, text: String, tone: Tone, age: f64) {
        self.shown.retain(|message| message.text != text);
        self.shown.push(Message { text, tone, born: age });
        if self.shown.len() > MOST_SHOWN {
            self.shown.remove(self.shown.iter().position(|message| message.tone != Tone::Grave).unwrap_or(0));
        }
    }

    pub(crate) fn observe(&mut self, game: &Game, event: &Event, age: f64) {
        let is_arrival = matches!(event.kind, EventKind::Docked { .. } | EventKind::Landed { .. });
        self.has_moved_on |= is_arrival && concerns_player(game, &event.kind);
        if let EventKind::Destroyed { craft, .. } = event.kind
            && game.player().is_some_and(|player| game.are_enemies(player, craft))
        {
            self.kill = Some(event.tick);
        }
        match event.kind {
            EventKind::Bulletin { ref text, about, .. } => {
                self.push(format::sentence(text), if about.is_some() { Tone::Good } else { Tone::Plain }, age)
            }
            // A career has its own words for these, where they are news at all.
            EventKind::Spawned { .. } | EventKind::Removed { .. } if game.annex().is_some() => {}
            EventKind::OrderFailed { ref reason, .. }
                if matches!(event.refusal, Some(Refusal::Forbidden(_))) =>
            {
                self.push(format::sentence(reason), Tone::Bad, age)
            }
            EventKind::Destroyed { craft, .. }
            | EventKind::OrderFailed { craft, .. }
            | EventKind::Docked { craft, .. }
                if game.annex().is_some() && game.player() != Some(craft) => {}
            EventKind::BurntUp { craft, .. } => self.burning = Some(craft),
            EventKind::Destroyed { craft, by, .. } if self.burning.take() == Some(craft) => {
                let air = name_of(game, by);
                if game.player() == Some(craft) {
                    self.shown.clear();
                    self.loss = Some((craft, format!("It burnt up in the air of {air}.")));
                } else {
                    self.push(format!("{} has burnt up", name_of(game, craft)), Tone::Plain, age);
                }
            }
            EventKind::Destroyed { craft, by, closing_speed } if game.player() == Some(craft) => {
                let cause = if game.name(by).is_some() { name_of(game, by) } else { something(game, by) };
                self.shown.clear();
                self.loss =
                    Some((craft, format!("It met {cause}, closing at {}.", format::speed(closing_speed))));
            }
            EventKind::Removed { craft, .. } if game.player() == Some(craft) => self.shown.clear(),
            EventKind::MissionComplete { .. } | EventKind::MissionFailed { .. } => self.shown.clear(),
            // The bounces of a landing would push the speed of its first touch off the screen.
            EventKind::Impact { closing_speed: ..SAFE_TOUCHDOWN, .. }
                if self.shown.iter().any(|message| message.text.starts_with(CONTACT)) => {}
            // A hold or a shot that has lost its target to a kill has not gone wrong.
            EventKind::OrderFailed { .. }
                if self.kill.is_some_and(|tick| event.tick.abs_diff(tick) < ticks_in(1.0)) => {}
            EventKind::AutopilotDone { .. } if !self.had_notable_task => {}
            // The field tells a storm's story, and its result that of a run.
            _ if game.storm().is_some() || course::is_run_over(game) => {}
            // So does the race's own line that of a challenge.
            EventKind::GoalMet { .. } if game.scenario().challenge().is_some() => {}
            _ => describe(game, &event.kind).into_iter().for_each(|(text, tone)| self.push(text, tone, age)),
        }
    }

    /// Call it after each batch of events.
    pub(crate) fn note_autopilot(&mut self, game: &Game) {
        let task = game.player().and_then(|id| game.craft(id)?.autopilot()).map(Autopilot::task);
        self.had_notable_task = task.is_some_and(|task| !matches!(task, Task::StopSpin | Task::Hold(_)));
    }

    pub(crate) fn expire(&mut self, age: f64) {
        self.shown.retain(|message| age - message.born < LIFETIME);
    }

    /// How the player's craft was lost, if that was seen.
    pub(crate) fn loss(&self, craft: CraftId) -> Option<&str> {
        self.loss.as_ref().filter(|(lost, _)| *lost == craft).map(|(_, story)| &**story)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub(crate) fn lines(&self, palette: Palette, age: f64) -> impl Iterator<Item = (&str, Color)> {
        self.shown.iter().map(move |message| {
            let color = match message.tone {
                Tone::Plain => palette.text,
                Tone::Good => palette.good,
                Tone::Bad => palette.caution,
                Tone::Grave => palette.danger,
            };
            (&*message.text, color.fade((LIFETIME - (age - message.born)) / FADE))
        })
    }
}

fn concerns_player(game: &Game, event: &EventKind) -> bool {
    event.objects().into_iter().any(|id| is_players(game, id))
}

/// An unnamed body, with its article. One that is gone was a shot.
fn something(game: &Game, id: ObjectId) -> String {
    game.object(id).map_or("a shot".into(), |object| format!("a {}", object.kind().name()))
}

fn describe(game: &Game, event: &EventKind) -> Option<(String, Tone)> {
    let name = |id: ObjectId| name_of(game, id);
    Some(match *event {
        EventKind::Destroyed { craft, .. } => (format!("{} destroyed", name(craft.into())), Tone::Plain),
        EventKind::Wave { wave, .. } => {
            (game.scenario().mission.as_ref()?.waves.get(wave)?.text.clone()?, Tone::Grave)
        }
        // A wave has its own words.
        EventKind::Spawned { craft, .. } if wave_is_told(game, craft) => return None,
        EventKind::Hit { target: ObjectId::Craft(craft), .. } if is_protected(game, craft) => {
            (format!("{} is hit", name(craft.into())), Tone::Bad)
        }
        EventKind::OrderFailed { craft, ref reason }
            if game.wingmen().any(|wingman| wingman.id() == craft) =>
        {
            (format!("{}: {reason}", name(craft.into())), Tone::Bad)
        }
        EventKind::Spawned { craft, .. } => (format!("{} has arrived", name(craft.into())), Tone::Plain),
        EventKind::Removed { craft, .. } => (format!("{} has left", name(craft.into())), Tone::Plain),
        EventKind::Hit { target, weapon, .. } if is_players(game, target) => {
            (format!("Hit by a {}", round_name(weapon)), Tone::Bad)
        }
        EventKind::Undocked { craft, from } if !concerns_player(game, event) => {
            // The player has let go of a craft further along the assembly.
            let stack = player_ship(game)?.stack();
            let [gone, kept] =
                [[craft, from], [from, craft]].into_iter().find(|[_, kept]| stack.contains(kept))?;
            (format!("{} undocked from {}", name(gone.into()), name(kept.into())), Tone::Plain)
        }
        _ if !concerns_player(game, event) && !matches!(event, EventKind::Docked { .. }) => return None,
        EventKind::Impact { a, b, closing_speed, .. } if !game.scenario().rules.survival => {
            let other = vessel::lead_of(game.object(if is_players(game, a) { b } else { a })?);
            let other = other.name().map_or_else(|| something(game, other.id()), str::to_owned);
            let tone = if closing_speed > SAFE_TOUCHDOWN { Tone::Bad } else { Tone::Plain };
            (format!("{CONTACT} {other} at {}", format::speed(closing_speed)), tone)
        }
        EventKind::Landed { body, on } => {
            let miss = game.object(body).and_then(|body| {
                let place = ground::place_of(game, on, body.motion().position);
                Some(format!(", {}", site::landed_from(game, on, place)?))
            });
            (format!("Landed on {}{}", name(on.into()), miss.unwrap_or_default()), Tone::Good)
        }
        EventKind::Docked { craft, to } => {
            (format!("{} docked to {}", name(craft.into()), name(to.into())), Tone::Good)
        }
        EventKind::Undocked { from, .. } => (format!("Undocked from {}", name(from.into())), Tone::Plain),
        EventKind::Refuelled { craft, amount, .. } if game.player() != Some(craft) => {
            (format!("Gave {} of propellant to {}", format::mass(amount), name(craft.into())), Tone::Good)
        }
        EventKind::Refuelled { amount, .. } => {
            (format!("Took on {} of propellant", format::mass(amount)), Tone::Good)
        }
        EventKind::OutOfPropellant { craft } => burnout(game.craft(craft)?),
        EventKind::Staged { craft, ref dropped, .. } => (staging(game, craft, dropped), Tone::Good),
        EventKind::ParachuteOpened { craft, parachute, .. } => {
            (format!("{} is open", canopy(game, craft, parachute)), Tone::Good)
        }
        EventKind::ParachuteTorn { craft, parachute, .. } => {
            (format!("{} has torn: the air was too fast for it", canopy(game, craft, parachute)), Tone::Bad)
        }
        EventKind::Returned { survived, .. } => {
            (format!("Hit! You lasted {}", format::stopwatch(survived)), Tone::Bad)
        }
        EventKind::OrderFailed { ref reason, .. } => (format::sentence(reason), Tone::Bad),
        EventKind::KnockedOut { craft, fitting, .. } => {
            (format!("{} is knocked out", fitting_name(game.craft(craft)?, fitting)), Tone::Bad)
        }
        EventKind::AutopilotDone { .. } => ("Autopilot finished".into(), Tone::Good),
        EventKind::GoalMet { .. } => ("✓ Goal met".into(), Tone::Good),
        _ => return None,
    })
}

fn wave_is_told(game: &Game, craft: CraftId) -> bool {
    let mut waves = game.scenario().mission.iter().flat_map(|mission| &mission.waves);
    waves.any(|wave| wave.text.is_some() && wave.craft.iter().any(|name| Some(&**name) == game.name(craft)))
}

fn is_protected(game: &Game, craft: CraftId) -> bool {
    game.mission().is_some_and(|mission| mission.protected().contains(&craft))
}

fn fitting_name(craft: Craft<'_>, fitting: Fitting) -> String {
    match fitting {
        Fitting::Thruster(index) => {
            format!("The {} thruster", craft.class().thrusters[index].name.replace('_', " "))
        }
        _ => "A turret".into(),
    }
}

fn canopy(game: &Game, craft: CraftId, index: usize) -> String {
    match game.craft(craft).and_then(|craft| craft.class().parachutes.get(index)) {
        Some(spec) if spec.name.contains("chute") => format::sentence(&spec.name),
        Some(spec) => format!("{} parachute", format::sentence(&spec.name)),
        None => "A parachute".into(),
    }
}

fn burnout(part: Craft<'_>) -> (String, Tone) {
    let lead = part.lead();
    if lead.vessel_propellant() == 0.0 {
        return ("Out of propellant".into(), Tone::Bad);
    }
    (format!("{} has burnt out", format::sentence(vessel::stage_name(part.name(), lead.name()))), Tone::Plain)
}

fn staging(game: &Game, craft: CraftId, dropped: &[CraftId]) -> String {
    let owner = name_of(game, craft);
    let names: Vec<_> =
        dropped.iter().filter_map(|&id| game.name(id)).map(|name| vessel::stage_name(name, &owner)).collect();
    if names.is_empty() {
        "Next engines lit".into()
    } else {
        format!("Dropped {}", vessel::group_name(&names))
    }
}
