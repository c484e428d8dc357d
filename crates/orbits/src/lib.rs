#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::disallowed_types))]

mod braking;
mod burn;
mod conic;
mod kepler;
mod lambert;
mod planning;
mod prediction;
mod rocket;
mod root;
mod sphere;
mod staged;
mod state;

pub use braking::{Braking, Lander};
pub use burn::{Burn, FiniteBurn};
pub use conic::{Conic, ConicKind, circular_speed};
pub use lambert::{Lambert, LambertArc};
pub use planning::{
    Apsis, Choices, Circle, CircleStep, Goal, Hazard, Hohmann, PlanError, Planner, Route, RouteLeg,
    TransferMap, Window, quickest_lap,
};
pub use prediction::{Frame, Horizon, Marker, MarkerKind, Path, Predictor, Segment, Target};
pub use rocket::Rocket;
pub use root::{bisect, minimise};
pub use sphere::Sphere;
pub use staged::StagedRocket;
pub use state::State;
