//! The queries against brute force, on seeded random shapes.

mod moving;
mod oracle;
mod polygons;
mod still;
