//! A value as deflated CBOR.

use std::io::{BufReader, BufWriter, Read};
use std::sync::Arc;

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Most that a frame may grow by when inflated, so that a small file cannot ask for a huge allocation. Real
/// states grow by less than 20.
const MAX_INFLATION: u64 = 200;
/// Bytes gathered between the encoder, which writes a few at a time, and the compressor.
const BUFFER_BYTES: usize = 1 << 16;

pub(super) const UNDECODABLE: &str = "it is damaged: its contents cannot be decoded";

#[derive(Clone, Debug)]
pub(super) struct Packed(pub(super) Arc<[u8]>);

impl Packed {
    pub(super) fn new(value: &impl Serialize, effort: Compression) -> Self {
        let mut writer = BufWriter::with_capacity(BUFFER_BYTES, DeflateEncoder::new(Vec::new(), effort));
        ciborium::into_writer(value, &mut writer).expect("plain data is encoded into memory");
        let mut encoder = writer.into_inner().expect("memory takes every byte");
        encoder.try_finish().expect("memory takes every byte");
        if encoder.total_in() > MAX_INFLATION * encoder.total_out() {
            // We never write what we would refuse to read.
            return Self::new(value, Compression::none());
        }
        Self(encoder.get_ref().as_slice().into())
    }
}

/// The error of this and the next two is the cause, in words.
pub(super) fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Result<T, String> {
    decode(BufReader::with_capacity(BUFFER_BYTES, inflating(packed)))
}

pub(super) fn inflate(packed: &[u8]) -> Result<Vec<u8>, String> {
    let mut cbor = Vec::new();
    inflating(packed).read_to_end(&mut cbor).map_err(|_| UNDECODABLE)?;
    Ok(cbor)
}

pub(super) fn decode<T: DeserializeOwned>(cbor: impl Read) -> Result<T, String> {
    ciborium::from_reader(cbor).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, why) => {
            format!("it is damaged: {}", why.chars().take(200).collect::<String>())
        }
        _ => UNDECODABLE.to_owned(),
    })
}

fn inflating(packed: &[u8]) -> impl Read {
    DeflateDecoder::new(packed).take(MAX_INFLATION * packed.len() as u64)
}
