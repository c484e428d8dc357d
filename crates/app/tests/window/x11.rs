//! An X server with no window manager, whose part the tests play.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, ImageFormat, InputFocus, PropMode,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::waiting::Process;

pub(crate) struct XServer {
    pub(crate) display: String,
    connection: RustConnection,
    _process: Process,
}

impl XServer {
    pub(crate) fn start() -> Self {
        // -r turns off the repeating of held keys, which a stalled xdotool would set going.
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset -r".split(' '));
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is needed: `cargo xtask test` installs it"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb starts").unwrap();
        let display = format!(":{number}");
        Self { connection: x11rb::connect(Some(&display)).unwrap().0, display, _process: server }
    }

    /// What an xdotool command prints, if it succeeds.
    pub(crate) fn xdotool(&self, command: &str) -> Option<String> {
        let output = Command::new("xdotool").args(command.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect("xdotool is needed: `cargo xtask test` installs it");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    pub(crate) fn take_focus_away(&self) {
        let request = self.connection.set_input_focus(InputFocus::NONE, x11rb::NONE, x11rb::CURRENT_TIME);
        request.unwrap().check().unwrap();
    }

    pub(crate) fn double_the_scale(&self, window: u32) {
        // The value is read from the root, but with no settings daemon winit hears only of its own window's changes.
        for window in [self.root(), window] {
            let (name, value) = (AtomEnum::RESOURCE_MANAGER, b"Xft.dpi: 192\n");
            let request =
                self.connection.change_property8(PropMode::REPLACE, window, name, AtomEnum::STRING, value);
            request.unwrap().check().unwrap();
        }
    }

    pub(crate) fn mark_as_full_screen(&self, window: u32) {
        let (name, value) = (self.atom("_NET_WM_STATE"), [self.atom("_NET_WM_STATE_FULLSCREEN")]);
        let request =
            self.connection.change_property32(PropMode::REPLACE, window, name, AtomEnum::ATOM, &value);
        request.unwrap().check().unwrap();
    }

    pub(crate) fn ask_to_close(&self, window: u32) {
        let words = [self.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let request = ClientMessageEvent::new(32, window, self.atom("WM_PROTOCOLS"), words);
        self.connection.send_event(false, window, EventMask::NO_EVENT, request).unwrap();
        self.connection.flush().unwrap();
    }

    /// The pixels of a rectangle of the screen, four bytes to each.
    pub(crate) fn pixels(&self, [x, y]: [i16; 2], [width, height]: [u16; 2]) -> Vec<u8> {
        let request = self.connection.get_image(ImageFormat::Z_PIXMAP, self.root(), x, y, width, height, !0);
        request.unwrap().reply().unwrap().data
    }

    fn root(&self) -> u32 {
        self.connection.setup().roots[0].root
    }

    fn atom(&self, name: &str) -> Atom {
        self.connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }
}
