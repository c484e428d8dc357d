//! Conics, transfers, Lambert's problem and path prediction in 2D.
