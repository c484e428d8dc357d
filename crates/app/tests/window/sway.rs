//! A Wayland compositor. Its first monitor is a window on an X server, so xdotool presses its keys too.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::waiting::{Process, wait_for};
use crate::x11::XServer;

/// Held keys do not repeat, as on the X server.
const CONFIG: &str = "
xwayland disable
swaybg_command -
default_border none
default_floating_border none
floating_minimum_size -1 x -1
floating_maximum_size -1 x -1
input * repeat_rate 0
output X11-1 mode 800x600 position 0 0
output HEADLESS-1 position 800 0
workspace 1 output X11-1
workspace elsewhere output X11-1
";
const NOBODY: u32 = 65534;

pub(crate) struct Sway {
    _process: Process,
    folder: TempDir,
}

impl Sway {
    pub(crate) fn start(server: &XServer) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("config"), CONFIG).unwrap();
        let mut sway = Command::new("sway");
        // The flag has it start beside Nvidia's driver, which it does not use here.
        sway.args(["--config", "config", "--unsupported-gpu"]).current_dir(&folder).stderr(Stdio::null());
        sway.env("XDG_RUNTIME_DIR", folder.path()).env("SWAYSOCK", folder.path().join("commands"));
        sway.env("DISPLAY", &server.display).env_remove("WAYLAND_DISPLAY");
        sway.envs([("WLR_BACKENDS", "x11,headless"), ("WLR_RENDERER", "pixman")]);
        sway.envs([("WLR_X11_OUTPUTS", "1"), ("WLR_HEADLESS_OUTPUTS", "1")]);
        // It refuses to run as root.
        if folder.path().metadata().unwrap().uid() == 0 {
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        let process = Process(sway.spawn().expect("sway is needed: `cargo xtask test` installs it"));
        let sway = Self { _process: process, folder };
        wait_for("the compositor", || sway.message(&["focus output X11-1"]));
        sway
    }

    pub(crate) fn socket(&self) -> PathBuf {
        self.folder.path().join("wayland-1")
    }

    #[track_caller]
    pub(crate) fn command(&self, command: &str) {
        assert!(self.message(&[command]).is_some(), "swaymsg {command} failed");
    }

    /// What it knows of the game's window, which a desktop entry would match by the same name.
    pub(crate) fn window(&self) -> Option<Value> {
        fn find(node: &Value) -> Option<&Value> {
            let mut children =
                ["nodes", "floating_nodes"].iter().flat_map(|key| node[key].as_array()).flatten();
            if node["app_id"] == "periapse" { Some(node) } else { children.find_map(find) }
        }
        find(&self.message(&["--type", "get_tree"])?).cloned()
    }

    fn message(&self, arguments: &[&str]) -> Option<Value> {
        let mut message = Command::new("swaymsg");
        message.arg("--raw").arg("--socket").arg(self.folder.path().join("commands"));
        let output = message.args(arguments).output().unwrap();
        output.status.success().then(|| serde_json::from_slice(&output.stdout).unwrap())
    }
}
