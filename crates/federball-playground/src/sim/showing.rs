//! What is shown of one lane: its picture and its figures.

use std::sync::Arc;

use federball::AnyWorld;
use federball_draw::{ColorBy, DrawList, Rgba, View};

use super::lane::Lane;
use super::{picture, speeds};
use crate::protocol::{Framing, LaneStatus, LiveBalls, Picture};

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
    colors: Arc<[Rgba]>,
}

/// Whether the picture takes more than the positions, speeds and pressures of a fixed set of balls.
pub fn needs_whole_world(world: &AnyWorld, view: &View) -> bool {
    let has_parts = world.springs().len() + world.bodies().len() + world.emitters().len() + world.sinks().len() > 0;
    has_parts || view.forces || view.color_by == ColorBy::Strain || world.radii().contains(&0.0)
}

impl Showing {
    /// Shows the lane's world. `is_later` is whether time has passed since the last call.
    pub fn show(&mut self, lane: &Lane, view: &View, framing: &Framing, is_later: bool) -> (Picture, LaneStatus) {
        let (world, energy) = (&lane.world, lane.world.energy());
        self.list.update(world, view);
        self.status.read_at = world.time();
        self.status.energy = [energy.total(), energy.kinetic, energy.rotational, energy.potential, energy.elastic];
        self.status.speeds = speeds::measure(world, &self.status.speeds, is_later);
        self.status.color_max = self.list.color_max;
        let picture = picture::pack(&self.list, framing);
        self.is_heaped = picture.is_none();
        self.with_figures(lane, picture)
    }

    /// Shows the balls in `buffer` at `time`, which the lane's world has not reached, with the last readings.
    pub fn show_live(
        &mut self,
        lane: &Lane,
        view: &View,
        framing: &Framing,
        (buffer, revision, time): (&wgpu::Buffer, u32, f64),
    ) -> (Picture, LaneStatus) {
        self.set.take_if(|set| set.made_for != (revision, *view));
        let set = self.set.get_or_insert_with(|| Set::of(&lane.world, view, revision));
        // A failure would only leave the obstacles where they are.
        set.world.step(time - set.world.time()).ok();
        let (colors, color_max) = (set.colors.clone(), self.status.color_max);
        let live_balls = Some(LiveBalls { buffer: buffer.clone(), colors, color_by: view.color_by, color_max });
        let picture = picture::pack(&DrawList::new(&set.world, view), framing).filter(|_| !self.is_heaped);
        self.with_figures(lane, picture.map(|picture| Picture { live_balls, ..picture }))
    }

    fn with_figures(&self, lane: &Lane, picture: Option<Picture>) -> (Picture, LaneStatus) {
        let heap = picture.is_none().then(|| "Hundreds of things lie on top of each other: too many to draw.".into());
        let status = LaneStatus {
            is_textbook: lane.is_textbook(),
            balls: lane.world.radii().len(),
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
        let is_free = |id: &_| whole.ball(*id).is_ok_and(|ball| !ball.pinned);
        let free: Vec<_> = whole.ball_ids().iter().copied().filter(is_free).collect();
        let mut world = whole.clone();
        world.remove_balls(&free).expect("the ids were just read");
        world.set_settings(whole.settings().substeps(1)).expect("one substep is always allowed");
        Self { made_for: (revision, *view), world, colors: view.theme.palette().ball_colors(whole).collect() }
    }
}
