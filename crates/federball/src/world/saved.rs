//! The solver's section of a snapshot. Its form may change with any release, so it begins with the release's number.

use serde::{Deserialize, Serialize};

use super::Core;
use crate::math::Vector;
use crate::model::ball::{Details, Sleep};
use crate::model::spring::Rigid;
use crate::solver::{Edits, Robust, Saved, Scene};
use crate::{StepReport, limits};

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// What the solver keeps in a ball's [`Details`].
#[derive(Serialize, Deserialize)]
struct SavedBall {
    sleep: Sleep,
    quiet_time: f32,
    residual: [f32; 3],
    relief: [f32; 4],
    peak_stress: f32,
}

impl SavedBall {
    fn of(&Details { sleep, quiet_time, residual, relief, peak_stress, .. }: &Details) -> Self {
        Self { sleep, quiet_time, residual: residual.0, relief, peak_stress }
    }

    fn restore(self, details: &mut Details) {
        let Self { sleep, quiet_time, residual, relief, peak_stress } = self;
        *details = Details { sleep, quiet_time, residual: Vector(residual), relief, peak_stress, ..*details };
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
    robust: Saved,
    overlapping: Vec<[u32; 2]>,
}

impl Core {
    pub fn solver_bytes(&self) -> Vec<u8> {
        let (model, StepReport { substeps, overlap, capped, rigid_springs, softened_springs, sleeping, rescued }) =
            (&self.model, self.report);
        let is_unlisted = self.edited || model.settings.method != crate::Method::Robust;
        let section = Section {
            balls: model.balls.table.items.iter().map(SavedBall::of).collect(),
            springs: model.springs.items.iter().map(|joined| joined.rigid).collect(),
            loads: model.obstacles.items.iter().map(|placed| placed.load.map(|load| load.0)).collect(),
            report: (substeps, overlap, capped, [rigid_springs, softened_springs, sleeping, rescued]),
            edited: is_unlisted,
            disturbed: self.disturbed,
            robust: self.robust.save(Edits::of(is_unlisted), &self.workers),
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
        let (mut robust, end) = (Robust::new(model.dimensions), model.time);
        let mut scene =
            Scene { model: &mut model, scenery: &mut self.scenery, events: &mut self.events, seconds: 0.0, end };
        let fits = robust.restore(section.robust, report, &mut scene, &self.workers);
        if fits {
            (self.model, self.robust, self.report, self.textbook.overlapping) =
                (model, robust, report, section.overlapping);
            (self.edited, self.disturbed) = (section.edited, section.disturbed);
        }
        fits
    }
}
