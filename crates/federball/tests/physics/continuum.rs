//! The stress in each ball, coarse-grained fields, and packing.

use std::f32::consts::PI;

use glam::Mat3;

use crate::support::*;

fn volume(dimensions: usize, radius: f32) -> f32 {
    PI * radius * radius * if dimensions == 2 { 1.0 } else { 4.0 / 3.0 * radius }
}

fn mean(matrices: &[[[f32; 3]; 3]]) -> Mat3 {
    matrices.iter().map(Mat3::from_cols_array_2d).sum::<Mat3>() / matrices.len() as f32
}

/// A gas of equal balls in a periodic cube of side 1.
fn gas(dimensions: usize, shear_rate: f32, speed: f32) -> AnyWorld {
    let (mut world, max) = (space(dimensions, 1.0), flat(dimensions, Vec3::ONE));
    world.set_periodic(Some(Periodic::new([0.0; 3], max.into()).shear_rate(shear_rate))).unwrap();
    let fill = Fill::new(block(dimensions, Vec3::ZERO, max), if dimensions == 2 { 0.02 } else { 0.06 });
    world.fill(fill.arrangement(Arrangement::Random).count(300).speed(speed)).unwrap();
    world
}

#[test]
fn each_ball_of_a_column_bears_those_above_and_half_of_itself() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.0);
        world.wall(floor());
        (0..4).for_each(|row| _ = world.put(ball([0.0, 0.1 + 0.2 * row as f32, 0.0], 0.1).mass(2.0)));
        world.run(1.0);
        for (stress, above) in world.stresses().into_iter().zip([3.5, 2.5, 1.5, 0.5]) {
            assert_close(stress[1][1], above * 2.0 * G * 0.2 / volume(dimensions, 0.1), 0.02, above);
            assert_near(stress[0][0], 0.0, 1e-3, above);
        }
    }
}

#[test]
fn a_bounce_counts_for_its_step_alone() {
    let mut world = space(2, 1.0);
    world.wall(floor());
    world.put(moving([0.0, 0.11, 0.0], 0.1, -Vec3::Y).mass(3.0));
    for impulse in [6.0, 0.0] {
        world.step(FRAME).unwrap();
        assert_close(world.stresses()[0][1][1] * volume(2, 0.1), 3.0 + impulse * 0.1 * 60.0, 1e-4, impulse);
    }
}

#[test]
fn the_balls_of_a_dense_gas_add_up_to_the_stress_in_its_box() {
    for dimensions in BOTH {
        let mut world = gas(dimensions, 1.0, 2.0);
        world.run(0.5);
        let (whole, fraction) = (mean(&[world.stress().unwrap()]), 300.0 * volume(dimensions, world.radii()[0]));
        let (of_balls, pressure) = (mean(&world.stresses()) * fraction, whole.y_axis.y);
        assert!(of_balls.abs_diff_eq(whole, 0.01 * pressure), "{of_balls} against {whole}");
        // Most of it is from impacts.
        assert_above(pressure, 4.0 * world.energy().kinetic as f32 / dimensions as f32, dimensions);
        let of_cells = mean(&world.fields(Grid::new().spacing([0.25; 3])).unwrap().stress);
        assert!(of_cells.abs_diff_eq(whole, 0.03 * pressure), "{of_cells} against {whole}");
    }
}

#[test]
fn a_shear_flow_has_its_velocity_up_to_the_sides_and_no_stress() {
    for dimensions in BOTH {
        let mut world = gas(dimensions, 2.0, 0.0);
        world.set_periodic(world.periodic().map(|periodic| periodic.shear_offset(0.3))).unwrap();
        let fields = world.fields(Grid::new().spacing([0.5, 0.125, 1.0])).unwrap();
        assert_eq!(fields.cells, [2, 8, 1]);
        assert_close(fields.density.iter().sum::<f32>() / 16.0, world.mass(), 1e-5, dimensions);
        for (cell, &velocity) in fields.velocity.iter().enumerate() {
            assert_near(Vec3::from(velocity), [2.0 * (((cell / 2) as f32 + 0.5) / 8.0 - 0.5), 0.0, 0.0], 1e-5, cell);
        }
        assert!(mean(&fields.stress).abs_diff_eq(Mat3::ZERO, 1e-8));
    }
}

