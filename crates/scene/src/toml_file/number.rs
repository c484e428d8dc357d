//! Numbers as scenes take them, for files that derive `Deserialize`.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::quantity::{Dimension, QuantityError};

/// An `f64` or a `u32` that may be written as `2`, `2.0`, `"2.0"` or `"200 %"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize)]
#[serde(transparent)]
pub struct Number<T>(pub T);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number")]
enum Written {
    Bare(f64),
    Quoted(String),
}

impl<'de> Deserialize<'de> for Number<f64> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Written::deserialize(deserializer)? {
            Written::Bare(number) => Ok(Self(number)),
            Written::Quoted(text) => Dimension::Ratio.parse(&text).map(Self).map_err(|cause| match cause {
                QuantityError::NoNumber => Error::custom("expected a number"),
                cause => Error::custom(cause),
            }),
        }
    }
}

impl<'de> Deserialize<'de> for Number<u32> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Number(number) = Number::<f64>::deserialize(deserializer)?;
        match number as u32 {
            whole if f64::from(whole) == number => Ok(Self(whole)),
            _ => Err(Error::custom(format_args!("expected a whole number from 0 to {}", u32::MAX))),
        }
    }
}
