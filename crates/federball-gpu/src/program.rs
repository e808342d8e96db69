//! Lists the dispatches for the rest of a step.
//!
//! A shader cannot start another, so the host offers substeps and searches, as many as the last step suggests, and the
//! device takes those that are due and skips the others. If they run out, the host offers more.

use crate::buffers::{Buffers, TURN_STRIDE};
use crate::kernels::{self as work, Kernel, Work};
use crate::layout::{CELLS, CONTAINERS, Control, OPEN, PAIRS, Params, SEARCH, SKINS, SPRINGS, STABILIZATION};
use crate::profile::Stage;
use crate::tuning::{self, DAMPING_SPACING, GRID_ROUNDS, GROUP, MOST_ROUNDS, WIDE};
use crate::watchdog::Allowance;

/// What every device allows along one axis. Kernels loop over what is beyond.
const MOST_GROUPS: u32 = 65_535;

#[derive(Clone, Copy)]
pub struct Call {
    pub kernel: Kernel,
    pub groups: u32,
    pub turn: u32,
    pub stage: Stage,
}

impl Call {
    /// The last of every submission.
    pub fn echo() -> Self {
        Self { kernel: work::ECHO.kernel(0), groups: 1, turn: 0, stage: Stage::Closing }
    }

    /// Its kernel's pipeline must be set.
    pub fn record(&self, pass: &mut wgpu::ComputePass, bound: &wgpu::BindGroup, _buffers: &Buffers) {
        pass.set_bind_group(0, bound, &[self.turn * TURN_STRIDE]);
        pass.dispatch_workgroups(self.groups, 1, 1);
    }
}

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
    traits: u32,
    allowance: Allowance,
    stage: Stage,
    pub calls: Vec<Call>,
}

impl<'a> Program<'a> {
    pub fn new(params: &'a Params, control: &'a Control, traits: u32, allowance: Allowance) -> Self {
        Self { params, control, traits, allowance, stage: Stage::Opening, calls: Vec::new() }
    }

