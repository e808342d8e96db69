//! What a snapshot's physical section holds, whatever its version.

use federball::AnyWorld;
use federball::internals::State;
use federball_draw::View;

use crate::Scene;
use crate::geometry::is_within_reach;

#[derive(Clone)]
pub(super) struct Contents {
    pub title: String,
    pub description: String,
    pub seconds: Option<f64>,
    pub view: View,
    pub state: State,
}

impl Contents {
    pub(super) fn of(scene: &Scene) -> Self {
        Self {
            title: scene.title.clone(),
            description: scene.description.clone(),
            seconds: scene.seconds,
            view: scene.view,
            state: State::of(&scene.world),
        }
    }

    /// A reader starts from this, so that what a file does not tell has its default.
    pub(super) fn empty() -> Self {
        Self::of(&Scene::new(AnyWorld::with_dimensions(2).expect("a world can be flat")))
    }

    /// The engine checks every physical value. Any other that makes no sense is left to its default.
    pub(super) fn into_scene(self) -> federball::Result<Scene> {
        let mut scene = Scene::new(self.state.into_world()?);
        scene.title = self.title;
        scene.description = self.description;
        scene.seconds = self.seconds.filter(|seconds| seconds.is_finite() && *seconds > 0.0);
        scene.view = self.view;
        let view = &mut scene.view;
        view.bounds.take_if(|bounds| !(is_within_reach(bounds.min) && is_within_reach(bounds.max)));
        for number in [&mut view.color_max, &mut view.yaw, &mut view.pitch] {
            number.take_if(|number| !number.is_finite());
        }
        Ok(scene)
    }
}
