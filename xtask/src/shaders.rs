//! Validates the WGSL, and checks that it lays out memory as the Rust does.

use std::fmt::Debug;
use std::fs;
use std::mem::offset_of;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Binding, Module, Scalar, ScalarKind, StructMember, TypeInner};
use periapse_canvas::Segment;
use periapse_shaders::{Frame, SEGMENT_ATTRIBUTES};
use wgpu_types::VertexFormat;

use crate::shell::{Result, workspace};

pub(crate) fn check_all() -> Result {
    for entry in fs::read_dir(workspace().join("shaders"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "wgsl") {
            validate(&fs::read_to_string(&path)?, &path.to_string_lossy())?;
            println!("{} is valid", path.display());
        }
    }
    check_layouts(periapse_shaders::LINES)?;
    println!("the layouts of Frame and Segment agree");
    Ok(())
}

fn validate(source: &str, path: &str) -> Result<Module> {
    let module =
        naga::front::wgsl::parse_str(source).map_err(|error| error.emit_to_string_with_path(source, path))?;
    Validator::new(ValidationFlags::all(), Capabilities::default())
        .validate(&module)
        .map_err(|error| error.emit_to_string_with_path(source, path))?;
    Ok(module)
}

fn check_layouts(lines: &str) -> Result {
    let module = validate(lines, "lines.wgsl")?;
    check_frame(&module)?;
    check_segment(&module)
}

fn check_frame(module: &Module) -> Result {
    let (members, size) = structure(module, "Frame")?;
    let in_shader: Vec<_> = members
        .iter()
        .map(|member| {
            (member.name.as_deref().unwrap_or_default(), member.offset as usize, shape(module, member))
        })
        .collect();
    // Destructured, so that a new field or a changed type does not compile until it is checked here too.
    let Frame { size: [_, _], glow, linear_target } = Frame::default();
    let _: (f32, u32) = (glow, linear_target);
    let in_rust = vec![
        ("size", offset_of!(Frame, size), Some((ScalarKind::Float, 2))),
        ("glow", offset_of!(Frame, glow), Some((ScalarKind::Float, 1))),
        ("linear_target", offset_of!(Frame, linear_target), Some((ScalarKind::Uint, 1))),
    ];
    agree("Frame's fields", in_shader, in_rust)?;
    agree("Frame's size", size as usize, size_of::<Frame>())
}

fn check_segment(module: &Module) -> Result {
    let location = |member: &StructMember| match member.binding {
        Some(Binding::Location { location, .. }) => Some(location),
        _ => None,
    };
    let (members, _) = structure(module, "Segment")?;
    let in_shader: Vec<_> = members.iter().map(|member| (location(member), shape(module, member))).collect();
    let in_rust = SEGMENT_ATTRIBUTES.iter().map(|input| (Some(input.shader_location), read_as(input.format)));
    agree("Segment's inputs", in_shader, in_rust.collect())?;

    let mut end = 0;
    for input in SEGMENT_ATTRIBUTES {
        agree("the offset of an input in Segment", end, input.offset)?;
        end += input.format.size();
    }
    agree("Segment's size", end as usize, size_of::<Segment>())
}

/// A struct's members and its size in bytes.
fn structure<'a>(module: &'a Module, name: &str) -> Result<(&'a [StructMember], u32)> {
    let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name));
    match found.map(|(_, ty)| &ty.inner) {
        Some(TypeInner::Struct { members, span }) => Ok((members, *span)),
        _ => Err(format!("the shader has no struct {name}").into()),
    }
}

/// The kind and number of a member's 32-bit components.
fn shape(module: &Module, member: &StructMember) -> Option<(ScalarKind, u8)> {
    match module.types[member.ty].inner {
        TypeInner::Scalar(Scalar { kind, width: 4 }) => Some((kind, 1)),
        TypeInner::Vector { size, scalar: Scalar { kind, width: 4 } } => Some((kind, size as u8)),
        _ => None,
    }
}

fn read_as(format: VertexFormat) -> Option<(ScalarKind, u8)> {
    match format {
        VertexFormat::Float32 => Some((ScalarKind::Float, 1)),
        VertexFormat::Float32x2 => Some((ScalarKind::Float, 2)),
        VertexFormat::Unorm8x4 => Some((ScalarKind::Float, 4)),
        _ => None,
    }
}

fn agree<T: PartialEq + Debug>(what: &str, in_shader: T, in_rust: T) -> Result {
    if in_shader == in_rust {
        return Ok(());
    }
    Err(format!("{what}: the shader has {in_shader:?} but Rust has {in_rust:?}").into())
}

#[cfg(test)]
mod tests {
    use periapse_shaders::LINES;

    use super::*;

    fn complaint_after(old: &str, new: &str) -> String {
        assert!(LINES.contains(old));
        check_layouts(&LINES.replacen(old, new, 1)).unwrap_err().to_string()
    }

    #[test]
    fn the_shaders_pass() {
        check_all().unwrap();
    }

    #[test]
    fn a_shader_that_drifts_from_the_rust_is_caught() {
        assert!(
            complaint_after("    glow: f32,", "    extra: f32,\n    glow: f32,").contains("Frame's fields")
        );
        assert!(complaint_after("@location(2) width", "@location(7) width").contains("Segment's inputs"));
        assert!(complaint_after("frame.size", "frame.extent").contains("lines.wgsl"));
    }
}
