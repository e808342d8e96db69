//! An SVG file gives what a viewer paints.

use std::f32::consts::PI;

use federball::AnyWorld;
use federball_io::Result;

use crate::open_beside;

const DISC: &str = "<circle cx='12' cy='12' r='8'/>";
const SQUARE: &str = "<rect x='2' y='2' width='20' height='20'/>";
const PAGE: &str = "width='24' height='24'";
const LINE: &str = "fill='none' stroke='black' stroke-width='0.01'";

fn open(table: &str, shapes: &str) -> Result<AnyWorld> {
    let svg = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'>{shapes}</svg>");
    open_beside(&format!("{table}\nfile = 'a.svg'"), "a.svg", svg.as_bytes())
}

/// Fills each drawing with tiny balls, one for each site of a grid.
#[track_caller]
fn assert_areas(drawings: &[(&str, f32)]) {
    const SPACING: f32 = 0.125;
    for &(shapes, expected) in drawings {
        let world = open(&format!("[[fill]]\nradius = 1e-4\nspacing = {SPACING}"), shapes);
        let area =
            world.unwrap_or_else(|error| panic!("{error}\n{shapes}")).ball_ids().len() as f32 * SPACING * SPACING;
        assert!((area / expected - 1.0).abs() < 0.02, "{area} is not {expected}: {shapes}");
    }
}

#[test]
fn what_does_not_show_does_not_count() {
    let clear = "<linearGradient id='g'><stop stop-opacity='0'/><stop offset='1' stop-opacity='0'/></linearGradient>";
    for hidden in [
        &format!("<rect {PAGE} opacity='0'/>"),
        &format!("<rect {PAGE} fill='white' fill-opacity='0.01'/>"),
        &format!("<rect {PAGE} fill='transparent' stroke='red' stroke-opacity='0'/>"),
        &format!("<g opacity='0.2'><rect {PAGE} style='opacity: 0.1'/></g>"),
        &format!("{clear}<rect {PAGE} fill='url(#g)'/>"),
        &format!("<rect {PAGE} fill='none'/><rect {PAGE} display='none'/><rect {PAGE} visibility='hidden'/>"),
        "<rect x='30' width='9' height='9'/>",
    ] {
        assert_areas(&[(&format!("{hidden}{DISC}"), 64.0 * PI)]);
        assert!(open("[[jelly]]", hidden).unwrap_err().is_bad_input());
    }
    assert_areas(&[("<circle r='12' opacity='0.3'/>", 36.0 * PI)]);
}

#[test]
fn clips_and_masks_cut_shapes() {
    let moved = "<g transform='translate(12 0)' clip-path='url(#c)'><rect x='-12' width='99' height='99'/></g>";
    let half = "<clipPath id='h' clipPathUnits='objectBoundingBox'><rect width='0.5' height='1'/></clipPath>";
    assert_areas(&[
        (&format!("<clipPath id='c'>{DISC}</clipPath><rect {PAGE} clip-path='url(#c)'/>"), 64.0 * PI),
        (&format!("<clipPath id='c' transform='scale(0.5)'>{DISC}</clipPath>{moved}"), 16.0 * PI),
        (
            &format!("{half}<clipPath id='c' clip-path='url(#h)'>{DISC}</clipPath><rect {PAGE} clip-path='url(#c)'/>"),
            32.0 * PI,
        ),
        (
            &format!("<mask id='m'><rect {PAGE} fill='white'/>{DISC}</mask><g mask='url(#m)'>{SQUARE}</g>"),
            400.0 - 64.0 * PI,
        ),
        (&format!("<svg width='12' height='24'>{DISC}</svg>"), 32.0 * PI),
    ]);
}

#[test]
fn shapes_unite_and_each_follows_its_fill_rule() {
    assert_areas(&[
        ("<path d='M2 8h20v8H2zM8 2h8v20H8z'/>", 256.0),
        ("<path d='M2 8h20v8H2zM8 2h8v20H8z' fill-rule='evenodd'/>", 192.0),
        ("<path d='M2 2h20v20H2zM8 8v8h8V8z'/>", 336.0),
        ("<rect x='2' y='8' width='20' height='8'/><path d='M8 2v20h8V2z' fill='red'/>", 256.0),
        (&format!("{SQUARE}{DISC}"), 400.0),
        (&format!("{DISC}<g fill='red'>{DISC}</g>"), 64.0 * PI),
        (&format!("<g fill='red'>{DISC}</g>{SQUARE}"), 400.0),
    ]);
}

