//! The studies of dense grains.

use anyhow::Result;
use federball::Collider;
use federball_studies::hopper::{self, Beverloo, Discharge, Hopper};
use federball_studies::silo::{self, Filling, Walls};
use federball_studies::{GRAVITY, packing};
use plotters::prelude::SeriesLabelPosition::{LowerRight, UpperLeft, UpperRight};

use crate::figure::{AMBER, DIM, Figure, INK, QUIET, RULE, SKY};
use crate::plot::{Axis, Mark, Plot};
use crate::sketch::{Sketch, blend, flat};
use crate::{Findings, Row, balls, beside};

pub fn beverloo(findings: &mut Findings) -> Result<Option<Figure>> {
    let (mut plots, mut sketch) = (Vec::new(), None);
    for (dimensions, openings, ticks) in [
        (2, [(9.0, 8), (13.0, 4), (19.0, 2), (27.0, 1), (38.0, 1)], [6.0, 10.0, 20.0, 30.0, 50.0]),
        (3, [(5.0, 3), (6.0, 3), (7.2, 2), (8.7, 1), (10.5, 1)], [4.0, 6.0, 8.0, 10.0, 14.0]),
    ] {
        let drain = |&(opening, fillings): &(f64, u64)| Hopper { dimensions, opening }.discharge(fillings);
        let discharges = openings.iter().map(drain).collect::<Result<Vec<_>, _>>()?;
        let flows = hopper::flows(&discharges);
        let (law, free) = (Beverloo::with_rim(&flows, hopper::PUBLISHED_RIM), Beverloo::fit(&flows));
        let (name, published) = (balls(dimensions), dimensions as f64 - 0.5);
        let (rim, exponent) = (free.rim, free.exponent);
        let quantity = format!("Beverloo's exponent for {name} ({exponent:.2} if `k` is fitted too, as {rim:.1})");
        findings.rows.push(Row { quantity, published, measured: law.exponent, tolerance: 0.15, decimals: 2 });

        let Beverloo { factor, rim, exponent, .. } = law;
        let x = Axis::logarithmic("opening D, in diameters", &ticks);
        let y = Axis::logarithmic("grains in a time √(d/g)", &[10.0, 30.0, 100.0, 300.0, 1000.0]);
        let plot = Plot::new(name, x, y, UpperLeft)
            .law(&format!("fit, exponent {exponent:.2}"), INK, |opening| factor * (opening - rim).powf(exponent))
            .with("Federball", Mark::Dots(AMBER), flows.iter().copied());
        let theirs = if dimensions == 3 { beside::hoppers(findings, &flows)? } else { Vec::new() };
        plots.push(if theirs.is_empty() { plot } else { plot.with("LAMMPS", Mark::Rings(SKY), theirs) });
        sketch.get_or_insert_with(|| (hopper_sketch(&discharges[2]), 216));
    }
    let note = "The flow out of a hopper grows as D − 1.4 d to the power of 3/2 in 2D, and of 5/2 in 3D.";
    Ok(Some(Figure { title: "Beverloo's law", note, sketch, plots }))
}

/// Coloured by speed.
fn hopper_sketch(&Discharge { opening, width, ref world, .. }: &Discharge) -> Sketch {
    let (top, fast) = (1.35 * width, (GRAVITY * opening).sqrt());
    let mut sketch = Sketch::new([-0.5, -0.5 * opening - 1.0], [width + 0.5, top]).with_balls(world, |ball| {
        let [x, y] = flat(world.velocities()[ball]);
        let share = 2.0 * x.hypot(y) / fast;
        if share < 1.0 { blend(DIM, SKY, share) } else { blend(SKY, AMBER, 2.0 * (share - 1.0)) }
    });
    for (wall, rim) in [(0.0, 0.5 * (width - opening)), (width, 0.5 * (width + opening))] {
        sketch.lines.push((vec![[wall, top], [wall, 0.0], [rim, 0.0]], 1.5, QUIET));
    }
    sketch
}

