//! The event loop: it feeds the app its input, and draws a frame only when one would differ from the last.

use std::time::{Duration, Instant};

use glam::dvec2;
use periapse_canvas::Canvas;
use periapse_menu::Pad;
use periapse_view::{Button, Pointer};
use winit::application::ApplicationHandler;
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::ModifiersState;
use winit::window::WindowId;

use super::app::App;
use super::display::Display;
use super::frame::FrameTimes;
use super::input::Keystroke;
use crate::failure::{Failure, print_to_stderr};
use crate::platform::keyboard::Modifier;
use crate::platform::{desktop, gamepad, interrupt, keyboard, wheel};

/// How often to look for saved files, finished writes and Ctrl+C.
const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// The title screen's scene stands still once the player has been away for this long.
const TITLE_ATTENTION: Duration = Duration::from_secs(20);
/// The share of a frame that simulating may take. The rest is for drawing.
const SIMULATION_SHARE: f64 = 0.6;

/// Opens the window, and runs the app that `start` makes until the player quits or it is interrupted.
pub(super) fn run(start: impl FnOnce() -> Result<App, Failure>) -> Result<(), Failure> {
    let event_loop = desktop::event_loop::<(Pad, f64)>().map_err(Failure::other)?;
    let proxy = event_loop.create_proxy();
    gamepad::listen(move |pad, travel| proxy.send_event((pad, travel)).unwrap_or_default());
    let mut launcher = Launcher { start: Some(start), running: Ok(None) };
    interrupt::catch();
    let ending = event_loop.run_app(&mut launcher);
    launcher.running?;
    if interrupt::is_requested() {
        print_to_stderr("note: interrupted, and saved as on quitting");
    }
    ending.map_err(|error| Failure::other(format!("the display went away: {error}")))
}

/// winit lets a window be made only from inside its loop.
struct Launcher<F> {
    start: Option<F>,
    running: Result<Option<Running>, Failure>,
}

