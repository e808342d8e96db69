//! The experiments on grains once more, in LAMMPS: the same grains in the same places, for the same times.

use anyhow::Result;
use federball_studies::drum::{self, Drum};
use federball_studies::fit::mean;
use federball_studies::hopper::{self, Hopper};
use federball_studies::oedometer::{self, Oedometer};
use federball_studies::shear::{self, Flow, Layer, Stage};
use federball_studies::{FRICTION, GRAVITY, frames, silo};

use crate::lammps::Script;

/// A mean sphere's weight presses it in by 1/3000 of a diameter, and that of a bed by about 1% of a radius.
const STIFFNESS: f64 = 3000.0 * GRAVITY * std::f64::consts::FRAC_PI_6;

fn add_sides(script: &mut Script, width: f64, friction: f64) {
    let law = script.wall(friction);
    for axis in ["x", "z"] {
        script.add(format!("fix {axis}sides grains wall/gran {law} {axis}plane 0 {width} contacts"));
    }
}

/// LAMMPS's side of each study.
#[derive(Clone, Copy)]
pub struct Twins {
    /// Multiplies the stiffness of every contact.
    pub stiffening: f64,
}

impl Twins {
    /// The floor's load as poured and while it sinks, as a depth in widths.
    pub fn silo(self, width: f64, widths: f64, seconds: f64, seed: u64) -> Result<[f64; 2]> {
        let grains = silo::grains(3, width, widths, seed)?;
        let bounds = [[0.0, -silo::SINKING * seconds - 1.0, 0.0], [width, 2.2 * widths * width, width]];
        let mut script = Script::new(&grains, bounds, self.stiffening * STIFFNESS, None);
        add_sides(&mut script, width, FRICTION);
        let (law, poured, speed) = (script.wall(FRICTION), silo::POURING.iter().sum::<f64>(), silo::SINKING);
        script.add(format!(
            "variable sunk equal {speed}*({poured}-step*dt)*(step*dt>{poured})
region floor plane 0 0 0 0 1 0 move NULL v_sunk NULL units box
fix floor grains wall/gran/region {law} region floor contacts
compute load grains reduce sum f_floor[3]"
        ));
        script.run(silo::POURING[0]);
        script.watch(silo::POURING[1], "c_load");
        script.run(silo::YIELDING * seconds);
        script.watch((1.0 - silo::YIELDING) * seconds, "c_load");
        let (loads, mass) = (script.finish::<1>()?, grains.masses().iter().copied().map(f64::from).sum::<f64>());
        let stages = <[_; 2]>::from(loads.split_at(frames(silo::POURING[1])));
        Ok(stages.map(|loads| widths * mean(loads.iter().map(|&[load]| load)) / (GRAVITY * mass)))
    }

    pub fn oedometer(self, cell: Oedometer, seed: u64) -> Result<f64> {
        let (piston, width) = (cell.piston(), cell.width);
        let bounds = [[0.0; 3], [width, piston.height + 1.0, width]];
        // The load is that of a far deeper bed.
        let mut script = Script::new(&cell.grains(seed)?, bounds, 10.0 * self.stiffening * STIFFNESS, Some(piston));
        add_sides(&mut script, width, 0.0);
        let law = script.wall(FRICTION);
        script.add_piston(piston, &law);
        script.add(format!(
            "fix floor grains wall/gran {law} yplane 0 NULL contacts
variable side atom (abs(f_xsides[2])+abs(f_zsides[4]))/4
variable end atom (f_floor[3]-f_lid[3])/2
compute forces grains reduce sum v_side v_end"
        ));
        script.run(oedometer::STAGES[0]);
        script.watch(oedometer::STAGES[1], "c_forces[1] c_forces[2] v_height");
        Ok(mean(script.finish()?.into_iter().map(|[side, end, height]| cell.ratio(side, end, height))))
    }

    /// Its rate.
    pub fn hopper(self, hopper: Hopper, seed: u64) -> Result<f64> {
        let (grains, width, [settling, starting, flowing]) = (hopper.grains(seed)?, hopper.width(), hopper.stages());
        let (middle, hole) = (0.5 * width, 0.5 * hopper.opening);
        let mut script =
            Script::new(&grains, [[0.0, -hole, 0.0], [width, 3.2 * width, width]], self.stiffening * STIFFNESS, None);
        let law = script.wall(FRICTION);
        script.add(format!(
            "fix xsides grains wall/gran {law} xplane 0 {width}
fix zsides grains wall/gran {law} zplane 0 {width}
fix gate grains wall/gran {law} yplane 0 NULL"
        ));
        script.run(settling);
        // The floor is a cone of next to no height.
        script.add(format!(
            "unfix gate
region floor cone y {middle} {middle} {hole} {width} -1e-6 0 open 1 open 2 units box
fix floor grains wall/gran/region {law} region floor
variable drained equal (1-mass(grains)/$(mass(grains)))*$(atoms)"
        ));
        script.run(starting);
        script.watch(flowing, "v_drained");
        Ok(hopper::rate(script.finish::<1>()?.as_flattened()))
    }

    /// The bed's slope.
    pub fn drum(self, drum: Drum, seconds: f64, seed: u64) -> Result<f64> {
        let (radius, length, turning) = (drum.radius, drum::LENGTH, drum.angular_velocity());
        let bounds = [[-radius, -radius, 0.0], [radius, radius, length]];
        let mut script = Script::new(&drum.grains(seed)?, bounds, self.stiffening * STIFFNESS, None);
        let (rough, slick) = (script.wall(FRICTION), script.wall(0.0));
        script.add(format!(
            "variable angle equal {turning}*step*dt
region wall cylinder z 0 0 {radius} INF INF rotate v_angle 0 0 0 0 0 1 units box
fix wall grains wall/gran/region {rough} region wall
fix ends grains wall/gran {slick} zplane 0 {length}
compute center grains com"
        ));
        script.run(drum::STARTING);
        script.watch(seconds, "c_center[1] c_center[2]");
        Ok(drum::slope(&script.finish()?))
    }

    pub fn shear(self, layer: Layer, stages: &[Stage], seed: u64) -> Result<Vec<Flow>> {
        let (grains, lid) = (layer.grains(seed)?, layer.lid());
        let bounds = [[0.0, -1.0, -0.5], [layer.width, lid.height + 1.0, 0.5]];
        let mut script = Script::new(&grains, bounds, self.stiffening * 1000.0 * shear::PRESSURE, Some(lid));
        let law = script.gripping_wall(shear::GRIP);
        script.add_piston(lid, &law);
        for (number, &stage) in stages.iter().enumerate() {
            script.add(format!(
                "fix floor grains wall/gran {law} yplane 0 NULL shear x {} contacts
compute floor grains reduce sum f_floor[2] f_floor[3]
fix flat all enforce2d",
                layer.speed(stage)
            ));
            script.run(if number == 0 { shear::STARTING } else { 0.0 });
            script.watch(stage.seconds(), "c_floor[1] c_floor[2] v_height");
            script.add("unfix flat\nuncompute floor\nunfix floor");
        }
        let mut means = script.finish()?.into_iter();
        let flow = |stage: &Stage| layer.flow(&grains, &Vec::from_iter(means.by_ref().take(frames(stage.seconds()))));
        Ok(stages.iter().map(flow).collect())
    }
}
