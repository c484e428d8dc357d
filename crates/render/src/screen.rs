use std::fmt::Debug;
use std::sync::Arc;

use periapse_canvas::Segment;
use wgpu::CurrentSurfaceTexture;
use wgpu::rwh::HasDisplayHandle;

use crate::gpu::{Gpu, instance_descriptor};
use crate::{Blend, LineRenderer, Offscreen, RenderError};

/// `AutoVsync` would prefer `FifoRelaxed`, which tears whenever a frame is late.
const VSYNC: wgpu::PresentMode = wgpu::PresentMode::Fifo;

/// Draws segments on black in a window, of winit or of any other library with raw window handles.
///
/// It follows the size that each frame gives, and survives an empty window, one larger than the adapter's
/// textures, and a suboptimal, outdated or lost surface.
pub struct Screen {
    instance: wgpu::Instance,
    window: Arc<dyn wgpu::DisplayAndWindowHandle>,
    /// `None` once lost, until the next frame makes another.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    was_suboptimal: bool,
    gpu: Gpu,
    blend: Blend,
    lines: LineRenderer,
}

impl Screen {
    /// Opens an adapter that can draw in `window`. OpenGL needs the `display` that the window is on: with
    /// winit, the event loop's `owned_display_handle()`.
    pub fn new(
        display: impl HasDisplayHandle + Debug + Send + Sync + 'static,
        window: Arc<dyn wgpu::DisplayAndWindowHandle>,
        blend: Blend,
    ) -> Result<Self, RenderError> {
        let instance = wgpu::Instance::new(instance_descriptor().with_display_handle(Box::new(display)));
        let surface = create_surface(&instance, &window)?;
        let (config, lines, gpu) = Gpu::open(&instance, Some(&surface), |gpu| {
            let mut config =
                surface.get_default_config(&gpu.adapter, 1, 1).ok_or(RenderError::NoSurface(None))?;
            // The shader works in encoded values, so a plain format spares two conversions a pixel.
            let plain = config.format.remove_srgb_suffix();
            if surface.get_capabilities(&gpu.adapter).formats.contains(&plain) {
                config.format = plain;
            }
            config.present_mode = VSYNC;
            let lines = LineRenderer::new(&gpu.device, config.format, blend);
            Ok((config, lines, gpu))
        })?;
        Ok(Self {
            instance,
            window,
            surface: Some(surface),
            config,
            configured: false,
            was_suboptimal: false,
            gpu,
            blend,
            lines,
        })
    }

    /// Whether the adapter is the CPU, on which glow is slow.
    pub fn is_software(&self) -> bool {
        self.gpu.is_software()
    }

    /// The adapter's name, backend and driver.
    pub fn adapter_info(&self) -> wgpu::AdapterInfo {
        self.gpu.adapter.get_info()
    }

    /// Chooses whether frames wait for the display, as they do at first.
    pub fn set_vsync(&mut self, vsync: bool) {
        let mode = if vsync { VSYNC } else { wgpu::PresentMode::AutoNoVsync };
        self.configured &= self.config.present_mode == mode;
        self.config.present_mode = mode;
    }

    /// A renderer on the same device, for screenshots.
    pub fn offscreen(&self) -> Offscreen {
        Offscreen::on(self.gpu.clone(), self.blend)
    }

    /// Shows one frame in the window, which is now `size` pixels. The arguments are those of
    /// [`LineRenderer::prepare`]. Returns false if the window could not take it this time.
    pub fn present(&mut self, segments: &[Segment], size: [u32; 2], glow: f32) -> Result<bool, RenderError> {
        self.present_notifying(segments, size, glow, || {})
    }

    /// As [`present`](Self::present), but calls `notify` just before the frame is shown, and not if there is none.
    /// With winit, call `pre_present_notify` in it: on Wayland, presenting to a hidden window would otherwise block.
    pub fn present_notifying(
        &mut self,
        segments: &[Segment],
        size: [u32; 2],
        glow: f32,
        notify: impl FnOnce(),
    ) -> Result<bool, RenderError> {
        if size.contains(&0) {
            return Ok(false);
        }
        let Some(frame) = self.next_frame(size)? else { return Ok(false) };
        self.lines.prepare(&self.gpu.queue, segments, size, glow);
        self.gpu.queue.submit([self.gpu.draw_on_black(&self.lines, &frame.texture).finish()]);
        notify();
        self.gpu.queue.present(frame);
        self.gpu.check().map(|()| true)
    }

    fn next_frame(&mut self, size: [u32; 2]) -> Result<Option<wgpu::SurfaceTexture>, RenderError> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(create_surface(&self.instance, &self.window)?),
        };
        let size = size.map(|side| side.min(self.gpu.longest_side()));
        if !self.configured || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            surface.configure(&self.gpu.device, &self.config);
            self.gpu.check()?;
            self.configured = true;
        }
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => {
                self.was_suboptimal = false;
                return Ok(Some(frame));
            }
            CurrentSurfaceTexture::Suboptimal(frame) => {
                // Once only: a surface that configuring does not mend must not be made afresh for every frame.
                self.configured = std::mem::replace(&mut self.was_suboptimal, true);
                return Ok(Some(frame));
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => self.configured = false,
            CurrentSurfaceTexture::Lost => (self.surface, self.configured) = (None, false),
        }
        self.gpu.check().map(|()| None)
    }
}

fn create_surface(
    instance: &wgpu::Instance,
    window: &Arc<dyn wgpu::DisplayAndWindowHandle>,
) -> Result<wgpu::Surface<'static>, RenderError> {
    instance.create_surface(window.clone()).map_err(|error| RenderError::NoSurface(Some(error)))
}
