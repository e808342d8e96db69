//! Lists the files in `scenes/`, so that a new built-in scene needs no code.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=scenes");
    let mut names = Vec::new();
    for file in fs::read_dir("scenes")? {
        names.extend(file?.file_name().to_string_lossy().strip_suffix(".toml").map(str::to_owned));
    }
    names.sort();
    let entry = |name: &String| {
        let path = format!("/scenes/{name}.toml");
        format!(
            "BuiltInScene {{ name: {name:?}, text: include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?})) }},"
        )
    };
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join("scenes.rs"), format!("&[{}]", names.iter().map(entry).collect::<String>()))
}
