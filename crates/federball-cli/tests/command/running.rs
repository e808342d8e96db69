use crate::{DROP, Folder, Outcome, PIT, json};

#[test]
fn seconds_frames_and_fps_set_the_length_of_a_run() {
    let folder = Folder::with_scene(&format!("seconds = 0.25\n{DROP}"));
    for (flags, frames, time) in [("", 15, 0.25), ("--seconds 0.26 --fps 10", 3, 0.3), ("--frames 0", 0, 0.0)] {
        let summary = json(&folder.succeed(&format!("run scene.toml --json {flags}")));
        assert!(summary["frames"] == frames && (summary["time"].as_f64().unwrap() - time).abs() < 1e-9, "{summary}");
        assert!(summary["balls"] == 1 && summary["springs"] == 0 && summary["step_seconds"].is_f64(), "{summary}");
    }
}

#[test]
fn the_summary_counts_the_rescues_of_the_whole_run() {
    // The press sweeps the ball into the floor and leaves the box within the first half second.
    let ball = "container = [{ min = [0, 0], max = [1, 1] }]\nball = [{ position = [0.5, 0.1], radius = 0.1 }]\n";
    let press = "block = [{ min = [0, 0.3], max = [1, 0.8], velocity = [0, -3] }]";
    let [calm, crushed] = [ball, &format!("{ball}{press}")].map(Folder::with_scene);
    let rescued = |folder: &Folder| json(&folder.succeed("run scene.toml --seconds 2 --json"))["rescued"].as_u64();
    assert!(rescued(&calm) == Some(0) && rescued(&crushed) > Some(0));
    assert!(crushed.succeed("run scene.toml --seconds 2").contains("put back"));
}

#[test]
fn tables_have_their_columns_and_every_kth_frame() {
    let folder = Folder::with_scene(DROP);
    folder.succeed("run scene.toml --frames 7 --fps 4 --every 3 --state s.csv --trajectory t.csv --contacts c.csv");
    let times = Vec::from_iter(folder.text("t.csv").lines().map(|row| row.split(',').next().unwrap().to_owned()));
    assert_eq!(times, ["time", "0.0", "0.75", "1.5"]);
    assert!(folder.text("s.csv").starts_with("id,body,x,y,vx,vy,wz,radius,mass\n0,,1.7"));
    assert!(folder.text("c.csv").starts_with("a,b,x,y,fx,fy"));
}

#[test]
fn a_saved_run_and_any_number_of_threads_give_the_same_bits() {
    let folder = Folder::with_scene(PIT);
    folder.succeed("run scene.toml --frames 60 --threads 1 --state whole.csv");
    folder.succeed("run scene.toml --frames 20 --threads 3 --save run.federball");
    folder.succeed("run run.federball --frames 20 --save run.federball");
    folder.succeed("run run.federball --frames 20 --state resumed.csv");
    assert_eq!(folder.text("resumed.csv"), folder.text("whole.csv"));
}

#[test]
fn pictures_have_the_format_and_size_asked_for() {
    let folder = Folder::with_scene(PIT);
    folder.succeed("run scene.toml --frames 4 --size 40x30 --color-by speed --out a.png --out a.gif --out a.svg");
    assert_eq!(folder.bytes("a.png")[12..24], *b"IHDR\0\0\0\x28\0\0\0\x1e");
    assert_eq!(folder.bytes("a.gif")[..10], *b"GIF89a\x28\0\x1e\0");
    assert!(folder.text("a.svg").matches("<circle").count() >= 60);
}

