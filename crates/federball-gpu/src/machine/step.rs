//! Keeps the device supplied with dispatches and room until it has taken a step.

use federball::StepReport;
use federball::internals::handover::{self, Sighted, View};

use super::Machine;
use crate::buffers::Slot;
use crate::layout::{
    BOUNCES, CLOSE, Control, DIVERGED, FULL, IMPACTS, NARROW, OPEN, READ, SEARCH, Sighting, TANGLED, WORST_OVERLAP,
};
use crate::program::{Forecast, Program};
use crate::scenery::{self, Row};
use crate::transfer::Errand;
use crate::tuning::{BOUNCY_STEPS, LEAST_THRIFT, THRIFT};
use crate::{Result, world::tangled};

pub struct Stepped {
    pub report: StepReport,
    pub sighted: Vec<Sighted>,
    pub has_broken_springs: bool,
}

impl Machine {
    pub async fn step(&mut self, world: View<'_>, seconds: f32) -> Result<Stepped> {
        let mut contents = self.exchange(|machine| Ok(machine.begin(world, seconds))).await?;
        let mut taken = 0;
        loop {
            self.control = bytemuck::cast_slice::<_, Control>(&contents[0])[0];
            // No watchdog minds a software adapter.
            if !self.gpu.is_software() {
                self.allowance.learn(self.params.balls, self.control.substep - taken, self.courier.seconds_waited);
            }
            taken = self.control.substep;
            if self.control.phase == IMPACTS || self.control.rounds > 0 {
                self.bouncy_steps = BOUNCY_STEPS;
            }
            contents = match self.control.phase {
                CLOSE if self.control.sighted <= self.params.sighting_room => break,
                CLOSE => self.exchange(Self::sight_again).await?,
                DIVERGED => return Err(world.diverged(self.control.lost as usize).into()),
                TANGLED => return Err(tangled()),
                _ => self.exchange(Self::go_on).await?,
            };
        }
        let Control { substeps, searches, most_busy_rounds, sighted, .. } = self.control;
        let growth = if substeps > self.usual.substeps { substeps.div_ceil(8) } else { 0 };
        let searches = searches.saturating_sub(self.params.is_edited);
        self.usual =
            Forecast { substeps: substeps + growth + self.control.resizes, searches, busy_rounds: most_busy_rounds };
        (self.params.is_edited, self.params.forced_balls) = (0, 0);
        self.tiling.end_step(&self.control);
        self.bouncy_steps = self.bouncy_steps.saturating_sub(1);
        self.courier.profile.count_step(&self.params, &self.control, self.buffers.dimensions);
        let sightings = contents.get(1).map_or(&[][..], |words| bytemuck::cast_slice::<_, Sighting>(words));
        let sighted =
            sightings.iter().take(sighted as usize).map(|one| (one.index as usize, one.position, one.velocity));
        Ok(Stepped {
            report: self.report(),
            sighted: sighted.collect(),
            has_broken_springs: self.control.has_broken != 0,
        })
    }

    fn report(&self) -> StepReport {
        let mut report = StepReport::default();
        (report.substeps, report.capped) = (self.control.substeps, self.control.is_capped != 0);
        report.overlap = f32::from_bits(self.control.worst[WORST_OVERLAP as usize]);
        (report.rigid_springs, report.softened_springs) = (self.loaded.rigid_springs, self.control.softened as usize);
        report.rescued = self.control.rescued as usize;
        report
    }

    fn begin(&mut self, world: View, seconds: f32) -> Errand {
        self.params.seconds = seconds;
        let moved = self.loaded.obstacles.moved(world);
        if !moved.is_empty() {
            // The lists hold the walls that may come near in this step only.
            self.params.is_edited = 1;
            self.buffers.write(Slot::Scenery, size_of::<Row>() * self.params.obstacles as usize, moved);
            let tree: Vec<Row> = self.loaded.obstacles.tree(world, seconds, &self.params).collect();
            self.buffers.write(Slot::Scenery, size_of::<Row>() * self.params.obstacle_tree as usize, &tree);
        }
        let zones: Vec<Row> = scenery::zones(world, seconds, self.params.zones).collect();
        self.buffers.write(Slot::Scenery, size_of::<Row>() * self.params.zones as usize, &zones);
        if let Some(periodic) = world.periodic() {
            // The last step has wrapped balls around, away from their sweeps.
            self.params.is_edited = 1;
            (self.params.box_center, self.params.periods) = (periodic.center, periodic.periods);
            (self.params.shear_offset, self.params.shear_speed) = (periodic.shear_offset, periodic.shear_speed);
            self.params.shortest_period = periodic.shortest_period;
        }
        let mut clears = vec![self.sums_span()];
        let sorts = self.tiling.is_sort_due(&self.params, &self.control, self.buffers.dimensions);
        self.control.has_sorted = 0;
        if sorts {
            (self.control.phase, self.params.is_edited) = (READ, 1);
            clears.push(self.span(Slot::Buckets, 1 << self.params.sort_bits));
        }
        let usual = self.usual;
        let list = |program: &mut Program| {
            if sorts {
                program.sort();
            }
            program.step(true, usual);
        };
        Errand { clears, ..self.errand(list) }
    }

