//! A heading as reports give it.

/// Radians as degrees in [0, 360).
pub(super) fn heading_deg(radians: f64) -> f64 {
    // The remainder of a tiny negative angle rounds up to 360.
    Some(radians.to_degrees().rem_euclid(360.0) + 0.0).filter(|&degrees| degrees < 360.0).unwrap_or(0.0)
}
