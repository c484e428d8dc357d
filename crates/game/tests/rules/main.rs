//! The rules, tested through the public interface on scenes written as players write them.

mod air;
mod arcade;
mod assemblies;
mod autopilot;
mod built_ins;
mod damage;
mod determinism;
mod docking;
mod flight;
mod hostiles;
mod landing;
mod layouts;
mod long_burns;
mod missions;
mod orders;
mod random_orders;
mod rendezvous;
mod rig;
mod setup;
mod spawning;
mod stages;
mod station;
mod terrain;
mod tours;
mod vessels;
mod weapons;
