//! A player's desk: a home folder, an X server, and the game running on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use periapse_game::{Craft, Game};
use periapse_scene::Source;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, InputFocus, PropMode};
use x11rb::wrapper::ConnectionExt as _;

/// Only a broken game takes this long to do anything.
const PATIENCE: Duration = Duration::from_secs(120);

#[track_caller]
pub(crate) fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        sleep(Duration::from_millis(40));
    }
}

pub(crate) fn load(save: &Path) -> Game {
    Source::open(save).and_then(Source::into_game).unwrap_or_else(|refusal| panic!("{refusal}"))
}

pub(crate) fn ship(game: &Game) -> Craft<'_> {
    game.craft(game.player().unwrap()).unwrap()
}

/// A child process that does not outlive its test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub(crate) struct Desk {
    pub(crate) home: PathBuf,
    game: Option<Process>,
    window: String,
    display: String,
    _server: Process,
    /// Drawing by software fills the processor, so desks take turns.
    _turn: MutexGuard<'static, ()>,
}

impl Desk {
    pub(crate) fn new(name: &str) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("window").join(name);
        fs::remove_dir_all(&home).ok();
        fs::create_dir_all(&home).unwrap();
        let speaker =
            "pcm.!default { type file slave.pcm { type null } file \"sound.raw\" format raw truncate false }";
        fs::write(home.join("alsa.conf"), speaker).unwrap();

        // -r turns off the repeating of held keys, which a stalled xdotool would set going.
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset -r".split(' '));
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is needed: `cargo xtask test` installs it"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb starts").unwrap();
        Self {
            home,
            game: None,
            window: String::new(),
            display: format!(":{number}"),
            _server: server,
            _turn: turn,
        }
    }

    /// The program, in this desk's home and on its display.
    pub(crate) fn periapse(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_periapse"));
        command.args(arguments.split_whitespace()).current_dir(&self.home).env("PERIAPSE_HOME", &self.home);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("ALSA_CONFIG_PATH", self.home.join("alsa.conf"));
        command
    }

    /// Starts the game, and gives its window the keyboard.
    pub(crate) fn start(&mut self, arguments: &str) {
        let errors = File::create(self.home.join("errors.txt")).unwrap();
        self.game = Some(Process(self.periapse(arguments).stderr(errors).spawn().unwrap()));
        self.window = wait_for("the window", || {
            self.assert_running();
            self.try_xdotool("search --onlyvisible --name Periapse")
        });
        self.focus();
    }

    pub(crate) fn errors(&self) -> String {
        fs::read_to_string(self.home.join("errors.txt")).unwrap_or_default()
    }

    fn assert_running(&mut self) {
        let status = self.game.as_mut().unwrap().0.try_wait().unwrap();
        assert!(status.is_none(), "the game ended with {status:?}: {}", self.errors());
    }

    fn try_xdotool(&self, command: &str) -> Option<String> {
        let command = command.replace("WINDOW", &self.window);
        let output = Command::new("xdotool").args(command.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect("xdotool is needed: `cargo xtask test` installs it");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Runs an xdotool command, in which WINDOW stands for the game's.
    pub(crate) fn xdotool(&self, command: &str) {
        assert!(self.try_xdotool(command).is_some(), "xdotool {command} failed: {}", self.errors());
    }

    pub(crate) fn focus(&self) {
        self.xdotool("windowfocus --sync WINDOW");
    }

    pub(crate) fn take_focus_away(&self) {
        let (server, _) = x11rb::connect(Some(&self.display)).unwrap();
        server.set_input_focus(InputFocus::NONE, x11rb::NONE, x11rb::CURRENT_TIME).unwrap().check().unwrap();
    }

    /// Doubles the desktop's scale factor, and waits for the window to grow to `new_size`.
    pub(crate) fn double_the_scale(&self, new_size: &str) {
        let (server, screen) = x11rb::connect(Some(&self.display)).unwrap();
        // The value is read from the root, but with no settings daemon winit hears only of its own window's changes.
        for window in [server.setup().roots[screen].root, self.window.parse().unwrap()] {
            let (name, value) = (AtomEnum::RESOURCE_MANAGER, b"Xft.dpi: 192\n");
            server
                .change_property8(PropMode::REPLACE, window, name, AtomEnum::STRING, value)
                .unwrap()
                .check()
                .unwrap();
        }
        wait_for("the window to grow", || {
            self.try_xdotool("getwindowgeometry WINDOW").filter(|said| said.contains(new_size))
        });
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

    /// Asks the window to close, as a window manager would.
    pub(crate) fn close_window(&mut self) {
        let (server, _) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let window = self.window.parse().unwrap();
        let request =
            ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        server.send_event(false, window, EventMask::NO_EVENT, request).unwrap();
        server.flush().unwrap();
        self.expect_exit();
    }

    pub(crate) fn expect_exit(&mut self) {
        let mut game = self.game.take().unwrap();
        let status = wait_for("the game to end", || game.0.try_wait().unwrap());
        assert!(status.success(), "{status}: {}", self.errors());
    }
}