impl<F: FnOnce() -> Result<App, Failure>> ApplicationHandler<(Pad, f64)> for Launcher<F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(start) = self.start.take() else { return };
        self.running =
            Display::open(event_loop).and_then(|display| Ok(Some(Running::new(start()?, display))));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Ok(Some(running)) = &mut self.running {
            running.handle(event);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (pad, travel): (Pad, f64)) {
        if let Ok(Some(running)) = &mut self.running {
            running.gamepad(pad, travel);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &mut self.running {
            Ok(None) => {}
            Ok(Some(running)) if !running.app.wants_to_quit && !interrupt::is_requested() => {
                event_loop.set_control_flow(ControlFlow::WaitUntil(running.plan(Instant::now())));
            }
            _ => event_loop.exit(),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // This cannot wait until the loop returns: the surface must go before the connection to the display does,
        // and on macOS, Cmd+Q ends the process from here.
        if let Ok(Some(running)) = &mut self.running {
            self.running = running.app.finish().map(|()| None);
        }
    }
}

struct Running {
    app: App,
    display: Display,
    canvas: Canvas,
    has_focus: bool,
    modifiers: ModifiersState,
    /// Whether something has happened that the last frame does not show.
    is_stale: bool,
    /// Whether frames are following one another, so that the time between two of them is time in the game.
    is_flowing: bool,
    last_frame: Instant,
    last_input: Instant,
    next_poll: Instant,
    drawing: Duration,
}

impl Running {
    fn new(mut app: App, display: Display) -> Self {
        keyboard::read_layout(&mut app.context.layout);
        app.apply_settings();
        let now = Instant::now();
        Self {
            app,
            display,
            canvas: Canvas::default(),
            has_focus: true,
            modifiers: ModifiersState::empty(),
            is_stale: true,
            is_flowing: false,
            last_frame: now,
            last_input: now,
            next_poll: now,
            drawing: Duration::ZERO,
        }
    }

    fn handle(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.app.wants_to_quit = true,
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.display.look_again();
                self.follow_full_screen();
            }
            WindowEvent::Moved(_) => return self.display.read_refresh_rate(),
            WindowEvent::Occluded(is_covered) => self.display.set_covered(is_covered),
            WindowEvent::Focused(has_focus) => {
                self.has_focus = has_focus;
                self.display.look_again();
                if !has_focus {
                    self.app.lose_focus();
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // A synthetic press is a key that was already down when the focus came, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::CursorMoved { position, .. } => {
                self.app.pointer(Pointer::Moved(dvec2(position.x, position.y)))
            }
            WindowEvent::CursorLeft { .. } => self.app.pointer(Pointer::Left),
            WindowEvent::MouseInput { state, button, .. } => self.mouse_button(button, state),
            WindowEvent::MouseWheel { delta, .. } => {
                self.app.pointer(Pointer::Wheel(wheel::scrolled(delta, self.display.scale())))
            }
            WindowEvent::PinchGesture { delta, .. } => {
                self.app.pointer(Pointer::Wheel(wheel::pinched(delta)))
            }
            _ => return,
        }
        (self.is_stale, self.last_input) = (true, Instant::now());
    }

    fn key(&mut self, event: &KeyEvent) {
        let Some(key) = keyboard::key_at(event.physical_key) else { return };
        if !event.state.is_pressed() {
            return self.app.key_up(key);
        }
        self.display.doubt_hiding();
        let (text, plain) = (event.text.as_deref().unwrap_or_default(), keyboard::plain_character(event));
        self.app.key_down(&Keystroke {
            key,
            text,
            plain,
            modifier: Modifier::of(self.modifiers),
            is_repeat: event.repeat,
        });
    }

    fn mouse_button(&mut self, button: MouseButton, state: ElementState) {
        let pointer = if state.is_pressed() { Pointer::Pressed } else { Pointer::Released };
        match (button, keyboard::spare_button(button)) {
            (MouseButton::Left, _) => self.app.pointer(pointer(Button::Left)),
            (MouseButton::Right, _) => self.app.pointer(pointer(Button::Right)),
            (_, Some(key)) if state.is_pressed() => {
                self.app.key_down(&Keystroke {
                    key,
                    text: "",
                    plain: None,
                    modifier: Modifier::of(self.modifiers),
                    is_repeat: false,
                });
            }
            (_, Some(key)) => self.app.key_up(key),
            (_, None) => {}
        }
    }

    fn gamepad(&mut self, pad: Pad, travel: f64) {
        // A gamepad is heard whichever window has the focus, and a stick at rest trembles.
        let travel = if self.has_focus { travel } else { 0.0 };
        self.app.gamepad(pad, travel);
        if travel > self.app.context.settings.dead_zone {
            (self.is_stale, self.last_input) = (true, Instant::now());
        }
    }

    fn follow_full_screen(&mut self) {
        if let Some(is_full_screen) = self.display.full_screen_change() {
            self.app.context.settings.full_screen = is_full_screen;
            self.app.keep_settings();
            self.is_stale = true;
        }
    }

    /// Asks for a frame if one is due, and returns when to look again.
    fn plan(&mut self, now: Instant) -> Instant {
        if now >= self.next_poll {
            self.next_poll = now + POLL_INTERVAL;
            self.is_stale |= self.app.poll() | self.display.poll(self.has_focus);
            self.follow_full_screen();
            if self.display.recover() {
                self.frame();
            }
        }
        let is_title_alive =
            self.app.is_at_title() && self.has_focus && now < self.last_input + TITLE_ATTENTION;
        let is_moving = self.app.is_moving() || is_title_alive;
        if self.display.is_hidden() {
            self.app.sound.follow(&[]);
        }
        self.is_flowing &= is_moving && !self.display.is_hidden();
        if self.display.is_hidden() || !(is_moving || self.is_stale) {
            return self.next_poll;
        }
        let due = self.last_frame
            + match is_title_alive && !self.is_stale {
                true => self.display.backdrop_interval(),
                false => self.display.least_interval(),
            };
        if now < due {
            return due.min(self.next_poll);
        }
        self.display.request_frame();
        self.next_poll
    }

    fn frame(&mut self) {
        let was_overdue = self.display.take_frame();
        if self.display.is_hidden() || self.app.wants_to_quit {
            return;
        }
        let (now, refresh) = (Instant::now(), self.display.refresh_interval());
        let elapsed = if self.is_flowing { now - self.last_frame } else { refresh };
        let times = FrameTimes { elapsed, budget: refresh.mul_f64(SIMULATION_SHARE), drawing: self.drawing };
        (self.last_frame, self.is_flowing) = (now, true);
        self.app.advance(times);
        if was_overdue {
            // Some compositors grant a hidden window a frame a second, and each would be heard as a puff.
            self.app.sound.follow(&[]);
        }

        let began = Instant::now();
        let [width, height] = self.display.size();
        self.canvas.reset(width, height);
        self.app.draw(&mut self.canvas, times);
        self.drawing = began.elapsed();
        self.is_stale = !self.display.present(&self.canvas, &self.app.context.settings);
        if std::mem::take(&mut self.app.wants_screenshot) {
            let picture = self.display.capture(&self.canvas, &self.app.context.settings);
            self.app.keep_screenshot(picture);
            self.is_stale = true;
        }
    }
}
