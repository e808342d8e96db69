//! The draw list and the camera.

use federball::{AnyWorld, Ball, Balloon, Jelly, Region, Shape, Sink, Spring};
use federball_draw::{Area, Bounds, Camera, ColorBy, DrawList, Surface, View, picture_size};

const SIZE: [f32; 2] = [800.0, 500.0];

fn world(dimensions: usize) -> AnyWorld {
    AnyWorld::with_dimensions(dimensions).unwrap()
}

fn size_of(area: &Area) -> f32 {
    let mut surface = Surface::default();
    area.triangulate(&mut surface);
    let triangles = surface.triangles.iter().map(|corners| corners.map(|at| surface.vertices[at as usize].position));
    triangles.map(|[a, b, c]| ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs() / 2.0).sum()
}

#[test]
fn a_fitted_camera_shows_all_of_a_container_and_little_more() {
    for (dimensions, depth) in [(2, 0.0), (3, 2.0)] {
        let mut world = world(dimensions);
        world.add_obstacle(Shape::Container { min: [5.0, 1.0, 0.0], max: [9.0, 3.0, depth] }).unwrap();
        let camera = Camera::fit(&world, &View::default(), SIZE);
        let mut farthest = 0.0_f32;
        for corner in 0..8 {
            let point = [[5.0, 9.0][corner & 1], [1.0, 3.0][corner >> 1 & 1], [0.0, depth][corner >> 2]];
            let [x, y] = camera.project(point, SIZE).unwrap();
            farthest = farthest.max((x / 400.0 - 1.0).abs()).max((y / 250.0 - 1.0).abs());
        }
        assert!((0.85..1.0).contains(&farthest), "{farthest} in {dimensions}D");
    }
}

#[test]
fn a_picture_takes_the_shape_of_its_scene() {
    let mut world = world(2);
    world.add_obstacle(Shape::Container { min: [0.0; 3], max: [4.0, 2.0, 0.0] }).unwrap();
    assert_eq!(picture_size(&world, &View::default(), 800), [800, 400]);
}

#[test]
fn a_vast_sink_does_not_shrink_the_scene() {
    let mut world = world(2);
    world.add_obstacle(Shape::Block { min: [0.0; 3], max: [1.0, 1.0, 0.0] }).unwrap();
    world.add_sink(Sink::new([-100.0, -100.0, 0.0], [100.0, -1.0, 0.0])).unwrap();
    let Bounds { min, max } = Bounds::of(&world);
    assert!((-2.0..-1.0).contains(&min[1]) && max[0] - min[0] < 2.0, "{min:?} to {max:?}");
}

#[test]
fn zooming_keeps_what_is_under_the_pointer() {
    for is_3d in [false, true] {
        let mut camera = Camera::showing(Bounds { min: [0.0; 3], max: [1.0; 3] }, is_3d, SIZE);
        let point = camera.unproject([100.0, 70.0], SIZE);
        camera.zoom(3.0, [100.0, 70.0], SIZE);
        let [x, y] = camera.project(point, SIZE).unwrap();
        assert!((x - 100.0).hypot(y - 70.0) < 0.01);
    }
}

#[test]
fn speeds_run_along_the_ramp() {
    let mut world = world(2);
    for speed in [0.0, 1.0, 2.0] {
        world.add_ball(Ball::new([speed, 0.0, 0.0], 0.1).velocity([0.0, speed, 0.0])).unwrap();
    }
    let mut view = View::default();
    (view.color_by, view.color_max) = (ColorBy::Speed, Some(2.0));
    let colors: Vec<_> = DrawList::new(&world, &view).solids.dots.iter().map(|dot| dot.color).collect();
    assert_eq!(colors, [0.0, 0.5, 1.0].map(|fraction| ColorBy::Speed.ramp(fraction)));
}

#[test]
fn a_stretched_spring_is_red_and_a_squeezed_one_blue() {
    for (length, stretched) in [(0.5, true), (2.0, false)] {
        let mut world = world(2);
        let ends = [0.0, 1.0].map(|x| world.add_ball(Ball::new([x, 0.0, 0.0], 0.1)).unwrap());
        world.add_spring(Spring::new(ends, 1.0).length(length)).unwrap();
        let mut view = View::default();
        view.springs = true;
        let [red, _, blue, _] = DrawList::new(&world, &view).overlay.lines[0].color;
        assert_eq!(red > blue, stretched);
    }
}

#[test]
fn a_spring_shows_in_front_of_a_ball_that_it_passes() {
    for (dimensions, stiffness) in [(2, 1.0), (2, 1e9), (3, 1.0), (3, 1e9)] {
        let mut world = world(dimensions);
        let [left, _, right] = [0.0, 0.5, 1.0].map(|x| world.add_ball(Ball::new([x, 0.0, 0.0], 0.2)).unwrap());
        world.add_spring(Spring::new([left, right], stiffness)).unwrap();
        let lines = DrawList::new(&world, &View::default()).overlay.lines;
        assert!(lines.iter().any(|line| line.from[0] <= 0.5 && line.to[0] > 0.5), "{dimensions}D, {stiffness}");
    }
}

#[test]
fn a_jelly_is_one_shape_around_its_balls_and_parts_when_cut() {
    let mut world = world(2);
    world.add_jelly(Jelly::new(Region::Block { min: [0.0; 3], max: [1.0, 1.0, 0.0] }).spacing(0.1)).unwrap();
    let whole = DrawList::new(&world, &View::default()).solids;
    let side = 1.0 + 2.0 * world.radii()[0];
    assert!(whole.dots.is_empty());
    assert!((size_of(&whole.areas[0]) / (side * side) - 1.0).abs() < 0.03);

    world.cut([0.55, -1.0, 0.0], [0.55, 2.0, 0.0], 0.0).unwrap();
    let cut = DrawList::new(&world, &View::default()).solids;
    let sides: Vec<_> = cut.lines.iter().map(|line| [line.from[0] < 0.55, line.to[0] < 0.55]).collect();
    assert!(cut.areas.is_empty() && sides.contains(&[true; 2]) && sides.contains(&[false; 2]));
    assert!(sides.iter().all(|[from, to]| from == to));
}

#[test]
fn a_balloon_is_a_surface_that_faces_outwards() {
    let mut world = world(3);
    world.add_balloon(Balloon::new([0.0; 3], 1.0)).unwrap();
    let surface = DrawList::new(&world, &View::default()).solids.surface;
    assert_eq!(surface.triangles.len(), 2 * surface.vertices.len() - 4, "Euler's formula for a sphere");
    for vertex in surface.vertices {
        assert!(vertex.position.iter().zip(vertex.normal).map(|(at, normal)| at * normal).sum::<f32>() > 0.9);
    }
}

#[test]
fn force_chains_thicken_down_a_stack() {
    let mut world = world(2);
    world.add_obstacle(Shape::Plane { point: [0.0; 3], normal: [0.0, 1.0, 0.0] }).unwrap();
    for height in [0.5, 1.5, 2.5] {
        world.add_ball(Ball::new([0.0, height, 0.0], 0.5)).unwrap();
    }
    (0..120).for_each(|_| _ = world.step(1.0 / 60.0).unwrap());
    let mut view = View::default();
    view.forces = true;
    let mut lines = DrawList::new(&world, &view).overlay.lines;
    lines.sort_by(|a, b| b.to[1].total_cmp(&a.to[1]));
    let weights: Vec<_> = lines.iter().map(|line| (line.radius / lines[0].radius).round()).collect();
    assert_eq!(weights, [1.0, 2.0, 3.0]);
}
