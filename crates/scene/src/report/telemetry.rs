//! Named bodies over time, as CSV.

use std::io::{self, Write};

use periapse_game::Game;

use super::heading::heading_deg;
use crate::diagnostic::printable;

/// Writes one row for each named body each time it is asked, in SI units and degrees.
#[derive(Debug)]
pub struct Telemetry<W> {
    out: W,
}

impl<W: Write> Telemetry<W> {
    /// Writes the heading.
    pub fn new(mut out: W) -> io::Result<Self> {
        writeln!(out, "time,name,kind,x,y,vx,vy,heading_deg,spin_deg_s,mass,propellant,hp")?;
        Ok(Self { out })
    }

    /// Adds the rows of the game's present tick.
    pub fn sample(&mut self, game: &Game) -> io::Result<()> {
        for object in game.named_objects() {
            let (name, motion) = (text_cell(object.name().unwrap_or_default()), object.motion());
            write!(self.out, "{:?},{name},{}", game.time(), object.kind().name())?;
            let (position, velocity) = (motion.position, motion.velocity);
            let turning = [heading_deg(motion.heading), motion.spin.to_degrees()];
            for number in
                [position.x, position.y, velocity.x, velocity.y, turning[0], turning[1], object.mass()]
            {
                write!(self.out, ",{number:?}")?;
            }
            match object.craft() {
                Some(craft) => writeln!(self.out, ",{:?},{:?}", craft.propellant(), craft.hp())?,
                None => writeln!(self.out, ",,")?,
            }
        }
        Ok(())
    }

    /// Gives the writer back.
    pub fn into_inner(self) -> W {
        self.out
    }
}

/// Quotes alone do not stop a spreadsheet from running `=…` as a formula: an apostrophe does.
fn text_cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, printable(text).replace('"', "\"\""))
}
