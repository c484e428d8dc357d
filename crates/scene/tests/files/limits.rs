//! The manual's limits are the game's.

use periapse_scene::json_schema;
use serde_json::Value;

use crate::{PLAIN, start};

#[test]
fn a_list_may_be_as_long_as_the_schema_says_and_no_longer() {
    let schema: Value = serde_json::from_str(&json_schema()).unwrap();
    let lists = [
        ("order", "burns", "[[order]]\ncraft = 'Wren'\ndo = 'plan'", "[[order.burns]]\nat = 9"),
        (
            "scene",
            "field",
            "",
            "[[field]]\ncenter = 'Wren'\nsize = [9, 9]\ncount = 0\nradius = 1\ndensity = 1",
        ),
        ("mission", "goal", "", "[[mission.goal]]\ntext = 'Wait'\nafter = 1"),
        (
            "goal",
            "prompt",
            "[[mission.goal]]\ntext = 'Wait'\nafter = 1",
            "[[mission.goal.prompt]]\ntext = 'Soon'",
        ),
        ("celestial", "ring", "", "[[celestial.ring]]\ninner = 1\nouter = 2"),
        ("celestial", "site", "", "[[celestial.site]]\nname = 'Cape'\nangle_deg = 1"),
        ("class", "turret", "", "[[class.tug.turret]]\nposition = [0, 3]\nbarrel = 1"),
    ];
    for (table, key, head, item) in lists {
        let list = &schema["definitions"][table]["properties"][key]["allOf"][0]["anyOf"][0];
        let most = list["maxItems"].as_u64().unwrap() as usize;
        let with = |count| start(format!("{PLAIN}{head}\n{}", format!("{item}\n").repeat(count)));
        with(most).unwrap_or_else(|fault| panic!("{most} of {key}: {fault}"));
        assert!(with(most + 1).err().unwrap().to_string().contains(&format!("the limit is {most}")), "{key}");
    }
}
