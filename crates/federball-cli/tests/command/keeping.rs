//! No result is lost to a path, a pipe or another output's failure.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::stopping::start_until_it_has_saved;
use crate::{DROP, Folder, PIT, json};

#[test]
fn every_spelling_of_a_new_path_is_the_same_output() {
    let folder = Folder::with_scene(DROP);
    let path = |name| folder.0.path().join(name);
    fs::create_dir(path("sub")).unwrap();
    symlink(".", path("here")).unwrap();
    symlink("../a.csv", path("sub/link.csv")).unwrap();
    for other in ["sub/../a.csv", "here/a.csv", "sub/link.csv", "here/sub/../here/./a.csv"] {
        folder.fail(&format!("run scene.toml --state a.csv --series {other}"), 2, "two outputs");
    }
    assert!(folder.shell("federball run scene.toml --state b.csv --series /dev/stdout > b.csv").status == 2);
    folder.succeed("run scene.toml --frames 0 --state sub/link.csv");
    assert!(path("sub/link.csv").is_symlink() && folder.text("a.csv").starts_with("id,"));
}

#[test]
fn a_stream_that_leads_to_a_file_is_added_to() {
    let folder = Folder::with_scene(DROP);
    symlink("/dev/stderr", folder.0.path().join("link.csv")).unwrap();
    for target in ["/dev/stderr 2", "link.csv 2", "/dev/stdout 1", "/dev/fd/3 3"] {
        folder.write("log", "earlier\n");
        assert_eq!(folder.shell(&format!("federball run scene.toml --frames 2 --series {target}>>log")).status, 0);
        let log = folder.text("log");
        assert!(log.starts_with("earlier\ntime,") && log.lines().count() == 5, "{target}: {log}");
    }
}

#[test]
fn the_summary_follows_a_table_in_a_redirected_output() {
    let folder = Folder::with_scene(DROP);
    folder.shell("federball run scene.toml --frames 2 --state /dev/stdout --json > all");
    let all = folder.text("all");
    assert!(all.starts_with("id,") && json(all.lines().nth(2).unwrap())["frames"] == 2, "{all}");
}

#[test]
fn a_snapshot_from_a_pipe_opens() {
    let run = "federball run scene.toml --frames 9 --checkpoint-every 2 --save";
    for script in
        [format!("{run} /dev/stdout | cat > piped"), format!("mkfifo pipe; cat pipe > piped & {run} pipe; wait")]
    {
        let folder = Folder::with_scene(PIT);
        assert!(folder.shell(&script).err.contains("only the last frame"));
        folder.succeed("run scene.toml --frames 9 --save direct");
        assert!(folder.bytes("piped") == folder.bytes("direct"), "{script}");
    }
    let folder = Folder::with_scene(DROP);
    folder.fail("run scene.toml --save /dev/stdout --json", 2, "would not open");
    folder.fail("run scene.toml --save /dev/stdout --state /dev/fd/1", 2, "two outputs");
    folder.succeed("run scene.toml --frames 1 --save /dev/null --state /dev/null");
}

#[test]
fn a_file_that_fails_midway_does_not_cost_the_others() {
    let folder = Folder::with_scene(PIT);
    // A limit on the size of files stands in for a full disk.
    let limited = |flags| folder.shell(&format!("trap '' XFSZ; ulimit -f 40; federball run scene.toml {flags}"));
    let outcome = limited("--frames 90 --trajectory t.csv --state s.csv");
    assert!(outcome.status == 1 && outcome.err.contains("error: cannot write t.csv"), "{}", outcome.err);
    folder.succeed("run scene.toml --frames 90 --state whole.csv");
    assert_eq!(folder.text("s.csv"), folder.text("whole.csv"));
    assert_eq!(limited("--frames 1000000000000 --trajectory t.csv").status, 1, "with nothing left to write, it ends");
}

/// A folder that takes a file's name stands in for a program that holds the file open on Windows.
#[test]
fn a_run_outlives_failed_checkpoints_and_names_what_it_keeps() {
    let folder = Folder::with_scene(PIT);
    let path = |name| folder.0.path().join(name);
    let child = start_until_it_has_saved(&folder, "--checkpoint-every 20 --series t.csv --state s.csv");
    for name in ["t.csv", "s.csv"] {
        fs::create_dir(path(name)).unwrap();
    }
    while fs::create_dir(path("run.federball")).is_err() {
        fs::remove_file(path("run.federball")).unwrap();
    }
    // The series shows when many more checkpoints have been tried.
    let start = Instant::now();
    let rows = || {
        folder
            .names()
            .iter()
            .filter(|name| name.starts_with("t.csv."))
            .map(|name| folder.bytes(name).len())
            .sum::<usize>()
    };
    let before = rows();
    while rows() < before + 100_000 && start.elapsed() < Duration::from_secs(120) {
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap().success());
    let message = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(message.contains("a checkpoint failed"), "{message}");
    for (name, ending) in [("t.csv.", ".csv"), ("s.csv.", ".csv"), ("run.federball.", ".federball")] {
        let kept = Vec::from_iter(folder.names().into_iter().filter(|kept| kept.starts_with(name)));
        assert!(kept.len() == 1 && kept[0].ends_with(ending) && message.contains(&kept[0]), "{kept:?}\n{message}");
    }
}

#[test]
fn a_scene_file_that_would_be_too_large_is_refused_before_the_run() {
    let folder = Folder::with_scene("[[emitter]]\nposition = [0, 0]\nradius = 0.01\nrate = 1000\ncount = 2e6");
    folder.fail("run scene.toml --seconds 2000 --save end.toml", 2, "limit of 64 MiB");
    folder.succeed("run scene.toml --frames 2 --save end.toml");
}
