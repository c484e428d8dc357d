//! Which vector instructions the kernels may use.

use std::sync::LazyLock;

use fearless_simd::Level;

/// The widest that the processor has and `PERIAPSE_SIMD` allows. It is public only so that the physics can agree.
///
/// For `scalar` and `sse2` it is the target's baseline, which all code may use: SSE2 on x86-64.
#[inline]
pub fn simd_level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| match std::env::var("PERIAPSE_SIMD").as_deref() {
        Ok("scalar" | "sse2") => Level::baseline(),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Ok("avx2") => Level::new().as_avx2().map_or_else(Level::new, Level::Avx2),
        _ => Level::new(),
    });
    *LEVEL
}
