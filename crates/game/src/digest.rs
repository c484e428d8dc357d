//! A 64-bit digest of what a serialisable value says, whatever its layout. It is the same on every platform.
//!
//! Each value digests to one word, and a *blank* value to 0: `false`, zero, `None`, empty text, an empty list or map,
//! an enum's first variant if that holds nothing, and a struct or tuple of blanks.
//!
//! | value | digest |
//! | --- | --- |
//! | number | its bits, widened to 64. So −0 is not blank |
//! | struct, tuple | the sum of `label(name or place, digest)` over the fields that are not blank |
//! | list, map, text | a chain through its items, in order |
//! | `Some`, variant | `label(name, digest of the contents)` |
//!
//! A sum has no order and a blank adds nothing to it. So fields and later variants can be reordered, numbers widened,
//! types renamed, and a field with a blank default added, and no digest changes until that field is used.
//!
//! It finds accidents, not forgeries: it is no cryptographic hash.

use std::fmt;

use serde::ser::{self, Serialize};

const BLANK: u64 = 0;

pub(crate) fn of(value: &impl Serialize) -> u64 {
    label(0, word(value))
}

#[inline]
fn word(value: &(impl Serialize + ?Sized)) -> u64 {
    value.serialize(Digester).expect("the game's state always serialises")
}

/// SplitMix64's finaliser: a bijection in which each bit of the input moves about half of the output's.
#[inline]
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// For one key it is a bijection of `word`, so a change to a single number always reaches the top. The offset keeps
/// a blank under the key 0 from staying blank.
#[inline]
fn label(key: u64, word: u64) -> u64 {
    mix(mix(key.wrapping_add(0x9e37_79b9_7f4a_7c15)) ^ word)
}

