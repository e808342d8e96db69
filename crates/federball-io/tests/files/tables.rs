use federball::AnyWorld;
use federball_io::{Export, Result};

use crate::{EVERYTHING, after, open_beside, utf_16};

const SCENE: &str = "[[balls]]\nfile = 'balls.csv'\n";

fn read(bytes: &[u8]) -> Result<AnyWorld> {
    open_beside(SCENE, "balls.csv", bytes)
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let tabs = "x\ty\tradius\r\n-0.5\t1.25\t0.1\r\n2\t3\t0.25\r\n";
    let saved: [&[u8]; 17] = [
        b"x,y,radius\n-0.5,1.25,0.1\n2,3,0.25",
        b"x,y,radius\r-0.5,1.25,0.1\r2,3,0.25\r",
        b"\xef\xbb\xbfsep=;\r\nX;Y;Radius\r\n-0,5;1,25;0,1\r\n;;\r\n2;3;0,25\r\n",
        b"Balls: x, y and radius\n\nradius\tx\ty\n0.1\t-0.5\t1.25\n\n2.5E-1\t+2\t3.\n",
        b"\"name\", \"x\", \"y\", \"radius\"\n\"a, \"\"b\"\"\nc\", -0.5, 1.25, .1\n5\" ball, 2, 3, 0.25",
        b"x,y,radius\n\"-0,5\",\"1,25\",\"0,1\"\n2,3,\"0,25\"\n",
        b"   x     y  radius\n-0.5  1.25     0.1\n   2     3    0.25\n",
        b"# x y radius\n-5.0e-01 1.25e+00 1.0e-01\n# a remark\n2 3 0.25\n",
        b",x,y,radius,\n0,-0.5,1.25,0.1,\n1,2,3,0.25,\n",
        b"Gr\xf6\xdfe;x (m);y (m);Radius [m]\nklein;-0,5;1,25;0,1\ngro\xdf;2;3;0,25\n",
        b"x,y,radius,mass\nmm,[mm],mm,g\n-0.5,1.25,0.1,1\n2,3,0.25,1\n",
        b"x,y,radius\nMetres,Metres,Metres\n-0.5,1.25,0.1\n2,3,0.25\n",
        b"id,x,y,radius\n,-,-,-\n0,-0.5,1.25,0.1\n1,2,3,0.25\n",
        b"x,y,z,radius,mass\n-0.5,1.25,0,0.1,\n2,3,0,0.25,\n",
        "x,y,radius\n−0.5,1.25,0.1\n2,3,0.25".as_bytes(),
        &utf_16(&format!("\u{feff}{tabs}"), u16::to_be_bytes),
        &utf_16(tabs, u16::to_le_bytes),
    ];
    for bytes in saved {
        let shown = String::from_utf8_lossy(bytes);
        let world = read(bytes).unwrap_or_else(|error| panic!("{error}\nin\n{shown}"));
        assert_eq!(world.positions(), [[-0.5, 1.25, 0.0], [2.0, 3.0, 0.0]], "{shown}");
        assert_eq!(world.radii(), [0.1, 0.25], "{shown}");
    }
}

#[test]
fn what_is_wrong_or_ambiguous_is_named_with_its_line() {
    let mistakes = [
        ("", None, "empty"),
        ("1,2,3\n", None, "no header"),
        ("PK\x03\x04\x14\0\0\0", None, "workbook"),
        ("x,y,size\n1,2,3\n", Some(1), "`radius`"),
        ("x,y,radius,diameter\n1,2,3,6\n1,2,3,3\n", Some(3), "`diameter` disagrees"),
        ("x,y,radius,omegax\n1,2,3,4\n", Some(2), "dimensions = 3"),
        ("2\nProperties=pos:R:3:radius:R:1\n0 0 0 1\n", None, "cut short"),
        ("1\nProperties=pos:R:3:radius:R\n0 0 0 1\n", Some(2), "a width"),
        ("1\nProperties=pos:R:3:radius:R:1:momenta:R:3\n0 0 0 1 1 0 0\n", Some(3), "`masses`"),
        ("ITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS x y\n0 0\n", Some(3), "`radius`"),
        ("ITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS x y radius\n0 0 1\n2 2 1\n", Some(5), "more rows"),
        ("x,y,x,radius\n", Some(1), "two columns"),
        ("x (m),y (m),radius (mm)\n1,2,3\n", Some(1), "one unit"),
        ("x,y,radius\nm,m,mm\n1,2,3\n", Some(2), "one unit"),
        ("x,y,radius\n1,2,3\n1,two,3\n", Some(3), "`two`"),
        ("x,y,radius\n1,NaN,3\n", Some(2), "finite"),
        ("x,y,radius\n1,,3\n", Some(2), "`y`"),
        ("x,y,radius\n1,2,-3\n", Some(2), "`radius`"),
        ("x,y,radius\n0,5,1,25,0,1\n", Some(2), "decimal commas"),
        ("x;y;radius\n1.250;2;0,5\n", Some(2), "different marks"),
        ("x;y;radius\n1.250,5;2;1\n", Some(2), "thousands"),
        ("x\ty\tradius\n1,250\t2\t3\n", Some(2), "ambiguous"),
        ("x,y,z,radius\n1,2,3,4\n", Some(2), "dimensions = 3"),
        ("time,x,y,radius\n0,1,2,3\n1,1,2,3\n", Some(3), "trajectory"),
        ("name,x,y,radius\na,1,2,3\nTotal,1,2,3\n", Some(3), "sums up"),
    ];
    for (table, line, words) in mistakes {
        let Err(error) = read(table.as_bytes()) else { panic!("accepted: {table}") };
        assert!(error.file().unwrap().ends_with("balls.csv"), "{error}");
        assert!(error.line() == line && error.message().contains(words), "{error}");
    }
}

