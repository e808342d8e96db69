//! Cones, sizes of grains, and their states from other programs.

use federball::{AnyWorld, Shape};
use federball_io::Result;

use crate::{after, assert_names_mistake, assert_near, assert_resumes, open_beside, world};

const HOPPER: &str = "
dimensions = 3
cone = [{ from = [0, 0, 0], to = [0, 1, 0], radius = [0.1, 0.5], hollow = true }]
cylinder = [{ from = [0, -1, -1], to = [0, -1, 1], radius = 0.4, angular_velocity = [0, 0, 2] }]
fill = [{ ends = [[0, 0, 0], [0, 1, 0]], region_radius = [0.1, 0.5], sieve = [[0.08, 0], [0.12, 1]], count = 40 }]
";

const DATA: &str = "2 atoms of sand, by write_data

2 atoms
1 atom types

-1 9 xlo xhi
-1 9 ylo yhi
-1 9 zlo zhi

Atoms # sphere

7 1 0.5 1000 1 2 3 0 0 1
3 1 0 4.5 2 2 2 0 0 0 # a point

Velocities

3 0 0 0 0 0 0
7 4 5 6 7 8 9
";

fn read(dimensions: usize, text: &str) -> Result<AnyWorld> {
    open_beside(&format!("dimensions = {dimensions}\nballs = [{{ file = 'sand' }}]"), "sand", text.as_bytes())
}

#[test]
fn cones_and_cylinders_are_saved_as_text_and_in_snapshots() {
    let shapes = |world: &AnyWorld| Vec::from_iter(world.obstacles().map(|(_, obstacle)| obstacle.shape.clone()));
    let scene = after(HOPPER, 0);
    assert_eq!(
        shapes(&scene.world)[0],
        Shape::Cone { from: [0.0; 3], to: [0.0, 1.0, 0.0], radius: [0.1, 0.5], hollow: true }
    );
    assert_eq!(shapes(&world(&scene.to_text())), shapes(&scene.world));
    assert_resumes(HOPPER, &[0, 30]);
}

#[test]
fn a_narrow_curve_gives_radii_near_its_peak() {
    for curve in ["normal = { mean = 0.02, deviation = 1e-4 }", "lognormal = { median = 0.02, deviation = 0.005 }"] {
        let world = world(&format!("[[fill]]\nmin = [0, 0]\nmax = [1, 1]\nradius = [0.01, 0.05]\n{curve}"));
        assert!(world.radii().iter().all(|radius| (radius - 0.02).abs() < 6e-4), "{curve}");
    }
}

#[test]
fn a_mistake_names_its_key() {
    for (right, wrong, named) in [
        ("radius = [0.1, 0.5], hollow", "radius = [0, 0], hollow", "`radius`"),
        ("to = [0, 1, 0]", "to = [0, 0, 0]", "`to`"),
        ("region_radius = [0.1, 0.5], ", "", "`region_radius`"),
        ("ends = [[0, 0, 0], [0, 1, 0]]", "center = [0, 0, 0]", "one number"),
        ("[0, 1, 0]]", "[0, 0, 0]]", "`ends`"),
        ("[0.12, 1]", "[0.12, 0.9]", "`sieve`"),
        ("count = 40", "radius = 0.05", "not both"),
        ("sieve = [[0.08, 0], [0.12, 1]]", "normal = { mean = 0.05, deviation = 0.01 }", "`radius`"),
    ] {
        assert_names_mistake(&HOPPER.replace(right, wrong), named);
    }
    assert_names_mistake("cylinder = [{ from = [0, 0], to = [0, 1], radius = 1 }]", "dimensions = 3");
}

#[test]
fn a_lammps_data_file_gives_sizes_masses_and_motions() {
    for text in [DATA.into(), format!("\u{feff}{}\r\n\r\n", DATA.replace('\n', "\r\n")), DATA.replace(" # sphere", "")]
    {
        let world = read(3, &text).unwrap();
        assert_eq!([world.positions()[0], world.velocities()[0]], [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
        assert_eq!((world.angular_velocities()[0], world.radii()), ([7.0, 8.0, 9.0], &[0.25, 0.0][..]));
        assert_near([world.masses()[0], world.masses()[1], 0.0], [1000.0 * std::f32::consts::PI / 48.0, 4.5, 0.0]);
    }
    for (dimensions, right, wrong, line, words) in [
        (3, "# sphere", "# atomic", 10, "`atomic`"),
        (3, "2 atoms\n", "3 atoms\n", 10, "2 rows"),
        (3, "0.5 1000 1 2 3 0 0 1", "1 2 3", 12, "diameter"),
        (3, "7 4 5", "8 4 5", 12, "atom 7"),
        (3, "7 8 9", "", 18, "wx"),
        (3, "0.5 1000", "-0.5 1000", 12, "`radius`"),
        (2, "sand", "grit", 12, "dimensions = 3"),
    ] {
        let error = read(dimensions, &DATA.replace(right, wrong)).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(words), "{error}");
    }
}

#[test]
fn a_column_that_looks_like_a_known_one_is_read_or_named() {
    let world = read(2, "Points:0,Points:1,radius,X velocity,velocity:1,density\n1,2,1,3,4,2").unwrap();
    assert_eq!([world.positions(), world.velocities()].concat(), [[1.0, 2.0, 0.0], [3.0, 4.0, 0.0]]);
    assert_eq!(world.masses(), [std::f32::consts::TAU]);
    for name in ["velocty_x", "Vel1", "u", "v0", "spin", "omgea", "angmomz", "m", "mass_kg"] {
        let error = read(2, &format!("x,y,radius,{name}\n0,0,1,5")).unwrap_err();
        assert!(error.message().contains(&format!("`{name}`")), "{error}");
        assert!(read(2, &format!("x,y,radius,_{name}\n0,0,1,5")).is_ok());
    }
    let dump = "ITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS x y z radius angmomx\n0 0 0 1 1\n";
    assert!(read(3, dump).unwrap_err().message().contains("`angmomx`"));
    // Nothing is lost where the quantity is there as well.
    assert!(read(2, "x,y,radius,vx,vy,velocity,speed,type,volume,mask\n0,0,1,3,4,5,5,1,3,1").is_ok());
}
