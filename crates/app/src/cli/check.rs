//! `periapse check`.

use std::path::{Path, PathBuf};

use periapse_career::Career;
use periapse_design::{Problem, Survey};
use periapse_game::{CraftId, Solution, seconds_in};
use periapse_scene::{ClassSheet, DesignFile, Diagnostic, PartCatalogue, Scene, Source, is_stream};

use super::stdout::print;
use crate::failure::{Failure, print_to_stderr};

/// Checks every file, though one be bad.
pub(super) fn check(files: &[PathBuf]) -> Result<(), Failure> {
    let mut faults = Vec::new();
    for file in files {
        match describe(file) {
            Ok(description) => {
                match print(|out| writeln!(out, "{}: {}", file.display(), description.trim_end())) {
                    Ok(()) | Err(Failure::OutputClosed) => {}
                    Err(failure) => return Err(failure),
                }
            }
            Err(fault) => faults.push(fault.to_string()),
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(Failure::input(faults.join("\nerror: "))) }
}

/// The scene is first started by itself, so that a fault in it is told with its line.
pub(super) fn solution_of(scene: &Scene) -> Result<Option<Solution>, Diagnostic> {
    scene.start()?;
    Ok(Solution::of(&scene.scenario).ok().flatten())
}

/// What the shipyard would say of a design in space. A class that lists no parts has none.
fn design_warnings(file: &Path) -> Result<String, Diagnostic> {
    // A pipe has been read, and cannot be again.
    let file = if is_stream(file) { None } else { DesignFile::open(file, &PartCatalogue::default())? };
    let Some(design) = file.as_ref().map(DesignFile::design) else { return Ok(String::new()) };
    let lines =
        Survey::of(design, None).problems.into_iter().filter_map(|Problem { trouble, part, .. }| {
            Some(format!(
                "warning: part {} ({}): {trouble}. {}\n",
                part? + 1,
                design.parts[part?].kind.title(),
                trouble.advice()
            ))
        });
    Ok(lines.collect())
}

fn describe(file: &Path) -> Result<String, Diagnostic> {
    let source = crate::source::open(file);
    if source.is_err() && PartCatalogue::is_part_file(file) {
        return PartCatalogue::default().add_file(file).map(|()| "a valid file of parts".into());
    }
    Ok(match source? {
        Source::Class(class) => {
            let game = class.test_range().start()?;
            let craft = game.craft(CraftId(0)).expect("a test range has its craft");
            format!("a valid class\n{}{}", ClassSheet(craft), design_warnings(file)?)
        }
        Source::Recording(recording) => {
            let stored = recording.checkpoints().iter().enumerate().filter(|(_, point)| point.has_state());
            stored.map(|(index, _)| index).try_for_each(|index| recording.state(index).map(drop))?;
            format!("a sound recording, which ends at {:.2} s", seconds_in(recording.summary().tick))
        }
        Source::Save(save) => {
            Career::check(&save.game)?;
            format!("a sound save, at {:.2} s", save.game.time())
        }
        scene => {
            if let Source::Scene(scene) = &scene
                && let Some(failure) = solution_of(scene)?.and_then(|solution| solution.failure)
            {
                print_to_stderr(format_args!(
                    "warning: {}: the solution does not complete the mission: {failure}",
                    file.display()
                ));
            }
            let game = scene.into_game()?;
            let (celestials, craft) = (game.celestials().count(), game.fleet().count());
            let rocks = game.world().body_count() - craft;
            format!("a valid scene (celestials {celestials}, craft {craft}, rocks {rocks})")
        }
    })
}
