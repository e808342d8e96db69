//! Holds the manual to the program.

use serde_json::Value;

use crate::{Folder, json};

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../docs/{name}.md", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn keys(schema: &Value) -> Vec<&str> {
    let own = schema["properties"].as_object().into_iter().flatten().map(|(key, _)| key.as_str());
    own.chain(schema.as_object().into_iter().flatten().flat_map(|(_, inner)| keys(inner))).collect()
}

#[test]
fn every_example_scene_runs() {
    let page = page("scenes");
    let examples = Vec::from_iter(page.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()));
    assert!(!examples.is_empty());
    for example in examples {
        Folder::with_scene(example).succeed("run scene.toml --frames 2");
    }
}

#[test]
fn every_scene_key_is_described() {
    let (page, schema) = (page("scenes"), json(&Folder::with_scene("").succeed("schema")));
    assert!(keys(&schema).contains(&"amplitude"));
    for key in keys(&schema) {
        let forms = [format!("`{key}`"), format!("[{key}]"), format!("{key} = ")];
        assert!(forms.iter().any(|form| page.contains(form)), "{key}");
    }
}

#[test]
fn every_flag_is_described() {
    let (page, help) = (page("command"), Folder::with_scene("").succeed("run --help"));
    let flags = Vec::from_iter(help.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help"));
    assert!(flags.contains(&"--save"));
    for flag in flags {
        assert!(page.contains(&format!("`{flag}")), "{flag}");
    }
}
