//! Reads the lines that a bot writes.

use std::io::{self, BufRead, Read};

use serde_json::Value;

use crate::fault::Fault;

/// Room for ten thousand orders.
const MAX_LINE_MIB: usize = 4;
const MAX_LINE_BYTES: usize = MAX_LINE_MIB << 20;

/// One line, as far as it can be understood without a game.
pub(crate) struct Line {
    /// To be given back in the reply.
    pub(crate) id: Option<Value>,
    pub(crate) json: Result<Value, Fault>,
}

/// Gives each line, a blank one too: a bot that has written one waits for a reply.
pub(crate) struct Lines<R> {
    input: R,
    bytes: Vec<u8>,
    is_within_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { input, bytes: Vec::new(), is_within_long_line: false }
    }

    /// `None` at the end of the input.
    pub(crate) fn read(&mut self) -> io::Result<Option<Line>> {
        if self.is_within_long_line {
            self.input.skip_until(b'\n')?;
        }
        self.bytes.clear();
        if self.input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut self.bytes)? == 0 {
            return Ok(None);
        }
        self.is_within_long_line = self.bytes.len() > MAX_LINE_BYTES && !self.bytes.ends_with(b"\n");
        let mut json =
            if self.is_within_long_line { Err(Fault::TooLong(MAX_LINE_MIB)) } else { parse(&self.bytes) };
        let id = json.as_mut().ok().and_then(|json| json.as_object_mut()?.remove("id"));
        Ok(Some(Line { id, json }))
    }

    /// The start of the last line, for a message.
    pub(crate) fn excerpt(&self) -> String {
        String::from_utf8_lossy(&self.bytes[..self.bytes.len().min(60)]).trim().to_owned()
    }
}

fn parse(line: &[u8]) -> Result<Value, Fault> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii_end();
    match serde_json::from_slice(line) {
        Ok(json @ Value::Object(_)) => Ok(json),
        Ok(_) => Err(Fault::NotAnObject),
        Err(error) => {
            // Python writes these for a sum that has gone wrong, and is the likeliest to be at the other end.
            let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
            let is_not_finite = rest.starts_with(b"NaN") || rest.starts_with(b"Infinity");
            Err(Fault::NotJson(error, if is_not_finite { "; a number must be finite" } else { "" }))
        }
    }
}
