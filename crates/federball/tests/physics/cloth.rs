use crate::support::*;

/// A level square from the origin, 1.2 wide, of 13 by 13 balls.
fn sheet() -> Cloth<AnyDim> {
    Cloth::new([0.0; 3], [1.2, 0.0, 0.0], [0.0, 0.0, 1.2]).spacing(0.1).stiffness(300.0).mass(0.5)
}

#[test]
fn a_sheet_has_its_threads_faces_and_pins() {
    let left = Pin::Points(vec![[-1.0, 0.0, 0.6]]);
    for (pin, pinned) in [
        (Pin::None, 0),
        (Pin::Start, 13),
        (Pin::Ends, 26),
        (Pin::Corners, 4),
        (Pin::Edges, 48),
        (Pin::Right, 13),
        (left, 1),
    ] {
        let mut world = space(3, 0.0);
        let body = world.add_cloth(sheet().pin(pin.clone())).unwrap();
        assert_eq!(world.all().iter().filter(|ball| ball.pinned).count(), pinned, "{pin:?}");
        assert_eq!((world.ball_ids().len(), world.body(body).unwrap().skin.len()), (169, 288));
        assert_eq!(world.springs().len(), 2 * (13 * 12 + 12 * 12 + 13 * 11));
        assert_close(world.mass(), 0.5, 1e-5, "mass");
    }
}

#[test]
fn its_pins_carry_its_weight_and_its_load() {
    let mut world = earth(3, 0.3, 0.3);
    world.set_air_drag(5.0).unwrap();
    world.add_cloth(sheet().pin(Pin::Edges)).unwrap();
    world.put(ball([0.6, 0.3, 0.6], 0.2).mass(2.0));
    world.run(4.0);
    let lift = |((_, spring), state): ((SpringId, &Spring), SpringState)| {
        let [a, b] = spring.balls.map(|id| world.ball(id).unwrap());
        if a.pinned == b.pinned { 0.0 } else { state.force * (a.position[1] - b.position[1]).abs() / state.distance }
    };
    assert_close(
        world.springs().zip(world.spring_states()).map(lift).sum::<f32>(),
        G * (2.0 + 0.5 * 121.0 / 169.0),
        0.02,
        "force",
    );
}

#[test]
fn small_fast_balls_do_not_get_through_from_either_side() {
    for (radius, speed, mass) in [(0.004, 30.0, 2e-4), (0.02, -12.0, 5e-3), (0.01, 150.0, 1e-5)] {
        let mut world = space(3, 0.3);
        world.wall(container(3, [-0.001, -3.0, -0.001], [1.201, 3.0, 1.201]));
        world.add_cloth(sheet().pin(Pin::Edges)).unwrap();
        let place = |k: u32| {
            vec3(
                0.1 + 0.163 * (k % 7) as f32,
                f32::signum(speed) * (0.5 + 0.03 * k as f32),
                0.1 + 0.15 * (k / 7) as f32,
            )
        };
        let shots: Vec<_> = (0..49).map(|k| world.put(moving(place(k), radius, -speed * Vec3::Y).mass(mass))).collect();
        world.run(1.5);
        let through = shots.iter().filter(|&&id| world.x(id).y * f32::signum(speed) < -0.1).count();
        assert_eq!(through, 0, "radius {radius} at {speed}");
    }
}

#[test]
fn a_free_sheet_takes_up_a_balls_momentum() {
    let mut world = space(3, 0.0);
    let body = world.add_cloth(sheet()).unwrap();
    world.put(moving([0.53, 0.5, 0.57], 0.025, -4.0 * Vec3::Y).mass(0.05));
    let (momentum, turning, energy) = (world.momentum(), world.angular_momentum(), world.energy().total());
    world.watch(1.5, |world| assert_below(world.energy().total(), 1.001 * energy, world.time()));
    assert_close(world.momentum(), momentum, 1e-3, "momentum");
    assert_close(world.angular_momentum(), turning, 0.01, "angular momentum");
    assert_below(world.body_state(body).unwrap().velocity[1], -0.3, "the sheet's speed");
}

#[test]
fn it_tears_under_a_load_that_its_threads_cannot_carry() {
    for (mass, tears) in [(0.3, false), (30.0, true)] {
        let mut world = earth(3, 0.3, 0.3);
        let body = world.add_cloth(sheet().pin(Pin::Edges).break_strain(0.25)).unwrap();
        let id = world.put(ball([0.6, 0.3, 0.6], 0.15).mass(mass));
        world.run(2.0);
        assert_eq!((world.x(id).y < -2.0, world.body(body).unwrap().skin.len() < 288), (tears, tears), "mass {mass}");
    }
}

