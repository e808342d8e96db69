use federball::limits::Capacity;
use federball_io::Scene;

use crate::{EVERYTHING, open_beside, step};

const BALL: &str = "[[ball]]\nposition = [0, 1]\nradius = 0.1\n";

#[track_caller]
fn refused(text: &str, line: usize, words: &[&str]) {
    let Err(error) = Scene::parse(text) else { panic!("accepted: {text}") };
    assert!(error.is_bad_input());
    assert_eq!(error.line(), Some(line), "{error}");
    assert!(words.iter().all(|word| error.message().contains(word)), "{words:?} are not all in: {error}");
}

#[test]
fn the_message_quotes_the_line() {
    let error = Scene::parse(&format!("{BALL}velocty = [1, 0]")).unwrap_err();
    let expected =
        "line 4: unknown key `velocty` in `ball`; did you mean `velocity`?\n    4 | velocty = [1, 0]\n      | ^^^^^^^";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn unknown_and_missing_keys() {
    refused("[[contianer]]", 1, &["contianer", "`container`"]);
    refused(&format!("{BALL}colour = '#fff'"), 4, &["`color`"]);
    refused(&format!("{BALL}gravity = [0, 0]"), 4, &["gravity", "top of the scene"]);
    refused("\n[[ball]]\nradius = 1", 2, &["needs", "position"]);
    refused(&format!("{BALL}{BALL}[[spring]]\nballs = [0, 1]"), 7, &["stiffness"]);
    refused("[[fill]]\ncenter = [0, 0]\nregion_radius = 1e20\nradius = 1", 3, &["region_radius", "limit"]);
    refused("[[jelly]]\nspacing = 1", 1, &["region"]);
    refused("[[fill]]\ncenter = [0, 0]\nradius = 1", 1, &["region_radius"]);
}

#[test]
fn values_of_the_wrong_kind_or_range() {
    for radius in ["-0.1", "nan", "inf", "1e99", "'0.1'", "[1]", "0"] {
        refused(&BALL.replace("0.1", radius), 3, &["`radius`"]);
    }
    refused(&BALL.replace("[0, 1]", "[0, 1, 2]"), 2, &["position", "2D"]);
    refused(&format!("dimensions = 3\n{BALL}"), 3, &["position", "3D"]);
    refused("[view]\nmin = [0, 0]\nmax = [1, 3e38]", 3, &["max", "limit"]);
    refused(&format!("{BALL}{}", BALL.replace("0.1", "1e6")), 6, &["radius", "limit", "ratio"]);
    refused("dimensions = 4", 1, &["2 or 3"]);
    refused("[material]\n\nrestitution = 1.5", 3, &["restitution", "at most 1"]);
    refused("[materials.ice]\nfriction = -1", 2, &["friction"]);
    refused("[solver]\nmethod = 'fast'", 2, &["robust", "textbook"]);
    refused("[solver]\nsubsteps = 0", 2, &["substeps"]);
    refused("[[container]]\nmin = [0, 0]\nmax = [1, 0]", 3, &["max", "min"]);
    refused("[[plane]]\npoint = [0, 0]\nnormal = [0, 0]", 3, &["normal"]);
    refused(&format!("{BALL}color = 'red'"), 4, &["#ff8800"]);
    refused(&format!("{BALL}member_of = [32]"), 4, &["31"]);
    refused("[[jelly]]\nmin = [0, 0]\nmax = [1, 1]\nspacing = -1", 4, &["spacing"]);
    refused("[[jelly]]\nmin = [0, 0]\nmax = [1, 1]\ncenter = [0, 0]", 4, &["not both"]);
}

#[test]
fn names_and_ids_that_do_not_exist() {
    refused(&format!("{BALL}[[spring]]\nballs = [0, 7]\nstiffness = 1"), 5, &["balls", "7"]);
    refused(&format!("[materials.steel]\n{BALL}material = 'steal'"), 5, &["steal", "`steel`"]);
    refused(&format!("{BALL}[[body]]\nkind = 'rope'\nballs = [0, 3]"), 6, &["3"]);
    refused(&format!("{BALL}[[body]]\nkind = 'jelly'\nballs = [0]\nskin = [[0, 1]]"), 7, &["skin"]);
}

#[test]
fn syntax_errors_come_with_a_hint() {
    refused("seconds\u{a0}= 1", 1, &["non-breaking"]);
    refused(&BALL.replace("0.1", "0,1"), 3, &["radius", "decimal point"]);
    refused("title = “Balls”", 1, &["straight quotes"]);
    refused(&format!("{BALL}color = #ff0000"), 4, &["color", "quotes"]);
    refused(&format!("{BALL}radius = 2"), 4, &["radius", "duplicate"]);
    refused(&format!("gravity = {}", "[".repeat(100_000)), 1, &["TOML"]);
}

#[test]
fn a_duplicate_names_what_it_collides_with() {
    let list = "title = 'a'\nball = [\n  { position = [0, 0], radius = 1 },\n]\n";
    refused(&format!("{list}{BALL}"), 5, &["line 2", "`ball = [...]`", "add the entry to that list"]);
    refused(&format!("[ball]\nposition = [0, 0]\nradius = 1\n{BALL}"), 4, &["line 1", "as [[ball]] too"]);
    refused(&format!("{BALL}[ball]"), 4, &["line 1", "double brackets"]);
    refused(&format!("[material]\n{BALL}[material]"), 5, &["line 1", "move these keys"]);
    refused("material = { friction = 0 }\n[material]", 2, &["line 1", "move these keys"]);
    refused("[materials.a]\n[materials.b]\n[materials.b]", 3, &["line 2", "move these keys"]);
}

/// Building any of these would take gigabytes or minutes.
#[test]
fn sizes_past_a_limit_are_refused_before_building() {
    refused("[[jelly]]\nmin = [0, 0]\nmax = [1, 1]\nspacing = 1e-7", 4, &["spacing", "limit"]);
    refused(&"[[jelly]]\nmin = [0, 0]\nmax = [3, 3]\nspacing = 1e-3\n".repeat(3), 8, &["springs", "limit"]);
    refused("[[fill]]\nmin = [0, 0]\nmax = [1, 1]\nradius = 1e-6", 4, &["balls", "limit"]);
    refused("[[fill]]\nmin = [0, 0]\nmax = [1, 1]\nradius = 1e-6\ncount = 1e9", 5, &["balls", "limit"]);
    refused(&String::from_iter((0..65_536).map(|k| format!("[materials.m{k:05}]\n"))), 65_536, &["materials", "limit"]);
    refused("[[peg]]\ncenter = [0, 0]\nradius = 1\nrepeat = { count = [2e3, 1e3], step = [1, 1] }", 4, &["obstacles"]);
    refused("[[rope]]\nfrom = [0, 0]\nto = [1, 0]\nspacing = 1e-30", 4, &["limit"]);
    refused(&format!("{BALL}repeat = {{ count = [4e9, 4e9], step = [1, 1] }}"), 4, &["balls", "limit"]);
    refused("[[peg]]\ncenter = [0, 0]\nradius = 1\nrepeat = { count = [1e4, 1e4], step = [1, 1] }", 4, &["limit"]);
}

#[test]
fn a_front_end_can_lower_the_limits() {
    let capacity = Capacity { balls: 100, springs: 50, pieces: 2 };
    for (text, limit) in [
        ("fill = [{ center = [0, 0], region_radius = 1, radius = 0.01 }]", "balls: the limit is 100"),
        ("jelly = [{ min = [0, 0], max = [1, 1] }]", "springs: the limit is 50"),
        ("polygon = [{ points = [[0, 0], [1, 0], [0, 1]] }]", "obstacles: the limit is 2"),
    ] {
        let error = Scene::parse_within(text, capacity).unwrap_err();
        assert!(error.message().ends_with(limit), "{error}");
    }
    let emitter = "emitter = [{ position = [0, 0], radius = 0.01, rate = 600, velocity = [30, 0] }]";
    let mut world = Scene::parse_within(emitter, capacity).unwrap().world;
    step(&mut world, 20);
    assert_eq!(world.ball_ids().len(), 100);
}

#[test]
fn text_from_elsewhere_reads_no_file() {
    let existing = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for table in ["[[balls]]", "[[jelly]]", "dimensions = 3\n[[mesh]]"] {
        refused(&format!("{table}\nfile = '{existing}'"), table.lines().count() + 1, &["opened from disk"]);
    }
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    for text in ["\"\\u001b[2J\" = 1 # \u{9b}", "[[balls]]\nfile = \"\\u001b[2J.csv\""] {
        let error = open_beside(text, "other.csv", b"").unwrap_err().to_string();
        assert!(!error.contains(['\u{1b}', '\u{9b}']), "{error:?}");
    }
}

#[test]
fn no_value_of_any_key_panics() {
    for text in EVERYTHING {
        let lines: Vec<_> = text.lines().collect();
        for (number, key) in lines.iter().enumerate().filter_map(|(k, line)| Some((k, line.split_once(" = ")?.0))) {
            for value in ["0", "-1", "3e38", "1e-38", "[]", "[0, 0]", "[[0, 0]]", "[3e38, -3e38, 0]", "''", "{}"] {
                let line = format!("{key} = {value}");
                let changed = [&lines[..number], &[&line], &lines[number + 1..]].concat().join("\n");
                assert!(Scene::parse(&changed).err().is_none_or(|error| error.line().is_some()), "{line}");
            }
        }
    }
}
