use bytemuck::{Pod, Zeroable};

/// Red, green and blue in sRGB, and straight (not premultiplied) alpha.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// This colour with its alpha multiplied by `opacity`, which is held to 0..=1.
    #[must_use]
    pub fn fade(self, opacity: f64) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f64::from(alpha) * opacity.clamp(0.0, 1.0) + 0.5) as u8])
    }

    /// This colour at `share` 0, `other` at 1.
    #[must_use]
    pub fn mix(self, other: Self, share: f64) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self(std::array::from_fn(|channel| {
            (f64::from(self.0[channel]) * (1.0 - share) + f64::from(other.0[channel]) * share + 0.5) as u8
        }))
    }
}
