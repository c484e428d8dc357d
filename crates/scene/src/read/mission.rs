//! A mission's goals, limits and prompts.

use periapse_game::limits::MAX_GOALS;
use periapse_game::{Mission, MissionGoal, Prompt};

use super::condition::{CONDITION, MAX_ITEMS, NAMES, read_condition};
use super::kinds::{DAMAGE, LOAD, TIME};
use super::order::{ORDER, read_order};
use crate::toml_file::{Form, Key, Kind, Result, Table};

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
        Key::required(
            "goal",
            Kind::List(&Kind::Table(&GOAL), MAX_GOALS),
            "What the first craft must do, in order.",
        ),
        Key::optional(
            "solution",
            Kind::List(&Kind::Table(&ORDER), MAX_ITEMS),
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
        ],
        CONDITION,
    ],
};

const PROMPT: Form = Form {
    name: "prompt",
    keys: &[&[Key::required("text", Kind::Text, "What to say while all its other keys hold.")], CONDITION],
};

pub(super) fn read_mission(table: &Table) -> Result<Mission> {
    let mut mission = Mission::default();
    mission.briefing = table.get("briefing")?;
    mission.debrief = table.get("debrief")?;
    mission.time_limit = table.get("time_limit")?;
    mission.propellant_limit = table.get("propellant_limit")?;
    mission.damage_limit = table.get("damage_limit")?;
    table.set("protect", &mut mission.protect)?;
    mission.goals = table.tables("goal", read_goal)?;
    mission.solution = table.tables("solution", read_order)?;
    Ok(mission)
}

fn read_goal(table: &Table) -> Result<MissionGoal> {
    let mut goal = MissionGoal::new(table.need::<String>("text")?, read_condition(table)?);
    goal.prompts = table.tables("prompt", |prompt| {
        Ok(Prompt::new(prompt.need::<String>("text")?, read_condition(prompt)?))
    })?;
    Ok(goal)
}
