//! Thruster allocation and guidance laws as pure functions.
