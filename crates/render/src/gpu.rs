use std::sync::{Arc, OnceLock};

use crate::{LineRenderer, RenderError};

/// An open device that reports its failures, where wgpu would panic.
#[derive(Clone, Debug)]
pub(crate) struct Gpu {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    pub(crate) fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, RenderError> {
        // With no preference wgpu takes the first that it finds, which can be Vulkan on the CPU though a card has OpenGL.
        let preference = wgpu::PowerPreference::from_env().filter(|&it| it != wgpu::PowerPreference::None);
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: preference.unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        }))
        .map_err(RenderError::NoAdapter)?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        }))?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, message| drop(on_loss.set(message)));
        Ok(Self { adapter, device, queue, failure })
    }

    /// The first failure since the device was opened.
    pub(crate) fn check(&self) -> Result<(), RenderError> {
        self.failure.get().map_or(Ok(()), |message| Err(RenderError::Device(message.clone())))
    }

    pub(crate) fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(crate) fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Records a pass that clears `texture` to black and draws the prepared lines on it.
    pub(crate) fn draw_on_black(
        &self,
        lines: &LineRenderer,
        texture: &wgpu::Texture,
    ) -> wgpu::CommandEncoder {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        lines.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        }));
        encoder
    }
}

/// The instance's settings: `WGPU_BACKEND` and its kin apply, and a debug build needs no validation layers.
pub(crate) fn instance_descriptor() -> wgpu::InstanceDescriptor {
    wgpu::InstanceDescriptor {
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    }
    .with_env()
}
