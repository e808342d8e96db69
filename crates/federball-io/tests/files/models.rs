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

#[test]
fn a_jelly_fills_a_closed_mesh() {
    let scene = "dimensions = 3\n[[jelly]]\nfile = 'cube.obj'\nsize = 2\nspacing = 0.5";
    let world = open_beside(scene, "cube.obj", CUBE.as_bytes()).unwrap();
    let volume = world.body_state(BodyId(0)).unwrap().volume;
    assert!((volume - 8.0).abs() < 0.1, "{volume}");
}

/// The twelve triangles of a box, facing outwards.
fn box_faces(min: [f32; 3], max: [f32; 3]) -> Vec<[[f32; 3]; 3]> {
    let corner = |bits: usize| [0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { min[axis] } else { max[axis] });
    let quads = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).map(|face| face.map(corner)).collect()
}

fn cube(min: f32, max: f32) -> Vec<[[f32; 3]; 3]> {
    box_faces([min; 3], [max; 3])
}

fn inside_out(faces: Vec<[[f32; 3]; 3]>) -> Vec<[[f32; 3]; 3]> {
    faces.into_iter().map(|[a, b, c]| [a, c, b]).collect()
}

/// One solid for each part, with normals as programs write them for a face of no area.
fn ascii_stl(parts: &[Vec<[[f32; 3]; 3]>]) -> String {
    let facet = |face: &[[f32; 3]; 3]| {
        let vertices = face.map(|[x, y, z]| format!("vertex {x} {y} {z}\n")).concat();
        format!("facet normal nan -1.#IND00 inf\nouter loop\n{vertices}endloop\nendfacet\n")
    };
    parts.iter().map(|part| format!("solid vertex\n{}endsolid\n", String::from_iter(part.iter().map(facet)))).collect()
}

