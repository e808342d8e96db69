//! The constants and records that both the host and the shaders use. Their WGSL is made from the Rust.

use bytemuck::{Pod, Zeroable};

use crate::tuning::{COLORS, VIRIAL_STRIPES};

// Each of these is a WGSL alias too. A `Triple` or a `Four` must begin at a multiple of 16 bytes.
type Triple = [f32; 3];
type Four = [u32; 4];
type Atomic = u32;
type TwoAtomics = [u32; 2];
type Worsts = [u32; WORSTS as usize];

const ALIASES: &str = "alias Triple = vec3f;\nalias Four = vec4u;\nalias Atomic = atomic<u32>;\n\
    alias TwoAtomics = array<Atomic, 2>;\nalias Worsts = array<Atomic, WORSTS>;\n";

/// Declares constants for the host, and a function `declarations` that gives their WGSL.
macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident: $kind:ty = $value:expr;)*) => {
        $($(#[$doc])* pub const $name: $kind = $value;)*

        fn declarations() -> String {
            [$(format!("const {}: {} = {:?};\n", stringify!($name), stringify!($kind), $name)),*].concat()
        }
    };
}

pub(crate) use constants;

macro_rules! records {
    ($($(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $field:ident: $kind:ty,)* $(..$rest:literal)? })*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
            #[repr(C)]
            pub struct $name { $($(#[$note])* pub $field: $kind,)* }
        )*

        const RECORDS: &str = concat!($(
            "struct ", stringify!($name), " {\n", $(stringify!($field: $kind), ",\n",)* $($rest,)? "}\n",
        )*);

        #[cfg(test)]
        pub fn offsets() -> Vec<(&'static str, Vec<usize>)> {
            vec![$((stringify!($name), vec![$(std::mem::offset_of!($name, $field)),*])),*]
        }
    };
}

pub fn wgsl() -> String {
    [ALIASES, &declarations(), RECORDS].concat()
}

/// Those of the bits that are set.
pub fn bits<const N: usize>(flags: [(bool, u32); N]) -> u32 {
    flags.iter().filter(|(is_set, _)| *is_set).map(|(_, bit)| bit).sum()
}

constants! {
    NONE: u32 = u32::MAX;
    MAGNITUDE: f32 = federball::limits::MAGNITUDE;
    /// The inverse mass of a ball that a sink has taken.
    GONE: f32 = -1.0;

    /// The kinds of things that have colours.
    PAIRS: u32 = 0;
    SKINS: u32 = 1;
    SPRINGS: u32 = 2;
    CELLS: u32 = 3;
    /// The kinds of cached contacts, after the first two above.
    WALLS: u32 = 2;
    FACE_POINTS: u32 = 3;

    /// After the [`Control`] lies where each colour of each kind starts, and after that the heap.
    START_COUNT: u32 = 4 * (COLORS + 1);
    /// Places in the heap: the size of each colour, the sums for the stress, and the obstacles' loads.
    COUNTS: u32 = 0;
    VIRIALS: u32 = COUNTS + 2 * COLORS;
    LOADS: u32 = VIRIALS + 6 * VIRIAL_STRIPES;
    /// The words that a tile or a patch has in the heap.
    TILE_ROW: u32 = 34;

    /// The gates of indirect dispatches, and how many sizes each has.
    SEARCH_GATE: u32 = 0;
    FILL_GATE: u32 = 1;
    WARM_GATE: u32 = 2;
    SOLVE_GATE: u32 = 3;
    DAMP_GATE: u32 = 4;
    CLOSE_GATE: u32 = 5;
    GATES: u32 = 6;
    SIZES: u32 = 64;

    /// The phases of a step. `REPEAT` solves the constraints without moving the balls, and `RESIZE` does so for a
    /// substep of another length.
    OPEN: u32 = 0;
    WARM: u32 = 1;
    REPEAT: u32 = 2;
    RESIZE: u32 = 3;
    SUBSTEP: u32 = 4;
    IMPACTS: u32 = 5;
    SEARCH: u32 = 6;
    CLOSE: u32 = 7;
    READ: u32 = 8;
    /// Those in which the device waits for larger buffers or wider dispatches, and those in which it has given up.
    FULL: u32 = 9;
    NARROW: u32 = 10;
    TANGLED: u32 = 11;
    DIVERGED: u32 = 12;

    /// Places in [`Control::worst`].
    WORST_OVERLAP: u32 = 0;
    /// How far a contact is from where it belongs, in radii, and its impulse over that at which it buckles.
    WORST_MISFIT: u32 = 1;
    WORST_LOAD: u32 = 2;
    /// The substeps a second that the contacts' motion, the fields and the loads on springs need.
    WORST_MOTION: u32 = 3;
    WORST_FIELD: u32 = 4;
    WORST_SPRING: u32 = 5;
    WORSTS: u32 = 6;

    /// Bits of a contact's state: the substeps for which it has no impacts, and whether it ignores its gap.
    COOLDOWN_BITS: u32 = 7;
    CLOSED: u32 = 8;

    /// Bits of [`Spring::kinds`].
    QUADRATIC: u32 = 1;
    PULL_ONLY: u32 = 2;
    RIGID: u32 = 4;
    BRACE: u32 = 8;
    BROKEN: u32 = 16;

    /// The traits of a world. A kernel is compiled without the code for those that it lacks.
    FACES: u32 = 1;
    /// Groups, springs or soft bodies that keep balls from colliding.
    FILTERS: u32 = 2;
    ROLLING: u32 = 4;
    /// Attractors, applied forces or a grab.
    FIELDS: u32 = 8;
    /// Pieces other than planes, and obstacles that have moved.
    SHAPES: u32 = 16;
    MOTION: u32 = 32;
    /// Springs that are muscles, break or yield.
    CHANGES: u32 = 64;
    /// Impacts in the last steps. Without it, the first one makes the device wait for the host.
    BOUNCES: u32 = 128;
    STABILIZATION: u32 = 256;
    CONTAINERS: u32 = 512;
    COHESION: u32 = 1024;
    PERIODIC: u32 = 2048;

    PLANE: u32 = 0;
    BOWL: u32 = 1;
    CAPSULE: u32 = 2;
    TRIANGLE: u32 = 3;
    BLOCK: u32 = 4;
    OBSTACLE_ROWS: u32 = 8;
}

records! {
    /// What the host tells the device.
    Params {
        gravity: Triple,
        overlap: f32,
        grab_target: Triple,
        grabbed: u32,
        /// The wind times the air's drag.
        breeze: Triple,
        /// The periodic box at the start of the step. A period is 0 along an axis on which it does not repeat.
        shortest_period: f32,
        box_center: Triple,
        shear_offset: f32,
        periods: Triple,
        shear_speed: f32,
        /// For each kind, the colours that have a dispatch of their own.
        wide: Four,
        grab_burden: f32,
        grab_strongest: f32,
        seconds: f32,
        ringing_rate: f32,
        most_substeps: u32,
        has_fixed_substeps: u32,
        /// The balls that have a row for an applied force.
        forced_balls: u32,
        /// Whether the step must begin with a search.
        is_edited: u32,
        /// Unknown to the shader compiler.
        zero: u32,
        /// The number of this submission.
        serial: u32,
        balls: u32,
        face_count: u32,
        balloon_count: u32,
        searched_obstacles: u32,
        /// The balls that a sort leaves where they are, and the others that lie before the last of those.
        attached_balls: u32,
        gap_count: u32,
        /// The bits of a sort's keys, and the patches in a layer, which are a power of two or none.
        sort_bits: u32,
        patches: u32,
        /// Whether the dispatches for stray pairs are offered.
        has_strays: u32,
        /// How many things the growing buffers hold.
        cache_room: u32,
        found_room: u32,
        skin_room: u32,
        wall_room: u32,
        sighting_room: u32,
        /// One less than the buckets of the search's grid, and than the places for nodes of the damping's.
        bucket_mask: u32,
        grid_mask: u32,
        /// Places in the heap.
        queue: u32,
        agenda: u32,
        grid_keys: u32,
        grid_heads: u32,
        parents: u32,
        island_sums: u32,
        claims: u32,
        tile_rows: u32,
        /// Places among the rows of the scenery.
        obstacles: u32,
        pieces: u32,
        obstacle_tree: u32,
        obstacle_tree_end: u32,
        attractors: u32,
        attractors_end: u32,
        zones: u32,
        zones_end: u32,
        faces: u32,
        joints: u32,
        cells: u32,
        balloons: u32,
        materials: u32,
        forces: u32,
        gaps: u32,
    }

    /// What the device has decided. It is all that the host reads during a step.
    Control {
        /// For each kind: how many there are, their colours, those worth a dispatch, and the size of the largest.
        listed: Four,
        colors: Four,
        wide: Four,
        widest: Four,
        /// The last sort: the bits of its keys for each axis, the size of its cells, and the balls that there were.
        sort_bits: Four,
        sort_cell: f32,
        sorted_balls: u32,
        allotted: Atomic,
        /// Whether it was in this step, and the axis along which the balls were spread least.
        has_sorted: u32,
        thinnest_axis: u32,
        /// The pairs in tiles or patches, and those in tiles. The strays come after the first.
        tiled: Atomic,
        within_tiles: Atomic,
        outer_balls: Atomic,
        walls: u32,
        listed_balls: u32,
        /// The submission's number, added up for each of its batches that ran to its end.
        echoes: u32,

        phase: u32,
        /// The phase after a search.
        resume: u32,
        substep: u32,
        substeps: u32,
        /// Differs from substep to substep.
        stamp: u32,
        /// The seconds from the start of the step to the present positions.
        now: f32,
        h: f32,
        /// The share of its change that a closed contact takes, and the substep that it is then as stiff as, or 0.
        firmness: f32,
        soft_h: f32,
        /// The time and the substep at which it got its length, and how much longer it then became.
        schedule_start: f32,
        schedule_first: u32,
        stretch: f32,
        /// The substeps that the last solve wants for the rest of the step instead, or `NONE`.
        revised_count: u32,
        resizes: u32,
        is_observed: u32,

        /// Substeps a second: those chosen, those needed at once, and the most that this cycle has needed.
        rate: f32,
        least_rate: f32,
        need: f32,
        /// Those that the loads on springs call for and get, and for how long they have needed clearly less.
        spring_demand: f32,
        spring_rate: f32,
        spring_idle_seconds: f32,
        /// The factor on the rate for loads, which rises while overlap persists.
        boost: f32,
        /// The worst of the last solve.
        misfit: f32,
        needs_relief: u32,
        cycle_phase: u32,
        unrelieved_substeps: u32,
        undamped_substeps: u32,
        has_damped: u32,
        grid_nodes: Atomic,
        grid_cells: Atomic,
        is_capped: u32,
        /// The bits of the largest values that a step has seen.
        worst: Worsts,

        /// The margin over the radius, and the share of all margins that there is room for.
        margin: f32,
        thrift: f32,
        /// For how long the sweeps run, and the time in the middle of that.
        span: f32,
        halfway: f32,
        cell_size: f32,
        levels: Atomic,
        /// Substeps and steps since the last search.
        age: u32,
        age_in_steps: u32,
        /// In this step, and in this substep.
        searches: u32,
        repeats: u32,
        /// Whether a ball has left its margin. Any thread may set the first, and only later dispatches read it.
        is_overrun_by_solve: u32,
        is_overrun_by_impact: Atomic,
        is_loose: u32,
        has_lists: u32,
        is_cached: u32,
        is_filling: u32,
        cached: Atomic,
        found: Atomic,
        found_skins: Atomic,
        found_walls: Atomic,
        found_colors: TwoAtomics,

        queued: TwoAtomics,
        scheduled: TwoAtomics,
        rounds: u32,
        busy_rounds: u32,
        most_busy_rounds: u32,

        /// Whether a jelly is strained, and a cell too flat. Any thread may set them, and only later dispatches read them.
        is_strained: u32,
        is_flattened: u32,
        has_broken: Atomic,
        softened: Atomic,
        sighted: Atomic,
        rescued: Atomic,
        /// The first ball that has diverged.
        lost: Atomic,
        .."starts: array<u32, START_COUNT>,\nheap: array<Atomic>,\n"
    }

    /// A ball between steps, as far as a picture needs it.
    Shown {
        position: Triple,
        radius: f32,
        velocity: Triple,
        pressure: f32,
    }

    /// The rest of its motion.
    Detail {
        spin: Triple,
        peak_stress: f32,
        residual: Triple,
        unused: u32,
        relief: Triple,
        confinement: f32,
    }

    /// What no step changes of a ball.
    Fact {
        rest: Triple,
        neighbor_distance: f32,
        member_of: u32,
        collides_with: u32,
        first_joint: u32,
        end_joint: u32,
        inverse_mass: f32,
        material: u32,
        drag: f32,
        body: u32,
    }

    /// Stiffness, damping, impulse and forces are per reduced mass. A strain of 0 stands for none.
    Spring {
        impulse: Triple,
        tension: f32,
        a: u32,
        b: u32,
        kinds: u32,
        mass: f32,
        length: f32,
        stiffness: f32,
        damping: f32,
        crowding: f32,
        original_length: f32,
        yield_strain: f32,
        break_strain: f32,
        stabilization: f32,
        /// Of its muscle, at the start of the step.
        amplitude: f32,
        frequency: f32,
        phase: f32,
        load: f32,
        burden: f32,
        unused: u32,
        spare: u32,
        padding: u32,
    }

    Sighting {
        position: Triple,
        index: u32,
        velocity: Triple,
        unused: u32,
    }

    /// A row of a table that is bound twice: as `turn` at the colour, layer or parity that a dispatch is for, and as
    /// `launch` at its size. DirectX 12 does not tell an indirect dispatch how many groups it has.
    Turn {
        number: u32,
        groups: u32,
    }
}
