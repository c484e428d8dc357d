//! Values as the bytes of a parcel. CBOR keeps their names, so they grow as the game's own state does: a new field takes
//! `#[serde(default)]`, and a renamed one `#[serde(rename)]`.

use periapse_game::Parcel;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) fn pack(value: &impl Serialize) -> Parcel {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("plain data is encoded into memory");
    Parcel::new(bytes)
}

/// None if the parcel holds something else.
pub(crate) fn open<T: DeserializeOwned + Send + Sync + 'static>(parcel: &Parcel) -> Option<&T> {
    parcel.open(|bytes| ciborium::from_reader::<T, _>(bytes).ok())?.as_ref()
}
