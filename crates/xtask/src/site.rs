//! Assembles the browser playground as a folder of static files.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

/// Builds the site and returns its folder.
pub fn build() -> Result<PathBuf> {
    let site = crate::target_folder().join("site");
    crate::wasm::build("federball-playground", "playground", &site, "playground")?;
    let pages = crate::workspace_root().join("crates/federball-playground/web");
    for entry in fs::read_dir(&pages).with_context(|| format!("cannot read {}", pages.display()))? {
        let entry = entry?;
        fs::copy(entry.path(), site.join(entry.file_name()))?;
    }
    println!("The playground is in {}", site.display());
    Ok(site)
}
