//! Pixels and picture files.

use std::f32::consts::PI;
use std::io::Cursor;

use federball::{AnyWorld, Ball, Shape};
use federball_draw::{Bounds, Camera, Canvas, DrawList, GifWriter, MAX_PICTURE_SIDE, Theme, View, write_svg};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

fn balls(dimensions: usize, balls: &[([f32; 3], f32, [u8; 3])]) -> AnyWorld {
    let mut world = AnyWorld::with_dimensions(dimensions).unwrap();
    for &(position, radius, color) in balls {
        world.add_ball(Ball::new(position, radius).color(color)).unwrap();
    }
    world
}

/// Looks along −z at the origin, at 10 pixels a unit.
fn camera(world: &AnyWorld) -> Camera {
    let mut camera = Camera::showing(Bounds { min: [-1.0; 3], max: [1.0; 3] }, world.dimensions() == 3, [64.0; 2]);
    (camera.center, camera.height, camera.yaw, camera.pitch) = ([0.0; 3], 6.4, 0.0, 0.0);
    camera
}

fn picture(world: &AnyWorld) -> Canvas {
    let mut canvas = Canvas::new(64, 64).unwrap();
    canvas.draw(&DrawList::new(world, &View::default()), &camera(world));
    canvas
}

fn pixel(canvas: &Canvas, x: usize, y: usize) -> [u8; 4] {
    canvas.pixels().as_chunks().0[64 * y + x]
}

#[test]
fn a_small_disc_covers_its_area_wherever_it_lies() {
    let background = f32::from(Theme::Dark.palette().background[0]);
    for x in [0.0, 0.03, 0.05] {
        let canvas = picture(&balls(2, &[([x, 0.0, 0.0], 0.3, RED)]));
        let covered: f32 =
            canvas.pixels().chunks(4).map(|pixel| (f32::from(pixel[0]) - background) / (255.0 - background)).sum();
        assert!((covered / (9.0 * PI) - 1.0).abs() < 0.02, "{covered} pixels");
    }
}

#[test]
fn the_nearer_sphere_hides_the_farther_in_either_order() {
    let (near, far) = (([0.0, 0.0, 1.0], 1.0, RED), ([0.0, 0.0, -2.0], 2.0, BLUE));
    for order in [[near, far], [far, near]] {
        let canvas = picture(&balls(3, &order));
        let (middle, rim) = (pixel(&canvas, 32, 32), pixel(&canvas, 32, 17));
        assert!(middle[0] > 2 * middle[2] && rim[2] > 2 * rim[0], "{middle:?} {rim:?}");
        assert!(pixel(&canvas, 28, 26)[0] > pixel(&canvas, 36, 38)[0], "the light comes from the top left");
    }
}

#[test]
fn huge_and_distant_things_are_drawn_without_a_panic() {
    for dimensions in [2, 3] {
        let mut world = balls(dimensions, &[([1e12, -1e12, 0.0], 1.0, BLUE), ([0.0, -1e6, 0.0], 1e6, RED)]);
        world.add_obstacle(Shape::Plane { point: [0.0, -1e9, 0.0], normal: [0.1, 1.0, 0.0] }).unwrap();
        world.add_obstacle(Shape::Segment { from: [-1e12, 1e11, 0.0], to: [1e12, 1e11, 0.0], radius: 0.0 }).unwrap();
        assert!(picture(&world).pixels().chunks(4).all(|pixel| pixel[3] == 255));
    }
}

#[test]
fn a_size_out_of_range_is_refused() {
    for width in [0, MAX_PICTURE_SIDE + 1, u32::MAX] {
        assert!(Canvas::new(width, 10).err().unwrap().to_string().contains("8192"));
    }
}

#[test]
fn a_png_reads_back_to_the_same_pixels() {
    let (canvas, mut file) = (picture(&balls(3, &[([0.0; 3], 2.0, RED)])), Vec::new());
    canvas.write_png(&mut file).unwrap();
    let mut read = vec![0; 3 * 64 * 64];
    png::Decoder::new(Cursor::new(file)).read_info().unwrap().next_frame(&mut read).unwrap();
    assert!(read.chunks(3).eq(canvas.pixels().chunks(4).map(|pixel| &pixel[..3])));
}

#[test]
fn a_gif_plays_its_frames_in_real_time() {
    let frames: Vec<_> = (0..6).map(|step| picture(&balls(2, &[([0.3 * step as f32, 0.0, 0.0], 1.0, RED)]))).collect();
    let mut writer = GifWriter::new(Vec::new(), &frames[0]).unwrap();
    frames.iter().for_each(|frame| writer.add_frame(frame, 1.0 / 30.0).unwrap());
    let file = writer.finish().unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let (mut screen, mut hundredths) = (vec![[0; 4]; 64 * 64], 0);
    for (frame, drawn) in options.read_info(&file[..]).unwrap().into_iter().map(Result::unwrap).zip(&frames) {
        let covered = screen[64 * usize::from(frame.top)..].iter_mut().zip(frame.buffer.as_chunks().0);
        covered.filter(|(_, new)| new[3] > 0).for_each(|(old, new)| *old = *new);
        assert!(screen.as_flattened().iter().zip(drawn.pixels()).all(|(shown, &wanted)| shown.abs_diff(wanted) < 24));
        hundredths += frame.delay;
    }
    assert_eq!(hundredths, 20);
}

#[test]
fn an_svg_has_each_ball_in_its_place() {
    let (world, mut file) = (balls(2, &[([1.0, 2.0, 0.0], 0.5, BLUE)]), Vec::new());
    write_svg(&mut file, &DrawList::new(&world, &View::default()), &camera(&world), [64.0; 2]).unwrap();
    assert!(String::from_utf8(file).unwrap().contains(r##"<circle cx="42.00" cy="12.00" r="5.00" fill="#0000ff"/>"##));
}
