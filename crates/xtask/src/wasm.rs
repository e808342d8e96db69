//! Compiles a crate to WebAssembly and writes its JavaScript bindings.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds the library of `package` and writes the ES module `NAME.js`, `NAME.d.ts` and `NAME_bg.wasm` into `folder`.
pub fn build(package: &str, profile: &str, folder: &Path, name: &str) -> Result<()> {
    ensure!(has_target()?, "this Rust cannot build WebAssembly: run `rustup target add {TARGET}`");
    let target_folder = std::path::absolute(crate::target_folder())?;
    // Asking for the cdylib here spares every native build from linking one.
    let status = Command::new("cargo")
        .current_dir(crate::workspace_root())
        .args(["rustc", "--lib", "--crate-type", "cdylib", "--target", TARGET])
        .args(["--package", package, "--profile", profile, "--target-dir"])
        .arg(&target_folder)
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "{package} did not compile");

    let profile_folder = if profile == "dev" { "debug" } else { profile };
    let module = target_folder.join(TARGET).join(profile_folder).join(format!("{}.wasm", package.replace('-', "_")));
    Bindgen::new()
        .input_path(&module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
        .with_context(|| format!("cannot write the bindings of {}", module.display()))
}

fn has_target() -> Result<bool> {
    let output = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .context("cannot run rustc")?;
    Ok(Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}
