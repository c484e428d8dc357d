//! The WGSL sources of the Periapse line renderer, and the memory that they share with Rust.
//!
//! `cargo xtask shaders` checks each against the other.

use std::mem::offset_of;

use periapse_canvas::Segment;
use wgpu_types::{VertexAttribute, VertexFormat};

/// Draws segments as anti-aliased capsules, with or without a halo.
pub const LINES: &str = include_str!("../lines.wgsl");

/// The uniforms of [`LINES`].
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Frame {
    /// The target's width and height in pixels.
    pub size: [f32; 2],
    /// How far the halo reaches past a stroke, in pixels.
    pub glow: f32,
    /// 1 where the target takes linear light (an sRGB or float format), 0 where it takes encoded values.
    pub linear_target: u32,
}

/// A [`Segment`] as one instance of [`LINES`].
pub const SEGMENT_ATTRIBUTES: &[VertexAttribute] = &[
    attribute(0, offset_of!(Segment, from), VertexFormat::Float32x2),
    attribute(1, offset_of!(Segment, to), VertexFormat::Float32x2),
    attribute(2, offset_of!(Segment, width), VertexFormat::Float32),
    attribute(3, offset_of!(Segment, color), VertexFormat::Unorm8x4),
];

const fn attribute(shader_location: u32, offset: usize, format: VertexFormat) -> VertexAttribute {
    VertexAttribute { format, offset: offset as u64, shader_location }
}
