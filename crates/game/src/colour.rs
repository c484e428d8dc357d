//! The colours that scenes and classes ask for.

use serde::{Deserialize, Serialize};

/// Red, green and blue in sRGB: `"#rrggbb"` in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colour(pub [u8; 3]);
