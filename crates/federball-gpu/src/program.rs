//! Lists the dispatches for the rest of a step.
//!
//! A shader cannot start another, so the host offers substeps and searches, as many as the last step suggests, and the
//! device takes those that are due and skips the others. If they run out, the host offers more.

use crate::kernels::{self as work, Kernel, Part, Work};
use crate::launch::{Call, size_for};
use crate::layout::{BOUNCES, COHESION, CONTAINERS, PERIODIC, STABILIZATION};
use crate::layout::{CELLS, Control, OPEN, PAIRS, Params, SEARCH, SKINS, SPRINGS};
use crate::layout::{CLOSE_GATE, DAMP_GATE, FILL_GATE, SEARCH_GATE, SOLVE_GATE, WARM_GATE};
use crate::profile::Stage;
use crate::tiling;
use crate::tuning::{self, DAMPING_SPACING, GRID_ROUNDS, GROUP, MOST_ROUNDS, SORTED_BLOCK, WIDE};
use crate::watchdog::Allowance;

/// What the host expects of the rest of a step.
#[derive(Clone, Copy, Default)]
pub struct Forecast {
    pub substeps: u32,
    pub searches: u32,
    pub busy_rounds: u32,
}

pub struct Program<'a> {
    params: &'a Params,
    control: &'a Control,
    dimensions: usize,
    traits: u32,
    allowance: Allowance,
    stage: Stage,
    gate: u32,
    /// Whether much may be offered in vain. Else dispatches are direct, since a browser checks each indirect one.
    is_uncertain: bool,
    /// Whether a dispatch before has set the gates.
    has_gates: bool,
    pub calls: Vec<Call>,
}

impl<'a> Program<'a> {
    pub fn new(params: &'a Params, control: &'a Control, dimensions: usize, traits: u32, allowance: Allowance) -> Self {
        Self {
            params,
            control,
            dimensions,
            traits,
            allowance,
            stage: Stage::Opening,
            gate: WARM_GATE,
            is_uncertain: false,
            has_gates: false,
            calls: Vec::new(),
        }
    }

    /// Before a step, while the phase is `READ` and the buckets are blank.
    pub fn sort(&mut self) {
        self.cache_contacts();
        self.each(work::PLAN_SORT, 1);
        self.each_ball(work::COUNT_CELLS);
        self.each(work::ALLOT_CELLS, (1 << self.params.sort_bits) / SORTED_BLOCK * GROUP);
        self.each_ball(work::PLACE_BALLS);
    }

    /// From the start of a step, or from where the device has got to.
    pub fn step(&mut self, is_start: bool, forecast: Forecast) {
        let Control { phase, resume, is_loose, .. } = *self.control;
        if is_start {
            self.enter(Stage::Opening, WARM_GATE);
            self.each_ball(work::LOAD_BALLS);
        }
        if if is_start { self.params.is_edited | is_loose != 0 } else { phase == SEARCH } {
            self.search();
        }
        if is_start || phase == OPEN || (phase == SEARCH && resume == OPEN) {
            self.open();
        }
        // A search that is offered in vain costs about as much as a substep that is, and this spacing wastes the least.
        let spacing = (2 * forecast.substeps).checked_div(forecast.searches).map(|life| life.isqrt().max(1));
        self.is_uncertain = spacing.is_some();
        let substeps = forecast.substeps + 1 + spacing.map_or(0, |spacing| forecast.searches * (1 + spacing / 2));
        let substeps = substeps.min(self.allowance.substeps(self.params.balls));
        let taken = if is_start { 0 } else { self.control.substep };
        let resum_interval = tuning::of_engine("RESUM_INTERVAL") as u32;
        let has_many_substeps = self.control.substeps > tuning::of_engine("MANY_SUBSTEPS") as u32;
        let cycle = tuning::of_engine("CYCLE") as u32;
        // The first of a step's solves is no substep.
        let mut next_damping = (cycle + 1).saturating_sub(self.control.undamped_substeps).max(1 + u32::from(is_start));
        for substep in 1..=substeps {
            self.enter(Stage::Integration, SOLVE_GATE);
            self.each_if(PERIODIC, work::SUM_VIRIAL, self.expected(PAIRS));
            let tiles_integrate = substep != next_damping && !self.has_work_before_tiles();
            if !tiles_integrate {
                self.each_ball(work::INTEGRATE);
                // The damping would take a load that contacts bear already, but balls have yet to get, for a wave.
                self.inner_forces();
            }
            if substep == next_damping {
                self.damp();
                next_damping += if spacing.is_some() { DAMPING_SPACING } else { cycle };
            }
            self.solve(tiles_integrate);
            self.resolve_impacts(forecast.busy_rounds.min(MOST_ROUNDS).next_multiple_of(2));
            if (taken + substep) % resum_interval == 0 && has_many_substeps {
                self.enter(Stage::Opening, WARM_GATE);
                self.each_ball(work::CLEAR_WARM_START);
                self.warm_start();
            }
            if substep < substeps && spacing.is_some_and(|spacing| substep % spacing == 0) {
                self.search();
            }
        }
        self.close();
    }

