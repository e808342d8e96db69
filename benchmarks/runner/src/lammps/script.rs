//! LAMMPS's input for a drum or a hopper.

use std::f32::consts::PI;

use anyhow::{Context, Result, bail};
use bench_protocol::{Ball, FRAME, Fixture, Scene, Tuning};

/// Its data file. A bead that leaves the box is removed, which drains the hopper.
pub fn beads(scene: &Scene) -> String {
    let (side, [bottom, top], [back, front]) = match scene.fixture {
        Some(Fixture::Drum { radius, length, .. }) => (radius, [-radius, radius], [0.0, length]),
        Some(Fixture::Hopper { height, top_radius, outlet_radius }) => {
            (top_radius, [-outlet_radius, height], [-top_radius, top_radius])
        }
        _ => Default::default(),
    };
    let line = |(id, ball): (u32, &Ball)| {
        let [x, y, z] = ball.position;
        format!("{id} 1 {} {} {x} {y} {z}\n", 2.0 * ball.radius, ball.density.unwrap_or(1.0))
    };
    format!(
        "Beads\n\n{} atoms\n1 atom types\n-{side} {side} xlo xhi\n{bottom} {top} ylo yhi\n{back} {front} zlo zhi\n\n\
        Atoms # sphere\n\n{}",
        scene.balls.len(),
        (1..).zip(&scene.balls).map(line).collect::<String>()
    )
}

pub fn commands(scene: &Scene, tuning: &Tuning) -> Result<String> {
    let settings = tuning.stiffness.zip(tuning.contact_steps).zip(tuning.skin);
    let ((stiffness, contact_steps), skin) = settings.context("it needs `stiffness`, `contact_steps` and `skin`")?;
    let mass = |ball: &Ball| ball.density.unwrap_or(1.0) * 4.0 / 3.0 * PI * ball.radius.powi(3);
    let mean_mass = scene.balls.iter().map(mass).sum::<f32>() / scene.balls.len() as f32;
    // The dashpot that gives the restitution, as a rate. A pair has half a bead's mass, and a wall's contact all of it.
    let damping_ratio = -scene.restitution.ln() / PI.hypot(scene.restitution.ln());
    let [pair_rate, wall_rate] = [0.5, 1.0].map(|share| (stiffness / (share * mean_mass)).sqrt());
    let law = |rate: f32, friction: f32| format!("{stiffness} NULL {} NULL {friction} 0", 2.0 * damping_ratio * rate);
    let (pairs, wall, slick) = (law(pair_rate, scene.friction), law(wall_rate, scene.friction), law(wall_rate, 0.0));
    let steps = (FRAME * contact_steps * pair_rate / PI).ceil() as u32;

    let walls = match scene.fixture {
        // The `shear` of `wall/gran zcylinder` would be simpler, but it adds up from one bead to the next.
        Some(Fixture::Drum { radius, length, angular_velocity }) => format!(
            "variable angle equal {angular_velocity}*step*dt
region wall cylinder z 0 0 {radius} INF INF rotate v_angle 0 0 0 0 0 1
fix ends all wall/gran hooke {slick} zplane 0 {length}"
        ),
        Some(Fixture::Hopper { height, top_radius, outlet_radius }) => {
            format!("region wall cone y 0 0 {outlet_radius} {top_radius} 0 {height} open 1 open 2")
        }
        _ => bail!("it is set up only for a drum or a hopper"),
    };
    Ok(format!(
        "units si
atom_style sphere
boundary f f f
newton off
comm_modify vel yes
read_data beads.data
neighbor {skin} bin
neigh_modify delay 0 every 5 check yes
pair_style gran/hooke/history {pairs}
pair_coeff * *
timestep {timestep}
fix motion all nve/sphere
fix weight all gravity {gravity} vector 0 -1 0
{walls}
fix wall all wall/gran/region hooke/history {wall} region wall
thermo_style custom step cpu
thermo_modify lost ignore
thermo {steps}
run {warmup}
reset_timestep 0
dump beads all custom {sampling} beads.dump x y z radius
dump_modify beads format float %.9g
run {timed}
",
        timestep = FRAME / steps as f32,
        gravity = scene.gravity,
        warmup = steps * scene.warmup,
        sampling = steps * scene.sampling.unwrap_or(1),
        timed = steps * scene.frames,
    ))
}
