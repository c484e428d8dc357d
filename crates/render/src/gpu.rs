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
    /// Opens the best adapter on which `prepare` succeeds. A driver may list a card and then fail to open it, or to
    /// compile a shader for it, as Wine's DirectX 12 does.
    pub(crate) fn open<T>(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        prepare: impl Fn(Self) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        // With no preference wgpu takes the first that it finds, which can be Vulkan on the CPU though a card has OpenGL.
        let preference = wgpu::PowerPreference::from_env().filter(|&it| it != wgpu::PowerPreference::None);
        let best = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: preference.unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        }))
        .map_err(RenderError::NoAdapter)?;
        let best_info = best.get_info();
        let attempt = |adapter| {
            let gpu = Self::on(adapter)?;
            prepare(gpu.clone()).and_then(|prepared| gpu.check().map(|()| prepared))
        };
        attempt(best).or_else(|error| {
            let mut others = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
            others.retain(|it| {
                it.get_info() != best_info && surface.is_none_or(|surface| it.is_surface_supported(surface))
            });
            others.sort_by_key(|it| it.get_info().device_type == wgpu::DeviceType::Cpu);
            others.into_iter().find_map(|adapter| attempt(adapter).ok()).ok_or(error)
        })
    }

    fn on(adapter: wgpu::Adapter) -> Result<Self, RenderError> {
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

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn an_adapter_that_cannot_compile_a_shader_gives_way_to_each_other_in_turn() {
        let (instance, tried) = (wgpu::Instance::new(instance_descriptor()), RefCell::new(Vec::new()));
        let outcome = Gpu::open(&instance, None, |gpu| {
            tried.borrow_mut().push(gpu.adapter.get_info());
            let source = wgpu::ShaderSource::Wgsl("not a shader".into());
            Ok(gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }))
        });
        assert!(matches!(outcome, Err(RenderError::Device(_))));
        let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        assert!(adapters.iter().all(|adapter| tried.borrow().contains(&adapter.get_info())));
    }
}
