//! A device's buttons and axes, in the order in which SDL numbers them.

use std::ops::Range;

use evdev::{AbsoluteAxisCode, KeyCode};

/// The kernel's codes for the buttons of joysticks, and then of gamepads.
const GAME_BUTTONS: Range<u16> = KeyCode::BTN_TRIGGER.0..KeyCode::BTN_TOOL_PEN.0;
const HATS: Range<u16> = AbsoluteAxisCode::ABS_HAT0X.0..AbsoluteAxisCode::ABS_PRESSURE.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Axis {
    pub(super) code: AbsoluteAxisCode,
    pub(super) least: f64,
    pub(super) most: f64,
}

pub(super) struct Parts {
    pub(super) buttons: Vec<KeyCode>,
    pub(super) axes: Vec<Axis>,
    /// Each as its X and its Y.
    pub(super) hats: Vec<[Axis; 2]>,
}

impl Parts {
    /// From the keys and the axes, each in the order of their codes. `None` for what is neither a gamepad nor a joystick,
    /// such as a gamepad's touchpad or its motion sensors, which are devices of their own with the same identity.
    pub(super) fn new(
        keys: impl Iterator<Item = KeyCode>,
        axes: impl Iterator<Item = (AbsoluteAxisCode, i32, i32)>,
    ) -> Option<Self> {
        let mut buttons: Vec<_> = keys.collect();
        buttons.iter().find(|key| GAME_BUTTONS.contains(&key.0))?;
        // A keyboard's keys, which some pads have for Home and Back, come last.
        buttons.sort_by_key(|key| key.0 < GAME_BUTTONS.start);
        let all = axes.map(|(code, least, most)| Axis { code, least: least.into(), most: most.into() });
        let (hats, axes): (Vec<_>, _) = all.partition(|axis| HATS.contains(&axis.code.0));
        let pairs = hats.chunk_by(|x, y| x.code.0 / 2 == y.code.0 / 2);
        Some(Self { buttons, axes, hats: pairs.filter_map(|pair| pair.try_into().ok()).collect() })
    }

    pub(super) fn has_button(&self, code: KeyCode) -> bool {
        self.buttons.contains(&code)
    }

    pub(super) fn axis(&self, code: AbsoluteAxisCode) -> Option<Axis> {
        self.axes.iter().copied().find(|axis| axis.code == code)
    }
}
