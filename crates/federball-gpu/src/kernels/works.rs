//! Every function of the shaders that the host dispatches: when it is due, for how many things, and what it binds.

use super::{Form, Work};
use crate::buffers::{Slot, Slot::*};
use crate::layout::{self, CHANGES, COHESION, FACES, FIELDS, FILTERS, MOTION, ROLLING, SHAPES};

macro_rules! works {
    ($($constant:ident = $name:ident, $form:expr, $binds:expr $(, $minds:expr)?;)*) => {
        $(pub const $constant: &Work = &Work { name: stringify!($name), form: $form, binds: &$binds, minds: 0 $(| $minds)? };)*
        pub const WORKS: &[&Work] = &[$($constant),*];
    };
}

const fn each(due: &'static str, count: &'static str) -> Form {
    Form::Each { due, count }
}

const fn together(due: &'static str, count: &'static str) -> Form {
    Form::Together { due, count, gather: "" }
}

/// For a function that calls `note_worst`.
const fn survey(due: &'static str, count: &'static str) -> Form {
    Form::Together { due, count, gather: GATHER_WORST }
}

const fn by_color(due: &'static str, kind: u32) -> Form {
    Form::ByColor { due, kind, gather: "" }
}

/// For the solve of a kind of contacts, which calls `note_worst`.
const fn solve(kind: u32) -> Form {
    Form::ByColor { due: SOLVING, kind, gather: GATHER_WORST }
}

const GATHER_WORST: &str = "gather_worst(lane);";
pub(super) const DAMPING: &str = "is_damping()";
const BALLS: &str = "params.balls";
const ITEMS: &str = "params.balls + params.face_count";
const PAIRS: &str = "control.listed[PAIRS]";
const SKINS: &str = "control.listed[SKINS]";
const FOUND: &str = "control.listed[PAIRS] + control.listed[SKINS]";
const SEARCHING: &str = "is_searching()";
const CACHING: &str = "is_caching()";
const SORTING: &str = "control.has_sorted != 0u";
pub(super) const FILLING: &str = "control.is_filling != 0u";
const WARMING: &str = "is_warming()";
const NODES: &str = "atomicLoad(&control.grid_nodes)";
const SOLVING: &str = "is_solving()";
const STRAINED: &str = "is_solving() && control.is_strained != 0u";
const CLOSING: &str = "control.phase == CLOSE";
const CONTACTS: [Slot; 7] = [Balls, Bases, Courses, Links, Impulses, Walls, Scenery];
const SOLVED_PAIRS: [Slot; 6] = [Balls, Bases, Links, Impulses, Rollings, Scenery];

