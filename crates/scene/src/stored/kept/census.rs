//! Which names the stored types declare, and which of them some files hold.
//!
//! Serde has no reflection, but a derived `Deserialize` tells its deserializer every field of a struct and every
//! variant of an enum. So we decode real files through a deserializer that takes notes. A type is only met where a
//! file holds one, so an `Option` of one of our types must also be seen with a value, and such a list or map with an
//! item. Once all that was declared has been found, it follows from the root down that no stored type has been missed.

use std::any::type_name;
use std::collections::BTreeSet;

use ciborium::Value;
use serde::de::value::{Error, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Error as _, Visitor};
use serde::forward_to_deserialize_any;

/// What the physics offers to other programs, and the game leaves empty. That crate's own tests keep these names.
const NEVER_IN_A_GAME: [&str; 2] =
    ["periapse_physics::state::State.forces[]", "periapse_physics::state::State.materials[]"];

/// Names such as `Trip.arrival`, `Task::Land`, `Trip.to?` for an option's value and `Guns.shots[]` for an item.
#[derive(Default)]
pub(super) struct Census {
    declared: BTreeSet<String>,
    pub(super) found: BTreeSet<String>,
    /// Fields that a file holds and no type declares. Serde would drop them without a word.
    pub(super) unknown: BTreeSet<String>,
}

impl Census {
    /// Decodes `value` as a `T`, and notes its names.
    pub(super) fn count<T: DeserializeOwned>(&mut self, value: &Value) -> Result<(), Error> {
        T::deserialize(Reader { census: self, value, place: String::new() }).map(drop)
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.declared.extend(other.declared);
        self.found.extend(other.found);
        self.unknown.extend(other.unknown);
    }

    pub(super) fn uncovered(&self) -> Vec<&String> {
        self.declared
            .difference(&self.found)
            .filter(|name| !NEVER_IN_A_GAME.contains(&name.as_str()))
            .collect()
    }

    /// An option or a collection. One of plain numbers or text hides no names, so it may stay empty.
    fn note_contents<T>(&mut self, name: &str, is_filled: bool) {
        if is_filled || type_name::<T>().contains("periapse") {
            self.note(name, is_filled);
        }
    }

    fn note(&mut self, name: &str, is_found: bool) {
        self.declared.insert(name.to_owned());
        if is_found {
            self.found.insert(name.to_owned());
        }
    }
}

/// Whether a name is that of a field, and not of a variant, an option's value or an item.
pub(super) fn is_field(name: &str) -> bool {
    name.rfind('.') > name.rfind([':', '?', ']'])
}

struct Reader<'a> {
    census: &'a mut Census,
    value: &'a Value,
    /// The name that the value stands under.
    place: String,
}

