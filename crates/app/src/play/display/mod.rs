//! The window and the renderer in it, through everything that can happen to them.

mod first_size;
mod full_screen;

use std::sync::Arc;
use std::time::{Duration, Instant};

use periapse_canvas::Canvas;
use periapse_menu::Settings;
use periapse_render::{Blend, Picture, RenderError, Screen};
use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::window::Window;

use self::full_screen::FullScreen;
use crate::failure::{Failure, print_to_stderr};
use crate::picture::glow;
use crate::platform::desktop;
use crate::verbose;

/// Wayland does not say that a window is hidden: it only stops granting frames. One this late is taken for that.
const OVERDUE: Duration = Duration::from_millis(500);
/// Later than a compositor that grants a hidden window a frame a second.
const STUCK: Duration = Duration::from_secs(3);
/// For a monitor that does not tell its rate, mHz.
const USUAL_REFRESH: u32 = 60_000;

pub(super) struct Display {
    /// `None` after the device has failed, until another is opened. It is dropped before the window.
    screen: Option<Screen>,
    window: Arc<Window>,
    connection: OwnedDisplayHandle,
    size: [u32; 2],
    refresh_millihertz: u32,
    is_covered: bool,
    is_minimised: bool,
    /// When the frame was asked for that has not been granted yet, and whether it is overdue.
    awaited_since: Option<Instant>,
    is_overdue: bool,
    full_screen: FullScreen,
    vsync: bool,
    /// Whether the last frame failed, so that a failure which lasts is told once.
    has_failed: bool,
}

impl Display {
    pub(super) fn open(event_loop: &ActiveEventLoop) -> Result<Self, Failure> {
        let attributes = first_size::sized(desktop::window_attributes(), event_loop);
        let window = event_loop.create_window(attributes);
        let window =
            Arc::new(window.map_err(|error| Failure::other(format!("cannot open a window: {error}")))?);
        let mut display = Self {
            screen: None,
            full_screen: FullScreen::of(&window),
            window,
            connection: event_loop.owned_display_handle(),
            size: [0; 2],
            refresh_millihertz: USUAL_REFRESH,
            is_covered: false,
            is_minimised: false,
            awaited_since: None,
            is_overdue: false,
            vsync: true,
            has_failed: false,
        };
        display.screen = Some(display.open_screen().map_err(Failure::other)?);
        display.look_again();
        Ok(display)
    }

    fn open_screen(&self) -> Result<Screen, RenderError> {
        let screen = Screen::new(self.connection.clone(), self.window.clone(), Blend::Light)?;
        let adapter = screen.adapter_info();
        verbose::note(format_args!("drawing with {} through {}", adapter.name, adapter.backend));
        Ok(screen)
    }

    /// Reads the window's size and state afresh. Each can cost a round trip to the display server.
    pub(super) fn look_again(&mut self) {
        self.size = self.window.inner_size().into();
        self.is_minimised = self.window.is_minimized() == Some(true);
        self.read_refresh_rate();
    }

    pub(super) fn read_refresh_rate(&mut self) {
        let millihertz = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        // A hidden window is on no monitor, and keeps the rate that it had.
        if let Some(millihertz) = millihertz.filter(|&rate| rate > 0 && rate != self.refresh_millihertz) {
            self.refresh_millihertz = millihertz;
            verbose::note(format_args!("the monitor runs at {:.0} Hz", f64::from(millihertz) / 1000.0));
        }
    }

    /// Whether the window fills the screen, if the desktop has just changed that.
    pub(super) fn full_screen_change(&mut self) -> Option<bool> {
        self.full_screen.change(&self.window)
    }

    pub(super) fn set_covered(&mut self, is_covered: bool) {
        self.is_covered = is_covered;
    }

