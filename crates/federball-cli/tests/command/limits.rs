//! Input that is too large, and names that try to be more than text.

use std::fs::File;
use std::io::Write;

use crate::{Folder, PIT};

/// The files are holes behind their first bytes, so they take no room on the disk.
#[cfg(unix)]
#[test]
fn files_past_a_limit_are_refused_unread() {
    let stl = [&[b' '; 80][..], &11_000_000u32.to_le_bytes()].concat();
    let rows = "x,y,radius\n".repeat(10);
    for (scene, name, start, size, words) in [
        ("", "scene.toml", rows.as_bytes(), 65 << 20, "64 MiB"),
        ("", "scene.toml", b"\x89FDB", 17 << 30, "16384 MiB"),
        ("balls = [{ file = 'a.csv' }]", "a.csv", rows.as_bytes(), 3 << 30, "2048 MiB"),
        ("jelly = [{ file = 'a.svg' }]", "a.svg", b"<svg>", 9 << 20, "8 MiB"),
        ("dimensions = 3\nmesh = [{ file = 'a.stl' }]", "a.stl", &stl, 550_000_084, "too many triangles"),
    ] {
        let folder = Folder::with_scene(scene);
        let mut file = File::create(folder.0.path().join(name)).unwrap();
        file.write_all(start).and_then(|()| file.set_len(size)).unwrap();
        folder.fail("check scene.toml", 2, words);
    }
}

#[test]
fn a_table_that_cannot_fit_is_refused_before_its_rows_are_read() {
    // Its first row is a mistake, which would be reported if it were read.
    let folder = Folder::with_scene("balls = [{ file = 'a.csv' }]");
    folder.write("a.csv", &format!("x,y,radius\n0,0,-1\n{}", "0,0,1\n".repeat(20_000_300)));
    folder.fail("check scene.toml", 2, "too many rows");
}

#[test]
fn names_from_a_scene_reach_no_export_and_do_not_steer_the_terminal() {
    const NAME: &str = r#""=1+1,\"]]><script>alert(1)</script>&\n\u001b[2J""#;
    let named = PIT.replace("count = 60", &format!("count = 60, material = {NAME}"));
    let named = format!("title = {NAME}\ndescription = {NAME}\n{named}\n[materials.{NAME}]");
    let [plain, named] = [PIT, &named].map(Folder::with_scene);
    let outputs = "--state a.vtu --trajectory b.pvd --contacts c.csv --series d.csv --out e.svg";
    for line in
        [&format!("run scene.toml --frames 9 {outputs}"), "run scene.toml --frames 9 --state f.csv --trajectory g.xyz"]
    {
        plain.succeed(line);
        assert!(!named.succeed(line).contains('\u{1b}'));
    }
    for file in ["a.vtu", "b.pvd", "c.csv", "d.csv", "e.svg", "f.csv", "g.xyz"] {
        assert!(named.bytes(file) == plain.bytes(file), "{file}");
    }
    assert!(!named.succeed("check scene.toml").contains('\u{1b}'));
}
