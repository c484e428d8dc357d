//! A 2D Newtonian spaceflight game drawn in luminous lines.

fn main() {}
