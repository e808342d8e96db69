//! Jellies as they are made, before any step.

use std::f32::consts::{PI, TAU};

use crate::support::*;

fn made(dimensions: usize, jelly: Jelly<AnyDim>) -> (AnyWorld, BodyId) {
    let mut world = earth(dimensions, 0.0, 0.5);
    let body = world.add_jelly(jelly).unwrap();
    (world, body)
}

fn ring(corners: u32, radius: impl Fn(u32) -> f32) -> Vec<[f32; 3]> {
    let corner = |k| (glam::Vec2::from_angle(TAU * k as f32 / corners as f32) * radius(k)).extend(0.0).into();
    (0..corners).map(corner).collect()
}

fn torus() -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
    grid_mesh(40, 20, |u, v| {
        glam::Quat::from_rotation_y(TAU * u) * (Vec3::X + 0.4 * vec3((TAU * v).cos(), (TAU * v).sin(), 0.0))
    })
}

/// Dimensions, a region, a spacing, the area or volume, and a point inside and one outside.
type Sample = (usize, Region<AnyDim>, f32, f32, [Vec3; 2]);

fn shapes() -> Vec<Sample> {
    let round = Region::Ball { center: [0.0; 3], radius: 1.0 };
    let star = Region::Outline { rings: vec![ring(10, |k| if k % 2 == 0 { 1.0 } else { 0.5 })] };
    let washer = Region::Outline { rings: vec![ring(90, |_| 1.0), ring(90, |_| 0.5)] };
    let (vertices, triangles) = torus();
    let (middle, aside) = (vec3(0.01, 0.02, 0.0), vec3(0.78, 0.02, 0.0));
    vec![
        (2, round.clone(), 0.15, PI, [middle, 1.1 * Vec3::X]),
        (3, round, 0.25, 4.0 / 3.0 * PI, [middle, 1.1 * Vec3::X]),
        (2, star, 0.07, 2.5 * (PI / 5.0).sin(), [middle, -aside]),
        (2, washer, 0.1, 0.75 * PI, [aside, middle]),
        (3, Region::Mesh { vertices, triangles }, 0.16, 2.0 * PI * PI * 0.16, [aside, middle]),
    ]
}

#[test]
fn a_block_is_a_braced_lattice_with_the_mass_of_its_volume() {
    // Edges, and two diagonals for each square.
    for (dimensions, balls, springs, faces, volume) in [(2, 15, 22 + 16, 12, 2.0), (3, 30, 59 + 2 * 38, 56, 1.0)] {
        let (min, max) = (flat(dimensions, [1.0, 2.0, 3.0]), flat(dimensions, [3.0, 3.0, 3.5]));
        let (world, body) = made(dimensions, Jelly::new(block(dimensions, min, max)).spacing(0.5).stiffness(40.0));
        assert_eq!((world.ball_ids().len(), world.springs().len()), (balls, springs));
        assert_eq!(world.body(body).unwrap().skin.len(), faces);
        assert_eq!([world.positions()[0], world.positions()[balls - 1]], [min.to_array(), max.to_array()]);
        assert!(world.springs().all(|(_, spring)| spring.stiffness == 40.0));
        let state = world.body_state(body).unwrap();
        assert_close(state.mass, volume, 1e-5, dimensions);
        assert_close(state.volume, volume, 1e-5, dimensions);
        assert_near(state.center, min.midpoint(max), 1e-5, dimensions);
    }
}

#[test]
fn a_shape_has_its_volume_inside_a_closed_skin() {
    for (case, (dimensions, region, spacing, volume, [inside, outside])) in shapes().into_iter().enumerate() {
        let (world, body) = made(dimensions, Jelly::new(region).spacing(spacing));
        assert_close(world.body_state(body).unwrap().volume, volume, 0.06, case);
        assert_close(world.mass(), volume, 0.06, case);
        assert_near(winding(&world, body, inside), 1.0, 1e-3, case);
        assert_near(winding(&world, body, outside), 0.0, 1e-3, case);
        let lengths = world.springs().map(|(_, spring)| spring.length.unwrap() / spacing);
        lengths.for_each(|length| assert!((0.3..2.4).contains(&length), "{case}: a spring is {length} spacings long"));
    }
}

