//! The studies of balls that meet only in impacts.

use anyhow::Result;
use federball_studies::collision::{self, EXACT, STARTS};
use federball_studies::gas::{self, DISCS, SPHERES, State};
use plotters::prelude::SeriesLabelPosition::{LowerLeft, UpperLeft, UpperRight};
use plotters::style::Color;

use crate::figure::{AMBER, DIM, Figure, INK, QUIET, SKY, stroke};
use crate::plot::{Axis, Mark, Plot};
use crate::sketch::Sketch;
use crate::{Findings, Row, balls};

/// Balls along each side of the box: 2,500 discs or 2,744 spheres.
fn row(state: State) -> usize {
    if state.dimensions == 2 { 50 } else { 14 }
}

pub fn pressure(findings: &mut Findings) -> Result<Option<Figure>> {
    let mut plots = Vec::new();
    for (states, densest) in [(&DISCS[..], 0.7), (&SPHERES[..], 0.5)] {
        let (dimensions, mut points) = (states[0].dimensions, Vec::new());
        for &state in states {
            // A dilute gas is cheap to run, and its balls meet seldom.
            let seconds = (300.0 / gas::collision_rate(state)).max(2.0);
            let gas::Pressure { z, error, .. } = gas::pressure(state, row(state), seconds)?;
            eprintln!("  {} at {}: Z = {z:.4} ± {error:.4}", balls(dimensions), state.fraction);
            let quantity = format!("pressure `Z` of {} at a fraction of {}", balls(dimensions), state.fraction);
            findings.rows.push(Row {
                quantity,
                published: state.z,
                measured: z,
                tolerance: 0.01 * state.z,
                decimals: 3,
            });
            points.push([state.fraction, z]);
        }
        let x = Axis::linear("share of space filled", [0.0, densest], 0.1);
        let plot = Plot::new(balls(dimensions), x, Axis::linear("Z = PV / NkT", [0.0, 8.0], 2.0), UpperLeft)
            .law("ideal gas", DIM, |_| 1.0)
            .law("equation of state", INK, |fraction| gas::approximate_z(dimensions, fraction))
            .with("Federball", Mark::Dots(AMBER), points);
        plots.push(plot);
    }
    let note = "The stress in a periodic box, over that of an ideal gas of the same density and temperature.";
    Ok(Some(Figure { title: "The pressure of hard balls", note, sketch: None, plots }))
}

pub fn maxwell(findings: &mut Findings) -> Result<Option<Figure>> {
    const BIN: f64 = 0.125;
    let mut plots = Vec::new();
    for state in [DISCS[1], SPHERES[1]] {
        let (speeds, name) = (gas::speeds(state, row(state), 40)?, balls(state.dimensions));
        let quantity = format!("speeds of {name}: largest gap to Maxwell's distribution function");
        findings.rows.push(Row { quantity, published: 0.0, measured: speeds.distance, tolerance: 0.005, decimals: 4 });
        let below = |limit: f64| speeds.sorted.partition_point(|&speed| speed < limit) as f64;
        let density = |low: f64| (below(low + BIN) - below(low)) / (BIN * speeds.sorted.len() as f64);
        let bars = (0..32).map(|bin| f64::from(bin) * BIN).map(|low| [low + 0.5 * BIN, density(low)]);
        let x = Axis::linear("speed / √(kT/m)", [0.0, 4.0], 1.0);
        let plot = Plot::new(name, x, Axis::linear("probability density", [0.0, 0.8], 0.2), UpperRight)
            .with("Federball", Mark::Bars(AMBER, BIN), bars)
            .law("Maxwell", INK, |speed| gas::maxwell(state.dimensions, speed));
        plots.push(plot);
    }
    let note = "All balls start at one speed. Collisions alone spread the speeds out.";
    Ok(Some(Figure { title: "Maxwell's speeds", note, sketch: None, plots }))
}

