//! Connecting to the desktop.

use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Theme, Window, WindowAttributes};

const ADVICE: &str = if cfg!(target_os = "linux") {
    "Start the game from a desktop, where DISPLAY or WAYLAND_DISPLAY is set; over ssh, try `ssh -X`.\n\
     X11 needs: sudo apt install libx11-xcb1 libxkbcommon-x11-0 libxcursor1 libxi6\n\
     Wayland needs: sudo apt install libwayland-client0 libxkbcommon0\n\
     `periapse run` and `periapse shot` need no display."
} else {
    "Start the game from a desktop. `periapse run` and `periapse shot` need no display."
};

/// The event loop, or why there is none and what to do about it.
pub(crate) fn event_loop<T>() -> Result<EventLoop<T>, String> {
    let advise = |cause: &str| format!("cannot open a window: {cause}\n{ADVICE}");
    #[cfg(target_os = "linux")]
    if let Some(cause) = linux_obstacle() {
        return Err(advise(cause));
    }
    // What winit says begins with a place in its own source.
    let cause = |error: String| {
        error
            .rsplit_once(".rs:")
            .and_then(|(_, rest)| Some(rest.split_once(": ")?.1.to_owned()))
            .unwrap_or(error)
    };
    EventLoop::with_user_event().build().map_err(|error| advise(&cause(error.to_string())))
}

#[cfg(target_os = "linux")]
fn linux_obstacle() -> Option<&'static str> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        // Without this library winit would panic, here and below.
        xkbcommon_dl::xkbcommon_option().is_none().then_some("libxkbcommon is not installed")
    } else if !is_set("DISPLAY") {
        Some("there is no display")
    } else {
        xkbcommon_dl::x11::xkbcommon_x11_option().is_none().then_some("libxkbcommon-x11 is not installed")
    }
}

pub(crate) fn is_wayland(event_loop: &ActiveEventLoop) -> bool {
    event_loop.display_handle().is_ok_and(|display| matches!(display.as_raw(), RawDisplayHandle::Wayland(_)))
}

/// A window that the desktop can match with the game's desktop entry or icon.
pub(crate) fn window_attributes() -> WindowAttributes {
    // A light title bar would glare above the black.
    let attributes = Window::default_attributes().with_title("Periapse").with_theme(Some(Theme::Dark));
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "periapse", "periapse");
    // The build script gives the icon this number.
    #[cfg(windows)]
    let attributes =
        attributes.with_window_icon(winit::platform::windows::IconExtWindows::from_resource(1, None).ok());
    attributes
}

/// Outside a desktop session, Mesa's layer for choosing among graphics cards prints an error about Wayland that
/// means nothing. This switches the layer off there. Call it before any thread is started.
pub(crate) fn quieten_driver() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        #[expect(unsafe_code, reason = "the layer reads only the environment")]
        // SAFETY: there is no other thread that could be reading the environment.
        unsafe {
            std::env::set_var("NODEVICE_SELECT", "1");
        }
    }
}