#[test]
fn a_shape_on_another_colour_is_a_hole() {
    let hole = format!("{SQUARE}<g fill='white'>{DISC}</g>");
    let small = |paint: &str| format!("<rect x='8' y='8' width='8' height='8' {paint}/>");
    assert_areas(&[
        (&hole, 400.0 - 64.0 * PI),
        (&(hole.clone() + &small("fill='white'")), 400.0 - 64.0 * PI),
        (&(hole.clone() + &small("")), 464.0 - 64.0 * PI),
        (&(SQUARE.to_owned() + &small("fill='white' stroke='black' stroke-width='2'")), 364.0),
        (&format!("{SQUARE}<path d='M4 12h16' stroke='white' stroke-width='4'/>"), 336.0),
    ]);
}

#[test]
fn strokes_have_their_width_caps_and_dashes() {
    let line = |style: &str| format!("<path d='M4 12h16' stroke='black' stroke-width='4' {style}/>");
    assert_areas(&[
        ("<path d='M4 4v16h16V4' fill='none' stroke='black' stroke-width='4'/>", 192.0),
        (&line("stroke-linecap='round'"), 64.0 + 4.0 * PI),
        (&line("stroke-dasharray='4'"), 32.0),
        (&line("transform='scale(1 0.5)'"), 32.0),
        (&format!("<g stroke='red' stroke-width='2'>{DISC}</g>"), 81.0 * PI),
    ]);
}

#[test]
fn a_closed_outline_is_filled_and_one_inside_it_is_a_hole() {
    assert_areas(&[
        (&format!("<g {LINE}>{DISC}</g>"), 64.0 * PI),
        (&format!("<polyline points='2 2 22 2 22 22 2 2' {LINE}/>"), 200.0),
        (&format!("<g {LINE}>{SQUARE}{DISC}</g>"), 400.0 - 64.0 * PI),
        (&format!("<g {LINE}>{DISC}{SQUARE}</g>"), 400.0 - 64.0 * PI),
        (&format!("{DISC}<g fill='none' stroke='red' stroke-width='0.1'>{DISC}</g>"), 8.05 * 8.05 * PI),
    ]);
}

#[test]
fn a_thin_line_is_a_jelly_of_its_true_mass() {
    let world = open("[[jelly]]", "<path d='M2 2v20h20' fill='none' stroke='black' stroke-width='0.2'/>").unwrap();
    let mass: f32 = world.masses().iter().sum();
    assert!((mass / 8.0 - 1.0).abs() < 0.05, "{mass}");
    assert!(
        !world.balls_near([2.0, -12.0, 0.0], 1.0).is_empty() && world.balls_near([14.0, -10.0, 0.0], 8.0).is_empty()
    );
}

#[test]
fn a_fill_follows_an_svg_outline_with_a_hole_and_y_up() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="110" height="100">
        <g transform="translate(10 0)"><path d="M0 0 H100 V100 H0 Z"/><circle cx="50" cy="25" r="20" fill="white"/></g></svg>"#;
    let scene = "[[fill]]\nfile = 'a.svg'\nsize = 1\nposition = [0.5, 0.5]\nradius = 0.02";
    let world = open_beside(scene, "a.svg", svg.as_bytes()).unwrap();
    assert!(world.positions().iter().all(|&[x, y, _]| (0.0..1.0).contains(&x) && (0.0..1.0).contains(&y)));
    assert!(world.balls_near([0.5, 0.75, 0.0], 0.19).is_empty());
    assert!(world.balls_near([0.5, 0.25, 0.0], 0.19).len() > 50);
}

/// Reading any of these would take minutes or gigabytes.
#[test]
fn drawings_past_a_limit_are_refused_before_they_are_drawn() {
    let tenfold = |level: u32| format!("<g id='g{}'>{}</g>", level + 1, format!("<use href='#g{level}'/>").repeat(10));
    let path = format!("<path id='g0' d='M0 0{}'/>", "l1 1l1-1".repeat(5000));
    let nested = path + &String::from_iter((0..5).map(tenfold));
    let scribble = String::from_iter((0..5000).map(|step| format!(" {} {}", step % 2 * 99, step * step % 997)));
    let scribble = format!("<path d='M{scribble}'/>");
    for shapes in [
        &nested,
        &scribble,
        "<circle r='1e6' transform='scale(1e9)'/>",
        "<path d='M0 0A20 20 0 0 1 10-3e38'/>",
        "<circle r='1e38'/>",
    ] {
        let svg = format!("<svg xmlns='http://www.w3.org/2000/svg'>{shapes}</svg>");
        let error = open_beside("[[jelly]]\nfile = 'a.svg'", "a.svg", svg.as_bytes()).unwrap_err();
        assert!(error.message().contains("limit"), "{error}");
    }
}
