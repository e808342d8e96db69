use crate::collide::Scenery;
use crate::math::Bounds;
use crate::model::balls::{Column, Sleep};
use crate::model::{Model, check};
use crate::solver::{Changes, Robust, Scene, Workers};
use crate::textbook::Textbook;
use crate::{AnyDim, Event, Method, Result, Settings, StepReport, limits};

/// A world without its dimension's type, so that the engine is compiled once, and optimised, in this crate.
#[derive(Clone)]
pub(crate) struct Core {
    pub model: Model,
    pub scenery: Scenery,
    pub robust: Robust,
    pub textbook: Textbook,
    pub workers: Workers,
    pub events: Vec<Event<AnyDim>>,
    pub report: StepReport,
    /// Whether more than velocities has changed since the last step, so that the solver must read the model anew.
    pub edited: bool,
    /// Whether everything is to wake.
    pub disturbed: bool,
    /// Whether obstacles have been added, changed or removed.
    pub rearranged: bool,
    /// The boxes in which sleepers are to wake.
    pub stirred: Vec<Bounds>,
    /// In all obstacles together.
    pub piece_count: usize,
    /// The places of the obstacles that keep balls in, once they have been looked for.
    pub containers: Option<Vec<usize>>,
    /// The same for sensors.
    pub sensors: Option<Vec<usize>>,
    /// No obstacle has a cue before this time.
    pub next_cue: f64,
    /// Where the balls were at the start of the step, if there are containers or sensors.
    pub starts: Column,
}

impl Core {
    pub fn new(dimensions: usize) -> Self {
        Self {
            model: Model::new(dimensions),
            scenery: Scenery::default(),
            robust: Robust::new(dimensions),
            textbook: Textbook::default(),
            workers: Workers::default(),
            events: Vec::new(),
            report: StepReport::default(),
            edited: true,
            disturbed: false,
            rearranged: false,
            stirred: Vec::new(),
            piece_count: 0,
            containers: None,
            sensors: None,
            next_cue: f64::INFINITY,
            starts: Column::new(dimensions),
        }
    }

    /// For an edit that may matter to every ball.
    pub fn upset(&mut self) {
        (self.edited, self.disturbed) = (true, true);
    }

    pub fn set_settings(&mut self, settings: Settings) {
        let old = std::mem::replace(&mut self.model.settings, settings);
        if old.method != settings.method {
            (self.robust, self.textbook) = (Robust::new(self.model.dimensions), Textbook::default());
            self.model.springs.items.iter_mut().for_each(|joined| joined.rigid = None);
        }
        if old.impact_events(settings.impact_events).touch_events(settings.touch_events) != settings {
            self.upset();
        }
    }

    pub fn changes(&self) -> Changes {
        Changes { is_edited: self.edited, is_general: self.disturbed, is_rearranged: self.rearranged }
    }

    pub fn check_step(seconds: f64) -> Result<()> {
        check::between("seconds", seconds as f32, limits::STEP[0] as f32, limits::STEP[1] as f32)
    }

    pub fn step(&mut self, seconds: f64) -> Result<StepReport> {
        if seconds == 0.0 {
            self.events.clear();
            return Ok(self.report);
        }
        Self::check_step(seconds)?;
        if self.model.settings.method == Method::Textbook
            && let Some(key) = self.model.robust_only_keys().next()
        {
            return check::invalid("method", format!("must be \"robust\" for {key}, which the textbook method lacks"));
        }
        self.check_periodic()?;
        self.wrap_balls(0.0);
        self.events.clear();
        let cued = self.begin_cues(seconds);
        self.stir_around_driven(seconds as f32);
        let spins = self.model.balls.followed_spins();
        let changes = self.changes();
        self.rearranged = false;
        self.rouse_stirred();
        if std::mem::take(&mut self.disturbed) {
            self.model.balls.is_touched = true;
            for details in &mut self.model.balls.table.items {
                (details.sleep, details.quiet_time) = (Sleep::Awake, 0.0);
            }
        }
        self.scenery.refresh(&self.model);
        let joints = self.joint_states();
        let (is_enclosed, end) = (self.note_starts(), self.model.time + seconds);
        let (model, scenery, events) = (&mut self.model, &mut self.scenery, &mut self.events);
        let mut scene = Scene { model, scenery, events, seconds: seconds as f32, end };
        let outcome = match scene.model.settings.method {
            Method::Robust => self.robust.step(&mut scene, changes, &mut self.workers),
            Method::Textbook => self.textbook.step(&mut scene, self.edited),
        };
        self.model.balls.changed.clear();
        self.edited = outcome.is_err();
        self.clear_broken_springs();
        self.report = outcome.inspect_err(|_| {
            self.restore_joints(joints);
            self.undo_cues(&cued);
        })?;
        if is_enclosed && self.report.substeps > 0 {
            self.report.rescued = self.return_escapees(end);
        }
        self.wrap_balls(seconds);
        self.count_step(seconds, self.report);
        self.model.balls.turn(&spins, seconds);
        self.report_touches(seconds as f32);
        self.end_cues(&cued);
        self.drain_sinks(seconds as f32);
        self.run_emitters(seconds, None);
        Ok(self.report)
    }

    pub fn count_step(&mut self, seconds: f64, report: StepReport) {
        self.report = report;
        self.model.time += seconds;
        self.model.frame += 1;
        self.model.whereabouts.note_step(report.substeps > 0);
        self.model.forces.clear();
        self.model.torques.clear();
    }

    pub fn clear_broken_springs(&mut self) {
        let is_broken = |event: &Event<AnyDim>| matches!(event, Event::SpringBroke { .. });
        if self.events.iter().any(is_broken) {
            let kept: Vec<bool> = self.model.springs.items.iter().map(|joined| !joined.broken).collect();
            self.keep_springs(&kept);
        }
    }
}
