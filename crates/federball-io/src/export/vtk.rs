//! VTK's XML unstructured grids: balls as points, springs and contacts as lines.

use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use bytemuck::{Pod, cast_slice};
use federball::{AnyWorld, BallId, Collider};

use super::{Out, body_number};
use crate::geometry::{Vector, length};

pub(super) fn balls(out: &mut Out, world: &AnyWorld) -> io::Result<()> {
    grid(out, world.positions(), Cells::Vertices, |out| {
        array(out, "id", &Vec::from_iter(world.ball_ids().iter().map(|id| i64::from(id.0))))?;
        array(out, "body", &Vec::from_iter(world.ball_bodies().iter().copied().map(body_number)))?;
        array(out, "velocity", world.velocities())?;
        array(out, "angular_velocity", world.angular_velocities())?;
        array(out, "radius", world.radii())?;
        array(out, "mass", world.masses())?;
        array(out, "pressure", &world.pressures())?;
        array(out, "stress", &world.stresses())
    })
}

pub(super) fn springs(out: &mut Out, world: &AnyWorld) -> io::Result<()> {
    let ends = Vec::from_iter(world.springs().flat_map(|(_, spring)| spring.balls).map(|ball| center(world, ball)));
    let (strains, forces): (Vec<_>, Vec<_>) = world.spring_states().map(|state| (state.strain, state.force)).unzip();
    grid(out, &ends, Cells::Lines, |out| {
        array(out, "id", &Vec::from_iter(world.springs().map(|(id, _)| i64::from(id.0))))?;
        array(out, "strain", &strains)?;
        array(out, "force", &forces)
    })
}

/// A line joins two balls' centres, or a centre and the point of touch on an obstacle.
pub(super) fn contacts(out: &mut Out, world: &AnyWorld) -> io::Result<()> {
    let (mut ends, mut firsts, mut seconds, mut forces) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for contact in world.contacts() {
        let other = if let Collider::Ball(ball) = contact.other { Some(ball) } else { None };
        ends.extend([center(world, contact.ball), other.map_or(contact.point, |ball| center(world, ball))]);
        firsts.push(i64::from(contact.ball.0));
        seconds.push(other.map_or(-1, |ball| i64::from(ball.0)));
        forces.push(contact.force);
    }
    grid(out, &ends, Cells::Lines, |out| {
        array(out, "a", &firsts)?;
        array(out, "b", &seconds)?;
        array(out, "force", &forces)?;
        array(out, "magnitude", &Vec::from_iter(forces.iter().map(|&force| length(force) as f32)))
    })
}

fn center(world: &AnyWorld, ball: BallId) -> Vector {
    world.ball_index(ball).map_or([0.0; 3], |index| world.positions()[index])
}

/// The values are VTK's cell types.
#[derive(Clone, Copy)]
pub(super) enum Cells {
    Vertices = 1,
    Lines = 3,
    Rectangles = 9,
    Boxes = 12,
}

/// Each cell takes the next points.
fn grid(
    out: &mut Out,
    points: &[Vector],
    cells: Cells,
    data: impl FnOnce(&mut Out) -> io::Result<()>,
) -> io::Result<()> {
    mesh(out, points, &Vec::from_iter(0..points.len() as i64), cells, data)
}

/// Each cell takes the points at the next `places`.
pub(super) fn mesh(
    out: &mut Out,
    points: &[Vector],
    places: &[i64],
    cells: Cells,
    data: impl FnOnce(&mut Out) -> io::Result<()>,
) -> io::Result<()> {
    let (corners, holder) = match cells {
        Cells::Vertices => (1, "PointData"),
        Cells::Lines => (2, "CellData"),
        Cells::Rectangles => (4, "CellData"),
        Cells::Boxes => (8, "CellData"),
    };
    let count = places.len() / corners;
    let order = if cfg!(target_endian = "little") { "LittleEndian" } else { "BigEndian" };
    writeln!(out, r#"<?xml version="1.0"?>"#)?;
    writeln!(out, r#"<VTKFile type="UnstructuredGrid" version="1.0" byte_order="{order}" header_type="UInt64">"#)?;
    writeln!(out, r#"<UnstructuredGrid><Piece NumberOfPoints="{}" NumberOfCells="{count}"><Points>"#, points.len())?;
    array(out, "position", points)?;
    writeln!(out, "</Points><Cells>")?;
    array(out, "connectivity", places)?;
    array(out, "offsets", &Vec::from_iter((1..=count).map(|cell| (cell * corners) as i64)))?;
    array(out, "types", &vec![cells as u8; count])?;
    writeln!(out, "</Cells><{holder}>")?;
    data(out)?;
    writeln!(out, "</{holder}></Piece></UnstructuredGrid></VTKFile>")
}

pub(super) trait Element: Pod {
    const ATTRIBUTES: &str;
}

impl Element for u8 {
    const ATTRIBUTES: &str = r#"type="UInt8""#;
}

impl Element for i64 {
    const ATTRIBUTES: &str = r#"type="Int64""#;
}

impl Element for f32 {
    const ATTRIBUTES: &str = r#"type="Float32""#;
}

impl Element for Vector {
    const ATTRIBUTES: &str = r#"type="Float32" NumberOfComponents="3""#;
}

impl Element for [Vector; 3] {
    const ATTRIBUTES: &str = r#"type="Float32" NumberOfComponents="9""#;
}

pub(super) fn array<T: Element>(out: &mut Out, name: &str, values: &[T]) -> io::Result<()> {
    write!(out, r#"<DataArray Name="{name}" {} format="binary">"#, T::ATTRIBUTES)?;
    let mut encoder = EncoderWriter::new(out, &STANDARD);
    encoder.write_all(&(size_of_val(values) as u64).to_ne_bytes())?;
    encoder.write_all(cast_slice(values))?;
    writeln!(encoder.finish()?, "</DataArray>")
}
