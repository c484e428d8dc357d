/// Why nothing could be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The machine offers no graphics adapter, not even a software one.
    #[error("no graphics adapter was found\n{ADAPTER_ADVICE}")]
    NoAdapter(#[source] wgpu::RequestAdapterError),
    /// The adapter would not open.
    #[error("the graphics adapter would not open: {0}\n{ADAPTER_ADVICE}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// No graphics driver can draw in the window.
    #[error("no graphics adapter can draw in this window\n{ADAPTER_ADVICE}")]
    NoSurface(#[source] Option<wgpu::CreateSurfaceError>),
    /// A picture is empty, or larger than the adapter can draw.
    #[error("cannot draw a picture of {}x{} pixels: each side must be from 1 to {most}", size[0], size[1])]
    BadSize {
        /// The width and height that were asked for.
        size: [u32; 2],
        /// The longest side that the adapter allows.
        most: u32,
    },
    /// The device was lost or ran out of memory. A new [`Screen`](crate::Screen) may well work.
    #[error("the graphics device failed: {0}")]
    Device(String),
}

const ADAPTER_ADVICE: &str = if cfg!(target_os = "linux") {
    "Install your graphics card's Vulkan driver, or the software one:\n    \
     sudo apt install mesa-vulkan-drivers libvulkan1\n\
     To try OpenGL instead, set WGPU_BACKEND=gl."
} else {
    "Update your graphics driver, or set WGPU_BACKEND to another of dx12, metal, vulkan and gl."
};
