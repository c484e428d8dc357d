use std::sync::mpsc;

use periapse_canvas::Segment;

use crate::gpu::{Gpu, instance_descriptor};
use crate::{Blend, LineRenderer, RenderError};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const BYTES_PER_PIXEL: u32 = 4;

/// Pixels in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Width and height.
    pub size: [u32; 2],
    /// Red, green, blue and alpha of each pixel in sRGB, row by row from the top left.
    pub rgba: Vec<u8>,
}

impl Picture {
    /// Waits for the GPU and reads back a texture of four bytes a pixel, made with `COPY_SRC` usage.
    pub fn read(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        texture: &wgpu::Texture,
    ) -> Result<Self, RenderError> {
        let row = texture.width() * BYTES_PER_PIXEL;
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("picture"),
            size: u64::from(padded_row) * u64::from(texture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(padded_row), rows_per_image: None };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        queue.submit([encoder.finish()]);

        let (sender, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(device_failure)?;
        mapped.recv().map_err(device_failure)?.map_err(device_failure)?;
        let padded = buffer.get_mapped_range(..).map_err(device_failure)?;
        let rows: Vec<_> = padded.chunks(padded_row as usize).map(|bytes| &bytes[..row as usize]).collect();
        Ok(Self { size: [texture.width(), texture.height()], rgba: rows.concat() })
    }
}

fn device_failure(error: impl ToString) -> RenderError {
    RenderError::Device(error.to_string())
}

/// Draws segments on black into a [`Picture`].
#[derive(Debug)]
pub struct Offscreen {
    gpu: Gpu,
    lines: LineRenderer,
}

impl Offscreen {
    /// Opens the default adapter. No display is needed.
    pub fn new(blend: Blend) -> Result<Self, RenderError> {
        Gpu::open(&wgpu::Instance::new(instance_descriptor()), None, |gpu| Ok(Self::on(gpu, blend)))
    }

    pub(crate) fn on(gpu: Gpu, blend: Blend) -> Self {
        Self { lines: LineRenderer::new(&gpu.device, FORMAT, blend), gpu }
    }

    /// Whether the adapter is the CPU, on which glow is slow.
    pub fn is_software(&self) -> bool {
        self.gpu.is_software()
    }

    /// Draws one picture. The arguments are those of [`LineRenderer::prepare`].
    pub fn draw(&mut self, segments: &[Segment], size: [u32; 2], glow: f32) -> Result<Picture, RenderError> {
        let most = self.gpu.longest_side();
        if size.iter().any(|side| !(1..=most).contains(side)) {
            return Err(RenderError::BadSize { size, most });
        }
        let texture = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("picture"),
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        self.lines.prepare(&self.gpu.queue, segments, size, glow);
        self.gpu.queue.submit([self.gpu.draw_on_black(&self.lines, &texture).finish()]);
        let picture = Picture::read(&self.gpu.device, &self.gpu.queue, &texture);
        self.gpu.check().and(picture)
    }
}