    pub fn cache_contacts(&mut self) {
        self.enter(Stage::Search, SEARCH_GATE);
        self.each(work::CACHE_PAIRS, self.expected(PAIRS));
        self.each(work::SETTLE_WALLS, self.expected_walls());
        self.each(work::CACHE_SKINS, self.expected(SKINS));
    }

    fn search(&mut self) {
        let (items, found) = (self.params.balls + self.params.face_count, self.expected(PAIRS) + self.expected(SKINS));
        self.cache_contacts();
        self.each(work::CHOOSE_SWEEPS, 1);
        self.each_ball(work::SWEEP_BALLS);
        self.each(work::CHAIN_CACHED, found);
        self.each(work::ENTER_GRID, items);
        self.each(work::FIND_NEIGHBORS, items);
        self.each(work::FIND_WALLS, self.params.balls * self.params.searched_obstacles.min(1));
        self.stage = Stage::Coloring;
        self.each(work::COLOR_CONTACTS, found);
        self.each(work::ARRANGE_TILES, self.tiles() + self.dimensions as u32 * self.params.patches);
        self.each(work::ARRANGE_COLORS, 1);
        self.enter(Stage::Coloring, FILL_GATE);
        self.each(work::FILL_PAIRS, found);
        self.each(work::FILL_SKINS, found * self.params.face_count.min(1));
        self.each_ball(work::CLOSE_CHAINS);
    }

    fn open(&mut self) {
        self.enter(Stage::Opening, WARM_GATE);
        self.each(work::CHOOSE_SUBSTEPS, 1);
        self.warm_start();
        self.inner_forces();
        self.each(work::BEGIN_SOLVING, 1);
    }

    fn warm_start(&mut self) {
        self.by_color(work::WARM_SPRINGS);
        self.call(work::WARM_PAIRS.kernel(self.traits).part(Part::Tiled), self.tiles() * GROUP, 0);
        self.between_tiles(work::WARM_PAIRS);
        self.by_color(work::WARM_SKINS);
        self.each_ball(work::END_WARM_START);
    }

    fn damp(&mut self) {
        let nodes = self.control.grid_nodes.max(self.params.balls / 32) + 1;
        self.enter(Stage::Damping, DAMP_GATE);
        self.each(
            work::MEASURE_FIELD,
            self.params.balls * u32::from(self.params.attractors < self.params.attractors_end),
        );
        for work in [work::SUM_PAIRS, work::SUM_ISLANDS, work::JUDGE_ISLANDS, work::ENTER_CELLS] {
            self.each_ball(work);
        }
        self.each(work::SUM_CORNERS, 4 * nodes);
        self.each(work::ASSEMBLE_NODES, nodes);
        if self.control.grid_nodes > WIDE {
            (0..GRID_ROUNDS / 2).for_each(|turn| self.call(work::RELAX_NODES.kernel(self.traits), nodes, turn));
        } else {
            self.each(work::RELAX_GRID, 1);
        }
        self.each_ball(work::SHARE_OUT);
        self.each_ball(work::CORRECT_BALLS);
    }

    fn has_work_before_tiles(&self) -> bool {
        self.expected(SPRINGS) + self.expected(CELLS) + self.params.balloon_count > 0 || self.traits & COHESION != 0
    }

    /// One pass over all constraints.
    fn solve(&mut self, tiles_integrate: bool) {
        self.enter(Stage::Springs, SOLVE_GATE);
        self.by_color(work::SOLVE_SPRINGS);
        self.by_color(work::SOLVE_CELLS);
        self.stage = Stage::Contacts;
        self.call(work::SOLVE_TILES.kernel(self.traits), self.tiles() * GROUP, tiles_integrate.into());
        self.between_tiles(work::SOLVE_PAIRS);
        self.by_color(work::SOLVE_SKINS);
        self.stage = Stage::Walls;
        self.each(work::FINISH_OUTER, self.control.outer_balls.max(self.params.balls / 4) + 1);
    }