#[test]
fn a_ball_is_round() {
    for (dimensions, spacing) in [(2, 0.4), (2, 0.25), (2, 0.07), (3, 0.33), (3, 0.2)] {
        let (world, body) =
            made(dimensions, Jelly::new(Region::Ball { center: [0.0; 3], radius: 1.0 }).spacing(spacing));
        for &corner in world.body(body).unwrap().skin.as_flattened() {
            assert_near(world.x(corner).length(), 1.0, 0.1 * spacing, (dimensions, spacing));
        }
    }
}

#[test]
fn cells_know_their_volume() {
    for (dimensions, region, spacing, ..) in shapes() {
        let (world, body) = made(dimensions, Jelly::new(region).spacing(spacing));
        for cell in &world.body(body).unwrap().cells {
            let [_, a, b, c] = cell.balls.map(|corner| world.x(corner) - world.x(cell.balls[0]));
            let volume = if dimensions == 2 { a.cross(b).z / 2.0 } else { a.cross(b).dot(c) / 6.0 };
            assert_close(cell.rest_volume, volume.abs(), 1e-3, dimensions);
            assert_above(volume, 0.0, dimensions);
        }
    }
}

#[test]
fn every_shape_lands_and_keeps_its_form() {
    for (case, (dimensions, region, spacing, ..)) in shapes().into_iter().enumerate() {
        let (mut world, body) = made(dimensions, Jelly::new(region).spacing(1.5 * spacing));
        let volume = world.body_state(body).unwrap().volume;
        world.wall(plane([0.0, -1.5, 0.0], Vec3::Y));
        world.run(2.0);
        assert_close(world.body_state(body).unwrap().volume, volume, 0.1, case);
    }
}

#[test]
fn a_mesh_may_repeat_its_corners_and_face_any_way() {
    let (vertices, triangles) = torus();
    let loose = triangles.as_flattened().iter().map(|&corner| vertices[corner as usize]).collect();
    let mixed = (0..triangles.len() as u32).map(|k| [3 * k, 3 * k + 1 + k % 2, 3 * k + 2 - k % 2]).collect();
    let [tidy, untidy] = [Region::Mesh { vertices, triangles }, Region::Mesh { vertices: loose, triangles: mixed }]
        .map(|region| made(3, Jelly::new(region)).0);
    assert_eq!(tidy.ball_ids().len(), untidy.ball_ids().len());
    assert_close(untidy.mass(), tidy.mass(), 1e-3, "mass");
}

#[test]
fn shapes_that_enclose_nothing_are_refused() {
    let (vertices, mut triangles) = torus();
    triangles.pop();
    let open = Region::Mesh { vertices, triangles };
    assert_refused(space(3, 0.0).add_jelly(Jelly::new(open.clone())), "triangles");
    assert_refused(space(2, 0.0).add_jelly(Jelly::new(open)), "mesh");
    let outline = |rings| space(2, 0.0).add_jelly(Jelly::new(Region::Outline { rings }));
    assert_refused(outline(vec![]), "points");
    assert_refused(outline(vec![ring(2, |_| 1.0)]), "points");
    assert_refused(outline(vec![ring(5, |_| 0.0)]), "points");
    assert_refused(outline(vec![ring(50, |_| 1.0), ring(50, |_| 0.99999)]), "points");
    let thin = Jelly::new(Region::Outline { rings: vec![ring(50, |_| 1.0), ring(50, |_| 0.99999)] });
    assert_refused(space(2, 0.0).add_jelly(thin.spacing(0.1)), "spacing");
}