#[test]
fn it_drapes_over_a_ball_and_stays_there() {
    let mut world = earth(3, 0.3, 0.6);
    world.set_air_drag(1.0).unwrap();
    world.wall(Shape::Peg { center: [0.6, -0.35, 0.6], radius: 0.3 });
    world.add_cloth(sheet()).unwrap();
    world.run(5.0);
    assert_near(world.x(BallId(84)), [0.6, -0.02, 0.6], 0.03, "the middle");
    assert_below(world.x(BallId(0)).y, -0.3, "a corner");
    assert_below(world.rms_speed(), 0.05, "speed");
}

#[test]
fn one_sheet_lies_on_another() {
    let mut world = earth(3, 0.3, 0.3);
    world.add_cloth(sheet().pin(Pin::Edges)).unwrap();
    let top = world
        .add_cloth(Cloth::new([0.35, 0.5, 0.35], [0.5, 0.0, 0.0], [0.0, 0.0, 0.5]).spacing(0.1).mass(0.1))
        .unwrap();
    world.run(3.0);
    assert!(world.members(top).iter().all(|&id| world.x(id).y > world.x(BallId(84)).y));
}

/// Half of a level tube of radius 0.5, with each triangle's own corners, as an STL file has them.
fn vault() -> Cloth<AnyDim> {
    let turn = std::f32::consts::PI;
    let (vertices, triangles) = grid_mesh(8, 4, |u, v| vec3(0.5 * (turn * u).cos(), 0.5 * (turn * u).sin(), 0.8 * v));
    let corners = Vec::from_iter(triangles.as_flattened().iter().map(|&corner| vertices[corner as usize]));
    Cloth::from_mesh(corners, (0..64).map(|k| [3 * k, 3 * k + 1, 3 * k + 2]).collect())
}

#[test]
fn a_mesh_is_welded_split_to_the_spacing_and_pinned_at_its_border() {
    for (cloth, columns, rows) in [(vault(), 8, 4), (vault().spacing(0.05), 32, 16)] {
        let mut world = space(3, 0.0);
        let body = world.add_cloth(cloth.mass(2.0).pin(Pin::Edges)).unwrap();
        assert_eq!(world.ball_ids().len(), (columns + 1) * (rows + 1));
        assert_eq!(world.body(body).unwrap().skin.len(), 2 * columns * rows);
        assert_eq!(world.all().iter().filter(|ball| ball.pinned).count(), 2 * (columns + rows));
        assert_close(world.mass(), 2.0, 1e-4, "mass");
        world.run(0.2);
        assert_below(world.rms_speed(), 1e-4, "it is at rest as it was made");
    }
}

#[test]
fn a_vault_stands_with_bending_stiffness_and_falls_flat_without() {
    for (stiffness, stands) in [(0.0, false), (2.0, true)] {
        let mut world = earth(3, 0.0, 0.8);
        world.set_air_drag(2.0).unwrap();
        world.wall(plane([0.0, -0.05, 0.0], Vec3::Y));
        world.add_cloth(vault().mass(0.5).stiffness(500.0).bending(0.0).bending_stiffness(stiffness)).unwrap();
        world.apply_impulse(BallId(8), [0.02, 0.0, 0.0]).unwrap();
        world.run(4.0);
        assert_eq!(world.positions().iter().any(|x| x[1] > 0.45), stands, "{stiffness}");
    }
}

#[test]
fn a_mesh_that_makes_no_cloth_is_refused() {
    let flat = Cloth::from_mesh(vec![[0.0; 3], [1.0, 0.0, 0.0], [2.0, 0.0, 0.0]], vec![[0, 1, 2]]);
    for (dimensions, cloth, cause) in [
        (2, vault(), "3D only"),
        (3, flat, "an area"),
        (3, Cloth::from_mesh(vec![[0.0; 3]; 3], vec![[0, 1, 7]]), "vertex 7"),
        (3, vault().pin(Pin::Corners), "from a mesh"),
        (3, vault().spacing(1e-30), "balls"),
        (3, vault().bending_stiffness(-1.0), "bending_stiffness"),
    ] {
        let mut world = space(dimensions, 0.0);
        let error = world.add_cloth(cloth).unwrap_err().to_string();
        assert!(error.contains(cause) && world.ball_ids().is_empty(), "{error}");
    }
}
