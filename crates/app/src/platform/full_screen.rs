//! Whether a window fills the screen. winit knows, except on X11, where it does not follow the window manager.

use winit::window::Window;

pub(crate) struct FullScreenProbe {
    #[cfg(target_os = "linux")]
    x11: Option<x11::Probe>,
}

impl FullScreenProbe {
    pub(crate) fn of(_window: &Window) -> Self {
        Self {
            #[cfg(target_os = "linux")]
            x11: x11::Probe::of(_window),
        }
    }

    pub(crate) fn is_full_screen(&self, window: &Window) -> bool {
        #[cfg(target_os = "linux")]
        if let Some(is_full_screen) = self.x11.as_ref().and_then(x11::Probe::is_full_screen) {
            return is_full_screen;
        }
        window.fullscreen().is_some()
    }
}

#[cfg(target_os = "linux")]
mod x11 {
    use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
    use winit::window::Window;
    use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt};
    use x11rb::rust_connection::RustConnection;

    pub(super) struct Probe {
        server: RustConnection,
        window: u32,
        state: Atom,
        full_screen: Atom,
    }

    impl Probe {
        pub(super) fn of(window: &Window) -> Option<Self> {
            let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
            let (server, _) = x11rb::connect(None).ok()?;
            let atom = |name| Some(server.intern_atom(false, name).ok()?.reply().ok()?.atom);
            let (state, full_screen) = (atom(b"_NET_WM_STATE")?, atom(b"_NET_WM_STATE_FULLSCREEN")?);
            Some(Self { server, window: handle.window as u32, state, full_screen })
        }

        pub(super) fn is_full_screen(&self) -> Option<bool> {
            let request = self.server.get_property(false, self.window, self.state, AtomEnum::ATOM, 0, 64);
            let states = request.ok()?.reply().ok()?;
            Some(states.value32().into_iter().flatten().any(|state| state == self.full_screen))
        }
    }
}
