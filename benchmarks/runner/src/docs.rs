//! Tables in Markdown, and their places in the docs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::peers::WORKSPACE;

const BEGIN: &str = "<!-- begin results -->\n";
const END: &str = "<!-- end results -->";

pub fn table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let body: String = rows.map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    format!("\n| {} |\n|{}\n{body}", header.join(" | "), "---|".repeat(header.len()))
}

/// The page with `results` in place of what stood between its two markers.
fn splice(page: &str, results: &str) -> Option<String> {
    let (before, rest) = page.split_once(BEGIN)?;
    let (_, after) = rest.split_once(END)?;
    Some([before, BEGIN, results, END, after].concat())
}

/// Replaces the results on a page in docs/.
pub fn write_results(page: &str, results: &str) -> Result<()> {
    let path = folder().join(page);
    let text = splice(&fs::read_to_string(&path)?, results).with_context(|| format!("{page} has lost its markers"))?;
    Ok(fs::write(path, text)?)
}

/// Puts a picture into docs/images/.
pub fn write_image(name: &str, svg: &str) -> Result<()> {
    Ok(fs::write(folder().join("images").join(name), svg)?)
}

fn folder() -> PathBuf {
    Path::new(WORKSPACE).join("../docs")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_results_replace_the_old_and_keep_the_prose() {
        let page = |results: &str| format!("Above\n{BEGIN}{results}{END}\nBelow\n");
        assert_eq!(splice(&page("old\n"), "new\n"), Some(page("new\n")));
        for docs in [include_str!("../../../docs/performance.md"), include_str!("../../../docs/validation.md")] {
            assert!(splice(docs, "").is_some());
        }
    }
}
