use std::collections::HashMap;
use std::fs;
use std::path::Path;

use federball_io::{Export, Result};

use crate::{EVERYTHING, after, step};

/// Records frames 0 to `frames` of the flat scene, and reads the table back.
fn table(export: fn(&Path) -> Result<Export>, frames: usize) -> Vec<HashMap<String, f64>> {
    let (mut world, folder) = (after(EVERYTHING[0], 0).world, tempfile::tempdir().unwrap());
    let path = folder.path().join("table.csv");
    let mut export = export(&path).unwrap();
    export.record(&world).unwrap();
    for _ in 0..frames {
        step(&mut world, 1);
        export.record(&world).unwrap();
    }
    export.finish(&world).unwrap();
    let text = fs::read_to_string(path).unwrap();
    let names: Vec<_> = text.lines().next().unwrap().split(',').map(str::to_owned).collect();
    let row = |line: &str| {
        assert_eq!(line.split(',').count(), names.len());
        let cells = names.iter().cloned().zip(line.split(',')).filter(|(_, cell)| !cell.is_empty());
        cells.map(|(name, cell)| (name, cell.parse().unwrap())).collect()
    };
    text.lines().skip(1).map(row).collect()
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names =
        Vec::from_iter(fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_trajectory_shows_free_flight() {
    let rows = table(|path| Export::trajectory(path), 20);
    let flight = Vec::from_iter(rows.iter().filter(|row| row["id"] == 1.0));
    assert_eq!(flight.len(), 21);
    for row in flight {
        let time = row["time"];
        assert!(
            (row["y"] - (3.0 - 5.0 * time * time)).abs() < 1e-4 && (row["vy"] + 10.0 * time).abs() < 1e-4,
            "{row:?}"
        );
        assert!(row["wz"] == 2.0 && !row.contains_key("body"));
    }
}

#[test]
fn a_contact_carries_the_weight_of_a_resting_ball() {
    let floor = &table(|path| Export::contacts(path), 20)[0];
    assert!(floor["a"] == 0.0 && !floor.contains_key("b") && floor["obstacle"] == 0.0, "{floor:?}");
    assert!((floor["fy"] - 20.0).abs() < 0.5 && floor["y"].abs() < 0.01 && floor["ny"] == -1.0, "{floor:?}");
}

#[test]
fn springs_show_their_law() {
    for row in table(|path| Export::springs(path), 5).iter().filter(|row| row["stiffness"] == 300.0) {
        assert!((row["force"] - 300.0 * (row["distance"] - row["length"])).abs() < 1e-2, "{row:?}");
    }
}

#[test]
fn a_series_adds_up_energy_and_counts_the_flow() {
    let rows = table(|path| Export::series(path), 20);
    let (first, last) = (&rows[0], &rows[20]);
    // Ball 1 alone spins: I·ω²/2 with I = m·r²/2 and m = 2·π·r².
    assert!((first["rotational"] - 2.0 * std::f64::consts::PI * 0.125f64.powi(4)).abs() < 1e-8);
    assert!(
        (["kinetic", "rotational", "potential", "elastic"].map(|kind| last[kind]).iter().sum::<f64>() - last["energy"])
            .abs()
            < 1e-9
    );
    assert_eq!((first["sink0_balls"], last["sink0_balls"]), (0.0, 1.0));
    assert!(last["obstacle0_fy"] < -19.0 && last["obstacle1_fy"] == 0.0, "{last:?}");
}

#[test]
fn an_unfinished_export_leaves_the_old_file() {
    let (world, folder) = (after(EVERYTHING[0], 0).world, tempfile::tempdir().unwrap());
    for name in ["run.csv", "run.pvd", "run.xyz"] {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        Export::trajectory(&path).unwrap().record(&world).unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), "old");
    }
    assert_eq!(names_in(folder.path()), ["run.csv", "run.pvd", "run.xyz"]);
}

#[test]
fn a_collection_replaces_its_own_frames_and_nothing_else() {
    let (world, folder) = (after(EVERYTHING[1], 0).world, tempfile::tempdir().unwrap());
    let (path, frames) = (folder.path().join("a&b.pvd"), folder.path().join("a&b.frames"));
    for count in [3, 1] {
        let mut export = Export::trajectory(&path).unwrap();
        (0..count).for_each(|_| export.record(&world).unwrap());
        export.finish(&world).unwrap();
    }
    assert_eq!(names_in(&frames), ["balls-000000.vtu", "contacts-000000.vtu", "springs-000000.vtu"]);
    assert!(fs::read_to_string(&path).unwrap().contains(r#"file="a&amp;b.frames/balls-000000.vtu""#));
    fs::write(frames.join("notes.txt"), "mine").unwrap();
    assert!(Export::trajectory(&path).unwrap_err().message().contains("notes.txt"));
    assert_eq!(names_in(folder.path()), ["a&b.frames", "a&b.pvd"]);
}

/// A folder that takes the name stands in for a program that holds the old file open on Windows.
#[test]
fn a_result_that_cannot_take_its_name_is_kept_and_named() {
    let (world, folder) = (after(EVERYTHING[0], 0).world, tempfile::tempdir().unwrap());
    let [blocked, free] = ["blocked.csv", "free.csv"].map(|name| folder.path().join(name));
    let export = Export::state(&blocked).unwrap();
    fs::create_dir(&blocked).unwrap();
    let error = export.finish(&world).unwrap_err();
    Export::state(&free).unwrap().finish(&world).unwrap();
    let kept = &names_in(folder.path())[1];
    assert!(!error.is_bad_input() && kept.ends_with(".csv") && error.message().contains(kept), "{error}");
    assert_eq!(fs::read(folder.path().join(kept)).unwrap(), fs::read(free).unwrap());
}

#[test]
fn a_collection_that_cannot_take_its_place_is_kept_whole() {
    let (world, folder) = (after(EVERYTHING[0], 0).world, tempfile::tempdir().unwrap());
    let export = Export::trajectory(folder.path().join("run.pvd")).unwrap();
    fs::create_dir_all(folder.path().join("run.frames/mine")).unwrap();
    let error = export.finish(&world).unwrap_err();
    let kept = error.kept().unwrap();
    assert_eq!(names_in(kept), ["run.frames", "run.pvd"]);
    assert_eq!(names_in(&kept.join("run.frames")).len(), 3);
    assert!(error.message().contains(&*kept.to_string_lossy()) && folder.path().join("run.frames/mine").exists());
}