#[test]
fn velocities_may_be_written_with_a_subscript() {
    let world = read(b"x;y;radius;V_x (m/s);v y;w_z\n0;0;1;2;3;4").unwrap();
    assert_eq!((world.velocities(), world.angular_velocities()), (&[[2.0, 3.0, 0.0]][..], &[[0.0, 0.0, 4.0]][..]));
}

#[test]
fn grains_read_the_same_from_other_programs() {
    let dump = |step: u32, names: &str, row: &str| {
        let bounds = "ITEM: BOX BOUNDS pp pp pp\n-1 3\n0.0e0 8.0e0\n2 4";
        format!(
            "ITEM: UNITS\nsi\nITEM: TIMESTEP\n{step}\nITEM: NUMBER OF ATOMS\n1\n{bounds}\nITEM: ATOMS {names} \n{row}\n"
        )
    };
    let rest = "vx vy vz omegax omegay omegaz mass";
    let properties = "species:S:1:pos:R:3:stress:R:2:omega:R:3:radius:R:1:masses:R:1:momenta:R:3";
    let xyz = |row: &str| format!("1\nLattice=\"9 0 0 0 9 0 0 0 9\" Properties={properties} pbc=\"F F F\"\n{row}\n");
    for text in [
        format!("x y z diameter {rest}\n1 2 3 0.5 4 5 6 7 8 9 2").replace(' ', ","),
        "Position.X;Position.Y;Position.Z;Radius;Diameter;vel_x;vel_y;vel_z;Omega X;Omega Y;Omega Z;mass
         1;2;3;0,25;0,5;4;5;6;7;8;9;2"
            .into(),
        dump(0, "id x y z radius", "1 0 0 0 1")
            + &dump(9, &format!("id x y z xu radius {rest}"), "1 1 2 3 5 0.25 4 5 6 7 8 9 2"),
        dump(0, &format!("xs ysu zu diameter {rest}"), "0.5 0.25 3 0.5 4 5 6 7 8 9 2").replace('\n', "\r\n"),
        xyz("X 0 0 0 0 0 0 0 0 1 1 0 0 0") + &xyz("X 1 2 3 0 0 7 8 9 0.25 2 8 10 12") + "\n",
    ] {
        let world = open_beside(&format!("dimensions = 3\n{SCENE}"), "balls.csv", text.as_bytes());
        let world = world.unwrap_or_else(|error| panic!("{error}\nin\n{text}"));
        let vectors = [world.positions(), world.velocities(), world.angular_velocities()].concat();
        assert_eq!(vectors, [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]], "{text}");
        assert_eq!([world.radii(), world.masses()], [[0.25], [2.0]], "{text}");
    }
}

#[test]
fn a_row_of_any_length_is_read_to_its_end() {
    let row = format!("x,y,radius\n1,2,3{}", ",".repeat(140_000));
    assert_eq!(read(row.as_bytes()).unwrap().radii(), [3.0]);
    assert_eq!(read(format!("{row}4,").as_bytes()).unwrap_err().line(), Some(2));
}

#[test]
fn a_missing_table_is_reported_at_its_key() {
    let error = open_beside(SCENE, "other.csv", b"").unwrap_err();
    assert!(error.file().unwrap().ends_with("scene.toml") && error.message().contains("balls.csv"), "{error}");
    assert_eq!((error.line(), error.io_kind()), (Some(2), Some(std::io::ErrorKind::NotFound)));
}

#[test]
fn a_state_file_reads_back_to_the_same_bits() {
    for (text, name) in EVERYTHING.into_iter().flat_map(|text| [(text, "state.csv"), (text, "state.xyz")]) {
        let (old, folder) = (after(text, 10).world, tempfile::tempdir().unwrap());
        let path = folder.path().join(name);
        Export::state(&path).unwrap().finish(&old).unwrap();
        let scene = format!("dimensions = {}\n{SCENE}", old.dimensions());
        let new = open_beside(&scene, "balls.csv", &std::fs::read(path).unwrap()).unwrap();
        assert_eq!((new.positions(), new.velocities()), (old.positions(), old.velocities()));
        assert_eq!(new.angular_velocities(), old.angular_velocities());
        assert_eq!((new.radii(), new.masses()), (old.radii(), old.masses()));
    }
}
