//! A line plot inside a render pass that the program owns, with its own background, depth buffer and
//! multisampling. Writes plot.png.

use std::error::Error;
use std::fs::File;

use periapse_canvas::{Canvas, Color, Pen, TextStyle, dvec2};
use periapse_render::{Blend, LineRenderer, Picture, Target, wgpu};

const SIZE: [u32; 2] = [640, 360];
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const SAMPLES: u32 = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let picture = draw()?;
    let mut encoder = png::Encoder::new(File::create("plot.png")?, SIZE[0], SIZE[1]);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(&picture.rgba)?)
}

fn plot() -> Canvas {
    let mut canvas = Canvas::new(SIZE[0], SIZE[1]);
    let ink = Pen::new(1.0, Color::rgb(40, 40, 40));
    canvas.line(dvec2(20.0, 180.5), dvec2(620.0, 180.5), ink);
    canvas.text(dvec2(380.0, 30.0), "a damped oscillator", TextStyle::new(12.0, ink));
    let wave = (0..=600)
        .map(f64::from)
        .map(|x| dvec2(20.0 + x, 180.0 - 150.0 * (-x / 200.0).exp() * (x / 15.0).cos()));
    canvas.polyline(wave, Pen::new(3.0, Color::rgb(20, 90, 200)));
    canvas
}

fn draw() -> Result<Picture, Box<dyn Error>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let output = attachment(&device, FORMAT, 1, wgpu::TextureUsages::COPY_SRC);
    let [color, depth] =
        [FORMAT, DEPTH].map(|format| attachment(&device, format, SAMPLES, wgpu::TextureUsages::empty()));

    // Once: describe the pass.
    let mut target = Target::from(FORMAT);
    target.depth_format = Some(DEPTH);
    target.sample_count = SAMPLES;
    let mut lines = LineRenderer::new(&device, target, Blend::Paint);

    // Each frame: prepare before the pass, and draw in it.
    lines.prepare(&queue, plot().segments(), SIZE, 0.0);
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &color.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: Some(&output.create_view(&Default::default())),
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::WHITE),
                store: wgpu::StoreOp::Discard,
            },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth.create_view(&Default::default()),
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    lines.draw(&mut pass);
    drop(pass);
    queue.submit([encoder.finish()]);
    Ok(Picture::read(&device, &queue, &output)?)
}

fn attachment(
    device: &wgpu::Device,
    format: wgpu::TextureFormat,
    sample_count: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

#[test]
fn the_axis_keeps_its_colour_on_the_background_of_the_pass() {
    let picture = draw().unwrap();
    let red = |x: usize, y: usize| picture.rgba[4 * (y * SIZE[0] as usize + x)];
    assert_eq!(red(5, 5), 255);
    assert!(red(25, 180).abs_diff(40) <= 2, "{}", red(25, 180));
}
