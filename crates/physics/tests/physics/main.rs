//! The physics against closed forms, outside reference values and its own promises.

mod air;
mod cages;
mod collisions;
mod dense;
mod determinism;
mod flight;
mod joints;
mod landing;
mod powered;
mod scenes;
mod sensors;
mod strides;
mod terrain;
mod touchdown;
