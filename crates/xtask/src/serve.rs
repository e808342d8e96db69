//! Serves a flat folder on localhost.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

/// The site lies in a folder, as it does on GitHub Pages, so that an address that only works at the root fails here.
const FOLDER: &str = "/playground/";

/// Serves the files of `site` until the process is stopped.
pub fn serve(site: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot listen on port {port} ({error}); try `cargo xtask serve 0`"))?;
    println!("Serving http://{}{FOLDER} (Ctrl-C stops)", server.server_addr());
    for request in server.incoming_requests() {
        let found = file_for(site, request.url()).and_then(|path| Some((File::open(&path).ok()?, path)));
        // A browser that hangs up halfway is no reason to stop serving.
        let _ = match found {
            Some((file, path)) => request.respond(
                Response::from_file(file)
                    .with_header(header("Content-Type", media_type(&path)))
                    .with_header(header("Cache-Control", "no-cache")),
            ),
            None if request.url() == "/" => {
                request.respond(Response::empty(302).with_header(header("Location", FOLDER)))
            }
            None => request.respond(Response::from_string("Not found").with_status_code(404)),
        };
    }
    Ok(())
}

/// Only plain file names are served, so that no address leads out of the folder.
fn file_for(site: &Path, url: &str) -> Option<PathBuf> {
    let name = url.split('?').next()?.strip_prefix(FOLDER)?;
    let name = if name.is_empty() { "index.html" } else { name };
    let is_plain = !name.starts_with('.') && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    is_plain.then(|| site.join(name))
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("the headers are ASCII")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_stay_inside_the_folder() {
        let site = Path::new("site");
        assert_eq!(file_for(site, "/playground/?x=1"), Some(site.join("index.html")));
        assert_eq!(file_for(site, "/playground/playground_bg.wasm"), Some(site.join("playground_bg.wasm")));
        assert_eq!(file_for(site, "/index.html"), None);
        for name in ["..", "../Cargo.toml", "/Cargo.toml", "a/b", "..\\b"] {
            assert_eq!(file_for(site, &format!("{FOLDER}{name}")), None, "{name}");
        }
    }
}