#[test]
fn bad_input_exits_with_2_and_writes_nothing() {
    let folder = Folder::with_scene(DROP);
    folder.write("typo.toml", &DROP.replace("radius", "raduis"));
    folder.write("balls.csv", "x,y,radius\n");
    for (line, words) in [
        ("run typo.toml --state s.csv", "typo.toml:4:1: unknown key `raduis` in `ball`; did you mean `radius`?"),
        ("run balls.csv", "[[balls]]"),
        ("run absent.toml", "absent.toml"),
        ("run bal-pit", "`ball-pit`"),
        ("run textbook-pit --backend gpu", "GPU back end"),
        ("run scene.toml --seconds 1 --frames 1", "--frames"),
        ("run scene.toml --seconds -1", "--seconds"),
        ("run scene.toml --fps 1e30", "limits"),
        ("run scene.toml --every 0", "--every"),
        ("run scene.toml --threads 99999", "limit"),
        ("run scene.toml --checkpoint-every 5", "--save"),
        ("run scene.toml --state s.csv --out a.jpg", ".png"),
        ("run scene.toml --out a.png --size 99999x10", "8192"),
        ("run scene.toml --state s.csv --contacts ./s.csv", "two outputs"),
        ("run scene.toml --trajectory t.pvd --series t.frames/s.csv", "its frames"),
        ("run scene.toml --save scene.toml", "is read from"),
        ("check scene.toml typo.toml", "raduis"),
        ("scenes nothing", "ball-pit"),
    ] {
        folder.fail(line, 2, words);
        assert_eq!(folder.names(), ["balls.csv", "scene.toml", "typo.toml"], "{line}");
    }
}

#[test]
fn a_path_that_cannot_be_written_fails_before_the_run() {
    let folder = Folder::with_scene(DROP);
    for flag in ["--state", "--save"] {
        folder.fail(&format!("run scene.toml --frames 1000000000000 {flag} absent/s.csv"), 1, "cannot write absent");
    }
}

#[test]
fn a_diverged_run_names_frame_and_ball_and_keeps_older_files() {
    let folder = Folder::with_scene(
        "solver.method = 'textbook'
         ball = [{ position = [0, 0], radius = 0.1 }, { position = [1, 0], radius = 0.1 }]
         spring = [{ balls = [0, 1], stiffness = 1e9, length = 0.5 }]",
    );
    folder.write("s.csv", "old");
    folder.fail("run scene.toml --state s.csv --trajectory t.csv", 1, "diverged in frame");
    assert_eq!((folder.text("s.csv"), folder.names().len()), ("old".into(), 2));
}

#[test]
fn a_trajectory_follows_the_chosen_balls_alone() {
    let folder =
        Folder::with_scene("ball = [{ position = [0, 0], radius = 0.1, repeat = { count = [4, 1], step = [1, 0] } }]");
    folder.succeed("run scene.toml --frames 2 --trajectory t.csv --balls 3,1");
    let ids = String::from_iter(folder.text("t.csv").lines().filter_map(|row| row.split(',').nth(1)));
    assert_eq!(ids, "id131313");
    folder.fail("run scene.toml --trajectory t.csv --balls 4", 2, "no ball with id 4");
    folder.fail("run scene.toml --trajectory t.pvd --balls 1", 2, ".csv, .xyz");
}

#[test]
fn a_grid_that_cannot_be_is_refused_before_the_run() {
    let folder = Folder::with_scene(DROP);
    folder.fail("run scene.toml --seconds 1e9 --fields f.vtu --spacing 1e-6", 2, "cells");
    folder.fail("run scene.toml --fields f.vtu --spacing 1,1,1", 2, "`--spacing`");
}

#[test]
fn a_listed_scene_prints_as_a_file_that_checks_out() {
    let folder = Folder::with_scene("");
    assert!(folder.succeed("scenes").lines().any(|line| line.starts_with("ball-pit ")));
    folder.write("scene.toml", &folder.succeed("scenes ball-pit"));
    assert_eq!(folder.succeed("check scene.toml").replace("scene.toml", "ball-pit"), folder.succeed("check ball-pit"));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_play_says_why() {
    let folder = Folder::with_scene(DROP);
    let outcome = Outcome::of(folder.command("play scene.toml").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    assert!(outcome.status == 1 && outcome.err.contains("needs no window"), "{}", outcome.err);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_bare_command_draws_the_ball_pit() {
    let folder = Folder::with_scene("");
    let outcome = Outcome::of(folder.command("").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    assert!(outcome.status == 0 && outcome.err.contains("instead"), "{}", outcome.err);
    assert!(outcome.out.contains("ball-pit.gif") && folder.bytes("ball-pit.gif").starts_with(b"GIF89a"));
}
