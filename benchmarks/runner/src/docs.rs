//! Tables in Markdown, and their places in the docs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::program::WORKSPACE;

pub fn table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let body: String = rows.map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    format!("\n| {} |\n|{}\n{body}", header.join(" | "), "---|".repeat(header.len()))
}

/// The page with `results` in place of what stood between the two markers that bear this name.
fn splice(page: &str, name: &str, results: &str) -> Option<String> {
    let (begin, end) = (format!("<!-- begin {name} -->\n"), format!("<!-- end {name} -->"));
    let (before, rest) = page.split_once(&begin)?;
    let (_, after) = rest.split_once(&end)?;
    Some([before, &begin, results, &end, after].concat())
}

/// Replaces the results on a page in docs/.
pub fn write_results(page: &str, name: &str, results: &str) -> Result<()> {
    let path = folder().join(page);
    let text =
        splice(&fs::read_to_string(&path)?, name, results).with_context(|| format!("{page} has lost its markers"))?;
    Ok(fs::write(path, text)?)
}

/// Puts a picture into docs/images/.
pub fn write_image(name: &str, svg: &str) -> Result<()> {
    Ok(fs::write(folder().join("images").join(name), svg)?)
}

fn folder() -> PathBuf {
    Path::new(WORKSPACE).join("../docs")
}

/// A table's cell, in which a miss stands out.
pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "yes" } else { "**no**" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_results_replace_the_old_and_keep_the_prose() {
        let page = |results: &str| format!("Above\n<!-- begin it -->\n{results}<!-- end it -->\nBelow\n");
        assert_eq!(splice(&page("old\n"), "it", "new\n"), Some(page("new\n")));
        let (speed, accuracy) =
            (include_str!("../../../docs/performance.md"), include_str!("../../../docs/validation.md"));
        let of_accuracy = ["results", "LAMMPS", "peers"].map(|name| (accuracy, name));
        for (page, name) in [(speed, "results"), (speed, "GPU results")].into_iter().chain(of_accuracy) {
            assert!(splice(page, name, "").is_some());
        }
    }
}
