use crate::advice::advice;

/// Why nothing could be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The machine offers no graphics adapter, not even a software one.
    #[error("no graphics adapter was found\n{}", advice())]
    NoAdapter(#[source] wgpu::RequestAdapterError),
    /// The adapter would not open.
    #[error("the graphics adapter would not open: {0}\n{advice}", advice = advice())]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// No graphics driver can draw in the window.
    #[error("no graphics adapter can draw in this window\n{}", advice())]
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
