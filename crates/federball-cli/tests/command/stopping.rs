use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::{Folder, PIT, json};

const ENDLESS: &str = "run scene.toml --frames 1000000000000 --save run.federball";

pub fn start_until_it_has_saved(folder: &Folder, flags: &str) -> Child {
    let mut command = folder.command(&format!("{ENDLESS} {flags}"));
    let (mut child, start) = (command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap(), Instant::now());
    while !folder.0.path().join("run.federball").exists() {
        if start.elapsed() > Duration::from_secs(120) || child.try_wait().unwrap().is_some() {
            child.kill().unwrap();
            panic!("no checkpoint: {:?}", child.wait_with_output());
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

#[test]
fn ctrl_c_finishes_the_files_and_saves() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::with_scene(PIT);
        let child =
            start_until_it_has_saved(&folder, "--checkpoint-every 10 --state stopped.csv --series t.csv --json");
        assert!(Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", child.id())).status().unwrap().success());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("interrupted"));
        let frames = json(&String::from_utf8_lossy(&output.stdout))["frames"].as_u64().unwrap();
        assert_eq!(folder.text("t.csv").lines().count() as u64, frames + 2);
        assert_eq!(folder.names(), ["run.federball", "scene.toml", "stopped.csv", "t.csv"]);
        folder.succeed("run run.federball --frames 0 --state saved.csv");
        assert_eq!(folder.text("saved.csv"), folder.text("stopped.csv"));
    }
}

#[test]
fn a_kill_leaves_a_whole_snapshot() {
    for milliseconds in [0, 3, 17] {
        let folder = Folder::with_scene(PIT);
        let mut child = start_until_it_has_saved(&folder, "--checkpoint-every 1");
        std::thread::sleep(Duration::from_millis(milliseconds));
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(folder.succeed("check run.federball").contains("60 balls"));
    }
}

/// A limit on the size of files makes a write fail halfway, as a full disk does.
#[test]
fn a_failed_write_leaves_the_last_good_snapshot() {
    let folder = Folder::with_scene(PIT);
    folder.succeed("run scene.toml --frames 1 --save run.federball");
    let good = folder.bytes("run.federball");
    let line = "run scene.toml --frames 22 --save run.federball --checkpoint-every 5";
    let script = format!("trap '' XFSZ; ulimit -f 1; federball {line}");
    let outcome = folder.shell(&script);
    assert!(outcome.status == 1 && outcome.err.contains("cannot write run.federball"), "{}", outcome.err);
    assert_eq!((folder.bytes("run.federball"), folder.names().len()), (good, 2));
}