    fn go_on(&mut self) -> Result<Errand> {
        match self.control.phase {
            FULL => self.make_room()?,
            NARROW => self.control.phase = self.control.resume,
            _ => {}
        }
        let Control { phase, resume, substep, substeps, searches, most_busy_rounds, .. } = self.control;
        let mut forecast = self.usual;
        if phase != OPEN && (phase != SEARCH || resume != OPEN) {
            forecast.substeps = substeps - substep;
            let so_far = u64::from(searches.saturating_sub(1)) * u64::from(forecast.substeps) / u64::from(substep + 1);
            let usual = u64::from(forecast.searches) * u64::from(forecast.substeps) / u64::from(substeps);
            forecast.searches = so_far.max(usual).min(2 * u64::from(forecast.substeps)) as u32;
            forecast.busy_rounds = forecast.busy_rounds.max(most_busy_rounds);
        }
        Ok(self.errand(|program| program.step(false, forecast)))
    }

    fn sight_again(&mut self) -> Result<Errand> {
        let count = std::mem::take(&mut self.control.sighted) as usize;
        self.buffers.reserve(Slot::Sightings, count, 2 * count + 64)?;
        self.note_rooms();
        Ok(self.errand(|program| program.sight()))
    }

    pub(super) fn errand(&mut self, list: impl FnOnce(&mut Program)) -> Errand {
        self.params.wide = self.control.wide;
        self.params.has_strays = self.tiling.expects_strays(&self.control).into();
        let traits = self.loaded.traits | if self.bouncy_steps > 0 { BOUNCES } else { 0 };
        let mut program = Program::new(&self.params, &self.control, self.buffers.dimensions, traits, self.allowance);
        list(&mut program);
        let sightings = self.span(Slot::Sightings, self.params.sighting_room as usize);
        let reads =
            [Self::control_span()].into_iter().chain((self.params.zones < self.params.zones_end).then_some(sightings));
        Errand { calls: program.calls, reads: reads.collect(), clears: Vec::new() }
    }

    /// Enlarges what a search has found full, and has it start again. Its counts are at least what it needs.
    fn make_room(&mut self) -> Result<()> {
        if self.control.is_cached == 0 {
            self.make_room_in_cache()?;
        } else {
            self.control.has_lists = 0;
        }
        let [found, skins, walls] =
            [&mut self.control.found, &mut self.control.found_skins, &mut self.control.found_walls]
                .map(|count| std::mem::take(count) as usize);
        if found > self.params.found_room as usize {
            let (most, crowded) = handover::most_pairs(self.ball_count());
            if self.params.found_room as usize >= most {
                self.thin_margins(crowded.into())?;
            } else if found > self.buffers.most(self.fullest_for_pairs()) {
                self.thin_margins(self.buffers.too_small(self.fullest_for_pairs()))?;
            }
            self.reserve_pairs((found + found / 2).min(most))?;
        }
        for (slot, count) in [(Slot::Skins, skins), (Slot::Walls, walls)] {
            if count > self.buffers.most(slot) {
                self.thin_margins(self.buffers.too_small(slot))?;
            }
            self.buffers.reserve(slot, count.min(self.buffers.most(slot)), 2 * count + 64)?;
        }
        self.note_rooms();
        self.control.phase = SEARCH;
        Ok(())
    }

    pub(super) fn make_room_in_cache(&mut self) -> Result<()> {
        let count = std::mem::take(&mut self.control.cached) as usize;
        self.buffers.reserve(Slot::Cache, count, count + count / 2 + 64)?;
        self.note_rooms();
        Ok(())
    }

    /// Thinner margins list fewer contacts, for the price of more searches.
    fn thin_margins(&mut self, otherwise: crate::Error) -> Result<()> {
        if self.control.thrift < LEAST_THRIFT {
            return Err(otherwise);
        }
        self.control.thrift *= THRIFT;
        Ok(())
    }
}