    /// Those of the next substep, with dispatches for so many `rounds`. Then the device decides what follows.
    fn resolve_impacts(&mut self, rounds: u32) {
        self.stage = Stage::Impacts;
        self.each(work::OBSERVE, rounds.min(1));
        for round in 0..rounds {
            self.call(work::SCHEDULE_IMPACTS.kernel(self.traits), self.params.balls / 4, round % 2);
            self.call(work::FIRE_IMPACTS.kernel(self.traits), self.params.balls / 4, round % 2);
        }
        self.each_if(BOUNCES, work::FINISH_ROUNDS, 1);
        self.each(work::ADVANCE, 1);
    }

    fn inner_forces(&mut self) {
        self.each(work::INFLATE, self.params.balloon_count.saturating_mul(GROUP));
        self.each_if(STABILIZATION, work::STABILIZE, self.params.balls);
        self.each_if(COHESION, work::COHERE, self.params.balls);
    }

    fn close(&mut self) {
        self.enter(Stage::Closing, CLOSE_GATE);
        self.each(work::SURVEY_SKINS, self.expected(SKINS));
        self.each(work::SURVEY_SPRINGS, self.expected(SPRINGS));
        self.each(work::SETTLE_WALLS, self.expected_walls());
        self.each_if(CONTAINERS, work::CONFINE_BALLS, self.params.balls);
        self.each_ball(work::FINISH_BALLS);
        self.sight();
    }

    pub fn sight(&mut self) {
        self.each(work::SIGHT_BALLS, self.params.balls * u32::from(self.params.zones < self.params.zones_end));
    }

    /// How many threads things of a kind are likely to keep busy. It is 0 only if there can be none.
    fn expected(&self, kind: u32) -> u32 {
        let listed = self.control.listed[kind as usize];
        match kind {
            SPRINGS | CELLS => listed,
            SKINS if self.params.face_count == 0 => 0,
            SKINS => listed.max(self.params.face_count),
            _ => listed.max(self.params.balls),
        }
    }

    fn expected_walls(&self) -> u32 {
        let guess = if self.control.has_lists == 0 { self.params.balls / 16 } else { self.control.walls };
        (guess + 1) * self.params.searched_obstacles.min(1)
    }

    fn tiles(&self) -> u32 {
        tiling::tiles(self.params.balls, self.dimensions)
    }

    fn enter(&mut self, stage: Stage, gate: u32) {
        (self.stage, self.gate) = (stage, gate);
    }

    fn call(&mut self, kernel: Kernel, threads: u32, turn: u32) {
        let is_gated = self.is_uncertain && self.has_gates && !kernel.is_deciding();
        self.has_gates |= kernel.is_deciding();
        let (size, gate) = (size_for(threads.div_ceil(GROUP)), is_gated.then_some(self.gate));
        self.calls.push(Call { kernel, size, turn, gate, stage: self.stage });
    }

    /// Only in a world that has a trait.
    fn each_if(&mut self, needed: u32, work: &'static Work, threads: u32) {
        if self.traits & needed != 0 {
            self.each(work, threads);
        }
    }

    fn each(&mut self, work: &'static Work, threads: u32) {
        if threads > 0 {
            self.call(work.kernel(self.traits), threads, 0);
        }
    }

    fn each_ball(&mut self, work: &'static Work) {
        self.each(work, self.params.balls);
    }

    /// The pairs in patches, and the strays.
    fn between_tiles(&mut self, work: &'static Work) {
        for layer in (1..=self.dimensions as u32).filter(|_| self.params.patches > 0) {
            self.call(work.kernel(self.traits).part(Part::Tiled), self.params.patches * GROUP, layer);
        }
        if self.params.has_strays != 0 {
            self.by_color(work);
        }
    }

    fn by_color(&mut self, work: &'static Work) {
        let Some(kind) = work.kind().filter(|&kind| self.expected(kind) > 0) else { return };
        let (kernel, widest) = (work.kernel(self.traits), self.control.widest[kind as usize]);
        (0..self.params.wide[kind as usize]).for_each(|color| self.call(kernel, widest, color));
        self.call(kernel.part(Part::Tail), 1, 0);
    }
}
