//! The queries against brute force, on seeded random shapes.

mod casts;
mod manifolds;
mod moving;
mod oracle;
mod polygons;
mod still;