pub fn janssen(findings: &mut Findings) -> Result<Option<Figure>> {
    let (mut plots, mut sketch) = (Vec::new(), None);
    for (dimensions, width, deepest, seconds) in [(2, 12.0, 16.0, 40.0), (3, 7.0, 8.0, 10.0)] {
        let fill = |share: f64, walls, seconds| silo::fill(dimensions, width, share * deepest, walls, seconds, 1);
        let rough = [0.03125, 0.0625, 0.125, 0.25, 0.5, 0.75, 1.0].map(|share| fill(share, Walls::Rough, seconds));
        let rough = rough.into_iter().collect::<Result<Vec<_>, _>>()?;
        let slick = [fill(0.125, Walls::Slick, 2.0)?, fill(0.25, Walls::Slick, 2.0)?, fill(0.375, Walls::Slick, 2.0)?];
        let (ceiling, name) = (silo::ceiling(&rough), balls(dimensions));
        let quantity =
            format!("Janssen: factor by which the floor's load grows as a deep poured bed of {name} is doubled");
        findings.rows.push(Row {
            quantity,
            published: 1.0,
            measured: rough[6].poured_load / rough[4].poured_load,
            tolerance: 0.15,
            decimals: 2,
        });
        let quantity = format!("the same for {name} while the floor sinks");
        findings.rows.push(Row {
            quantity,
            published: 1.0,
            measured: rough[6].load / rough[4].load,
            tolerance: 0.15,
            decimals: 2,
        });
        let quantity = format!("share of the {name}' weight on the floor between slick walls");
        let measured = slick[2].load / slick[2].weight;
        findings.rows.push(Row { quantity, published: 1.0, measured, tolerance: 0.01, decimals: 3 });

        let x = Axis::linear("depth of the bed, in widths", [0.0, deepest], deepest / 4.0);
        let y = Axis::linear("load on the floor, as a depth", [0.0, deepest / 2.0], deepest / 8.0);
        let plot = Plot::new(name, x, y, UpperRight)
            .law("", DIM, |weight| weight)
            .with("slick walls", Mark::Rings(QUIET), slick.iter().map(|one| [one.weight, one.load]))
            .with("as poured", Mark::Rings(SKY), rough.iter().map(|one| [one.weight, one.poured_load]))
            .law("Janssen", INK, |weight| silo::janssen(ceiling, weight))
            .with("floor sinking", Mark::Dots(AMBER), rough.iter().map(|one| [one.weight, one.load]));
        plots.push(plot);
        sketch.get_or_insert_with(|| (silo_sketch(&rough[3], width), 110));
    }
    let note = "Rough walls take over the weight of a deep bed, so the load on the floor levels off.";
    Ok(Some(Figure { title: "Janssen's silo", note, sketch, plots }))
}

/// With the chains of force.
fn silo_sketch(Filling { world, weight, .. }: &Filling, width: f64) -> Sketch {
    let floor = world.positions().iter().map(|center| f64::from(center[1])).fold(0.0, f64::min) - 0.45;
    let top = floor + weight * width + 2.0;
    let mut sketch = Sketch::new([-0.2, floor], [width + 0.2, top]).with_balls(world, |_| blend(RULE, DIM, 0.5));
    let center = |ball| world.ball(ball).map(|ball| flat(ball.position)).unwrap_or_default();
    for contact in world.contacts() {
        let end = if let Collider::Ball(other) = contact.other { center(other) } else { flat(contact.point) };
        let [x, y] = flat(contact.force);
        let share = (x.hypot(y) / (5.0 * GRAVITY * width)).min(1.0);
        if share > 0.08 {
            sketch.lines.push((
                vec![center(contact.ball), end],
                0.4 + 2.2 * share,
                blend(DIM, AMBER, 0.3 + 1.5 * share),
            ));
        }
    }
    sketch.lines.push((vec![[0.0, top], [0.0, floor], [width, floor], [width, top]], 1.5, QUIET));
    sketch
}

pub fn packing(findings: &mut Findings) -> Result<Option<Figure>> {
    let x = Axis::linear("seconds since the balls were let go", [0.0, 4.0], 1.0);
    let y = Axis::linear("share of space filled", [0.2, 0.9], 0.1);
    let (mut plot, mut sketch) = (Plot::new("away from the walls and the surface", x, y, LowerRight), None);
    for (dimensions, width, color, label) in [(2, 60.0, SKY, "published"), (3, 20.0, AMBER, "")] {
        let (packing, published) = (packing::settle(dimensions, width, 6.0)?, packing::published(dimensions));
        let quantity = format!("random close packing of {}", balls(dimensions));
        findings.rows.push(Row { quantity, published, measured: packing.fraction, tolerance: 0.015, decimals: 3 });
        plot = plot.law(label, INK, |_| published);
        plot = plot.with(balls(dimensions), Mark::Dots(color), packing.history.iter().copied().step_by(8));
        let (world, shade) = (&packing.world, |radius: f32| if radius > 0.6 { SKY } else { blend(DIM, INK, 0.25) });
        let middle = Sketch::new([17.0, 17.0], [43.0, 41.0]);
        sketch.get_or_insert_with(|| (middle.with_balls(world, |ball| shade(world.radii()[ball])), 340));
    }
    let note = "Discs of two sizes, and equal spheres, fall into a box without friction.";
    Ok(Some(Figure { title: "Random close packing", note, sketch, plots: vec![plot] }))
}
