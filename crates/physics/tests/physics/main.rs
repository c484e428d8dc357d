//! The physics against closed forms, outside reference values and its own promises.

mod air;
mod cages;
mod casts;
mod collisions;
mod dense;
mod determinism;
mod flight;
mod forces;
mod joints;
mod landing;
mod piles;
mod powered;
mod scenes;
mod sensors;
mod strides;
mod surfaces;
mod terrain;
mod touchdown;
