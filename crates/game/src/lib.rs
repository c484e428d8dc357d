//! The rules of Periapse: orders in, events out.