pub fn haff(findings: &mut Findings) -> Result<Option<Figure>> {
    let mut plots = Vec::new();
    for state in [DISCS[0], SPHERES[0]] {
        let x = Axis::logarithmic("seconds", &[0.1, 1.0, 10.0, 100.0]);
        let y = Axis::logarithmic("T / T₀", &[0.01, 0.03, 0.1, 0.3, 1.0]);
        let mut plot = Plot::new(balls(state.dimensions), x, y, LowerLeft);
        for (restitution, color, law) in [(0.95, SKY, "Haff's law"), (0.98, AMBER, "")] {
            let cooling = gas::cooling(state, row(state), restitution)?;
            let (published, measured) = (cooling.predicted_time, cooling.fitted_time);
            let quantity =
                format!("Haff's time `t₀` of {} at restitution {restitution}, in s", balls(state.dimensions));
            findings.rows.push(Row { quantity, published, measured, tolerance: 0.05 * published, decimals: 2 });
            let frames = (0..).map(|step| (7.0 * 1.4f64.powi(step)) as usize);
            let points = frames.map_while(|frame| cooling.temperatures.get(frame).copied());
            plot = plot.law(law, INK, |time| (1.0 + time / published).powi(-2));
            plot = plot.with(&format!("restitution {restitution}"), Mark::Dots(color), points);
        }
        plots.push(plot);
    }
    let note = "An inelastic gas cools as T₀ / (1 + t/t₀)². The lines come from kinetic theory, with nothing fitted.";
    Ok(Some(Figure { title: "Haff's cooling", note, sketch: None, plots }))
}

pub fn collision(findings: &mut Findings) -> Result<Option<Figure>> {
    const SHOWN_SECONDS: f64 = 4.0;
    let [plane, space] = [collision::one_into_two(2)?, collision::one_into_two(3)?];
    let quantity = "one ball into two: largest error of a velocity, in any order".into();
    findings.rows.push(Row {
        quantity,
        published: 0.0,
        measured: plane.error.max(space.error),
        tolerance: 1e-5,
        decimals: 7,
    });

    let mut sketch = Sketch::new([-3.2, -2.5], [5.2, 2.5]);
    for (ball, [vx, vy]) in plane.velocities.into_iter().enumerate() {
        let ([x, y], color) = if ball == 0 { ([0.0, 0.0], AMBER) } else { (STARTS[ball], SKY) };
        let after = |seconds: f64| [x + vx * seconds, y + vy * seconds];
        let [end, exact] = [after(SHOWN_SECONDS), EXACT[ball]];
        let ghosts = (1..=8).map(|step| f64::from(step) / 8.0);
        sketch.discs.extend(ghosts.map(|share| (after(share * SHOWN_SECONDS), 0.5, color.mix(0.2 * share).filled())));
        sketch.discs.extend([([x, y], 0.5, stroke(1.2, QUIET)), (end, 0.5, color.filled())]);
        let side = if ball == 0 { -2.3 } else { 2.3 };
        sketch.labels.push(([end[0] + side, end[1] + 0.16], format!("Federball ({vx:.4}, {vy:.4})")));
        sketch.labels.push(([end[0] + side, end[1] - 0.16], format!("exact ({:.4}, {:.4})", exact[0], exact[1])));
    }
    let note = "The amber ball comes from the left at a speed of 1, and touches both others at one instant (outlines).";
    Ok(Some(Figure { title: "One ball into two", note, sketch: Some((sketch, 856)), plots: Vec::new() }))
}

pub fn kharaz(findings: &mut Findings) -> Result<Option<Figure>> {
    let [glancing, sliding] = [20.0, 60.0];
    let expected = [(glancing, collision::SPIN_AT_20_DEGREES, 0.1), (sliding, collision::sliding_spin(sliding), 0.01)];
    for (degrees, published, share) in expected {
        let quantity = format!("Kharaz: spin of a ball that has hit a plate at {degrees}°, in rad/s");
        let measured = collision::spin_after_glance(degrees)?;
        findings.rows.push(Row { quantity, published, measured, tolerance: share * published, decimals: 0 });
    }
    Ok(None)
}
