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

fn examples(name: &str, language: &str) -> Vec<String> {
    let (page, fence) = (page(name), format!("```{language}\n"));
    let examples = Vec::from_iter(page.split(&fence).skip(1).filter_map(|rest| Some(rest.split("```").next()?.into())));
    assert!(!examples.is_empty());
    examples
}

#[test]
fn every_example_scene_runs() {
    for example in examples("scenes", "toml") {
        let folder = Folder::with_scene(&example);
        folder.write("balls.csv", &examples("formats", "csv")[0]);
        folder.succeed("run scene.toml --frames 2");
    }
}

#[test]
fn the_example_table_holds_two_balls() {
    let folder = Folder::with_scene("balls = [{ file = 'balls.csv' }]");
    folder.write("balls.csv", &examples("formats", "csv")[0]);
    folder.succeed("run scene.toml --frames 0 --state read.csv");
    let read = folder.text("read.csv");
    assert!(
        read.contains("\n0,,0.5,1.25,-2.0,0.0,0.0,0.1,") && read.contains("\n1,,2.0,3.0,0.0,0.0,0.0,0.25,"),
        "{read}"
    );
}

#[test]
fn the_example_snapshot_continues() {
    let folder = Folder::with_scene("");
    for line in examples("formats", "sh").concat().lines() {
        folder.succeed(line.strip_prefix("federball").unwrap());
    }
    assert_eq!(folder.names(), ["pit.csv", "pit.federball", "scene.toml"]);
}

#[test]
fn the_stated_limits_are_the_real_ones() {
    use federball::limits::*;
    use federball_io::limits::*;

    let page = page("limits").replace(',', "");
    let counts = [BALLS, SPRINGS, OBSTACLES, OBSTACLE_PIECES, MATERIALS, THREADS, SUBSTEPS as usize, OUTLINE_CROSSINGS];
    let counts = counts.into_iter().chain([EMITTER_RATE as usize, federball_draw::MAX_PICTURE_SIDE as usize]);
    let files = [SCENE_BYTES, DATA_BYTES, OUTLINE_BYTES, SNAPSHOT_BYTES].map(|bytes| format!("{} MiB", bytes >> 20));
    let ranges = [[SMALLEST_RADIUS, MAGNITUDE], MASS, STEP.map(|seconds| seconds as f32)];
    let ranges = ranges.map(|[from, to]| format!("{from:e} | {to:e}"));
    let largest = [STRENGTH, RADIUS_RATIO, MASS_RATIO].map(|limit| format!("{limit:e}"));
    for cell in counts.map(|count| count.to_string()).chain(files).chain(ranges).chain(largest) {
        assert!(page.contains(&format!("| {cell} |\n")), "{cell}");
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
