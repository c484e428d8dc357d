//! Takes the Linux rows of SDL's database of game controllers from the copy that gilrs ships for the other systems.

use std::fs;

use crate::packages::linked_into_game;
use crate::shell::{Result, workspace};

pub(crate) const DATABASE: &str = "crates/app/data/gamecontrollerdb.txt";

pub(crate) fn refresh() -> Result {
    let packages = linked_into_game("x86_64-pc-windows-msvc")?;
    let gilrs =
        packages.iter().find(|it| it.title.starts_with("gilrs v")).ok_or("the game does not use gilrs")?;
    let read = |name| fs::read_to_string(gilrs.folder.join("SDL_GameControllerDB").join(name));
    let notice = format!(
        "SDL_GameControllerDB, by its contributors, as {} ships it. Altered: only the rows for Linux are kept.\n\n{}",
        gilrs.title,
        read("LICENSE")?.trim()
    );
    let mut text: String =
        notice.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n").collect();
    let database = read("gamecontrollerdb.txt")?;
    // One row has a word in place of its GUID, and stands for an interface of Windows.
    for row in database.lines().filter(|row| row.contains("platform:Linux") && row.find(',') == Some(32)) {
        text += &format!("{row}\n");
    }
    Ok(fs::write(workspace().join(DATABASE), text)?)
}
