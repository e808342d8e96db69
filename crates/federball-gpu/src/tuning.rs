//! The constants that only the GPU has, each with its unit and its reason. Those of the physics are the engine's, in
//! `federball::internals::TUNING`, and the shaders get both kinds from here.

use crate::layout::constants;

/// The declarations of all of them.
pub fn wgsl() -> String {
    let declare = |(name, value): &(&str, f32)| format!("const {name}: f32 = {value:?};\n");
    federball::internals::TUNING.iter().map(declare).chain([declarations()]).collect()
}

/// One of the engine's constants that the host needs too.
pub fn of_engine(wanted: &str) -> f32 {
    let found = federball::internals::TUNING.iter().find(|(name, _)| *name == wanted);
    found.unwrap_or_else(|| panic!("the engine has no constant {wanted}")).1
}

constants! {
    // Dispatches

    /// Threads in a workgroup. Every device allows that many.
    GROUP: u32 = 128;
    /// A colour of more contacts than this has a dispatch of its own. For fewer, one workgroup is quicker than that.
    /// So has every other round of the coarse damping, for more nodes than this.
    WIDE: u32 = 4 * GROUP;
    /// The most colours with a dispatch of their own. Only balls among far smaller ones need more.
    MOST_WIDE: u32 = 64;
    /// Contacts in the other colours beyond which the step waits for wider dispatches, since one workgroup takes them.
    LONGEST_TAIL: u32 = 16_384;
    /// The most colours. The last one takes all that found no other.
    COLORS: u32 = 1024;
    /// The most contacts in that last colour. One thread takes them, and a driver stops one that runs for too long.
    LONGEST_SERIAL: u32 = 30_000;
    /// Random colours that a contact tries before it takes a ticket, which always succeeds but makes more colours.
    COLOR_ATTEMPTS: u32 = 64;

    // Tiles

    /// Balls in a tile. Their motion takes 12 of the 16 KiB that every device gives a workgroup.
    DISCS_IN_A_TILE: u32 = 512;
    SPHERES_IN_A_TILE: u32 = 256;
    /// Tiles up to which all pairs between them are strays. One workgroup is then quicker than the patches' dispatches.
    FEW_TILES: u32 = 4;
    /// The offset between layers of patches, in cells of the search. A pair that is longer may become a stray.
    PATCH_CELLS: f32 = 2.0;
    /// Steps after the last stray pair in which dispatches for more are offered. Later, one makes the device wait.
    STRAY_STEPS: u32 = 10;
    /// The cells of a sort, in mean radii, so that each holds about 8 balls.
    SORTED_DISC_CELL: f32 = 6.0;
    SORTED_SPHERE_CELL: f32 = 4.0;
    /// Cells whose balls a sort keeps together. Fewer would split more tiles between distant blocks.
    SORTED_BLOCK: u32 = 4 * GROUP;
    /// The balls are sorted anew once the pairs between tiles have grown by this factor, and by one for so many balls.
    SEAM_GROWTH: f32 = 1.25;
    BALLS_FOR_A_NEW_SEAM: u32 = 64;

    /// Sums among which the threads spread their parts of the stress, so that few meet at one.
    VIRIAL_STRIPES: u32 = 64;

    // The neighbour list. A ball that exceeds its margin has all lists made anew here, so the CPU's values do not fit.

    /// The margin of a new world, in radii.
    STARTING_MARGIN: f32 = 0.15;
    /// The margin at its most in 2D and in 3D, in radii. A thicker one lists more pairs than a search costs.
    THICKEST_DISC_MARGIN: f32 = 0.5;
    THICKEST_SPHERE_MARGIN: f32 = 0.35;
    /// The most that speed nearby adds to it, in radii.
    LIVELIEST_DISC_MARGIN: f32 = 0.6;
    LIVELIEST_SPHERE_MARGIN: f32 = 0.4;
    /// Substeps within which a list had too thin a margin, and beyond which it had a thicker one than pays.
    BRIEF_LIST_SUBSTEPS: u32 = 8;
    LASTING_LIST_SUBSTEPS: u32 = 32;
    /// The radii that the mean ball's sweep is long. Longer sweeps list too many pairs.
    MEAN_SWEEP: f32 = 2.0;
    /// Balls from which the length of the sweeps and the size of the grid's cells are chosen, by one workgroup.
    SAMPLES: u32 = 4 * GROUP;
    /// Searches that one solve may cause before the step goes on regardless.
    MOST_REPEATS: u32 = 4;
    /// Neighbours that a thread collects before it judges them, which keeps the threads of a group in step.
    NEAR: u32 = 16;
    /// The factor on all margins when the pairs do not fit into the device's largest buffer.
    THRIFT: f32 = 0.6;
    /// The least share of their margins that this leaves. With less, every substep would need a search.
    LEAST_THRIFT: f32 = 0.03;

    // Coarse damping

    /// Rounds of its solve. They reach waves of about as many cells. A multiple of 4, up to twice `MOST_WIDE`.
    GRID_ROUNDS: u32 = 64;
    /// Balls for each place in the table of nodes. A pile needs one for 60, and a pair of balls 4 or 8.
    BALLS_FOR_A_NODE: u32 = 4;
    /// Places that are tried for a node. In a table that is half full, one in ten thousand needs more.
    GRID_PROBES: u32 = 24;
    /// Substeps by which a damping may come before the end of its cycle.
    EARLY_DAMPING: u32 = 2;
    /// Substeps between offers of a damping while searches shift its turn.
    DAMPING_SPACING: u32 = 4;

    // Impacts

    /// Radii that two elastic balls may close by in a substep. A round orders only the impacts of neighbours, so in a
    /// longer substep a chain of them can reach a ball whose own impact has fired, and leave an overlap.
    PAIR_CLOSING: f32 = 0.5;
    /// The most balls and contacts in one cluster, which a thread keeps in its registers.
    CLUSTER_BALLS: u32 = 12;
    CLUSTER_IMPACTS: u32 = 16;
    /// A round of impacts with more balls than this is worth dispatches of its own.
    BUSY: u32 = 4 * GROUP;
    /// The most such rounds that are offered in a substep. One workgroup takes the rest.
    MOST_ROUNDS: u32 = 32;
    /// The turns that this workgroup's threads take in one dispatch, which must not last long.
    MOST_VISITS: u32 = 96;
    /// Steps after an impact for which the kernels keep the code for more.
    BOUNCY_STEPS: u32 = 10;

    // Submissions

    /// The seconds that one should last: far below what any system tolerates, yet the round trips cost little.
    SUBMISSION_SECONDS: f32 = 0.05;
    /// The most substeps in one, however quick they are, which bounds what is offered in vain.
    SUBMISSION_SUBSTEPS: u32 = 192;
    /// Dispatches that are handed over together. The device starts on them while the host records the next.
    BATCH: u32 = 64;
    /// Substeps times balls in one submission, until one has been timed. That is about 50 ms of a laptop's bandwidth.
    FIRST_SUBMISSION: f32 = 8e6;
}
