//! Lines, arcs and stroke text as plain data.
