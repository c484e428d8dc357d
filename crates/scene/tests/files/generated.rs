//! The files that are made from the reader's declarations. `cargo xtask regenerate` rewrites them.

use std::path::Path;
use std::{env, fs};

use periapse_scene::{json_schema, key_reference};
use serde_json::Value;

/// The file's text, after replacing it with `fresh` if that is asked for.
fn kept(path: &str, fresh: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    if env::var_os("PERIAPSE_REGENERATE").is_some() {
        fs::write(&path, fresh).unwrap();
    }
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_schema_is_in_step_with_the_reader() {
    let [kept, fresh] = [kept("assets/schema.json", &json_schema()), json_schema()]
        .map(|text| serde_json::from_str::<Value>(&text).unwrap());
    assert!(kept == fresh, "run `cargo xtask regenerate`");
}

#[test]
fn the_list_of_keys_is_in_step_with_the_reader() {
    assert!(kept("docs/scene-keys.md", &key_reference()) == key_reference(), "run `cargo xtask regenerate`");
}