impl<'a> Reader<'a> {
    fn items(&self) -> Result<&'a [Value], Error> {
        Ok(self.value.as_array().ok_or_else(|| self.mismatch("a list"))?)
    }

    fn entries(&self) -> Result<&'a [(Value, Value)], Error> {
        Ok(self.value.as_map().ok_or_else(|| self.mismatch("a map"))?)
    }

    fn mismatch(&self, wanted: &str) -> Error {
        Error::custom(format_args!("{} is not {wanted}", self.place))
    }

    fn children(self, children: impl Iterator<Item = (String, &'a Value)>) -> Children<'a> {
        Children { census: self.census, left: Vec::from_iter(children).into_iter() }
    }

    fn read_fields<'de, V: Visitor<'de>>(
        self,
        owner: &str,
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        fields.iter().for_each(|field| self.census.note(&format!("{owner}.{field}"), false));
        let mut children = Vec::new();
        for (key, value) in self.entries()? {
            let field = key.as_text().ok_or_else(|| self.mismatch("a struct"))?;
            let place = format!("{owner}.{field}");
            let names =
                if fields.contains(&field) { &mut self.census.found } else { &mut self.census.unknown };
            names.insert(place.clone());
            children.extend([(place.clone(), key), (place, value)]);
        }
        visitor.visit_map(self.children(children.into_iter()))
    }
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct identifier
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match *self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(flag),
            Value::Float(number) => visitor.visit_f64(number),
            Value::Text(ref text) => visitor.visit_str(text),
            Value::Bytes(ref bytes) => visitor.visit_bytes(bytes),
            Value::Integer(number) => match u64::try_from(number) {
                Ok(number) => visitor.visit_u64(number),
                Err(_) => visitor.visit_i64(number.try_into().map_err(Error::custom)?),
            },
            // Untagged enums and flattened structs come here: they hide their names, so they may not be stored.
            _ => Err(self.mismatch("a plain value")),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let place = self.place + "?";
        self.census.note_contents::<V::Value>(&place, !self.value.is_null());
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(Self { place, ..self }) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let (items, place) = (self.items()?, format!("{}[]", self.place));
        self.census.note_contents::<V::Value>(&place, !items.is_empty());
        visitor.visit_seq(self.children(items.iter().map(|item| (place.clone(), item))))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        let (items, place) = (self.items()?.iter().enumerate(), self.place.clone());
        visitor.visit_seq(self.children(items.map(|(index, item)| (format!("{place}.{index}"), item))))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let (entries, place) = (self.entries()?, format!("{}[]", self.place));
        self.census.note_contents::<V::Value>(&place, !entries.is_empty());
        let children =
            entries.iter().flat_map(|(key, value)| [(place.clone() + ".key", key), (place.clone(), value)]);
        visitor.visit_map(self.children(children))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.read_fields(type_name::<V::Value>(), fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let (name, value) = match self.value {
            Value::Text(name) => (name, &Value::Null),
            Value::Map(entries) if let [(Value::Text(name), value)] = &entries[..] => (name, value),
            _ => return Err(self.mismatch("a variant")),
        };
        let place_of = |variant: &str| format!("{}::{variant}", type_name::<V::Value>());
        variants.iter().for_each(|variant| self.census.note(&place_of(variant), variant == name));
        visitor.visit_enum(Variant(name, Self { value, place: place_of(name), ..self }))
    }
}

/// The items of a list, or the keys and values of a map in turn, each with the name that it stands under.
struct Children<'a> {
    census: &'a mut Census,
    left: std::vec::IntoIter<(String, &'a Value)>,
}

impl<'de> de::SeqAccess<'de> for Children<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let next = self.left.next();
        next.map(|(place, value)| seed.deserialize(Reader { census: self.census, value, place })).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Children<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        Ok(self.next_key_seed(seed)?.expect("each key has a value"))
    }
}

struct Variant<'a>(&'a str, Reader<'a>);

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Reader<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Reader<'a>), Error> {
        Ok((seed.deserialize(StrDeserializer::<Error>::new(self.0))?, self.1))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        if self.value.is_null() { Ok(()) } else { Err(self.mismatch("a variant without contents")) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &[&str], visitor: V) -> Result<V::Value, Error> {
        let variant = self.place.clone();
        self.read_fields(&variant, fields, visitor)
    }
}

mod tests {
    use ciborium::cbor;
    use serde::Deserialize;

    use super::*;

    #[derive(Deserialize)]
    #[expect(dead_code, reason = "only its names matter")]
    struct Tank {
        #[serde(default)]
        level: f64,
        valves: Vec<Valve>,
    }

    #[derive(Deserialize)]
    #[expect(dead_code, reason = "only its names matter")]
    enum Valve {
        Shut,
        Open { until: Option<u64>, then: Option<Box<Valve>> },
    }

    /// The names that a tank leaves uncovered, and those that it has in excess, less their modules.
    fn judge(tank: &Value) -> [Vec<String>; 2] {
        let mut census = Census::default();
        census.count::<Tank>(tank).unwrap();
        let short = |name: &String| name.rsplit("tests::").next().unwrap().to_owned();
        [census.uncovered().into_iter().map(short).collect(), census.unknown.iter().map(short).collect()]
    }

    #[test]
    fn a_renamed_field_is_missed_under_both_its_names() {
        let tank =
            cbor!({ "fill" => 0.5, "valves" => ["Shut", { "Open" => { "until" => 3, "then" => "Shut" } }] })
                .unwrap();
        assert_eq!(judge(&tank), [["Tank.level"], ["Tank.fill"]]);
    }

    #[test]
    fn fields_are_told_from_values() {
        let names =
            ["a::Tank.level", "a::Valve::Open.until", "a::Valve::Open", "a::Tank.valves[]", "a::Tank.cap?"];
        assert_eq!(names.map(is_field), [true, true, false, false, false]);
    }

    #[test]
    fn nothing_hides_behind_an_empty_list_or_option() {
        let uncovered =
            |valves: Value| judge(&cbor!({ "level" => 1.0, "valves" => valves }).unwrap())[0].clone();
        assert_eq!(uncovered(cbor!([]).unwrap()), ["Tank.valves[]"]);
        assert_eq!(uncovered(cbor!(["Shut"]).unwrap()), ["Valve::Open"]);
        assert_eq!(
            uncovered(cbor!(["Shut", { "Open" => { "until" => null, "then" => null } }]).unwrap()),
            ["Valve::Open.then?"]
        );
    }
}
