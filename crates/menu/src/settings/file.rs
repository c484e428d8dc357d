//! The settings as TOML.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use periapse_scene::{Diagnostic, Number, TomlText};
use periapse_view::Action;
use serde::Deserialize;
use toml::Spanned;

use super::bindings::LATER_ACTIONS;
use super::{Control, DEAD_ZONE, Glow, LINE_WIDTH, PaletteName, SCALE, Settings, VOLUME};

const FORMAT: u32 = 1;

type Table = BTreeMap<Spanned<String>, Spanned<Names>>;

/// What is wrong, and at which bytes.
type Fault = (Range<usize>, String);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: Option<Spanned<Number<u32>>>,
    scale: Option<Spanned<Number<f64>>>,
    line_width: Option<Spanned<Number<f64>>>,
    glow: Option<Glow>,
    palette: Option<PaletteName>,
    volume: Option<Spanned<Number<f64>>>,
    vsync: Option<bool>,
    full_screen: Option<bool>,
    dead_zone: Option<Spanned<Number<f64>>>,
    #[serde(default)]
    keys: Table,
    #[serde(default)]
    gamepad: Table,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name in quotes, or a list of them")]
enum Names {
    One(String),
    Several(Vec<String>),
}

impl Settings {
    /// Reads a settings file. What it leaves out has its default. An error gives the line and the cause.
    pub fn from_toml(text: &str) -> Result<Self, String> {
        let text =
            TomlText::read("the settings", text.as_bytes()).map_err(|fault| fault.cause().to_owned())?;
        let settings =
            text.deserialize().and_then(|file| read(file).map_err(|(span, cause)| text.fault(span, cause)));
        settings.map_err(|fault| describe(&fault, &text))
    }

    /// The whole settings file, with comments.
    pub fn to_toml(&self) -> String {
        let Self { scale, line_width, volume, vsync, full_screen, dead_zone, .. } = self;
        let range = |range: RangeInclusive<f64>| format!("{} to {}", range.start(), range.end());
        let glow = format!("{:?}", self.glow).to_lowercase();
        let palette = match self.palette {
            PaletteName::Standard => "standard",
            PaletteName::ColorBlind => "color_blind",
        };
        format!(
            "# Periapse reads this file when it starts, and writes it afresh when a setting is changed in the game.\n\
             format = {FORMAT}\n\n\
             scale = {scale:?} # of the interface, {}\n\
             line_width = {line_width:?} # {}\n\
             glow = \"{glow}\" # \"on\", \"off\", or \"auto\": on unless the CPU does the drawing\n\
             palette = \"{palette}\" # \"standard\" or \"color_blind\"\n\
             volume = {volume:?} # {}\n\
             vsync = {vsync}\n\
             full_screen = {full_screen}\n\
             dead_zone = {dead_zone:?} # of the gamepad's sticks and triggers, {}\n\n\
             # A key is named for its place on a US keyboard, whatever is printed on yours.\n\
             [keys]\n{}\n\
             [gamepad]\n{}",
            range(SCALE),
            range(LINE_WIDTH),
            range(VOLUME),
            range(DEAD_ZONE),
            write_table(&self.bindings.keys),
            write_table(&self.bindings.pad),
        )
    }
}

fn describe(fault: &Diagnostic, text: &TomlText) -> String {
    let number = fault.line().unwrap_or(1);
    let line: String =
        text.as_str().lines().nth(number - 1).unwrap_or_default().trim().chars().take(80).collect();
    let help = fault.help().map(|help| format!("\n{help}")).unwrap_or_default();
    format!("line {number}: {line}\n{}{help}", fault.cause())
}

fn write_table(table: &BTreeMap<Action, Vec<Control>>) -> String {
    let line = |(action, controls): (&Action, &Vec<Control>)| {
        let names: Vec<_> = controls.iter().map(Control::to_string).collect();
        format!("{} = {names:?}\n", action.name())
    };
    table.iter().map(line).collect()
}

fn read(file: File) -> Result<Settings, Fault> {
    if let Some(format) = file.format.filter(|format| format.get_ref().0 > FORMAT) {
        return Err((
            format.span(),
            format!("this release reads format {FORMAT}; a later one wrote the file"),
        ));
    }
    let mut usual = Settings::default();
    read_table(file.keys, false, &mut usual.bindings.keys)?;
    read_table(file.gamepad, true, &mut usual.bindings.pad)?;
    Ok(Settings {
        scale: number(file.scale, SCALE)?.unwrap_or(usual.scale),
        line_width: number(file.line_width, LINE_WIDTH)?.unwrap_or(usual.line_width),
        glow: file.glow.unwrap_or(usual.glow),
        palette: file.palette.unwrap_or(usual.palette),
        volume: number(file.volume, VOLUME)?.unwrap_or(usual.volume),
        vsync: file.vsync.unwrap_or(usual.vsync),
        full_screen: file.full_screen.unwrap_or(usual.full_screen),
        dead_zone: number(file.dead_zone, DEAD_ZONE)?.unwrap_or(usual.dead_zone),
        bindings: usual.bindings,
    })
}

fn number(given: Option<Spanned<Number<f64>>>, range: RangeInclusive<f64>) -> Result<Option<f64>, Fault> {
    match given {
        Some(given) if !range.contains(&given.get_ref().0) => {
            Err((given.span(), format!("it must be from {} to {}", range.start(), range.end())))
        }
        given => Ok(given.map(|given| given.into_inner().0)),
    }
}

fn read_table(given: Table, pad: bool, table: &mut BTreeMap<Action, Vec<Control>>) -> Result<(), Fault> {
    let actions: Vec<_> = Action::ALL.iter().map(|&action| (action.name().to_owned(), action)).collect();
    let of_device = Control::all().filter(|control| control.is_pad() == pad);
    let controls: Vec<_> = of_device.map(|control| (control.to_string(), control)).collect();
    let what = if pad { "gamepad control" } else { "key" };
    let mut listed = BTreeMap::new();
    for (action, names) in given {
        let span = names.span();
        let names = match names.into_inner() {
            Names::One(name) => vec![name],
            Names::Several(names) => names,
        };
        let bound: Result<Vec<_>, _> = names.iter().map(|name| look_up(what, name, &controls)).collect();
        let action = look_up("action", action.get_ref(), &actions).map_err(|cause| (action.span(), cause))?;
        listed.insert(action, bound.map_err(|cause| (span, cause))?);
    }
    // A key that the player has long used for something else must not start to drop stages too.
    for action in LATER_ACTIONS {
        let is_taken = |control: &Control| listed.values().any(|bound| bound.contains(control));
        table.entry(*action).or_default().retain(|control| !is_taken(control));
    }
    table.extend(listed);
    Ok(())
}

fn look_up<T: Copy>(what: &str, name: &str, known: &[(String, T)]) -> Result<T, String> {
    let plain = |name: &str| {
        name.chars().take(40).filter(|letter| !letter.is_whitespace()).collect::<String>().to_lowercase()
    };
    let wanted = plain(name);
    let likeness = |(name, _): &&(String, T)| strsim::jaro_winkler(&wanted, &plain(name));
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some((nearest, found)) if plain(nearest) == wanted => Ok(*found),
        Some((nearest, _)) => Err(format!("there is no such {what}; the nearest is \"{nearest}\"")),
        None => Err(format!("there is no such {what}")),
    }
}
