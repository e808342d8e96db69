//! Comma-separated tables. `Debug` writes the shortest digits that read back to the same bits.

use std::fmt::{self, Display};
use std::io::{self, Write};

use federball::{AnyWorld, Collider, SpringState};

use super::Out;

/// The columns of one vector or spin: those of its three components that the world has.
#[derive(Clone, Copy)]
pub(super) struct Axes(&'static [usize]);

impl Axes {
    pub(super) fn of_vectors(world: &AnyWorld) -> Self {
        Self(&[0, 1, 2][..world.dimensions()])
    }

    pub(super) fn of_spins(world: &AnyWorld) -> Self {
        Self(if world.dimensions() == 2 { &[2] } else { &[0, 1, 2] })
    }

    pub(super) fn names(self, prefix: &str) -> String {
        Vec::from_iter(self.0.iter().map(|&axis| format!("{prefix}{}", ["x", "y", "z"][axis]))).join(",")
    }

    pub(super) fn cells(self, vector: [f32; 3]) -> impl Display {
        fmt::from_fn(move |out| {
            write!(out, "{:?}", vector[self.0[0]])?;
            self.0[1..].iter().try_for_each(|&axis| write!(out, ",{:?}", vector[axis]))
        })
    }
}

pub(super) fn or_empty(value: Option<impl Display>) -> impl Display {
    fmt::from_fn(move |out| value.iter().try_for_each(|value| value.fmt(out)))
}

pub(super) fn state(out: &mut Out, world: &AnyWorld) -> io::Result<()> {
    ball_header(out, world, "")?;
    ball_rows(out, world, 0..world.ball_ids().len(), "")
}

pub(super) fn trajectory(out: &mut Out, world: &AnyWorld, balls: &[usize], is_first: bool) -> io::Result<()> {
    if is_first {
        ball_header(out, world, "time,")?;
    }
    ball_rows(out, world, balls.iter().copied(), &format!("{:?},", world.time()))
}

fn ball_header(out: &mut Out, world: &AnyWorld, lead: &str) -> io::Result<()> {
    let (axes, spins) = (Axes::of_vectors(world), Axes::of_spins(world));
    writeln!(out, "{lead}id,body,{},{},{},radius,mass", axes.names(""), axes.names("v"), spins.names("w"))
}

fn ball_rows(out: &mut Out, world: &AnyWorld, balls: impl Iterator<Item = usize>, lead: &str) -> io::Result<()> {
    let (axes, spins) = (Axes::of_vectors(world), Axes::of_spins(world));
    for (index, id) in balls.map(|index| (index, world.ball_ids()[index])) {
        let (position, velocity) = (axes.cells(world.positions()[index]), axes.cells(world.velocities()[index]));
        let (body, spin) = (or_empty(world.ball_bodies()[index]), spins.cells(world.angular_velocities()[index]));
        let (radius, mass) = (world.radii()[index], world.masses()[index]);
        writeln!(out, "{lead}{id},{body},{position},{velocity},{spin},{radius:?},{mass:?}")?;
    }
    Ok(())
}

pub(super) fn contacts(out: &mut Out, world: &AnyWorld) -> io::Result<()> {
    let axes = Axes::of_vectors(world);
    writeln!(out, "a,b,{},{},{},obstacle", axes.names(""), axes.names("f"), axes.names("n"))?;
    for contact in world.contacts() {
        let (ball, obstacle) = match contact.other {
            Collider::Ball(ball) => (Some(ball), None),
            Collider::Obstacle(obstacle) => (None, Some(obstacle)),
        };
        let [point, force, normal] = [contact.point, contact.force, contact.normal].map(|vector| axes.cells(vector));
        writeln!(out, "{},{},{point},{force},{normal},{}", contact.ball, or_empty(ball), or_empty(obstacle))?;
    }
    Ok(())
}

pub(super) fn springs(out: &mut Out, world: &AnyWorld) -> io::Result<()> {
    writeln!(out, "id,a,b,stiffness,length,distance,strain,force")?;
    for ((id, spring), state) in world.springs().zip(world.spring_states()) {
        let ([a, b], stiffness, length) = (spring.balls, spring.stiffness, spring.length.unwrap_or_default());
        let SpringState { distance, strain, force, .. } = state;
        writeln!(out, "{id},{a},{b},{stiffness:?},{length:?},{distance:?},{strain:?},{force:?}")?;
    }
    Ok(())
}
