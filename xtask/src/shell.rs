//! Running other programs from the workspace's root.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub(crate) fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

pub(crate) fn target_folder() -> PathBuf {
    workspace().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// The game as built with the profile whose output is in `profile_folder`.
pub(crate) fn game_binary(profile_folder: &str) -> PathBuf {
    target_folder().join(profile_folder).join(format!("periapse{}", env::consts::EXE_SUFFIX))
}

/// The target that this machine is.
pub(crate) fn host() -> Result<String> {
    Ok(read(Command::new("rustc").args(["--print", "host-tuple"]))?.trim().to_owned())
}

/// All the files within a folder, in order of their paths; or a file itself.
pub(crate) fn files_under(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        files.extend(files_under(&entry?.path())?);
    }
    files.sort();
    Ok(files)
}

/// Cargo, with `arguments` split at spaces.
pub(crate) fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(workspace()).args(arguments.split(' '));
    // Build scripts that watch these would take xtask's own values for a change, and run again.
    for (name, _) in env::vars_os() {
        if name
            .to_str()
            .is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        {
            command.env_remove(name);
        }
    }
    command
}

pub(crate) fn run(command: &mut Command) -> Result {
    eprintln!("$ {}", spell(command));
    read(command.stdout(Stdio::inherit())).map(drop)
}

/// Runs `command` and returns its standard output.
pub(crate) fn read(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("cannot start `{}`: {error}", spell(command)))?;
    if !output.status.success() {
        return Err(format!("`{}` failed ({})", spell(command), output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn spell(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    let words: Vec<_> =
        [program].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).collect();
    words.join(" ")
}
