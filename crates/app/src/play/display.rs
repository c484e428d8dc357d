//! The window and the renderer in it, through everything that can happen to them.

use std::sync::Arc;
use std::time::Duration;

use periapse_canvas::Canvas;
use periapse_menu::Settings;
use periapse_render::{Blend, Picture, RenderError, Screen};
use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::window::{Fullscreen, Window};

use crate::failure::{Failure, print_to_stderr};
use crate::picture::glow;
use crate::platform::desktop;

const FIRST_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
const ROOMY_HEIGHT: f64 = 800.0;
/// For a monitor that does not tell its rate, mHz.
const USUAL_REFRESH: u32 = 60_000;

pub(super) struct Display {
    /// `None` after the device has failed, until another is opened. It is dropped before the window.
    screen: Option<Screen>,
    window: Arc<Window>,
    connection: OwnedDisplayHandle,
    size: [u32; 2],
    refresh_interval: Duration,
    is_covered: bool,
    is_minimised: bool,
    is_full_screen: bool,
    vsync: bool,
    /// Whether the last frame failed, so that a failure which lasts is told once.
    has_failed: bool,
}

impl Display {
    pub(super) fn open(event_loop: &ActiveEventLoop) -> Result<Self, Failure> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let room = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
        let room = room.filter(|room| room.width * room.height > 0.0).unwrap_or(FIRST_SIZE);
        let size = LogicalSize::new(FIRST_SIZE.width.min(room.width), FIRST_SIZE.height.min(room.height));
        let attributes = desktop::window_attributes().with_title("Periapse").with_inner_size(size);
        // On a small screen, only the desktop knows how much room the title bar and its panels leave.
        let window = event_loop.create_window(attributes.with_maximized(room.height < ROOMY_HEIGHT));
        let window =
            Arc::new(window.map_err(|error| Failure::other(format!("cannot open a window: {error}")))?);
        let mut display = Self {
            screen: None,
            window,
            connection: event_loop.owned_display_handle(),
            size: [0; 2],
            refresh_interval: Duration::ZERO,
            is_covered: false,
            is_minimised: false,
            is_full_screen: false,
            vsync: true,
            has_failed: false,
        };
        display.screen = Some(display.open_screen().map_err(Failure::other)?);
        display.look_again();
        Ok(display)
    }

    fn open_screen(&self) -> Result<Screen, RenderError> {
        Screen::new(self.connection.clone(), self.window.clone(), Blend::Light)
    }

    /// Reads the window's size and state afresh. Each can cost a round trip to the display server.
    pub(super) fn look_again(&mut self) {
        self.size = self.window.inner_size().into();
        self.is_minimised = self.window.is_minimized() == Some(true);
        let millihertz = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.refresh_interval =
            Duration::from_secs(1000) / millihertz.filter(|&rate| rate > 0).unwrap_or(USUAL_REFRESH);
    }

    pub(super) fn set_covered(&mut self, is_covered: bool) {
        self.is_covered = is_covered;
    }

    /// Catches what no event tells: minimising on X11, and a device that works again. Returns whether the window
    /// has come back into sight.
    pub(super) fn poll(&mut self, has_focus: bool) -> bool {
        let was_hidden = self.is_hidden();
        if !has_focus || was_hidden {
            self.is_minimised = self.window.is_minimized() == Some(true);
        }
        if self.screen.is_none() {
            self.screen = self.open_screen().ok();
        }
        was_hidden && !self.is_hidden()
    }

    /// Whether nothing can be shown. The game waits meanwhile.
    pub(super) fn is_hidden(&self) -> bool {
        self.is_covered || self.is_minimised || self.size.contains(&0) || self.screen.is_none()
    }

    pub(super) fn size(&self) -> [u32; 2] {
        self.size
    }

    pub(super) fn refresh_interval(&self) -> Duration {
        self.refresh_interval
    }

    /// The least time from one frame to the next. With vsync it is a little under the monitor's, and matters only
    /// where the driver does not wait.
    pub(super) fn least_interval(&self) -> Duration {
        self.refresh_interval.mul_f64(if self.vsync { 0.9 } else { 0.25 })
    }

    /// The time between frames of the title screen's scene, which should not warm the machine.
    pub(super) fn backdrop_interval(&self) -> Duration {
        Duration::from_secs(1) / if self.screen.as_ref().is_some_and(Screen::is_software) { 10 } else { 30 }
    }

    pub(super) fn request_frame(&self) {
        self.window.request_redraw();
    }

    /// Shows the canvas as the settings ask, and returns whether it could.
    pub(super) fn present(&mut self, canvas: &Canvas, settings: &Settings) -> bool {
        if std::mem::replace(&mut self.is_full_screen, settings.full_screen) != settings.full_screen {
            self.window.set_fullscreen(settings.full_screen.then_some(Fullscreen::Borderless(None)));
        }
        let Some(screen) = &mut self.screen else { return false };
        self.vsync = settings.vsync;
        screen.set_vsync(settings.vsync);
        let outcome =
            screen.present(canvas.segments(), self.size, glow(settings, canvas, screen.is_software()));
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
