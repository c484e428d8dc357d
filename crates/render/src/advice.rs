//! What to try when nothing can draw. It names only backends that are built, and none that has just failed.

use wgpu::{Backend, Backends};

const DRIVER: &str = if cfg!(target_os = "linux") {
    "Install your graphics card's Vulkan driver, or the software one:\n    \
     sudo apt install mesa-vulkan-drivers libvulkan1"
} else if cfg!(target_os = "macos") {
    "The Mac must support Metal."
} else {
    "Update your graphics driver."
};

pub(crate) fn advice() -> String {
    let more = backend_advice(wgpu::Instance::enabled_backend_features(), Backends::from_env());
    more.map_or(DRIVER.into(), |more| format!("{DRIVER}\n{more}"))
}

/// Every backend that is allowed has been tried by now.
fn backend_advice(built: Backends, allowed: Option<Backends>) -> Option<String> {
    let untried = built - allowed?;
    let names: Vec<_> =
        Backend::ALL.into_iter().filter(|&it| untried.contains(it.into())).map(Backend::to_str).collect();
    (!names.is_empty()).then(|| format!("WGPU_BACKEND is set. Unset it to try {} too.", names.join(" and ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_names_no_backend_that_has_failed_or_is_not_built() {
        let (linux, mac) = (Backends::VULKAN | Backends::GL, Backends::METAL);
        for (built, allowed, expected) in [
            (linux, Some(Backends::GL), Some("WGPU_BACKEND is set. Unset it to try vulkan too.")),
            (linux, None, None),
            (mac, Some(mac), None),
            (mac, Some(Backends::GL), Some("WGPU_BACKEND is set. Unset it to try metal too.")),
        ] {
            assert_eq!(backend_advice(built, allowed).as_deref(), expected);
        }
    }
}
