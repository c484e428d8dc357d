//! What to try when nothing can draw. It names only backends that are built, and none that has just failed.

use wgpu::Backends;

const DRIVER: &str = if cfg!(target_os = "linux") {
    "Install your graphics card's Vulkan driver, or the software one:\n    \
     sudo apt install mesa-vulkan-drivers libvulkan1"
} else if cfg!(target_os = "macos") {
    "The Mac must support Metal."
} else {
    "Update your graphics driver."
};

/// As `WGPU_BACKEND` spells them.
const NAMES: [(Backends, &str); 4] = [
    (Backends::VULKAN, "vulkan"),
    (Backends::METAL, "metal"),
    (Backends::DX12, "dx12"),
    (Backends::GL, "gl"),
];

/// Which of the backends that were allowed have failed.
#[derive(Clone, Copy)]
pub(crate) enum Tried {
    All,
    /// Only that of the adapter which was chosen.
    Best,
}

pub(crate) fn advice(tried: Tried) -> String {
    let built = wgpu::Instance::enabled_backend_features();
    backend_advice(tried, built, Backends::from_env())
        .map_or(DRIVER.into(), |more| format!("{DRIVER}\n{more}"))
}

fn backend_advice(tried: Tried, built: Backends, allowed: Option<Backends>) -> Option<String> {
    let untried = built - allowed.unwrap_or(Backends::empty());
    let names: Vec<_> =
        NAMES.iter().filter(|(backend, _)| untried.contains(*backend)).map(|it| it.1).collect();
    match (allowed, tried, names.len()) {
        (Some(_), _, 1..) => {
            Some(format!("WGPU_BACKEND is set. Unset it to try {} too.", names.join(" and ")))
        }
        (None, Tried::Best, 2..) => Some(format!("Or set WGPU_BACKEND to {}.", names.join(" or "))),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_names_no_backend_that_has_failed_or_is_not_built() {
        let (linux, mac) = (Backends::VULKAN | Backends::GL, Backends::METAL);
        for (tried, built, allowed, expected) in [
            (Tried::All, linux, Some(Backends::GL), Some("WGPU_BACKEND is set. Unset it to try vulkan too.")),
            (Tried::All, linux, None, None),
            (Tried::Best, linux, None, Some("Or set WGPU_BACKEND to vulkan or gl.")),
            (Tried::Best, mac, None, None),
            (Tried::All, mac, Some(mac), None),
            (Tried::All, mac, Some(Backends::GL), Some("WGPU_BACKEND is set. Unset it to try metal too.")),
        ] {
            assert_eq!(backend_advice(tried, built, allowed).as_deref(), expected);
        }
    }
}
