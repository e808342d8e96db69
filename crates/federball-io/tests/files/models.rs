use federball::{AnyWorld, BodyId, ObstacleId, Shape};

use crate::{assert_near, open_beside};

const MESH: &str = "dimensions = 3\n[[mesh]]\n";
const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 1.0, 4.0]];
const CUBE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1
f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

fn triangles(world: &AnyWorld) -> Vec<[[f32; 3]; 3]> {
    let Shape::Mesh { vertices, triangles } = world.obstacle(ObstacleId(0)).unwrap().shape else { panic!() };
    triangles.iter().map(|corners| corners.map(|corner| vertices[corner as usize])).collect()
}

fn binary_stl(title: &str) -> Vec<u8> {
    let numbers = [[0.0; 3]].iter().chain(&TRIANGLE).flatten().flat_map(|number| number.to_le_bytes());
    format!("{title:80}").bytes().chain(1u32.to_le_bytes()).chain(numbers).chain([0, 0]).collect()
}

#[test]
fn a_triangle_reads_the_same_from_every_format() {
    let ascii = "solid part\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 2.0E+00 0 0\nvertex 0 1 4\nendloop\nendfacet\nendsolid part\n";
    let files = [
        ("a.obj", b"v 0 0 0\nv 2 0 0\nv 0 1 4\nf 1 2 3".to_vec()),
        ("a.OBJ", b"\xef\xbb\xbf# W\xc3\xbcrfel\r\nmtllib gone.mtl\r\no a\r\nv 0 0 0\r\nv 2 0 0\r\nv 0 1 4\r\nvn 0 0 1\r\nusemtl b\r\ns off\r\nf -3//1 -2//1 -1//1\r\n".to_vec()),
        ("a.obj", b"v 9 9 9\nv\t0,0 0 0 1 0 0\nv 2 0 0 # red\nv 0 1 \\\r\n4\nl 1 2\nf 2/7/-8 3/7/-8 \\\n4/7/-8".to_vec()),
        ("a.stl", ascii.into()),
        ("a.stl", ascii.to_uppercase().replace('\n', "\r\n").into()),
        ("a.stl", binary_stl("binary")),
        ("a.stl", binary_stl("solid part")),
    ];
    for (name, bytes) in files {
        let world =
            open_beside(&format!("{MESH}file = '{name}'"), name, &bytes).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(triangles(&world), [TRIANGLE]);
    }
}

#[test]
fn a_mesh_is_scaled_and_moved() {
    let placed =
        |keys| triangles(&open_beside(&format!("{MESH}file = 'a.stl'\n{keys}"), "a.stl", &binary_stl("")).unwrap());
    assert_near(placed("scale = 0.5")[0][2], [0.0, 0.5, 2.0]);
    assert_near(placed("size = 1\nposition = [10, 0, 0]")[0][2], [9.75, 0.125, 0.5]);
}

#[test]
fn broken_models_are_refused() {
    let files: [(_, &[u8], _); 6] = [
        ("a.obj", b"v 0 0 0\n", "no triangles"),
        ("a.obj", b"v 0 0 0\nf 1 2 3\n", "OBJ"),
        ("a.obj", b"v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "finite"),
        ("a.stl", &binary_stl("")[..100], "cut short"),
        ("a.stl", b"hello", "STL"),
        ("a.ply", b"ply", ".obj"),
    ];
    for (name, bytes, words) in files {
        let error = open_beside(&format!("{MESH}file = '{name}'"), name, bytes).unwrap_err();
        assert!(error.is_bad_input() && error.message().contains(words), "{error}");
    }
}

#[test]
fn a_mistake_in_an_obj_file_is_named_with_its_line() {
    for face in ["f 1 2 4", "f 0 1 2", "f -4 1 2", "f 1 2 x", "f 1 2 -9223372036854775808", "v 1 2"] {
        let text = format!("v 0 0 0\nv 1 0 \\\n0\nv 0 1 0\n{face}\n");
        let error = open_beside(&format!("{MESH}file = 'a.obj'"), "a.obj", text.as_bytes()).unwrap_err();
        assert!(error.file().unwrap().ends_with("a.obj") && error.line() == Some(5), "{error}");
    }
}

#[test]
fn stray_vertices_do_not_count_towards_the_size() {
    let world = open_beside(&format!("{MESH}file = 'a.obj'\nsize = 2"), "a.obj", format!("{CUBE}v 9 9 9").as_bytes());
    assert_eq!(triangles(&world.unwrap())[0], [[0.0, 0.0, 0.0], [0.0, 2.0, 0.0], [2.0, 2.0, 0.0]]);
}

/// Reading any of these would take minutes or gigabytes.
#[test]
fn drawings_past_a_limit_are_refused_before_they_are_drawn() {
    let tenfold = |level: u32| format!("<g id='g{}'>{}</g>", level + 1, format!("<use href='#g{level}'/>").repeat(10));
    let path = format!("<path id='g0' d='M0 0{}'/>", "l1 1l1-1".repeat(5000));
    let nested = path + &String::from_iter((0..5).map(tenfold));
    for shapes in [&nested, "<path d='M0 0A20 20 0 0 1 10-3e38'/>", "<circle r='1e38'/>"] {
        let svg = format!("<svg xmlns='http://www.w3.org/2000/svg'>{shapes}</svg>");
        let error = open_beside("[[jelly]]\nfile = 'a.svg'", "a.svg", svg.as_bytes()).unwrap_err();
        assert!(error.message().contains("limit"), "{error}");
    }
}

#[test]
fn a_jelly_fills_a_closed_mesh() {
    let scene = "dimensions = 3\n[[jelly]]\nfile = 'cube.obj'\nsize = 2\nspacing = 0.5";
    let world = open_beside(scene, "cube.obj", CUBE.as_bytes()).unwrap();
    let volume = world.body_state(BodyId(0)).unwrap().volume;
    assert!((volume - 8.0).abs() < 0.1, "{volume}");
}

#[test]
fn a_fill_follows_an_svg_outline_with_a_hole_and_y_up() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">
        <g transform="translate(10 0)"><path d="M0 0 H100 V100 H0 Z"/><circle cx="50" cy="25" r="20"/></g></svg>"#;
    let scene = "[[fill]]\nfile = 'a.svg'\nsize = 1\nposition = [0.5, 0.5]\nradius = 0.02";
    let world = open_beside(scene, "a.svg", svg.as_bytes()).unwrap();
    assert!(world.positions().iter().all(|&[x, y, _]| (0.0..1.0).contains(&x) && (0.0..1.0).contains(&y)));
    assert!(world.balls_near([0.5, 0.75, 0.0], 0.19).is_empty());
    assert!(world.balls_near([0.5, 0.25, 0.0], 0.19).len() > 50);
}