/// FNV-1a, which is quick on names, and mostly folds to a constant.
#[inline]
fn key(name: &str) -> u64 {
    name.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// Digests as it goes, so that a million rocks need no buffer.
struct Digester;

/// Nothing here fails, and any error type serves.
type Digested<T = u64> = Result<T, fmt::Error>;

macro_rules! whole_numbers {
    ($($method:ident: $type:ty),*) => {
        $(#[inline]
        fn $method(self, value: $type) -> Digested {
            Ok(value as u64)
        })*
    };
}

impl ser::Serializer for Digester {
    type Ok = u64;
    type Error = fmt::Error;
    type SerializeSeq = Chain;
    type SerializeMap = Chain;
    type SerializeTuple = Sum;
    type SerializeTupleStruct = Sum;
    type SerializeTupleVariant = Sum;
    type SerializeStruct = Sum;
    type SerializeStructVariant = Sum;

    whole_numbers! {
        serialize_bool: bool, serialize_char: char,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64,
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_f32(self, value: f32) -> Digested {
        self.serialize_f64(value.into())
    }

    #[inline]
    fn serialize_f64(self, value: f64) -> Digested {
        Ok(value.to_bits())
    }

    fn serialize_str(self, value: &str) -> Digested {
        self.serialize_bytes(value.as_bytes())
    }

    fn serialize_bytes(self, value: &[u8]) -> Digested {
        self.collect_seq(value)
    }

    fn serialize_none(self) -> Digested {
        Ok(BLANK)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Digested {
        Ok(label(key("Some"), word(value)))
    }

    fn serialize_unit(self) -> Digested {
        Ok(BLANK)
    }

    fn serialize_unit_struct(self, _: &str) -> Digested {
        Ok(BLANK)
    }

    #[inline]
    fn serialize_unit_variant(self, _: &str, place: u32, variant: &str) -> Digested {
        Ok(if place == 0 { BLANK } else { label(key(variant), BLANK) })
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Digested {
        Ok(word(value))
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Digested {
        Ok(label(key(variant), word(value)))
    }

    fn serialize_seq(self, _: Option<usize>) -> Digested<Chain> {
        Ok(Chain(BLANK))
    }

    fn serialize_map(self, _: Option<usize>) -> Digested<Chain> {
        Ok(Chain(BLANK))
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Digested<Sum> {
        Ok(Sum::default())
    }

    #[inline]
    fn serialize_tuple_struct(self, _: &str, _: usize) -> Digested<Sum> {
        Ok(Sum::default())
    }

    #[inline]
    fn serialize_struct(self, _: &str, _: usize) -> Digested<Sum> {
        Ok(Sum::default())
    }

    #[inline]
    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Digested<Sum> {
        Ok(Sum { variant: Some(key(variant)), ..Sum::default() })
    }

    #[inline]
    fn serialize_struct_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Digested<Sum> {
        Ok(Sum { variant: Some(key(variant)), ..Sum::default() })
    }
}

/// The items of a list, or the keys and values of a map, so far. Blank ones count.
struct Chain(u64);

impl ser::SerializeSeq for Chain {
    type Ok = u64;
    type Error = fmt::Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Digested<()> {
        self.0 = label(self.0, word(item));
        Ok(())
    }

    fn end(self) -> Digested {
        Ok(self.0)
    }
}

impl ser::SerializeMap for Chain {
    type Ok = u64;
    type Error = fmt::Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Digested<()> {
        ser::SerializeSeq::serialize_element(self, key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Digested<()> {
        ser::SerializeSeq::serialize_element(self, value)
    }

    fn end(self) -> Digested {
        Ok(self.0)
    }
}

/// The fields of a struct, a tuple or a variant so far.
#[derive(Default)]
struct Sum {
    total: u64,
    fields: u64,
    variant: Option<u64>,
}

impl Sum {
    /// A field with no name goes by its place.
    #[inline]
    fn add(&mut self, name: Option<&str>, word: u64) -> Digested<()> {
        if word != BLANK {
            self.total = self.total.wrapping_add(label(name.map_or(self.fields, key), word));
        }
        self.fields += 1;
        Ok(())
    }
}

macro_rules! sums {
    ($($trait:ident::$method:ident($($name:ident)?)),*) => {
        $(impl ser::$trait for Sum {
            type Ok = u64;
            type Error = fmt::Error;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Digested<()> {
                self.add(None$(.or(Some($name)))?, word(value))
            }

            #[inline]
            fn end(self) -> Digested {
                Ok(self.variant.map_or(self.total, |variant| label(variant, self.total)))
            }
        })*
    };
}

sums! {
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(name),
    SerializeStructVariant::serialize_field(name)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use glam::DVec2;
    use serde::Serialize;

    use super::of;

    #[derive(Serialize)]
    struct Before {
        mass: f32,
        count: u32,
        valve: OldValve,
    }

    #[derive(Serialize)]
    enum OldValve {
        Open(u8),
    }

    #[derive(Default, Serialize)]
    struct After {
        valve: Valve,
        count: u64,
        mass: f64,
        added: Added,
    }

    #[derive(Default, Serialize)]
    struct Added {
        heat: f64,
        is_armed: bool,
        site: Option<u32>,
        label: String,
        drag: DVec2,
        stages: Vec<u32>,
        contracts: BTreeMap<u32, u32>,
        spare: Valve,
    }

    #[derive(Default, Serialize)]
    enum Valve {
        #[default]
        Shut,
        Stuck,
        Open(u8),
    }

    #[test]
    fn order_width_and_unused_fields_change_nothing() {
        let before = Before { mass: 1.5, count: 7, valve: OldValve::Open(0) };
        assert_eq!(
            of(&before),
            of(&After { mass: 1.5, count: 7, valve: Valve::Open(0), ..After::default() })
        );
    }

    #[test]
    fn every_use_of_a_field_gives_another_digest() {
        let changes: [fn(&mut Added); 15] = [
            |_| {},
            |added| added.heat = -0.0,
            |added| added.heat = f64::from_bits(1),
            |added| added.is_armed = true,
            |added| added.site = Some(0),
            |added| added.label = "\0".into(),
            |added| added.drag = DVec2::X,
            |added| added.drag = DVec2::Y,
            |added| added.stages = vec![0],
            |added| added.stages = vec![0, 0],
            |added| added.stages = vec![0, 1],
            |added| added.stages = vec![1, 0],
            |added| added.contracts = [(0, 0)].into(),
            |added| added.spare = Valve::Stuck,
            |added| added.spare = Valve::Open(0),
        ];
        let digests = changes.map(|change| {
            let mut value = After::default();
            change(&mut value.added);
            of(&value)
        });
        assert_eq!(BTreeSet::from(digests).len(), changes.len());
    }

    #[test]
    fn values_that_change_places_give_another_digest() {
        assert_ne!(of(&[(1, 2), (3, 4)]), of(&[(1, 4), (3, 2)]));
        assert_ne!(of(&vec![vec![1], vec![2, 3]]), of(&vec![vec![1, 2], vec![3]]));
    }
}
