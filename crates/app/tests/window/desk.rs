//! A player's desk: a home folder, a desktop, and the game running on it.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use periapse_game::{Craft, Game};
use periapse_scene::Source;
use rustix::process::{Pid, Signal, kill_process};

use crate::sway::Sway;
use crate::waiting::{Process, wait_for};
use crate::x11::XServer;

/// Makes two tests of each function that is named: one with a desk on X11, and one with a desk on Wayland.
macro_rules! on_each_desktop {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn x11() {
                super::$test(super::Desk::on_x11(stringify!($test)));
            }

            #[test]
            fn wayland() {
                super::$test(super::Desk::on_wayland(stringify!($test)));
            }
        }
    )*};
}
pub(crate) use on_each_desktop;

pub(crate) fn load(save: &Path) -> Game {
    Source::open(save).and_then(Source::into_game).unwrap_or_else(|refusal| panic!("{refusal}"))
}

pub(crate) fn ship(game: &Game) -> Craft<'_> {
    game.craft(game.player().unwrap()).unwrap()
}

pub(crate) struct Desk {
    pub(crate) home: PathBuf,
    game: Option<Process>,
    /// The game's, on X11.
    pub(crate) window: u32,
    sway: Option<Sway>,
    pub(crate) server: XServer,
    /// Drawing by software fills the processor, so desks take turns.
    _turn: MutexGuard<'static, ()>,
}

impl Desk {
    pub(crate) fn on_x11(name: &str) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("window").join(name);
        fs::remove_dir_all(&home).ok();
        fs::create_dir_all(&home).unwrap();
        let speaker =
            "pcm.!default { type file slave.pcm { type null } file \"sound.raw\" format raw truncate false }";
        fs::write(home.join("alsa.conf"), speaker).unwrap();
        Self { home, game: None, window: 0, sway: None, server: XServer::start(), _turn: turn }
    }

    pub(crate) fn on_wayland(name: &str) -> Self {
        let desk = Self::on_x11(&format!("wayland/{name}"));
        Self { sway: Some(Sway::start(&desk.server)), ..desk }
    }

    /// The program, in this desk's home and on its display.
    pub(crate) fn periapse(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_periapse"));
        command.args(arguments.split_whitespace()).current_dir(&self.home).env("PERIAPSE_HOME", &self.home);
        match &self.sway {
            Some(sway) => command.env("WAYLAND_DISPLAY", sway.socket()).env_remove("DISPLAY"),
            None => command.env("DISPLAY", &self.server.display).env_remove("WAYLAND_DISPLAY"),
        };
        command.env("ALSA_CONFIG_PATH", self.home.join("alsa.conf")).env("PERIAPSE_VERBOSE", "1");
        command
    }

    /// Starts the game, and gives its window the keyboard.
    pub(crate) fn start(&mut self, arguments: &str) {
        let errors = File::create(self.home.join("errors.txt")).unwrap();
        self.game = Some(Process(self.periapse(arguments).stderr(errors).spawn().unwrap()));
        self.window = wait_for("the window", || {
            self.assert_running();
            match &self.sway {
                Some(sway) => sway.window().map(|_| 0),
                None => self.server.xdotool("search --onlyvisible --name Periapse")?.parse().ok(),
            }
        });
        self.focus();
    }

    pub(crate) fn compositor(&self) -> &Sway {
        self.sway.as_ref().expect("the desk is on Wayland")
    }

    pub(crate) fn errors(&self) -> String {
        fs::read_to_string(self.home.join("errors.txt")).unwrap_or_default()
    }

    fn assert_running(&mut self) {
        let status = self.game.as_mut().unwrap().0.try_wait().unwrap();
        assert!(status.is_none(), "the game ended with {status:?}: {}", self.errors());
    }

    /// Waits until the game has said `words` that many times.
    #[track_caller]
    pub(crate) fn hear(&self, words: &str, times: usize) {
        wait_for(words, || (self.errors().matches(words).count() >= times).then_some(()));
    }

    /// Runs an xdotool command, in which WINDOW stands for the game's.
    pub(crate) fn xdotool(&self, command: &str) {
        let command = command.replace("WINDOW", &self.window.to_string());
        assert!(self.server.xdotool(&command).is_some(), "xdotool {command} failed: {}", self.errors());
    }

    /// Has the compositor do something, or on X11 has xdotool do its like.
    pub(crate) fn arrange(&self, xdotool: &str, sway: &str) {
        self.sway.as_ref().map_or_else(|| self.xdotool(xdotool), |compositor| compositor.command(sway));
    }

    pub(crate) fn focus(&self) {
        self.arrange("windowfocus --sync WINDOW", "[app_id=periapse] focus");
    }

    pub(crate) fn take_focus_away(&self) {
        self.sway
            .as_ref()
            .map_or_else(|| self.server.take_focus_away(), |it| it.command("focus output HEADLESS-1"));
    }

    pub(crate) fn double_the_scale(&self) {
        match &self.sway {
            Some(sway) => sway.command("output X11-1 scale 2"),
            None => self.server.double_the_scale(self.window),
        }
    }

    /// The game as it stands, by way of a quick save.
    pub(crate) fn look(&mut self) -> Game {
        let save = self.home.join("saves/Quick save.save");
        // A save replaces the last by renaming, so it is a new file.
        let file = || fs::metadata(&save).ok().map(|about| about.ino());
        let last = file();
        self.xdotool("key F5");
        wait_for("a quick save", || {
            self.assert_running();
            (file() != last).then(|| load(&save))
        })
    }

    #[track_caller]
    pub(crate) fn look_until(&mut self, what: &str, holds: impl Fn(&Game) -> bool) -> Game {
        wait_for(what, || Some(self.look()).filter(&holds))
    }

    pub(crate) fn quit(&mut self) {
        self.xdotool("key ctrl+q");
        self.expect_exit();
    }

    /// Gives the game no chance to write anything.
    pub(crate) fn kill(&mut self) {
        self.game = None;
    }

    pub(crate) fn signal(&mut self, signal: Signal) {
        kill_process(Pid::from_child(&self.game.as_ref().unwrap().0), signal).unwrap();
    }

    /// Asks the window to close, as its close button would.
    pub(crate) fn close_window(&mut self) {
        match &self.sway {
            Some(sway) => sway.command("[app_id=periapse] kill"),
            None => self.server.ask_to_close(self.window),
        }
        self.expect_exit();
    }

    pub(crate) fn expect_exit(&mut self) {
        let mut game = self.game.take().unwrap();
        let status = wait_for("the game to end", || game.0.try_wait().unwrap());
        assert!(status.success(), "{status}: {}", self.errors());
    }
}
