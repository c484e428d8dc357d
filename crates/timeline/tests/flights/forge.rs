//! Takes a save or recording out of its checksums and compression and puts it back, so that a mutation reaches
//! the decoders behind them. The fuzz targets use it too.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

/// Stands before each frame's tag and CBOR. Unlike a length, it stays true when bytes are inserted.
const SEPARATOR: &[u8] = b"\xfe\xfdFRAME";

pub(crate) fn unwrap(file: &[u8]) -> Vec<u8> {
    let (mut plain, mut rest) = (Vec::new(), &file[32..]);
    while let Some((head, after)) = rest.split_first_chunk::<13>() {
        let contents;
        (contents, rest) = after.split_at(u32::from_le_bytes([head[1], head[2], head[3], head[4]]) as usize);
        plain.extend(SEPARATOR.iter().chain(&head[..1]));
        DeflateDecoder::new(contents).read_to_end(&mut plain).unwrap();
    }
    plain
}

/// A finished file of format 1, with `kind` as `SAVE` or `RCRD`.
pub(crate) fn wrap(kind: &[u8; 4], revision: u32, plain: &[u8]) -> Vec<u8> {
    let sealed = |bytes: Vec<u8>| [&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat();
    let starts: Vec<usize> = (0..plain.len()).filter(|&at| plain[at..].starts_with(SEPARATOR)).collect();
    let mut frames = Vec::new();
    for (start, end) in starts.iter().zip(starts.iter().skip(1).chain([&plain.len()])) {
        let Some((tag, cbor)) = plain[start + SEPARATOR.len()..*end].split_first() else { continue };
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::none());
        encoder.write_all(cbor).unwrap();
        let contents = encoder.finish().unwrap();
        let (length, checksum) =
            ((contents.len() as u32).to_le_bytes(), crc32fast::hash(&contents).to_le_bytes());
        frames.extend(sealed([&[*tag][..], &length, &checksum].concat()));
        frames.extend(contents);
    }
    let length = (32 + frames.len() as u64).to_le_bytes();
    let header = [&b"\x89PERIAPS"[..], kind, &1u32.to_le_bytes(), &revision.to_le_bytes(), &length].concat();
    [sealed(header), frames].concat()
}
