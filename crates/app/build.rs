//! Gives the Windows program its icon and its manifest.

fn main() {
    println!("cargo::rerun-if-changed=windows");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    let mut resources = winresource::WindowsResource::new();
    resources.set_icon_with_id("windows/periapse.ico", "1").set_manifest_file("windows/periapse.manifest");
    resources.set("ProductName", "Periapse").set("FileDescription", "Periapse");
    // The game runs without them, and a check from another system has no resource compiler.
    if let Err(error) = resources.compile() {
        println!("cargo::warning=the program gets no icon: {error}");
    }
}
