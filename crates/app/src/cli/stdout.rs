//! Writing a command's result.

use std::io::{self, BufWriter, Write};

use crate::failure::Failure;

/// Lends standard output, buffered, to whatever writes the result.
pub(super) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::OutputClosed,
        _ => Failure::other(format_args!("cannot write the result: {error}")),
    })
}
