//! The solver's section of a snapshot. Its form may change with any release, so it begins with the release's number.

use serde::{Deserialize, Serialize};

use super::Core;
use crate::math::{Bounds, Vector};
use crate::model::balls::{Details, Sleep};
use crate::model::spring::Rigid;
use crate::solver::{Changes, Robust, Saved, Scene};
use crate::{BallId, StepReport, limits};

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// What the solver keeps in a ball's [`Details`].
#[derive(Serialize, Deserialize)]
struct SavedBall {
    sleep: Sleep,
    is_bearing: bool,
    quiet_time: f32,
    drift: [f32; 3],
    residual: [f32; 3],
    relief: [f32; 4],
    peak_stress: f32,
    contact_rate: f32,
}

impl SavedBall {
    fn of(
        &Details { sleep, is_bearing, quiet_time, drift, residual, relief, peak_stress, contact_rate, .. }: &Details,
    ) -> Self {
        Self { sleep, is_bearing, quiet_time, drift: drift.0, residual: residual.0, relief, peak_stress, contact_rate }
    }

    fn restore(self, details: &mut Details) {
        let Self { sleep, is_bearing, quiet_time, drift, residual, relief, peak_stress, contact_rate } = self;
        let [drift, residual] = [drift, residual].map(Vector);
        *details =
            Details { sleep, is_bearing, quiet_time, drift, residual, relief, peak_stress, contact_rate, ..*details };
    }
}

#[derive(Serialize, Deserialize)]
struct Section {
    balls: Vec<SavedBall>,
    springs: Vec<Option<Rigid>>,
    loads: Vec<[[f32; 3]; 2]>,
    report: (u32, f32, bool, [usize; 4]),
    edited: bool,
    disturbed: bool,
    rearranged: bool,
    stirred: Vec<[[f32; 3]; 2]>,
    changed: Vec<u32>,
    robust: Saved,
    overlapping: Vec<[u32; 2]>,
}

impl Core {
    pub fn solver_bytes(&self) -> Vec<u8> {
        let (model, StepReport { substeps, overlap, capped, rigid_springs, softened_springs, sleeping, rescued }) =
            (&self.model, self.report);
        let changes =
            Changes { is_edited: self.edited || model.settings.method != crate::Method::Robust, ..self.changes() };
        let section = Section {
            balls: model.balls.table.items.iter().map(SavedBall::of).collect(),
            springs: model.springs.items.iter().map(|joined| joined.rigid).collect(),
            loads: model.obstacles.items.iter().map(|placed| placed.load.map(|load| load.0)).collect(),
            report: (substeps, overlap, capped, [rigid_springs, softened_springs, sleeping, rescued]),
            edited: changes.is_edited,
            disturbed: self.disturbed,
            rearranged: self.rearranged,
            stirred: self.stirred.iter().map(|bounds| [bounds.min.0, bounds.max.0]).collect(),
            changed: model.balls.changed.iter().map(|ball| ball.0).collect(),
            robust: self.robust.save(model, changes, &self.workers),
            overlapping: self.textbook.overlapping.clone(),
        };
        postcard::to_allocvec(&(RELEASE, section)).unwrap_or_default()
    }

    pub fn restore_solver(&mut self, bytes: &[u8]) -> bool {
        let Ok((RELEASE, rest)) = postcard::take_from_bytes::<&str>(bytes) else { return false };
        let Ok(section) = postcard::from_bytes::<Section>(rest) else { return false };
        let mut model = self.model.clone();
        let counts = [section.balls.len(), section.springs.len(), section.loads.len()];
        if counts != [model.balls.len(), model.springs.len(), model.obstacles.len()]
            || !section
                .balls
                .iter()
                .all(|ball| limits::holds(Vector(ball.residual)) && limits::holds(Vector(ball.relief)))
        {
            return false;
        }
        model.balls.table.items.iter_mut().zip(section.balls).for_each(|(details, ball)| ball.restore(details));
        model.springs.items.iter_mut().zip(section.springs).for_each(|(joined, rigid)| joined.rigid = rigid);
        model.obstacles.items.iter_mut().zip(section.loads).for_each(|(placed, load)| placed.load = load.map(Vector));
        let (substeps, overlap, capped, [rigid_springs, softened_springs, sleeping, rescued]) = section.report;
        let report = StepReport { substeps, overlap, capped, rigid_springs, softened_springs, sleeping, rescued };
        self.scenery.refresh(&model);
        model.balls.changed = section.changed.into_iter().map(BallId).collect();
        let end = model.time;
        let mut scene =
            Scene { model: &mut model, scenery: &mut self.scenery, events: &mut self.events, seconds: 0.0, end };
        let Some(robust) = Robust::restore(section.robust, report, section.edited, &mut scene, &self.workers) else {
            return false;
        };
        self.model = model;
        self.robust = robust;
        self.report = report;
        self.textbook.overlapping = section.overlapping;
        self.edited = section.edited;
        self.disturbed = section.disturbed;
        self.rearranged = section.rearranged;
        self.stirred = section.stirred.into_iter().map(|corners| Bounds::of(corners.map(Vector))).collect();
        true
    }
}
