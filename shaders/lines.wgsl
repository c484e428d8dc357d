// One instanced quad per segment, shaded by the distance in pixels to its centre line.
//
//     +---------------------------+   The quad reaches past the stroke by a pixel for anti-aliasing,
//     |   .-------------------.   |   or by the glow's radius for the halo. The distance to a segment
//     |  (  start ------- end  )  |   is round at its ends, which gives caps and joins for nothing.
//     |   '-------------------'   |
//     +---------------------------+   Rejected: MSAA (four grey levels, four times the fill), and bloom
//                                     by blurring (extra targets, so not inside someone else's pass).

// `Frame` in src/lib.rs documents the fields.
struct Frame {
    size: vec2<f32>,
    glow: f32,
    linear_target: u32,
}

struct Segment {
    @location(0) start: vec2<f32>,
    @location(1) end: vec2<f32>,
    @location(2) width: f32,
    @location(3) color: vec4<f32>,
}

struct Capsule {
    @builtin(position) clip: vec4<f32>,
    // Pixels along and across the segment, from its middle.
    @location(0) offset: vec2<f32>,
    // Half the length, and the radius.
    @location(1) @interpolate(flat, either) extent: vec2<f32>,
    @location(2) @interpolate(flat, either) color: vec4<f32>,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// A stroke thinner than a pixel is drawn a pixel wide and fainter, so that it neither breaks up nor shimmers.
const LEAST_RADIUS = 0.5;
// The halo's brightness next to its stroke, as a part of the stroke's.
const HALO_BRIGHTNESS = 0.3;

fn capsule(corner: u32, segment: Segment, margin: f32) -> Capsule {
    let span = segment.end - segment.start;
    let span_length = length(span);
    let along = select(vec2(1.0, 0.0), span / span_length, span_length > 1e-4);
    let extent = vec2(0.5 * span_length, max(0.5 * segment.width, LEAST_RADIUS));

    let side = vec2(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
    let offset = side * (vec2(extent.x, 0.0) + extent.y + margin);
    let pixel = segment.start + 0.5 * span + offset.x * along + offset.y * vec2(-along.y, along.x);
    let clip = (2.0 * pixel / frame.size - 1.0) * vec2(1.0, -1.0);

    let alpha = segment.color.a * saturate(0.5 * segment.width / LEAST_RADIUS);
    return Capsule(vec4(clip, 0.0, 1.0), offset, extent, vec4(segment.color.rgb, alpha));
}

// Pixels from the stroke's edge, negative inside it.
fn distance_outside(capsule: Capsule) -> f32 {
    let past_end = max(abs(capsule.offset.x) - capsule.extent.x, 0.0);
    return length(vec2(past_end, capsule.offset.y)) - capsule.extent.y;
}

fn coverage(capsule: Capsule) -> f32 {
    return saturate(0.5 - distance_outside(capsule));
}

fn for_target(srgb: vec3<f32>) -> vec3<f32> {
    if frame.linear_target == 0u {
        return srgb;
    }
    return select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb <= vec3(0.04045));
}

@vertex
fn stroke_quad(@builtin(vertex_index) corner: u32, segment: Segment) -> Capsule {
    return capsule(corner, segment, 1.0);
}

@vertex
fn halo_quad(@builtin(vertex_index) corner: u32, segment: Segment) -> Capsule {
    return capsule(corner, segment, frame.glow);
}

// Premultiplied, for blending over what is there.
@fragment
fn paint(capsule: Capsule) -> @location(0) vec4<f32> {
    return vec4(for_target(capsule.color.rgb), 1.0) * capsule.color.a * coverage(capsule);
}

// For blending by maximum. Coverage is a share of the light, so it goes in under the display's gamma (near
// enough a square): a line then carries the same light however it falls on the pixels, and does not look roped.
@fragment
fn light(capsule: Capsule) -> @location(0) vec4<f32> {
    let brightness = capsule.color.a * sqrt(coverage(capsule));
    return vec4(for_target(capsule.color.rgb * brightness), brightness);
}

@fragment
fn halo(capsule: Capsule) -> @location(0) vec4<f32> {
    let nearness = saturate(1.0 - distance_outside(capsule) / frame.glow);
    let brightness = capsule.color.a * HALO_BRIGHTNESS * nearness * nearness * nearness;
    return vec4(for_target(capsule.color.rgb * brightness), brightness);
}
