//! Every constant of the robust method, with its unit and its reason. The GPU's shaders get them from [`TUNING`].
//!
//! `h` is the substep. "Radii" are the smaller radius of a contact, or a ball's own.

macro_rules! constants {
    ($($(#[$about:meta])* $name:ident: $kind:ty = $value:expr;)*) => {
        $($(#[$about])* pub(crate) const $name: $kind = $value;)*

        /// Each constant of the robust method, by its name.
        pub const TUNING: &[(&str, f32)] = &[$((stringify!($name), $name as f32)),*];
    };
}

constants! {
    // Contacts

    /// A gap that counts as touching, over the contact distance. Less would let rounding split simultaneous impacts.
    TOUCHING: f32 = 1e-4;
    /// An overlap, over the contact distance, at which a pair is left to the contact solver and has no impacts.
    PRESSED_OVERLAP: f32 = 0.005;
    /// Substeps for which a contact that has carried load has no impacts. Fewer make piles rattle.
    IMPACT_COOLDOWN: f32 = 4.0;
    /// How deep a ball may be pressed into an obstacle or a face, in radii, before it is stopped dead.
    DEEPEST_PENETRATION: f32 = 0.5;
    /// How far a seam may stand out from the surface beside it and still be hidden, in radii. It covers rounding.
    SEAM_TOLERANCE: f32 = 2e-4;
    /// The overlap of a new contact that is pushed against at once, in radii. A deeper one is eased out.
    TOLERATED_OVERLAP: f32 = 0.02;

    // Impacts

    /// An approach slower than that of a fall from this height, in radii, is settling and does not bounce.
    SETTLING_HEIGHT: f32 = 0.01;
    /// That threshold fades out over this range of restitution below 1, so that elastic balls never stop.
    ELASTIC_RANGE: f32 = 0.1;
    /// An approach of this share of the contact distance in a substep could pass through, so it is always an impact.
    TUNNELING_APPROACH: f32 = 0.5;
    /// The share of a relative speed that is rounding and no approach. Without it a grazing pair would collide for ever.
    GRAZING_APPROACH: f32 = 1e-6;
    /// The gap, in radii, at which the search for the time of a touch with an obstacle ends.
    TIME_OF_IMPACT_TOLERANCE: f32 = 1e-5;
    /// Impacts of one ball in one substep. Any more are left to the contact solver, which ends inelastic collapse.
    IMPACT_BUDGET: u32 = 16;
    /// The same for impacts that would tunnel. Obstacles get the most, so that they have the last word.
    TUNNELING_BALL_BUDGET: u32 = 128;
    /// See [`TUNNELING_BALL_BUDGET`].
    TUNNELING_OBSTACLE_BUDGET: u32 = 256;
    /// Loaded contacts in a row that an impact passes through. More would make a pile rattle.
    IMPACT_DEPTH: u32 = 4;

    // The neighbour list

    /// The margin at its least, in radii. A thinner one would be outrun by the jitter of a resting pile.
    THINNEST_MARGIN: f32 = 0.04;
    /// The margin at its most, in radii. A thicker one lists more pairs than a rebuild costs.
    THICKEST_MARGIN: f32 = 1.0;
    /// The margin of a new world, in radii.
    FIRST_MARGIN: f32 = 0.2;
    /// The least margin of a world that has just calmed down, in radii, since its lists must now last.
    CALMING_MARGIN: f32 = 0.25;
    /// A margin of this many radii could take in a great many balls, and is a reason to rebuild.
    VAST_MARGIN: f32 = 8.0;
    /// Radii a step beyond which a ball counts as moving.
    LIVELY_TRAVEL: f32 = 0.1;
    /// Spheres are swept once one ball in so many moves.
    LIVELY_ONE_IN: usize = 40;
    /// Or once this many balls pass their own diameter in a step.
    LIVELY_FAST_BALLS: usize = 16;
    /// Radii of mean relative motion that a sweep covers. Longer sweeps list too many pairs.
    SWEEP_TRAVEL: f32 = 3.0;
    /// A sweep that covers this share of what is left of a step covers all of it, which saves a rebuild.
    SWEEP_TO_THE_END: f32 = 0.7;
    /// A ball is swept if it would use up this share of its margin within the step.
    SWEPT_SHARE_OF_MARGIN: f32 = 0.4;
    /// Steps' worth of its travel within which a fast ball must have others near to make the world lively.
    FAST_BALL_RANGE: f32 = 4.0;
    /// The margin for falling during a sweep of `t` seconds, over `g·t²`: a half, and a little for rounding.
    FALL_ALLOWANCE: f32 = 0.6;
    /// Steps within which a list that is overrun had too thin a margin.
    SHORT_LIST_LIFE: u32 = 4;
    /// Steps that a calm list should last, at least.
    FAIR_LIST_LIFE: u32 = 6;
    /// Steps beyond which a calm list had a thicker margin than pays.
    LONG_LIST_LIFE: u32 = 15;
    /// Steps after which a list that still holds is traded for a tighter one.
    LONGEST_LIST_LIFE: u32 = 20;
    /// The share of balls that exceed their margins in a step, above which growing them costs more than thicker ones.
    MANY_STRAYED: f32 = 0.08;
    /// The share below which thinner margins pay.
    FEW_STRAYED: f32 = 0.02;
    /// The factor on the margin after an overrun. These factors are near 1, so that the margin does not oscillate.
    MARGIN_AFTER_OVERRUN: f32 = 1.2;
    /// The factor after [`MANY_STRAYED`].
    MARGIN_AFTER_MANY_STRAYED: f32 = 1.1;
    /// The factor after [`FEW_STRAYED`].
    MARGIN_AFTER_FEW_STRAYED: f32 = 0.85;
    /// The factor after less than a [`FAIR_LIST_LIFE`].
    MARGIN_AFTER_SHORT_LIFE: f32 = 1.15;
    /// The factor after a [`LONG_LIST_LIFE`].
    MARGIN_AFTER_LONG_LIFE: f32 = 0.7;
    /// At the start of a step, a list is rebuilt once one margin in so many has grown.
    WORN_MARGINS_ONE_IN: usize = 24;
    /// Or once its batches have grown by one in so many.
    WORN_BATCHES_ONE_IN: usize = 16;
    /// Within a step it may wear this many times as far, since a rebuild there costs a warm start too.
    WEAR_WITHIN_A_STEP: usize = 4;
    /// The neighbours of one vast margin, or the vast margins, that a list takes before it is rebuilt.
    MOST_VAST_NEIGHBORS: usize = 64;
    /// Radii that a margin grows by for the motion after the next substep, which may never come.
    MARGIN_FORESIGHT: f32 = 1.5;
    /// Substeps for which margins are checked ahead: one, and a little for what the coming solve may add.
    MARGIN_LOOK_AHEAD: f32 = 1.2;
    /// A margin grows to this many times what its ball needs, so that it need not grow again at once.
    MARGIN_GROWTH: f32 = 1.2;
    /// A change of velocity, in radii a substep, that margins do not allow for, so that they are checked again.
    JERK: f32 = 0.2;

    // Springs and soft bodies

    /// The most `ω·h` of the fastest vibration. A linear one is stable up to 2, but a whipping chain heats up long before.
    RINGING_PHASE: f32 = 1.0;
    /// The most `ω·h` of an undamped spring on its own, whose period one can tell.
    CLEAN_RINGING_PHASE: f32 = 0.1;
    /// The most substeps a second that are spent on letting springs ring. Stiffer springs are rigid.
    RINGING_RATE: f32 = 3840.0;
    /// The fewest substeps a second for rigid springs.
    RIGID_RATE: f32 = 960.0;
    /// The stretch that a rigid spring may add to its law's, over its length.
    RIGID_STRETCH: f32 = 2e-4;
    /// The damping ratio of a rigid spring.
    RIGID_DAMPING_RATIO: f32 = 10.0;
    /// What is added to it at `ω·h = 1`. There the spring is softer than asked and must not store the energy of a jerk:
    /// more substeps would stiffen it and hand back more than it took.
    SOFTENED_DAMPING_RATIO: f32 = 140.0;
    /// The rate at which a rigid spring's smoothed load follows its tension, per second.
    LOAD_SMOOTHING: f32 = 3.0;
    /// More strain than a shock gives a rigid spring. Beyond it the spring breaks by its length, not by its tension.
    GROSS_STRAIN: f32 = 0.1;
    /// The most that turning may add to a distance in a substep, over that distance. More would feed on itself.
    LARGEST_SWING: f32 = 0.1;
    /// A strain at which the cells of a jelly are checked for folding.
    FOLDING_STRAIN: f32 = 0.15;
    /// The share of its volume at rest that a cell is kept above, since springs cannot tell it from its mirror image.
    FLATTEST_CELL: f32 = 0.3;
    /// The share of its shortfall that a flatter cell makes up in a substep. More would add energy.
    UNFOLDING: f32 = 0.1;
    /// The frequency of the grab's spring, in radians a second: about as quick as a hand.
    GRAB_FREQUENCY: f32 = 20.0;
    /// The farthest that the grab's spring counts as stretched, in radii, so that walls can stand its force.
    GRAB_REACH: f32 = 50.0;

    // Sleep

    /// Seconds for which a whole island must have been quiet.
    SLEEP_DELAY: f32 = 0.5;
    /// Seconds between looks for such islands.
    SLEEP_INTERVAL: f64 = 0.25;
    /// A gap, over the contact distance, that still joins two balls into an island.
    ISLAND_GAP: f32 = 0.02;

    // The processor. These change no physics.

    /// The fewest balls in a block of the constraint graph, which is one task of a thread.
    SMALLEST_BLOCK: usize = 1024;
    /// The balls in one task of a pass over all balls.
    BALLS_IN_A_TASK: usize = 1024;
    /// With fewer balls than this, handing work to other threads costs more than it saves.
    FEWEST_BALLS_FOR_THREADS: usize = 6000;
    /// In steps of more substeps than this, rounding swallows the changes to a fast ball's warm start. Its force would
    /// then lag, which adds energy.
    MANY_SUBSTEPS: u32 = 128;
    /// The warm start is then summed afresh after this many substeps.
    RESUM_INTERVAL: u32 = 16;
    /// What has decayed below this becomes zero, since subnormal numbers are slow.
    NEGLIGIBLE: f32 = 1e-18;
}
