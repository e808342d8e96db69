//! One-command chores of the workspace, run as `cargo xtask COMMAND`.

mod serve;
mod site;
mod wasm;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

const USAGE: &str = "\
usage: cargo xtask COMMAND

  playground                     build the browser playground as static files in target/site
  serve [PORT]                   build it and serve it on localhost (port 8080; 0 picks a free one)
  wasm PACKAGE PROFILE DIR NAME  build a crate as DIR/NAME.js, NAME.d.ts and NAME_bg.wasm";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["playground"] => site::build().map(drop),
        ["serve"] => serve::serve(&site::build()?, 8080),
        ["serve", port] => {
            let port = port.parse().with_context(|| format!("`{port}` is not a port number"))?;
            serve::serve(&site::build()?, port)
        }
        ["wasm", package, profile, folder, name] => wasm::build(package, profile, Path::new(folder), name),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("no such command\n\n{USAGE}"),
    }
}

fn workspace_root() -> PathBuf {
    // The variable that cargo sets at run time stays right when the checkout has moved.
    let own_folder = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&own_folder).ancestors().nth(2).expect("xtask lies in crates/").to_owned()
}

fn target_folder() -> PathBuf {
    std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| workspace_root().join("target"), PathBuf::from)
}
