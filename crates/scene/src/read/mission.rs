//! A mission's goals, limits, prompts, waves and medals.

use periapse_game::limits::{MAX_GOALS, MAX_WAVES};
use periapse_game::{Challenge, ChallengeKind, Mission, MissionGoal, Prompt, Ranking, Wave};

use super::condition::{CONDITION, NAMES, WHEN, read_condition};
use super::kinds::{DAMAGE, LOAD, TIME};
use super::order::{ORDER, read_order};
use crate::toml_file::{Form, Key, Kind, Result, Table, Worded};

/// The most orders of a solution: ten keys a second for over half an hour.
const MAX_SOLUTION: usize = 20_000;

pub(super) const MISSION: Form = Form {
    name: "mission",
    keys: &[&[
        Key::optional(
            "briefing",
            Kind::Text,
            "Shown at the start. `{forward}` and the like become the player's keys.",
        ),
        Key::optional("debrief", Kind::Text, "Shown on success."),
        Key::optional("time_limit", TIME, "It fails after this time."),
        Key::optional("propellant_limit", LOAD, "It fails once the craft has burnt more."),
        Key::optional("damage_limit", DAMAGE, "It fails once more hit points are lost."),
        Key::optional("protect", NAMES, "It fails if one of these craft is lost."),
        Key::optional(
            "fleet",
            Kind::Flag,
            "Goals are for whichever ship the player flies, and it fails only when no ship is left. false by default.",
        ),
        Key::optional(
            "challenge",
            Kind::Table(&CHALLENGE),
            "Makes it a challenge, which is ranked and raced.",
        ),
        Key::optional("wave", Kind::List(&Kind::Table(&WAVE), MAX_WAVES), "Craft that arrive later."),
        Key::required(
            "goal",
            Kind::List(&Kind::Table(&GOAL), MAX_GOALS),
            "What the first craft must do, in order.",
        ),
        Key::optional(
            "solution",
            Kind::List(&Kind::Table(&ORDER), MAX_SOLUTION),
            "Orders that complete it and set its par. Each waits for the autopilot to finish the one before.",
        ),
    ]],
};

const GOAL: Form = Form {
    name: "goal",
    keys: &[
        &[
            Key::required(
                "text",
                Kind::Text,
                "The goal in a few words. It is met when all its other keys hold.",
            ),
            Key::optional(
                "prompt",
                Kind::List(&Kind::Table(&PROMPT), MAX_GOALS),
                "The first that holds is shown.",
            ),
            Key::optional(
                "any_order",
                Kind::Flag,
                "Neighbouring goals that have this may be met in any order. false by default.",
            ),
        ],
        CONDITION,
    ],
};

const PROMPT: Form = Form {
    name: "prompt",
    keys: &[
        &[
            Key::required("text", Kind::Text, "What to say while all its other keys hold."),
            Key::optional("map", Kind::Flag, "Whether the map is open."),
            Key::optional("warped", Kind::Flag, "Whether time runs faster than real time."),
        ],
        CONDITION,
    ],
};

const WAVE: Form = Form {
    name: "wave",
    keys: &[&[
        Key::required("craft", NAMES, "Craft of the scene, which are held back until then."),
        Key::optional("when", Kind::Table(&WHEN), "They arrive as soon as all of this holds."),
        Key::optional("at", TIME, "Or at this time, if that comes first."),
        Key::optional("text", Kind::Text, "What the player is told."),
    ]],
};

const CHALLENGE: Form = Form {
    name: "challenge",
    keys: &[&[
        Key::optional("kind", Kind::Choice(&ChallengeKind::ALL), "What the menu calls it."),
        Key::optional(
            "time",
            Kind::List(&TIME, 3),
            "Ranks it by time: the most that earns gold, silver and bronze.",
        ),
        Key::optional(
            "propellant",
            Kind::List(&LOAD, 3),
            "The same by propellant burnt, in place of `time`.",
        ),
    ]],
};

impl Worded for ChallengeKind {
    fn word(&self) -> &'static str {
        self.name()
    }
}

pub(super) fn read_mission(table: &Table) -> Result<Mission> {
    let mut mission = Mission::default();
    mission.briefing = table.get("briefing")?;
    mission.debrief = table.get("debrief")?;
    mission.time_limit = table.get("time_limit")?;
    mission.propellant_limit = table.get("propellant_limit")?;
    mission.damage_limit = table.get("damage_limit")?;
    table.set("protect", &mut mission.protect)?;
    table.set("fleet", &mut mission.fleet)?;
    mission.challenge = table.table("challenge", read_challenge)?;
    mission.waves = table.tables("wave", read_wave)?;
    mission.goals = table.tables("goal", read_goal)?;
    mission.solution = table.tables("solution", read_order)?;
    Ok(mission)
}

fn read_goal(table: &Table) -> Result<MissionGoal> {
    let mut goal = MissionGoal::new(table.need::<String>("text")?, read_condition(table)?);
    table.set("any_order", &mut goal.any_order)?;
    goal.prompts = table.tables("prompt", read_prompt)?;
    Ok(goal)
}

fn read_prompt(table: &Table) -> Result<Prompt> {
    let mut prompt = Prompt::new(table.need::<String>("text")?, read_condition(table)?);
    prompt.map = table.get("map")?;
    prompt.warped = table.get("warped")?;
    Ok(prompt)
}

fn read_wave(table: &Table) -> Result<Wave> {
    let mut wave = Wave::default();
    wave.craft = table.need("craft")?;
    wave.when = table.table("when", read_condition)?;
    wave.at = table.get("at")?;
    wave.text = table.get("text")?;
    Ok(wave)
}

fn read_challenge(table: &Table) -> Result<Challenge> {
    let key = table.need_one_of(&["time", "propellant"])?;
    let medals = table.need::<Vec<f64>>(key)?.try_into();
    let medals = medals.map_err(|_| table.fault_at(key, "expected three figures: [gold, silver, bronze]"))?;
    let mut challenge =
        Challenge::new(if key == "time" { Ranking::Time } else { Ranking::Propellant }, medals);
    challenge.kind = table.choice("kind", ChallengeKind::ALL)?;
    Ok(challenge)
}
