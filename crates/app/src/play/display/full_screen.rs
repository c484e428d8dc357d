//! Keeps the setting and the desktop agreed on whether the window fills the screen. Either may change it.

use winit::window::{Fullscreen, Window};

use crate::platform::full_screen::FullScreenProbe;

pub(super) struct FullScreen {
    probe: FullScreenProbe,
    /// What was last asked for, and what the desktop was last seen to do. It answers later, or never.
    wanted: bool,
    seen: bool,
}

impl FullScreen {
    pub(super) fn of(window: &Window) -> Self {
        Self { probe: FullScreenProbe::of(window), wanted: false, seen: false }
    }

    pub(super) fn set(&mut self, window: &Window, wanted: bool) {
        let ask = |is_full: bool| window.set_fullscreen(is_full.then_some(Fullscreen::Borderless(None)));
        if std::mem::replace(&mut self.wanted, wanted) != wanted {
            // On X11 winit knows only what it last asked for, and would not ask for that again.
            if self.seen != wanted && window.fullscreen().is_some() == wanted {
                ask(self.seen);
            }
            ask(wanted);
        }
    }

    /// What the desktop has changed it to, if it has done so unasked.
    pub(super) fn change(&mut self, window: &Window) -> Option<bool> {
        let is_full = self.probe.is_full_screen(window);
        let is_news = std::mem::replace(&mut self.seen, is_full) != is_full;
        (is_news && std::mem::replace(&mut self.wanted, is_full) != is_full).then_some(is_full)
    }
}
