//! The WGSL sources of the Periapse line renderer.
