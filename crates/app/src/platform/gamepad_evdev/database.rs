//! Layouts from SDL's database of game controllers.
//!
//! A row is `GUID,name,part:input,...`. An input is a button `b3`, a direction of a hat `h0.4`, an axis `a2`, that
//! reversed `a2~`, or half of it `+a2`. gilrs reads the same rows on other systems, but needs libudev's headers here.

use evdev::InputId;
use periapse_menu::Pad::{self, *};

use super::layout::{LEFT_X, LEFT_Y, Layout, RIGHT_X, RIGHT_Y, Stroke};
use super::parts::Parts;

/// `cargo xtask gamepads` writes it.
pub(super) const DATABASE: &str = include_str!("../../../data/gamecontrollerdb.txt");

const BUTTONS: [(&str, Pad); 16] = [
    ("a", South),
    ("b", East),
    ("x", West),
    ("y", North),
    ("leftshoulder", LeftBumper),
    ("rightshoulder", RightBumper),
    ("lefttrigger", LeftTrigger),
    ("righttrigger", RightTrigger),
    ("back", Select),
    ("start", Start),
    ("leftstick", LeftStickPress),
    ("rightstick", RightStickPress),
    ("dpup", DpadUp),
    ("dpdown", DpadDown),
    ("dpleft", DpadLeft),
    ("dpright", DpadRight),
];
const STICKS: [(&str, [Pad; 2]); 4] =
    [("leftx", LEFT_X), ("lefty", LEFT_Y), ("rightx", RIGHT_X), ("righty", RIGHT_Y)];

/// Eight little-endian words: the bus, a checksum of the name, and the vendor, the product and the version, each
/// followed by a zero. A device with no vendor has the start of its name in place of the last six.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Guid([u16; 8]);

impl Guid {
    pub(super) fn of(id: InputId, name: &str) -> Self {
        let mut words = [id.bus_type().0, 0, id.vendor(), 0, id.product(), 0, id.version(), 0];
        if id.vendor() == 0 {
            let mut letters = name.bytes().take(11).chain(std::iter::repeat(0));
            words[2..].fill_with(|| u16::from_le_bytes([(); 2].map(|()| letters.next().unwrap_or(0))));
        }
        Self(words)
    }

    /// It leaves out the checksum, which few rows have.
    pub(super) fn parse(hex: &str) -> Option<Self> {
        let bytes = u128::from_str_radix(hex, 16).ok().filter(|_| hex.len() == 32)?.to_be_bytes();
        let mut words =
            std::array::from_fn(|word| u16::from_le_bytes([bytes[2 * word], bytes[2 * word + 1]]));
        words[1] = 0;
        Some(Self(words))
    }

    /// Whether they differ only in their firmware. A driver that gives a pad another layout sets the version's top bit.
    fn is_same_model(self, other: Self) -> bool {
        self.0[..6] == other.0[..6] && self.0[6] >> 15 == other.0[6] >> 15
    }
}

/// The layout of the first row that is for this device and fits its parts. The player's `own` rows come first.
pub(super) fn look_up(own: &str, guid: Guid, parts: &Parts) -> Option<Layout> {
    [own, DATABASE].into_iter().find_map(|text| {
        let rows = text.lines().filter_map(|row| {
            let (listed, rest) = row.trim().split_once(',')?;
            Some((Guid::parse(listed)?, rest.split_once(',')?.1))
        });
        let mut rows: Vec<_> = rows.filter(|(listed, _)| listed.is_same_model(guid)).collect();
        rows.sort_by_key(|&(listed, _)| listed != guid);
        rows.into_iter().find_map(|(_, mapping)| layout_of(mapping, parts))
    })
}

/// `None` if the mapping uses an input that the device lacks: it was then made for another.
pub(super) fn layout_of(mapping: &str, parts: &Parts) -> Option<Layout> {
    let mut layout = Layout::default();
    for (part, input) in mapping.split(',').filter_map(|field| field.split_once(':')) {
        let (half, name) = split_sign(part);
        if let Some(&(_, pad)) = BUTTONS.iter().find(|&&(known, _)| known == name) {
            layout.add(stroke_of(input, parts)?, pad);
        } else if let Some(&(_, directions)) = STICKS.iter().find(|&&(known, _)| known == name) {
            match half {
                Some(half) => layout.add(stroke_of(input, parts)?, directions[half]),
                None => layout.add_both_ways(stroke_of(input, parts)?, directions),
            }
        }
    }
    (!layout.is_empty()).then_some(layout)
}

fn stroke_of(input: &str, parts: &Parts) -> Option<Stroke> {
    let (half, input) = split_sign(input);
    let (is_reversed, input) = input.strip_suffix('~').map_or((false, input), |forward| (true, forward));
    let whole = match input.split_at_checked(1)? {
        ("b", number) => Stroke::button(*numbered(&parts.buttons, number)?),
        ("a", number) => Stroke::axis(*numbered(&parts.axes, number)?),
        ("h", hat) => {
            let (number, direction) = hat.split_once('.')?;
            let [[left, right], [up, down]] =
                numbered(&parts.hats, number)?.map(|it| Stroke::axis(it).halves());
            [("1", up), ("2", right), ("4", down), ("8", left)].into_iter().find(|it| it.0 == direction)?.1
        }
        _ => return None,
    };
    let stroke = half.map_or(whole, |half| whole.halves()[half]);
    Some(if is_reversed { stroke.reversed() } else { stroke })
}

fn numbered<'a, T>(parts: &'a [T], number: &str) -> Option<&'a T> {
    parts.get(number.parse::<usize>().ok()?)
}

/// Which half of an axis a sign means, 0 for minus and 1 for plus, and what follows it.
fn split_sign(text: &str) -> (Option<usize>, &str) {
    match text.split_at_checked(1) {
        Some(("-", rest)) => (Some(0), rest),
        Some(("+", rest)) => (Some(1), rest),
        _ => (None, text),
    }
}