fn built(table: &str, keys: &str, parts: &[Vec<[[f32; 3]; 3]>]) -> AnyWorld {
    let scene = format!("dimensions = 3\n[[{table}]]\nfile = 'a.stl'\n{keys}");
    open_beside(&scene, "a.stl", ascii_stl(parts).as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

/// The places of small balls in a close packing, whose sites depend only on the box around the parts.
fn packed(parts: &[Vec<[[f32; 3]; 3]>]) -> Vec<[f32; 3]> {
    built("fill", "radius = 0.07\narrangement = 'packed'", parts).positions().to_vec()
}

#[test]
fn every_solid_of_an_stl_is_read() {
    let parts = [cube(0.0, 1.0), cube(2.0, 3.0), cube(4.0, 5.0)];
    assert_eq!(triangles(&built("mesh", "", &parts)), parts.concat());
    let text = ascii_stl(&parts);
    for (broken, words) in [(&text[..text.len() - 9], "cut short"), (&text.replace("vertex 5 5 5\n", ""), "three")] {
        let error = open_beside(&format!("{MESH}file = 'a.stl'"), "a.stl", broken.as_bytes()).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn a_concave_face_is_covered_exactly_from_any_corner() {
    // A U of area 7, with corners in the middle of two of its sides.
    let outline = [[0, 0], [1, 0], [3, 0], [3, 3], [2, 3], [2, 2], [2, 1], [1, 1], [1, 3], [0, 3]];
    for (first, is_reversed) in (0..10).flat_map(|first| [(first, false), (first, true)]) {
        let mut ring = Vec::from_iter((0..10).map(|step| (first + step) % 10 + 1));
        if is_reversed {
            ring.reverse();
        }
        let vertices = [0, 1].map(|y| outline.map(|[x, z]| format!("v {x} {y} {z}\n")).concat()).concat();
        let face = |shift: usize| format!("f{}\n", String::from_iter(ring.iter().map(|at| format!(" {}", at + shift))));
        let plate = open_beside(&format!("{MESH}file = 'a.obj'"), "a.obj", (vertices.clone() + &face(0)).as_bytes());
        let area =
            |[a, b, c]: [[f32; 3]; 3]| ((b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0])).abs() / 2.0;
        assert_eq!(triangles(&plate.unwrap()).into_iter().map(area).sum::<f32>(), 7.0, "{ring:?}");

        let sides = (1..=10).map(|at| format!("f {at} {} {} {}\n", at % 10 + 1, at % 10 + 11, at + 10));
        let prism = vertices + &face(0) + &face(10) + &String::from_iter(sides);
        let jelly = open_beside("dimensions = 3\njelly = [{ file = 'a.obj', spacing = 1 }]", "a.obj", prism.as_bytes());
        assert!((jelly.unwrap().body_state(BodyId(0)).unwrap().volume - 7.0).abs() < 0.01, "{ring:?}");
    }
}

#[test]
fn parts_that_overlap_or_touch_fill_as_one_solid() {
    let along_x = |from, to| box_faces([from, 0.0, 0.0], [to, 1.0, 1.0]);
    let whole = packed(&[along_x(0.0, 2.0)]);
    for (what, parts) in [
        ("overlapping", [along_x(0.0, 1.3), along_x(0.6, 2.0)]),
        ("overlapping, one inside out", [along_x(0.0, 1.3), inside_out(along_x(0.6, 2.0))]),
        ("touching", [along_x(0.0, 1.0), along_x(1.0, 2.0)]),
        ("sharing an end", [along_x(0.0, 2.0), along_x(0.0, 1.0)]),
        ("twice the same", [along_x(0.0, 2.0), along_x(0.0, 2.0)]),
        ("embedded", [along_x(0.0, 2.0), cube(0.2, 0.8)]),
    ] {
        assert!(packed(&parts) == whole, "{what}");
    }
}

#[test]
fn balls_stay_inside_at_the_crease_between_two_parts() {
    let radius = 0.1;
    let parts = [box_faces([0.0, 0.1, 0.0], [2.0, 1.0, 1.0]), box_faces([0.1, 0.0, 0.0], [1.0, 2.0, 1.0])];
    let world = built("fill", &format!("radius = {radius}\narrangement = 'random'\ncount = 150"), &parts);
    for &[x, y, _] in world.positions() {
        assert!((1.0 - x).max(0.0).hypot((1.0 - y).max(0.0)) > 0.99 * radius, "{x}, {y}");
    }
    let volume = built("jelly", "spacing = 0.1", &parts).body_state(BodyId(0)).unwrap().volume;
    assert!((volume - (2.0 * 1.8 - 0.81)).abs() < 0.03, "{volume}");
}

#[test]
fn a_cavity_stays_empty_and_an_island_in_it_is_solid() {
    let mut any_way = cube(0.5, 2.5);
    any_way[3].reverse();
    for cavity in [inside_out(cube(0.5, 2.5)), any_way] {
        let balls = packed(&[cube(1.0, 2.0), cube(0.0, 3.0), cavity]);
        let count = |depths: std::ops::Range<f32>| {
            let depth = |ball: &&[f32; 3]| ball.iter().map(|part| (part - 1.5).abs()).fold(0.0, f32::max);
            balls.iter().filter(|ball| depths.contains(&depth(ball))).count()
        };
        assert!(count(0.0..0.5) > 200 && count(0.5..1.0) == 0 && count(1.0..1.5) > 4000);
    }
}

#[test]
fn a_thin_shell_is_a_hollow_jelly_of_its_true_mass() {
    let shell = [cube(0.0, 1.0), inside_out(cube(0.01, 0.99))];
    let world = built("jelly", "", &shell);
    let mass: f32 = world.masses().iter().sum();
    assert!((mass / (1.0 - 0.98f32.powi(3)) - 1.0).abs() < 0.05, "{mass}");
    assert!(world.balls_near([0.5; 3], 0.3).is_empty());
    for (axis, side) in (0..3).flat_map(|axis| [(axis, 0.0), (axis, 1.0)]) {
        let mut middle = [0.5; 3];
        middle[axis] = side;
        assert!(!world.balls_near(middle, 0.1).is_empty());
    }
}
