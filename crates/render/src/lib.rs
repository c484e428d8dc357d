//! An instanced, anti-aliased line renderer on wgpu.
