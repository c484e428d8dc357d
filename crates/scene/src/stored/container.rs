//! The header and the checked frames that saves and recordings are made of.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use crc32fast::hash as checksum;
use periapse_game::REVISION;

use super::packed::Packed;
use crate::atomic::{WriteError, holds_data};

/// The format that saves and recordings are written in. Every earlier one is still read.
pub const STORED_FORMAT: u32 = 1;

/// No text file starts with this byte, and a transfer that strips the top bit spoils it.
pub(crate) const MAGIC: &[u8; 8] = b"\x89PERIAPS";
/// The header is the same in every format, so that any release can say what a later file is.
pub(super) const HEADER_BYTES: usize = 32;
pub(super) const FRAME_HEAD_BYTES: usize = 13;
/// Largest file that is read.
const MAX_FILE_BYTES: u64 = 4 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Save,
    Recording,
}

impl FileKind {
    fn code(self) -> [u8; 4] {
        match self {
            Self::Save => *b"SAVE",
            Self::Recording => *b"RCRD",
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Save => "save",
            Self::Recording => "recording",
        }
    }
}

/// What a frame holds.
pub(super) mod tag {
    pub(crate) const SUMMARY: u8 = b'S';
    pub(crate) const GAME: u8 = b'G';
    pub(crate) const DRAFT: u8 = b'D';
    pub(crate) const JOURNAL: u8 = b'J';
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub(crate) kind: FileKind,
    pub(super) revision: u32,
    /// Of the whole file. A recording has none until it is finished: that tells a flight that was killed,
    /// whose last frame may be torn, from a finished file that was cut short.
    pub(super) length: Option<u64>,
}

impl Header {
    pub(super) fn encode(self) -> Vec<u8> {
        let (format, revision) = (STORED_FORMAT.to_le_bytes(), self.revision.to_le_bytes());
        sealed(
            [MAGIC, &self.kind.code()[..], &format, &revision, &self.length.unwrap_or(0).to_le_bytes()]
                .concat(),
        )
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
            return Err("it is not a save or a recording".to_owned());
        }
        let header = bytes.get(..HEADER_BYTES).ok_or("it is truncated: its header is incomplete")?;
        if !is_sealed(header) {
            return Err("it is damaged: its header fails its checksum".to_owned());
        }
        let (format, revision) = (word(header, 12), word(header, 16));
        let newer = "it was written by a newer release";
        if format > STORED_FORMAT {
            return Err(format!("{newer}, in format {format}; this one reads up to format {STORED_FORMAT}"));
        }
        if revision > REVISION {
            return Err(format!(
                "{newer}, with revision {revision} of the rules; this one has revision {REVISION}"
            ));
        }
        let kind =
            [FileKind::Save, FileKind::Recording].into_iter().find(|kind| kind.code() == header[8..12]);
        let length = u64::from(word(header, 20)) | u64::from(word(header, 24)) << 32;
        Ok(Self {
            kind: kind.ok_or("it is of an unknown kind")?,
            revision,
            length: Some(length).filter(|&n| n > 0),
        })
    }
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

fn is_sealed(bytes: &[u8]) -> bool {
    let end = bytes.len() - 4;
    checksum(&bytes[..end]) == word(bytes, end)
}

pub(super) fn push_frame(file: &mut Vec<u8>, tag: u8, contents: &Packed) {
    let length = u32::try_from(contents.0.len()).expect("the limits on bodies keep a state far under 4 GiB");
    file.extend(sealed([&[tag][..], &length.to_le_bytes(), &checksum(&contents.0).to_le_bytes()].concat()));
    file.extend_from_slice(&contents.0);
}

/// A finished file, whose frames `push_frames` adds.
pub(super) fn finished_file(
    kind: FileKind,
    revision: u32,
    push_frames: impl FnOnce(&mut Vec<u8>),
) -> Vec<u8> {
    let mut file = vec![0; HEADER_BYTES];
    push_frames(&mut file);
    let header = Header { kind, revision, length: Some(file.len() as u64) };
    file[..HEADER_BYTES].copy_from_slice(&header.encode());
    file
}

pub(super) enum FrameFault {
    /// The bytes end, or turn to the zeros that a power cut leaves, before the frame does.
    Torn,
    Damaged,
}

/// The tag and contents of the frame that `bytes` start with.
pub(super) fn first_frame(bytes: &[u8]) -> Result<(u8, &[u8]), FrameFault> {
    let fault_before = |end: usize| match bytes[end - 1..].iter().all(|&byte| byte == 0) {
        true => FrameFault::Torn,
        false => FrameFault::Damaged,
    };
    let (head, rest) = bytes.split_at_checked(FRAME_HEAD_BYTES).ok_or(FrameFault::Torn)?;
    if !is_sealed(head) {
        return Err(fault_before(FRAME_HEAD_BYTES));
    }
    let contents = rest.get(..word(head, 1) as usize).ok_or(FrameFault::Torn)?;
    if checksum(contents) != word(head, 5) {
        return Err(fault_before(FRAME_HEAD_BYTES + contents.len()));
    }
    Ok((head[0], contents))
}

/// A file whose checksums hold. Errors are the cause, in words.
pub(crate) struct Container<'a> {
    pub(crate) header: Header,
    pub(super) frames: Vec<(u8, &'a [u8])>,
}

impl<'a> Container<'a> {
    pub(crate) fn split(bytes: &'a [u8]) -> Result<Self, String> {
        let header = Header::decode(bytes)?;
        match (header.length, bytes.len() as u64) {
            (Some(whole), found) if found < whole => {
                return Err(format!("it is truncated: it has {found} of its {whole} bytes"));
            }
            (Some(whole), found) if found > whole => {
                return Err(format!("it is damaged: it has {found} bytes in place of {whole}"));
            }
            _ => {}
        }
        let (mut frames, mut at) = (Vec::new(), HEADER_BYTES);
        while at < bytes.len() {
            match first_frame(&bytes[at..]) {
                Ok(frame) => {
                    at += FRAME_HEAD_BYTES + frame.1.len();
                    frames.push(frame);
                }
                Err(FrameFault::Torn) if header.length.is_none() => break,
                Err(_) => return Err(format!("it is damaged: the frame at byte {at} fails its checksum")),
            }
        }
        Ok(Self { header, frames })
    }

    /// Reads a file that is known to start with `start`, if it is of a size that could be sound.
    pub(crate) fn read_rest(mut start: Vec<u8>, file: fs::File) -> io::Result<Vec<u8>> {
        if file.metadata()?.len() > MAX_FILE_BYTES {
            return Err(io::Error::other(format!("the limit on its size is {} GiB", MAX_FILE_BYTES >> 30)));
        }
        file.take(MAX_FILE_BYTES).read_to_end(&mut start)?;
        Ok(start)
    }
}

/// Only a sound file of the same kind is ever replaced: a damaged one may yet be rescued, a newer one belongs to
/// a newer release, and anything else is a slip in the name.
pub(super) fn check_replaceable(path: &Path, kind: FileKind) -> Result<(), WriteError> {
    if !holds_data(path) {
        return Ok(());
    }
    let read = || {
        let (mut file, mut start) = (fs::File::open(path)?, Vec::new());
        file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut start)?;
        if start == MAGIC { Container::read_rest(start, file) } else { Ok(start) }
    };
    let reason = match Container::split(&read().map_err(WriteError::at(path))?) {
        Ok(old) if old.header.kind == kind => return Ok(()),
        Ok(old) => format!("it is a {}, not a {}", old.header.kind.name(), kind.name()),
        Err(cause) => cause,
    };
    Err(WriteError::Occupied { path: path.to_owned(), reason })
}