    /// From the start of a step, or from where the device has got to.
    pub fn step(&mut self, is_start: bool, forecast: Forecast) {
        let Control { phase, resume, is_loose, .. } = *self.control;
        if is_start {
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
        let substeps = forecast.substeps + 1 + spacing.map_or(0, |spacing| forecast.searches * (1 + spacing / 2));
        let substeps = substeps.min(self.allowance.substeps(self.params.balls));
        let taken = if is_start { 0 } else { self.control.substep };
        let resum_interval = tuning::of_engine("RESUM_INTERVAL") as u32;
        let has_many_substeps = self.control.substeps > tuning::of_engine("MANY_SUBSTEPS") as u32;
        let cycle = tuning::of_engine("CYCLE") as u32;
        // The first of a step's solves is no substep.
        let mut next_damping = (cycle + 1).saturating_sub(self.control.undamped_substeps).max(1 + u32::from(is_start));
        for substep in 1..=substeps {
            self.stage = Stage::Integration;
            self.each_ball(work::INTEGRATE);
            if substep == next_damping {
                self.damp();
                next_damping += if spacing.is_some() { DAMPING_SPACING } else { cycle };
            }
            self.solve(forecast.busy_rounds.min(MOST_ROUNDS).next_multiple_of(2));
            if (taken + substep) % resum_interval == 0 && has_many_substeps {
                self.stage = Stage::Opening;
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
        self.stage = Stage::Search;
        self.each(work::CACHE_PAIRS, self.expected(PAIRS));
        self.each(work::CACHE_WALLS, self.expected_walls());
        self.each(work::CACHE_SKINS, self.expected(SKINS));
    }

    fn search(&mut self) {
        let (items, found) = (self.params.balls + self.params.face_count, self.expected(PAIRS) + self.expected(SKINS));
        self.cache_contacts();
        self.each(work::SUM_LOADS, self.expected_walls());
        self.each(work::CHOOSE_SWEEPS, 1);
        self.each_ball(work::SWEEP_BALLS);
        self.each(work::CHAIN_CACHED, found);
        self.each(work::ENTER_GRID, items);
        self.each(work::FIND_NEIGHBORS, items);
        self.each(work::FIND_WALLS, self.params.balls * self.params.searched_obstacles.min(1));
        self.stage = Stage::Coloring;
        self.each(work::COLOR_CONTACTS, found);
        self.each(work::ARRANGE_COLORS, 1);
        self.each(work::FILL_PAIRS, found);
        self.each_ball(work::CLOSE_CHAINS);
        self.each(work::PREPARE_PAIRS, self.expected(PAIRS));
        self.each(work::FILL_SKINS, found * self.params.face_count.min(1));
        self.each(work::FILL_WALLS, self.expected_walls());
    }

    fn open(&mut self) {
        self.stage = Stage::Opening;
        self.each_ball(work::MEASURE_FIELD);
        self.each(work::CHOOSE_SUBSTEPS, 1);
        self.warm_start();
        self.inner_forces();
        self.each(work::BEGIN_SOLVING, 1);
    }

    fn warm_start(&mut self) {
        [work::WARM_SPRINGS, work::WARM_PAIRS, work::WARM_SKINS].into_iter().for_each(|work| self.by_color(work));
        self.each_ball(work::END_WARM_START);
    }

    fn damp(&mut self) {
        let nodes = self.control.grid_nodes.max(self.params.balls / 32) + 1;
        self.stage = Stage::Damping;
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
            (0..GRID_ROUNDS).for_each(|round| self.call(work::RELAX_NODES.kernel(self.traits), nodes, round));
        } else {
            self.each(work::RELAX_GRID, 1);
        }
        self.each_ball(work::SHARE_OUT);
        self.each_ball(work::CORRECT_BALLS);
    }

    /// One pass over all constraints, and the impacts of the next substep.
    fn solve(&mut self, rounds: u32) {
        self.stage = Stage::Springs;
        self.inner_forces();
        self.by_color(work::SOLVE_SPRINGS);
        self.by_color(work::SOLVE_CELLS);
        self.stage = Stage::Contacts;
        self.by_color(work::SOLVE_PAIRS);
        self.by_color(work::SOLVE_SKINS);
        self.stage = Stage::Walls;
        self.each(work::SOLVE_WALLS, self.expected_walls());
        self.stage = Stage::Integration;
        self.each_ball(work::WATCH_BALLS);
        self.stage = Stage::Impacts;
        self.each(work::OBSERVE, rounds.min(1));
        for round in 0..rounds {
            self.call(work::SCHEDULE_IMPACTS.kernel(self.traits), self.params.balls / 4, round % 2);
            self.call(work::FIRE_IMPACTS.kernel(self.traits), self.params.balls / 4, round % 2);
        }
        self.each(work::ADVANCE, 1);
    }

    fn inner_forces(&mut self) {
        self.each(work::INFLATE, self.params.balloon_count.saturating_mul(GROUP));
        self.each(work::STABILIZE, self.params.balls * u32::from(self.traits & STABILIZATION != 0));
    }

    fn close(&mut self) {
        self.stage = Stage::Closing;
        self.each(work::SURVEY_PAIRS, self.expected(PAIRS));
        self.each(work::SURVEY_SKINS, self.expected(SKINS));
        self.each(work::SURVEY_SPRINGS, self.expected(SPRINGS));
        self.each(work::SURVEY_WALLS, self.expected_walls());
        self.each(work::SUM_LOADS, self.expected_walls());
        self.each_ball(work::SUM_WALLS);
        self.each(work::CONFINE_BALLS, self.params.balls * u32::from(self.traits & CONTAINERS != 0));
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

    fn call(&mut self, kernel: Kernel, threads: u32, turn: u32) {
        let groups = threads.div_ceil(GROUP).clamp(1, MOST_GROUPS);
        self.calls.push(Call { kernel, groups, turn, stage: self.stage });
    }

    fn each(&mut self, work: &'static Work, threads: u32) {
        if threads > 0 {
            self.call(work.kernel(self.traits), threads, 0);
        }
    }

    fn each_ball(&mut self, work: &'static Work) {
        self.each(work, self.params.balls);
    }

    fn by_color(&mut self, work: &'static Work) {
        let Some((kind, tail)) = work.tail(self.traits).filter(|&(kind, _)| self.expected(kind as u32) > 0) else {
            return;
        };
        (0..self.params.wide[kind])
            .for_each(|color| self.call(work.kernel(self.traits), self.control.widest[kind], color));
        self.call(tail, 1, 0);
    }
}