    /// Catches what no event tells: minimising on X11, and on Wayland hiding and which monitor the window is on.
    /// Returns whether the window has come back into sight.
    pub(super) fn poll(&mut self, has_focus: bool) -> bool {
        let was_hidden = self.is_hidden();
        if !has_focus || was_hidden {
            self.is_minimised = self.window.is_minimized() == Some(true);
        }
        self.read_refresh_rate();
        if self.awaited_since.is_some_and(|since| since.elapsed() > OVERDUE) {
            if !std::mem::replace(&mut self.is_overdue, true) {
                verbose::note("the window is hidden");
            }
            // Other desktops may have dropped the request.
            self.window.request_redraw();
        }
        was_hidden && !self.is_hidden()
    }

    /// For when a key is pressed in the window. If that has long seemed hidden, its last frame may have failed on the way
    /// to the compositor, which then never grants another. The first frame on a new surface cannot block.
    pub(super) fn doubt_hiding(&mut self) {
        if self.is_overdue && self.awaited_since.is_some_and(|since| since.elapsed() > STUCK) {
            self.screen = None;
        }
    }

    /// Opens another device if the last has failed, and returns whether it did. A frame must follow unasked, since
    /// Wayland grants the next only after one has been shown.
    pub(super) fn recover(&mut self) -> bool {
        self.screen.is_none() && self.open_screen().map(|screen| self.screen = Some(screen)).is_ok()
    }

    /// Whether nothing can be shown. The game waits meanwhile.
    pub(super) fn is_hidden(&self) -> bool {
        self.is_covered
            || self.is_minimised
            || self.is_overdue
            || self.size.contains(&0)
            || self.screen.is_none()
    }

    pub(super) fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Pixels to a logical pixel.
    pub(super) fn scale(&self) -> f64 {
        self.window.scale_factor()
    }

    pub(super) fn refresh_interval(&self) -> Duration {
        Duration::from_secs(1000) / self.refresh_millihertz
    }

    /// The least time from one frame to the next. With vsync it is a little under the monitor's, and matters only
    /// where the driver does not wait.
    pub(super) fn least_interval(&self) -> Duration {
        self.refresh_interval().mul_f64(if self.vsync { 0.9 } else { 0.25 })
    }

    /// The time between frames of the title screen's scene, which should not warm the machine.
    pub(super) fn backdrop_interval(&self) -> Duration {
        Duration::from_secs(1) / if self.screen.as_ref().is_some_and(Screen::is_software) { 10 } else { 30 }
    }

    pub(super) fn request_frame(&mut self) {
        self.awaited_since.get_or_insert_with(Instant::now);
        self.window.request_redraw();
    }

    /// Takes note that a frame has been granted, and returns whether it was overdue.
    pub(super) fn take_frame(&mut self) -> bool {
        self.awaited_since = None;
        let was_overdue = std::mem::take(&mut self.is_overdue);
        if was_overdue {
            verbose::note("the window is shown");
        }
        was_overdue
    }

    /// Shows the canvas as the settings ask, and returns whether it could.
    pub(super) fn present(&mut self, canvas: &Canvas, settings: &Settings) -> bool {
        self.full_screen.set(&self.window, settings.full_screen);
        let Some(screen) = &mut self.screen else { return false };
        self.vsync = settings.vsync;
        screen.set_vsync(settings.vsync);
        let glow = glow(settings, canvas, screen.is_software());
        let outcome =
            screen.present_notifying(canvas.segments(), self.size, glow, || self.window.pre_present_notify());
        let had_failed = std::mem::replace(&mut self.has_failed, outcome.is_err());
        outcome.unwrap_or_else(|error| {
            if !had_failed {
                print_to_stderr(format_args!(
                    "warning: {error}\nThe flight waits until the window can be drawn in again."
                ));
            }
            self.screen = None;
            false
        })
    }

    pub(super) fn capture(&self, canvas: &Canvas, settings: &Settings) -> Result<Picture, RenderError> {
        let screen = self.screen.as_ref().ok_or(RenderError::NoSurface(None))?;
        screen.offscreen().draw(canvas.segments(), self.size, glow(settings, canvas, screen.is_software()))
    }
}