works! {
    PLAN_SORT = plan_sort, Form::Whole, [Shown];
    COUNT_CELLS = count_cell, each(SORTING, BALLS), [Shown, Facts, Buckets];
    ALLOT_CELLS = allot_cells, Form::Whole, [Buckets];
    PLACE_BALLS = place_ball, each(SORTING, BALLS), [Shown, Facts, Buckets, Courses, Scenery];
    LOAD_BALLS = load_ball, survey("true", BALLS), [Shown, Details, Facts, Balls, Bases, Courses, Scenery];

    CACHE_PAIRS = cache_pair, each(CACHING, PAIRS), [Courses, Links, Impulses, Rollings, Cache], ROLLING;
    SETTLE_WALLS = settle_walls, Form::Whole, [Walls, Balls, Courses, Cache, Scenery];
    CACHE_SKINS = cache_skin, each(CACHING, SKINS), [Courses, Skins, Cache];
    CHOOSE_SWEEPS = choose_sweeps, Form::Whole, [Balls, Courses];
    SWEEP_BALLS = sweep_ball, together(SEARCHING, BALLS), [Balls, Courses, Marks, Links, Buckets];
    CHAIN_CACHED = chain_cached, together(SEARCHING, "atomicLoad(&control.cached)"), [Marks, Cache];
    ENTER_GRID = enter_grid, Form::Together { due: SEARCHING, count: ITEMS, gather: "gather_levels(lane);" }, [Courses, Scenery, Nodes, Buckets], FACES;
    FIND_NEIGHBORS = find_neighbors, Form::Whole, [Nodes, FullBuckets, Courses, Facts, Scenery, Marks, Found], FACES | FILTERS;
    FIND_WALLS = find_walls, together(SEARCHING, BALLS), [Courses, Facts, Scenery, Walls], SHAPES | MOTION;
    COLOR_CONTACTS = color_contacts, Form::Whole, [Found, Scenery, Balls, Marks], FACES;
    ARRANGE_TILES = arrange_tile, together(SEARCHING, "row_count()"), [];
    ARRANGE_COLORS = arrange_colors, Form::Deciding, [Gates];
    FILL_PAIRS = fill_pair, each(FILLING, FOUND), [Found, Courses, Marks, Cache, Links, Impulses, Rollings], ROLLING;
    FILL_SKINS = fill_skin, each(FILLING, FOUND), [Found, Balls, Courses, Marks, Cache, Skins, Scenery];
    CLOSE_CHAINS = close_chain, each(FILLING, BALLS), [Balls, Courses, Marks, Cache, Walls, Outer, Scenery];

    CHOOSE_SUBSTEPS = choose_substeps, Form::Deciding, [Gates];
    WARM_SPRINGS = warm_spring, by_color(WARMING, layout::SPRINGS), [Balls, Bases, Springs];
    WARM_PAIRS = warm_pair, by_color(WARMING, layout::PAIRS), [Balls, Bases, Links, Impulses, Rollings], ROLLING;
    WARM_SKINS = warm_skin, by_color(WARMING, layout::SKINS), [Balls, Bases, Skins];
    CLEAR_WARM_START = clear_warm_start, each(WARMING, BALLS), [Bases];
    END_WARM_START = end_warm_start, each(WARMING, BALLS), [Balls, Bases, Courses, Walls, Scenery];
    BEGIN_SOLVING = begin_solving, Form::Deciding, [Gates];

    SUM_VIRIAL = sum_virial, Form::Whole, [Balls, Links, Impulses, Springs, Scenery], COHESION;
    INTEGRATE = integrate, each("is_integrating()", BALLS), [Balls, Bases, Courses, Scenery], FIELDS;
    INFLATE = inflate, Form::Whole, [Balls, Bases, Scenery];
    STABILIZE = stabilize, each("are_forces_due()", BALLS), [Balls, Bases, Courses, Facts, Springs, Scenery];
    COHERE = cohere, each("are_forces_due()", BALLS), CONTACTS, SHAPES | MOTION;
    SOLVE_SPRINGS = solve_spring, by_color(SOLVING, layout::SPRINGS), [Balls, Springs], CHANGES;
    SOLVE_CELLS = solve_cell, by_color(STRAINED, layout::CELLS), [Balls, Bases, Scenery];
    SOLVE_TILES = solve_tiles, Form::Whole, [Balls, Bases, Courses, Links, Impulses, Rollings, Scenery], FIELDS | ROLLING;
    SOLVE_PAIRS = solve_pair, solve(layout::PAIRS), SOLVED_PAIRS, ROLLING;
    SOLVE_SKINS = solve_skin, solve(layout::SKINS), [Balls, Bases, Skins];
    FINISH_OUTER = finish_outer, survey(SOLVING, "atomicLoad(&control.outer_balls)"), [Balls, Bases, Courses, Walls, Outer, Scenery], SHAPES | MOTION;
    OBSERVE = observe, Form::Whole, [];
    SCHEDULE_IMPACTS = schedule_impacts, Form::Whole, [Balls, Courses, Links, Impulses, Walls, Scenery], SHAPES | MOTION;
    FIRE_IMPACTS = fire_impact, together("are_impacts_due()", "atomicLoad(&control.scheduled[turn.number])"), CONTACTS, SHAPES | MOTION;
    FINISH_ROUNDS = finish_rounds, Form::Whole, CONTACTS, SHAPES | MOTION;
    ADVANCE = advance, Form::Deciding, [Gates];

    MEASURE_FIELD = measure_field, survey(DAMPING, BALLS), [Balls, Courses, Scenery];
    SUM_PAIRS = sum_pairs, each(DAMPING, BALLS), [Balls, Courses, Links, Impulses, Waves, Scenery];
    SUM_ISLANDS = sum_islands, Form::Whole, [Balls, Courses, Walls, Scenery, Waves], SHAPES | MOTION;
    JUDGE_ISLANDS = judge_island, each(DAMPING, BALLS), [Waves];
    ENTER_CELLS = enter_cell, each(DAMPING, BALLS), [Balls, Courses, Waves, Grid];
    SUM_CORNERS = sum_corner, together(DAMPING, "atomicLoad(&control.grid_cells) * CORNERS"), [Balls, Waves, Grid];
    ASSEMBLE_NODES = assemble_node, together(DAMPING, NODES), [Grid];
    RELAX_NODES = relax_node, together(DAMPING, NODES), [Grid];
    RELAX_GRID = relax_grid, Form::Whole, [Grid];
    SHARE_OUT = share_out, each(DAMPING, BALLS), [Balls, Courses, Links, Impulses, Waves, Grid];
    CORRECT_BALLS = correct_ball, each(DAMPING, BALLS), [Balls, Bases, Courses, Links, Impulses, Walls, Waves];

    SURVEY_SKINS = survey_skin, survey(CLOSING, SKINS), [Balls, Skins];
    SURVEY_SPRINGS = survey_spring, survey(CLOSING, "control.listed[SPRINGS]"), [Balls, Springs];
    CONFINE_BALLS = confine, each(CLOSING, BALLS), [Balls, Courses, Facts, Scenery], SHAPES | MOTION;
    FINISH_BALLS = finish_ball, survey(CLOSING, BALLS), [Balls, Courses, Links, Impulses, Walls, Shown, Details];
    SIGHT_BALLS = sight_ball, each(CLOSING, BALLS), [Shown, Facts, Scenery, Sightings];
    ECHO = echo, Form::Whole, [];
}
