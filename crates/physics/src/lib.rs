//! Deterministic 2D rigid bodies under n-body gravity, with swept collisions.