#[test]
fn the_pressure_in_a_slick_pit_is_the_weight_above() {
    let pit = Pit { friction: 0.0, ..Pit::new(2, 600) };
    let mut world = pit.build();
    world.run(4.0);
    let (width, top) = (pit.size().x, world.positions().iter().map(|center| center[1]).fold(0.0, f32::max));
    let fields =
        world.fields(Grid::new().min([0.0; 3]).max([width, top, 0.0]).spacing([width, top / 8.0, 0.0])).unwrap();
    for cell in 1..6 {
        let above = (fields.density[cell..].iter().sum::<f32>() - 0.5 * fields.density[cell]) * top / 8.0;
        assert_close(fields.stress[cell][1][1], G * above, 0.04, cell);
        assert_near(fields.fraction[cell], 0.83, 0.025, cell);
    }
    // Smooth discs at rest have just the two contacts each that hold them, and each contact has two parties.
    assert_near(
        world.packing([0.3, 0.3, 0.0], [width - 0.3, top - 0.5, 0.0]).unwrap().coordination,
        4.0,
        0.3,
        "isostatic",
    );
}

#[test]
fn the_tension_of_a_spring_lies_all_along_it() {
    let mut world = space(2, 0.0);
    let ends = [0.0, 8.0].map(|x| world.put(ball([x, 0.5, 0.0], 0.1).pinned(true)));
    world.join(Spring::new(ends, 5.0).length(6.0));
    let fields = world.fields(Grid::new().min([0.0; 3]).max([8.0, 2.0, 0.0]).spacing([1.0, 2.0, 0.0])).unwrap();
    fields.stress.iter().for_each(|stress| assert_close(stress[0][0], -10.0 / 2.0, 1e-3, "field"));
    assert_close(world.stresses()[0][0][0] * volume(2, 0.1), -10.0 * 4.0, 1e-5, "ball");
}

#[test]
fn any_cell_of_a_cubic_lattice_has_its_packing_fraction() {
    for (dimensions, fraction) in [(2, PI / 4.0), (3, PI / 6.0)] {
        let mut world = space(dimensions, 0.0);
        world.set_periodic(Some(Periodic::new([0.0; 3], flat(dimensions, Vec3::splat(3.0)).into()))).unwrap();
        let count = 3u32.pow(dimensions as u32);
        for site in 0..count {
            world.put(ball(flat(dimensions, [site % 3, site / 3 % 3, site / 9].map(|at| at as f32 + 0.5)), 0.5));
        }
        for (corner, side, balls) in
            [(vec3(0.2, 0.7, 1.4), 1.0, 1), (vec3(2.3, -0.4, 7.1), 1.0, 1), (Vec3::splat(0.3), 3.0, count)]
        {
            let [min, max] = [corner, corner + side].map(|corner| flat(dimensions, corner).into());
            let packing = world.packing(min, max).unwrap();
            assert_close(packing.fraction, fraction, 1e-3, corner);
            assert_eq!((packing.balls, packing.coordination), (balls as usize, 0.0));
        }
        assert_refused(world.packing([0.0; 3], flat(dimensions, Vec3::splat(4.0)).into()), "max");
    }
}

#[test]
fn a_grid_fits_any_world_or_is_refused() {
    let mut world = space(3, 0.0);
    assert_eq!(world.fields(Grid::new()).unwrap().density.iter().sum::<f32>(), 0.0);
    [0.0, 1e9].into_iter().for_each(|far| _ = world.put(ball(Vec3::splat(far), 0.01)));
    assert_below(world.fields(Grid::new()).unwrap().density.len(), limits::CELLS, "far apart");
    assert!(matches!(world.fields(Grid::new().spacing([1.0; 3])), Err(Error::Limit { .. })));
    assert_refused(world.fields(Grid::new().spacing([1e9, f32::NAN, 1e9])), "spacing");
    assert_refused(world.fields(Grid::new().max([-1.0; 3])), "max");
}
