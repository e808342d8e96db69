//! Extended XYZ, with the column names that OVITO and ASE know.

use std::io::{self, Write};

use federball::{AnyWorld, Collider, Periodic};

use super::{Out, body_number};

const PROPERTIES: &str = "species:S:1:pos:R:3:velo:R:3:omega:R:3:force:R:3:radius:R:1:mass:R:1:pressure:R:1:\
                          id:I:1:body:I:1:contacts:I:1:masses:R:1:momenta:R:3";

pub(super) fn state(out: &mut Out, world: &AnyWorld) -> io::Result<()> {
    frame(out, world, &Vec::from_iter(0..world.ball_ids().len()))
}

/// Of the `balls` at these places.
pub(super) fn frame(out: &mut Out, world: &AnyWorld, balls: &[usize]) -> io::Result<()> {
    let (pressures, touches) = (world.pressures(), touches(world));
    writeln!(out, "{}\nProperties={PROPERTIES} Time={:?} {}", balls.len(), world.time(), cell(world))?;
    for (index, id) in balls.iter().map(|&index| (index, world.ball_ids()[index])) {
        let (force, contacts) = touches[index];
        let vectors = [world.positions()[index], world.velocities()[index], world.angular_velocities()[index], force];
        // X is the element that stands for none.
        out.write_all(b"X")?;
        for number in
            vectors.as_flattened().iter().chain(&[world.radii()[index], world.masses()[index], pressures[index]])
        {
            write!(out, " {number:?}")?;
        }
        write!(out, " {id} {} {contacts}", body_number(world.ball_bodies()[index]))?;
        // ASE knows a mass only as `masses`, and a velocity only as momentum over mass.
        let mass = world.masses()[index];
        let [x, y, z] = world.velocities()[index].map(|part| f64::from(part) * f64::from(mass));
        writeln!(out, " {:?} {x:?} {y:?} {z:?}", f64::from(mass))?;
    }
    Ok(())
}

/// The periodic box, which shear tilts. A flat one is given its width as its depth, since a cell must have a volume.
fn cell(world: &AnyWorld) -> String {
    let Some(Periodic { min: [x, y, z], max, axes, shear_offset, .. }) = world.periodic() else {
        return r#"pbc="F F F""#.into();
    };
    let (width, height) = (max[0] - x, max[1] - y);
    let depth = if world.dimensions() == 2 { width } else { max[2] - z };
    let repeats = [0, 1, 2].map(|axis| if axes[axis] && axis < world.dimensions() { "T" } else { "F" }).join(" ");
    format!(
        r#"Lattice="{width:?} 0 0 {shear_offset:?} {height:?} 0 0 0 {depth:?}" Origin="{x:?} {y:?} {z:?}" pbc="{repeats}""#
    )
}

/// The sum of each ball's contact forces, and their number.
fn touches(world: &AnyWorld) -> Vec<([f32; 3], u32)> {
    let mut touches = vec![([0.0; 3], 0); world.ball_ids().len()];
    for contact in world.contacts() {
        let other = if let Collider::Ball(ball) = contact.other { Some((ball, -1.0)) } else { None };
        for (ball, sign) in [(contact.ball, 1.0)].into_iter().chain(other) {
            let Ok(index) = world.ball_index(ball) else { continue };
            let (force, count) = &mut touches[index];
            *force = [0, 1, 2].map(|axis| force[axis] + sign * contact.force[axis]);
            *count += 1;
        }
    }
    touches
}
