//! What is shown of one lane: its picture and its figures.

use std::sync::Arc;

use federball::{AnyWorld, BallId};
use federball_backend::Simulation;
use federball_draw::{ColorBy, DrawList, Rgba, View};

use super::lane::Lane;
use super::{picture, probe, speeds};
use crate::gpu;
use crate::protocol::{Framing, LaneStatus, LiveBalls, Picture, Track};

#[derive(Default)]
pub struct Showing {
    /// The last of each, since the colour scale and the histogram change smoothly.
    list: DrawList,
    status: LaneStatus,
    is_heaped: bool,
    set: Option<Set>,
}

/// All that is drawn besides the balls on the GPU.
struct Set {
    /// The revision of the world and the view that it was made for.
    made_for: (u32, View),
    /// Without its free balls. Stepping it moves the obstacles.
    world: AnyWorld,
    /// Those of the balls on the GPU, and the id of the last.
    colors: Arc<[Rgba]>,
    last_id: Option<BallId>,
}

/// Whether the picture takes more than the balls' ids and what the GPU's buffer holds of them.
pub fn needs_whole_world(world: &AnyWorld, view: &View) -> bool {
    view.forces
        || view.color_by == ColorBy::Strain
        || world.springs().len() + world.bodies().len() > 0
        || world.emitters().any(|(_, emitter)| emitter.color.is_some())
        || world.radii().contains(&0.0)
}

impl Showing {
    /// Shows the lane's world. `is_later` is whether time has passed since the last call.
    pub fn show(
        &mut self,
        lane: &Lane,
        view: &View,
        framing: &Framing,
        track: Option<Track>,
        is_later: bool,
    ) -> (Picture, LaneStatus) {
        let (world, energy) = (&lane.world, lane.world.energy());
        self.list.update(world, view);
        if let Some(track) = &track {
            probe::draw_trail(&mut self.list, track, world, framing.extent(), view.theme.palette().ink);
        }
        self.status.track = track;
        (self.status.balls, self.status.read_at) = (world.radii().len(), world.time());
        self.status.energy = [energy.total(), energy.kinetic, energy.rotational, energy.potential, energy.elastic];
        self.status.speeds = speeds::measure(world, &self.status.speeds, is_later);
        self.status.color_max = self.list.color_max;
        let picture = picture::pack(&self.list, framing);
        self.is_heaped = picture.is_none();
        self.with_figures(lane, picture)
    }

    /// Shows the balls on the GPU at `time`, which the lane's world has not reached, with the last readings.
    pub fn show_live(
        &mut self,
        lane: &Lane,
        view: &View,
        framing: &Framing,
        (ahead, revision, time): (&Simulation, u32, f64),
    ) -> (Picture, LaneStatus) {
        self.set.take_if(|set| set.made_for != (revision, *view));
        let set = self.set.get_or_insert_with(|| Set::of(&lane.world, view, revision));
        // A failure would only leave the obstacles where they are.
        set.world.step(time - set.world.time()).ok();
        let live_balls = gpu::live_balls(ahead).map(|(buffer, ids)| LiveBalls {
            buffer: buffer.clone(),
            colors: set.colors_of(ids, &lane.world),
            color_by: view.color_by,
            color_max: self.status.color_max,
        });
        let picture = picture::pack(&DrawList::new(&set.world, view), framing).filter(|_| !self.is_heaped);
        self.status.balls = ahead.ball_count();
        self.with_figures(lane, picture.map(|picture| Picture { live_balls, ..picture }))
    }

    fn with_figures(&self, lane: &Lane, picture: Option<Picture>) -> (Picture, LaneStatus) {
        let heap = picture.is_none().then(|| "Hundreds of things lie on top of each other: too many to draw.".into());
        let status = LaneStatus {
            is_textbook: lane.is_textbook(),
            springs: lane.world.springs().len(),
            obstacles: lane.world.obstacles().len(),
            substeps: lane.report.substeps,
            overlap: lane.report.overlap,
            is_capped: lane.report.capped,
            step_seconds: lane.step_seconds,
            is_exploding: lane.is_exploding(),
            failure: lane.failure.clone().or(heap),
            ..self.status.clone()
        };
        (picture.unwrap_or(Picture { background: self.list.background, ..Picture::default() }), status)
    }
}

impl Set {
    fn of(whole: &AnyWorld, view: &View, revision: u32) -> Self {
        let world = without_free_balls(whole).expect("these edits of a valid world are valid");
        Self { made_for: (revision, *view), world, colors: Arc::default(), last_id: None }
    }

    /// The colours of the balls with these ascending ids, some of which may be newer than `whole`.
    fn colors_of(&mut self, ids: &[BallId], whole: &AnyWorld) -> Arc<[Rgba]> {
        if (ids.len(), ids.last()) != (self.colors.len(), self.last_id.as_ref()) {
            let palette = self.made_for.1.theme.palette();
            let mut known = whole.ball_ids().iter().zip(palette.ball_colors(whole)).peekable();
            let color = |id: &BallId| {
                while known.next_if(|(other, _)| *other < id).is_some() {}
                known.next_if(|(other, _)| *other == id).map_or_else(|| palette.ball(id.0), |(_, color)| color)
            };
            (self.colors, self.last_id) = (ids.iter().map(color).collect(), ids.last().copied());
        }
        self.colors.clone()
    }
}

fn without_free_balls(whole: &AnyWorld) -> federball::Result<AnyWorld> {
    let is_free = |id: &_| whole.ball(*id).is_ok_and(|ball| !ball.pinned);
    let mut world = whole.clone();
    world.remove_balls(&whole.ball_ids().iter().copied().filter(is_free).collect::<Vec<_>>())?;
    world.set_settings(whole.settings().substeps(1))?;
    whole.emitters().try_for_each(|(id, emitter)| world.set_emitter(id, emitter.count(0)))?;
    Ok(world)
}
