//! The grains of a study in LAMMPS, with linear springs, dashpots and Coulomb friction.

use std::f64::consts::PI;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Result, ensure};
use bench::lammps::{execute, rows};
use bench::program::in_target;
use federball::AnyWorld;
use federball_studies::oedometer::Piston;
use federball_studies::{FRAME, FRICTION, RESTITUTION, frames};

/// Steps in the collision of two mean grains.
const CONTACT_STEPS: f64 = 12.0;

/// A script in the making. The grains are the group `grains`.
pub struct Script {
    data: String,
    commands: String,
    stiffness: f64,
    /// Of a mean grain.
    mass: f64,
    steps_per_frame: usize,
    frames: usize,
}

impl Script {
    /// Starts from the balls of a world, in a box that removes what leaves it, or in 2D repeats along x.
    pub fn new(world: &AnyWorld, [min, max]: [[f64; 3]; 2], stiffness: f64, piston: Option<Piston>) -> Self {
        let (count, is_flat) = (world.ball_ids().len(), world.dimensions() == 2);
        // A piston is one more atom, which touches nothing and whose height a wall follows.
        let balls = (0..count).map(|ball| (1, world.radii()[ball], world.masses()[ball], world.positions()[ball]));
        let all = balls.chain(piston.map(|piston| (2, 0.4, piston.mass as f32, [1.0, piston.height as f32, 0.0])));
        let atoms = Vec::from_iter((1..).zip(all).map(|(id, (kind, radius, mass, [x, y, z])): (u32, _)| {
            let density = f64::from(mass) / (4.0 / 3.0 * PI * f64::from(radius).powi(3));
            format!("{id} {kind} {} {density} {x} {y} {z}\n", 2.0 * radius)
        }));
        let bounds =
            [("x", 0), ("y", 1), ("z", 2)].map(|(name, at)| format!("{} {} {name}lo {name}hi\n", min[at], max[at]));
        let (count_line, bounds, atoms) = (atoms.len(), bounds.concat(), atoms.concat());
        let data = format!("Grains\n\n{count_line} atoms\n2 atom types\n{bounds}\nAtoms # sphere\n\n{atoms}");

        let mass = world.masses().iter().copied().map(f64::from).sum::<f64>() / count as f64;
        let steps_per_frame = (FRAME * CONTACT_STEPS * (2.0 * stiffness / mass).sqrt() / PI).ceil() as usize;
        let mut script = Self { data, commands: String::new(), stiffness, mass, steps_per_frame, frames: 0 };
        let (space, disc) = if is_flat { ("dimension 2\nboundary p f p", " disc") } else { ("boundary f f f", "") };
        script.add(format!(
            "units lj
{space}
atom_style sphere
atom_modify map array
newton off
comm_modify vel yes
read_data grains.data
group grains type 1
neighbor 0.2 bin
neigh_modify delay 0 every 1 check yes exclude type 1 2
pair_style gran/hooke/history {law}
pair_coeff * *
timestep {timestep}
thermo_style custom step atoms
thermo_modify lost ignore norm no
fix motion grains nve/sphere{disc}
fix weight all gravity {gravity} vector 0 -1 0",
            law = script.law(0.5, FRICTION),
            timestep = FRAME / steps_per_frame as f64,
            gravity = -world.gravity()[1],
        ));
        script
    }

    pub fn add(&mut self, commands: impl AsRef<str>) {
        self.commands += commands.as_ref();
        self.commands.push('\n');
    }

    /// The dashpot that gives the restitution, as a rate, for a contact with a `share` of a grain's mass.
    fn damping(&self, share: f64) -> f64 {
        -2.0 * RESTITUTION.ln() / PI.hypot(RESTITUTION.ln()) * (self.stiffness / (share * self.mass)).sqrt()
    }

    fn law(&self, share: f64, friction: f64) -> String {
        format!("{} NULL {} NULL {friction} 1", self.stiffness, self.damping(share))
    }

    /// The law of a wall.
    pub fn wall(&self, friction: f64) -> String {
        format!("hooke/history {}", self.law(1.0, friction))
    }

    /// That of a wall which also resists rolling.
    pub fn gripping_wall(&self, friction: f64) -> String {
        let (normal, tangential, damping) = (self.stiffness, 2.0 / 7.0 * self.stiffness, self.damping(1.0));
        format!(
            "granular hooke {normal} {damping} tangential linear_history {tangential} 0.5 {friction} \
             damping mass_velocity rolling sds {tangential} {} {friction}",
            0.1 * damping * self.mass
        )
    }

    /// Adds the piston's wall. The force of that on the grains is `c_piston` along y, and its height `v_height`.
    pub fn add_piston(&mut self, Piston { height, load, damping, .. }: Piston, law: &str) {
        self.add(format!(
            "group piston type 2
variable height equal y[$(atoms)]
variable travel equal v_height-{height}
region lid plane 0 {height} 0 0 -1 0 move NULL v_travel NULL units box
fix lid grains wall/gran/region {law} region lid contacts
compute piston grains reduce sum f_lid[3]
variable push equal -{load}-c_piston
fix push piston addforce 0 v_push 0
fix brake piston viscous {damping}
fix slide piston nve"
        ));
    }

    /// Runs on, and notes the mean of the `values` in each frame.
    pub fn watch(&mut self, seconds: f64, values: &str) {
        let steps = self.steps_per_frame;
        self.add(format!("fix watch all ave/time 1 {steps} {steps} {values} file {:06}.means", self.frames));
        self.run(seconds);
        self.add("unfix watch");
        self.frames += frames(seconds);
    }

    pub fn run(&mut self, seconds: f64) {
        self.add(format!("run {}", frames(seconds) * self.steps_per_frame));
    }

    /// What it has watched, a row for each frame. A script that has run before is not run again.
    pub fn finish<const N: usize>(self) -> Result<Vec<[f64; N]>> {
        let mut hasher = DefaultHasher::new();
        (&self.data, &self.commands).hash(&mut hasher);
        let folder = in_target("lammps").join(format!("{:016x}", hasher.finish()));
        if !folder.join("done").exists() {
            fs::create_dir_all(&folder)?;
            fs::write(folder.join("grains.data"), &self.data)?;
            execute(&folder, &self.commands)?;
            fs::write(folder.join("done"), "")?;
        }
        let mut paths = fs::read_dir(&folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "means"));
        paths.sort();
        let mut means = Vec::new();
        for path in paths {
            let text = fs::read_to_string(path)?;
            // Each row starts with its step.
            means.extend(text.lines().filter_map(|line| rows::<N>(line.split_once(' ')?.1).next()));
        }
        ensure!(means.len() == self.frames, "{} has {} frames, not {}", folder.display(), means.len(), self.frames);
        Ok(means)
    }
}
