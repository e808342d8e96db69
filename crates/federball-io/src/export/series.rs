//! Totals over time, one row a frame.

use std::io::{self, Write};

use federball::{AnyWorld, ObstacleId, SinkId};

use super::Out;
use super::csv::Axes;

#[derive(Default)]
pub(super) struct Series {
    obstacles: Vec<ObstacleId>,
    sinks: Vec<SinkId>,
    /// The rows and columns of the stress that it has, in a periodic box.
    stresses: &'static [[usize; 2]],
}

impl Series {
    pub(super) fn row(&mut self, out: &mut Out, world: &AnyWorld, is_first: bool) -> io::Result<()> {
        let (axes, spins) = (Axes::of_vectors(world), Axes::of_spins(world));
        if is_first {
            self.header(out, world, axes, spins)?;
        }
        let (energy, report) = (world.energy(), world.report());
        write!(out, "{:?},{},{}", world.time(), world.ball_ids().len(), world.springs().len())?;
        for part in [energy.kinetic, energy.rotational, energy.potential, energy.elastic, energy.total()] {
            write!(out, ",{part:?}")?;
        }
        write!(out, ",{},{}", axes.cells(world.momentum()), spins.cells(world.angular_momentum()))?;
        write!(out, ",{:?},{},{}", report.overlap, report.substeps, report.sleeping)?;
        // What has been removed since the first row leaves its cells empty.
        for &id in &self.obstacles {
            match world.obstacle_load(id) {
                Ok(load) => write!(out, ",{},{}", axes.cells(load.force), spins.cells(load.torque))?,
                Err(_) => out.write_all(if world.dimensions() == 2 { b",,," } else { b",,,,,," })?,
            }
        }
        for &id in &self.sinks {
            match world.sink_flow(id) {
                Ok(flow) => write!(out, ",{},{:?}", flow.balls, flow.mass)?,
                Err(_) => out.write_all(b",,")?,
            }
        }
        for &[row, column] in self.stresses {
            match world.stress() {
                Some(stress) => write!(out, ",{:?}", stress[row][column])?,
                None => out.write_all(b",")?,
            }
        }
        writeln!(out)
    }

    fn header(&mut self, out: &mut Out, world: &AnyWorld, axes: Axes, spins: Axes) -> io::Result<()> {
        self.obstacles = world.obstacles().map(|(id, _)| id).collect();
        self.sinks = world.sinks().map(|(id, _)| id).collect();
        write!(out, "time,balls,springs,kinetic,rotational,potential,elastic,energy")?;
        write!(out, ",{},{},overlap,substeps,sleeping", axes.names("p"), spins.names("l"))?;
        for id in &self.obstacles {
            write!(out, ",{},{}", axes.names(&format!("obstacle{id}_f")), spins.names(&format!("obstacle{id}_t")))?;
        }
        for id in &self.sinks {
            write!(out, ",sink{id}_balls,sink{id}_mass")?;
        }
        self.stresses = match world.periodic().map(|_| world.dimensions()) {
            None => &[],
            Some(2) => &[[0, 0], [0, 1], [1, 1]],
            Some(_) => &[[0, 0], [0, 1], [0, 2], [1, 1], [1, 2], [2, 2]],
        };
        for axes in self.stresses {
            write!(out, ",stress_{}", axes.map(|axis| ["x", "y", "z"][axis]).concat())?;
        }
        writeln!(out)
    }
}
