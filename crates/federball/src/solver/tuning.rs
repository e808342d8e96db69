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
    /// The gap, in radii, within which a loaded contact closes. It only covers rounding.
    CLOSING_GAP: f32 = 1e-5;
    /// The gap, in radii, at which a closed contact opens although it is loaded. Only an edit makes one so wide.
    REOPENING_GAP: f32 = 0.125;
    /// How far a seam may stand out from the surface beside it and still be hidden, in radii. It covers rounding.
    SEAM_TOLERANCE: f32 = 2e-4;
    /// How far, in radii, a round obstacle may reach in between two balls of a soft body before their edge meets it.
    BLUNT_SAGITTA: f32 = 0.125;
    /// The gap, in radii, across which cohesion acts. It covers what a relief may leave at a contact that holds.
    COHESION_RANGE: f32 = 0.04;

    // Relief

    /// The share of the overlap target beyond which a contact starts a relief.
    RELIEF_ONSET: f32 = 0.8;
    /// What the gap of a closed contact counts as, beside an overlap. Relief holds it less firmly, and in a large pile
    /// might never end if both counted alike.
    GAP_MISFIT: f32 = 0.4;
    /// The share of the target that relief brings contacts back to. The room up to its onset lets a pile rest.
    RELIEF_BAND: f32 = 0.6;
    /// The share of its last relief that a ball in a pile keeps. With less, relief takes longer to cross a deep pile.
    RELIEF_RETENTION: f32 = 0.98;
    /// The share of its correction that holds a loaded contact from opening. Below 1, overlap wins where both cannot be
    /// had.
    RELIEF_HOLD: f32 = 0.5;
    /// Radii a substep at which relief parts balls that overlap without load, as those that were made so do.
    EASING: f32 = 0.02;
    /// The fewest substeps of a step while an overlap is deeper than a landing leaves, so that it eases in a few steps.
    EASING_SUBSTEPS: f32 = 8.0;
    /// A relief below this, in radii, is forgotten, so that a ball counts as at rest again.
    NEGLIGIBLE_RELIEF: f32 = 1e-6;
    /// The farthest that relief moves a ball in a substep, in radii, so that it passes through nothing.
    LONGEST_RELIEF: f32 = 0.5;

    // Coarse damping and the release of stress

    /// Substeps from one coarse damping to the next. More let long waves ring; fewer cost more than they give.
    CYCLE: u32 = 12;
    /// The side of a cell of the damping's grid, in mean radii of the island. Shorter waves die in the solve.
    DAMPING_CELL: f32 = 16.0;
    /// The share of the best damping that is applied, since its matrix can be too small by a factor of 2.
    DAMPING_SHARE: f32 = 0.5;
    /// The most rounds of conjugate gradients for the damping. Waves of up to as many cells are reached.
    DAMPING_ROUNDS: u32 = 30;
    /// The share of the first squared residual at which those rounds end.
    DAMPING_TOLERANCE: f32 = 1e-6;
    /// An island is agitated, as in a landing or a flow, while its contacts close or part faster than this share of
    /// `√(F·r/m)`, in the root mean square. What a release stirs up must stay well below it.
    AGITATION: f32 = 0.007;
    /// The peak stress of an agitated island, over its stress. It sets how much is released once the island calms down.
    AGITATED_PEAK: f32 = 2.2;
    /// A calm island releases stress while it has less than this share of its peak. Nearer 1, a resting bed would creep.
    RELEASE_ONSET: f32 = 0.72;
    /// The share of their forces that its contacts then keep in each cycle. With more, a floor carries over its weight.
    RELEASE_KEPT: f32 = 0.87;
    /// The share of the peak that is then kept. It is below [`RELEASE_KEPT`], so that the release ends.
    PEAK_KEPT: f32 = 0.83;

    // The first forces

    /// How much shorter the substeps are that find a new world's forces. Balls move by the square of this.
    STATIC_SUBSTEP: f32 = 1.0 / 1024.0;
    /// The change of an island's stress in a cycle, over that stress, at which its forces count as found.
    STATIC_TOLERANCE: f32 = 1e-4;
    /// The most cycles that are spent on them.
    STATIC_CYCLES: u32 = 100;

    // The substep

    /// What a ball may fall from rest in a substep, `g·h²`, over the overlap target. More would start a relief at rest.
    FALL_IN_A_SUBSTEP: f32 = 0.25;
    /// The overlap that a landing may reach, in radii. A pair closes by at most what is left of it in a substep.
    LANDING_OVERLAP: f32 = 0.16;
    /// Radii that a pair may close by however deep it is. With much less, the jitter of a crush asks for ever shorter
    /// substeps, and those make it jitter faster.
    LEAST_CLOSING: f32 = 0.08;
    /// Pairs with at least this restitution land by impacts alone, which are exact at any substep.
    ELASTIC: f32 = 0.9;
    /// Radii that those may close by in a substep, so that a ball stays within its [`IMPACT_BUDGET`].
    ELASTIC_CLOSING: f32 = 4.0;
    /// The most substeps of a step that elastic pairs or drag may ask for, since neither is unstable without.
    MOST_FOR_ACCURACY: f32 = 64.0;
    /// The most that a contact's impulse times `h` may be, over its reduced mass and radius. Beyond it chains of force
    /// buckle.
    BUCKLING_LOAD: f32 = 0.5;
    /// The same measure of the most that a contact carries on from one substep to the next.
    CRUSHING_LOAD: f32 = 1.0;
    /// The share of [`BUCKLING_LOAD`] that a contact without friction may carry.
    SLIPPERY_BUCKLING: f32 = 0.1;
    /// What each unit of friction adds to that share, up to all of it.
    BUCKLING_BY_FRICTION: f32 = 3.0;
    /// Radians that an obstacle's surface may tilt by in a substep. A ball that it pushes is off by about this share.
    OBSTACLE_TILT: f32 = 0.02;
    /// Radians of an obstacle's turning or shaking in a substep, of a ball's way round a bowl, or `γ·h` of drag. Errors
    /// go with its square.
    SMOOTH_PHASE: f32 = 0.05;
    /// Radians of an orbit about an attractor in a substep. Errors go with its square, and add up over many orbits.
    ORBIT_PHASE: f32 = 0.01;
    /// The share of a periodic box that a ball may cross before its pairs are looked for anew, so that the nearest copy of a
    /// partner stays the same.
    PERIOD_TRAVEL: f32 = 0.08;
    /// The factor on the rate for loads in each cycle that ends above the overlap target.
    BOOST_RISE: f32 = 1.01;
    /// The factor in each other cycle.
    BOOST_FALL: f32 = 0.98;
    /// The most that those make up. A row that is wedged between walls would otherwise raise the rate in vain.
    LARGEST_BOOST: f32 = 4.0;
    /// The rate falls once all needs of a cycle are below this share of it, so that it does not go up and down.
    RATE_SLACK: f32 = 0.8;
    /// The factor on the rate in such a cycle. Forces are kept, so a faster fall would magnify their noise.
    RATE_FALL: f32 = 0.88;
    /// The same once the needs are below [`FAR_BELOW`] of it, as after a bullet has stopped.
    FAST_RATE_FALL: f32 = 0.7;
    /// See [`FAST_RATE_FALL`].
    FAR_BELOW: f32 = 0.1;
    /// The most that a step's substep may be, over that of the step before, for the same reason.
    LARGEST_STRETCH: f32 = 4.0;
    /// The factor by which the rate may differ from `1/h` before `h` changes within a step, which costs a warm start.
    RATE_TOLERANCE: f32 = 1.2;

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
    /// The most `ω·h` of a string with hardly any damping. Each time that it goes slack, its energy errs by the square.
    STRING_PHASE: f32 = 0.25;
    /// The damping ratio that counts as hardly any.
    LIVELY_DAMPING_RATIO: f32 = 0.1;
    /// The most substeps a second that are spent on letting springs ring. Stiffer springs are rigid.
    RINGING_RATE: f32 = 3840.0;
    /// The fewest substeps a second for ringing springs, so that slow ones keep their period at any frame rate.
    SPRING_RATE: f32 = 480.0;
    /// The fewest substeps a second for rigid springs.
    RIGID_RATE: f32 = 960.0;
    /// How fast the rate that springs get rises with their loads, per second. Stiffening under load adds energy.
    SPRING_RATE_RISE: f32 = 6.0;
    /// How fast it falls, per second.
    SPRING_RATE_FALL: f32 = 1.2;
    /// Seconds for which they must have needed less before it falls, so that it does not follow a swing.
    SPRING_PATIENCE: f32 = 0.6;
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
    /// The most balls that one may be joined to while a truss is factored. The cost goes with its square.
    TRUSS_WIDTH: usize = 36;
    /// The most that a truss's springs may outnumber its balls by, so that a large mesh is told at a glance.
    TRUSS_LOOPS: usize = 4096;
    /// The most `k·h²` of a truss's member, over its reduced mass. More would turn the rounding of lengths into stress.
    STIFFEST_MEMBER: f32 = 1e5;
    /// The most `h²·Σ T/l` of the members at a ball, over its mass, at which the substeps follow its swinging.
    TAUTNESS: f32 = 0.25;
    /// The same measure beyond which the swinging is damped. It is unstable from 2 on, and heats up long before.
    STABLE_TAUTNESS: f32 = 0.5;
    /// The rate at which a member forgets a high tension, over `√(g/l)`.
    LOAD_FADING: f32 = 0.5;
    /// Radians that a member may turn by in a substep. Errors go with its square.
    MEMBER_TURN: f32 = 0.05;
    /// The share of the overlap target that a landing on a truss may add in a substep. It lasts for several.
    RECOIL: f32 = 0.5;
    /// The most substeps that a landing on a truss may ask for, over [`MOST_FOR_ACCURACY`].
    MOST_FOR_RECOIL: f32 = 4.0;
    /// The most substeps a second that the tension of members that are too short may ask for, over [`RINGING_RATE`].
    PRESTRESS_RATE: f32 = 8.0;
    /// The strain from which a truss's vibration is followed. A smaller one is absorbed.
    VISIBLE_SHOCK: f32 = 1e-3;
    /// Its `ω·h`, at which a rebound keeps 98% of its speed.
    SHOCK_PHASE: f32 = 0.2;
    /// The most `ω·h` of a member alone, when a contact starts such a vibration.
    BLOW_PHASE: f32 = 0.5;
    /// The strain by which a member's next length may be off before its swing is worked out again.
    SWING_TOLERANCE: f32 = 1e-9;
    /// The most solves of a truss for that.
    SWING_PASSES: u32 = 3;
    /// The most solves of a truss in which slack strings are taken in. The next substep catches the rest.
    TAUTENING_PASSES: u32 = 8;
    /// Radii that a truss may move a ball by in a substep to remove misfits, or radians that it may turn a member by.
    LONGEST_REALIGNMENT: f32 = 0.1;
    /// The misfit, over a member's length, that a truss leaves as it is.
    SMALL_MISFIT: f32 = 2e-5;
    /// How much more a realignment weighs a misfit than a ball's move.
    REALIGNMENT_WEIGHT: f32 = 1e5;
    /// The share of the squared misfits that a realignment must leave for them to count as stretch.
    STUBBORN_MISFIT: f32 = 0.95;
    /// Twice the damping ratio of the fastest vibration in bending. It quiets the rattle, and leaves slow swings.
    BENDING_DAMPING: f32 = 0.5;
    /// The `ω·h` of that vibration beyond which bending is softened. With its damping it is stable up to 1.5.
    STEEPEST_BENDING_PHASE: f32 = 1.25;
    /// A strain at which the cells of a jelly are checked for folding.
    FOLDING_STRAIN: f32 = 0.15;
    /// The share of its volume at rest that a cell is kept above, since springs cannot tell it from its mirror image.
    FLATTEST_CELL: f32 = 0.3;
    /// The most force with which a cell resists, over that of a spring of its jelly squeezed to nothing. Beyond it the
    /// cell gives way, since an obstacle can crush anything.
    CELL_STRENGTH: f32 = 0.5;
    /// The shortfall, over its volume at rest, that starts a relief. Less would keep a loaded jelly from resting.
    UNFOLDING_ONSET: f32 = 0.02;
    /// The share of its shortfall that a relief makes up. More would strain its springs at a stroke.
    UNFOLDING: f32 = 0.1;
    /// Substeps in which a tether that is too stiff to ring makes up its stretch. With fewer, it would jerk its load.
    TETHER_SETTLING: f32 = 4.0;
    /// The least moment of inertia of the balls that take the couple of friction on one of them, over that one's `m·r²`.
    /// With less they would be turned about as easily as the ball is moved, and would shake.
    THINNEST_PATCH: f32 = 8.0;
    /// The farthest that the rim of a ball may turn in a substep by a couple that no obstacle has yet answered, in radii.
    UNANSWERED_TURN: f32 = 0.01;
    /// The most rings of balls around it that are taken in to reach that. A rope never does about its own axis.
    PATCH_RINGS: u32 = 3;
    /// The frequency of the grab's spring, in radians a second: about as quick as a hand.
    GRAB_FREQUENCY: f32 = 20.0;
    /// The farthest that the grab's spring counts as stretched, in radii, so that walls can stand its force.
    GRAB_REACH: f32 = 50.0;

    // Rigid bodies

    /// A change of a contact's velocity, in radii a substep, after which a clump's contacts are solved again.
    RIGID_JOLT: f32 = 1e-3;
    /// The most times that they are solved in a substep. Each round leaves about half of what was unsolved.
    RIGID_ROUNDS: u32 = 10;
    /// The most times that the hinges between balls are solved in a substep. With fewer, a long chain of them stretches.
    HINGE_ROUNDS: u32 = 16;
    /// A change of a hinge's speeds, in radians or its sizes a substep, that is too small for another round.
    HINGE_JOLT: f32 = 1e-6;
    /// How far a hinge would part in a substep under its load alone, over its size.
    HINGE_STRETCH: f32 = 0.01;
    /// A hinge's misfit, in radians or over its size, that is left alone. It covers the rounding of its frames.
    HINGE_MISFIT: f32 = 1e-5;
    /// The farthest that closing a misfit moves a ball in a substep, in radii, and turns a party, in radians. More could
    /// take it through a wall.
    LONGEST_HINGE_RELIEF: f32 = 0.05;
    /// Radians in a substep of the shaking that a hinge's load could give a party, which is unstable at 2. Where the
    /// substeps cannot follow that or a party's spin, the hinge loses energy instead.
    HINGE_PHASE: f32 = 1.0;

    // Sleep

    /// The speed below which a ball is quiet, over `√(g·r)`, with `g` the field at the ball.
    QUIET_SPEED: f32 = 0.002;
    /// For how long all of an island must have been quiet, over `√(r/g)`. Together these keep awake whatever
    /// accelerates by more than a two-thousandth of `g`.
    SLEEP_DELAY: f32 = 8.0;
    /// A ball that gathers no speed is quiet at this many times that speed, but must stay so this many times as long.
    /// A loose ball can roll to and fro in its cage for minutes, and must not keep a pile awake.
    RATTLING: f32 = 5.0;
    /// The change of a speed in the time `√(r/g)`, over itself, that counts as none.
    STEADY_CHANGE: f32 = 0.007;
    /// The change of a rim speed, over `g·t`, that a spin counts as steady with. A sleeper keeps such a spin.
    STEADY_SPIN_CHANGE: f32 = 2e-5;
    /// A ball in a pile is also quiet while it stays within this many radii, which rules out `g/150` for all that time.
    SWAYING_DRIFT: f32 = 0.05;
    /// It must then be slower than this, over `√(g·r)`.
    SWAYING_SPEED: f32 = 0.04;
    /// And accelerate by less than this share of `g`, by which the forces that it sleeps with may be off.
    SWAYING_ACCELERATION: f32 = 0.1;
    /// The radii within which such a ball counts as [`RATTLING`] in its cage.
    CAGE: f32 = 0.15;
    /// The fastest that it may then turn, over `√(g/r)`.
    CAGED_SPIN: f32 = 0.25;
    /// The fewest balls that fall asleep while others of their island do not. Fewer would save less than they cost.
    FEWEST_TO_SLEEP_APART: u32 = 512;
    /// The same for an island that rests on sleepers already.
    FEWEST_TO_JOIN_SLEEPERS: u32 = 32;
    /// Steps between looks for islands that may sleep, each of which costs about a substep.
    SLEEP_INTERVAL: u64 = 8;
    /// A gap, over the contact distance, that still joins two balls into an island.
    ISLAND_GAP: f32 = 0.02;
    /// Layers of quiet balls that stay awake around one that is not. With fewer, sleepers would be jolted all the time.
    WAKEFUL_LAYERS: u32 = 2;
    /// Layers of sleepers that wake with one that is disturbed. Each waking costs a warm start.
    WAKING_LAYERS: u32 = 3;
    /// The change of a contact's impulse in one substep, over that impulse and a ball's weight, that a sleeper bears.
    BEARABLE_JOLT: f32 = 0.3;
    /// The net force that a sleeper bears, over its contacts' forces. Forces in a pile may be off by about as much.
    BEARABLE_IMBALANCE: f32 = 0.3;

    // Zones

    /// Steps between looks for islands that could be stepped apart, or for sleepers that could be left out.
    ZONING_INTERVAL: u64 = 16;
    /// The steps of a ball's travel that its territory has room for. With fewer, zones are planned more often.
    TERRITORY_STEPS: f32 = 8.0;
    /// The radii that it has room for besides, so that a waking can spread.
    TERRITORY_RADII: f32 = 16.0;
    /// The steps of travel that must be left before a step.
    LEEWAY_STEPS: f32 = 2.0;
    /// The radii that must be left before a step.
    LEEWAY_RADII: f32 = 10.0;
    /// The share of both those radii that a ball gets which is slower than [`SWAYING_SPEED`], and wakes few others.
    CALM_ROOM: f32 = 0.5;
    /// The radii that must be left after it, which hold the ball and the balls that it rests on.
    CLEARANCE_RADII: f32 = 3.0;
    /// The times that a step is repeated with wider territories, before all balls take it together.
    MOST_RETAKES: u32 = 4;
    /// What a zone costs, in substeps of one ball. It also costs about a substep for each of its balls.
    ZONE_COST: usize = 512;
    /// The fewest sleepers that are worth leaving out.
    FEWEST_DORMANT: usize = 128;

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
