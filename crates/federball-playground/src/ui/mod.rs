//! The window's panels and their layout. Each panel has its own state, reads [`Facts`], and asks for [`Action`]s.

mod action;
pub mod dialogs;
mod editor;
mod gallery;
mod highlight;
pub mod icons;
pub mod inspector;
mod keys;
pub mod notices;
mod overlay;
pub mod pace;
mod physics;
mod plots;
pub mod save;
mod slider;
mod stage;
pub mod theme;
mod tools;
mod top_bar;
mod transport;
pub mod widgets;

use eframe::egui::{self, Frame, Margin, Panel, Ui};
use federball_draw::Camera;

use crate::OPENING_SCENE;
use crate::protocol::{Command, Knob, Look, Playback, SceneInfo, Setup, Status, Viewpoint};
use crate::render::Renderer;
pub use action::{Action, Facts, GpuKind};
use dialogs::Dialog;
use gallery::Gallery;
use inspector::{Inspector, Tab};
use notices::Notices;
use overlay::Overlay;
use stage::Stage;
use tools::ToolChoice;
use widgets::Form;

/// Narrower windows get the phone's layout.
const COMPACT_WIDTH: f32 = 660.0;
/// Wider windows start with the side panel open.
const ROOMY_WIDTH: f32 = 1000.0;

pub struct Interface {
    pub playback: Playback,
    pub look: Look,
    pub notices: Notices,
    pub stage: Stage,
    overlay: Overlay,
    pub inspector: Inspector,
    pub gallery: Gallery,
    pub dialog: Option<Dialog>,
    tool: ToolChoice,
}

impl Interface {
    pub fn new() -> Self {
        Self {
            playback: Playback::default(),
            look: Look::default(),
            notices: Notices::default(),
            stage: Stage::default(),
            overlay: Overlay::new(),
            inspector: Inspector::default(),
            gallery: Gallery::new(OPENING_SCENE),
            dialog: None,
            tool: ToolChoice::default(),
        }
    }

    /// Forgets what belongs to a graphics device that is gone.
    pub fn forget_textures(&mut self) {
        self.gallery = Gallery::new(OPENING_SCENE);
        self.stage.clear_canvases();
    }

    /// Running the same scene again after a change of its text keeps the user's view.
    pub fn begin_scene(&mut self, old: Option<&SceneInfo>, scene: &SceneInfo) {
        if old.is_none_or(|old| old.framing != scene.framing) {
            self.stage.camera = None;
        }
        if old.is_none_or(|old| old.look != scene.look || old.title != scene.title) {
            self.look = Look { is_light: self.look.is_light || scene.look.is_light, ..scene.look };
            self.playback.is_paused = false;
        }
        self.inspector.plots = Default::default();
        self.inspector.physics.begin_scene();
        self.overlay = Overlay::new();
    }

    /// How `scene` is shown, where that differs from how it opens.
    pub fn setup(&self, scene: &SceneInfo, status: &Status) -> Setup {
        Setup {
            compare: status.is_comparing().then_some(status.physics.textbook_substeps),
            look: Some(self.look).filter(|&look| look != scene.look),
            camera: self.stage.camera.map(|Camera { center, height, yaw, pitch, .. }| Viewpoint {
                center,
                height,
                yaw,
                pitch,
            }),
            speed: Some(self.playback.speed).filter(|&speed| speed != 1.0),
            is_paused: self.playback.is_paused,
        }
    }

    /// Shows a scene that has just opened in this way. Returns the simulation's part in that.
    pub fn apply(&mut self, setup: Setup, scene: &SceneInfo) -> Vec<Command> {
        self.look = setup.look.unwrap_or(self.look);
        self.playback.speed = setup.speed.unwrap_or(self.playback.speed);
        self.playback.is_paused |= setup.is_paused;
        if let Some(Viewpoint { center, height, yaw, pitch }) = setup.camera {
            let mut camera = scene.framing.camera([1.0; 2]);
            camera.orbit(yaw - camera.yaw, pitch - camera.pitch);
            camera.center = center;
            camera.height = height;
            self.stage.camera = Some(camera);
        }
        let compare =
            |substeps| vec![Command::Set { knob: Knob::TextbookSubsteps(substeps), stroke: 0 }, Command::Compare(true)];
        setup.compare.map(compare).unwrap_or_default()
    }

    pub fn show(&mut self, ui: &mut Ui, facts: Facts, renderer: &mut Renderer) -> Vec<Action> {
        let mut actions = Vec::new();
        let width = ui.max_rect().width();
        let form = if width < COMPACT_WIDTH { Form::Compact } else { Form::Wide };
        if ui.ctx().cumulative_pass_nr() == 0 && width >= ROOMY_WIDTH {
            self.inspector.tab = Some(Tab::Physics);
        }
        ui.data_mut(|data| data.remove::<widgets::Landmarks>(egui::Id::NULL));
        if self.dialog.is_none() && !ui.ctx().text_edit_focused() {
            keys::follow(ui, facts, &mut self.playback, &mut self.tool, &mut actions);
        }
        self.show_panels(ui, facts, form, &mut actions);
        egui::CentralPanel::no_frame().frame(Frame::new().fill(theme::HOVERED)).show(ui, |ui| {
            match facts.scene {
                Some(scene) => {
                    let commands = self.stage.show(ui, renderer, &scene.framing, facts.status.lanes.len(), self.tool);
                    actions.extend(commands.into_iter().map(Action::Send));
                }
                None => drop(ui.painter().rect_filled(ui.max_rect(), 0, theme::NIGHT)),
            }
            let top = overlay::show_figures(ui, facts, &self.stage.panes, self.look, self.playback);
            overlay::show_notices(ui, &self.notices, top);
            if self.stage.camera.is_some() {
                actions.extend(overlay::frame_button(ui));
            } else if form == Form::Compact && !self.stage.is_using_tool() {
                self.overlay.show_description(ui, facts);
            }
            overlay::show_drop_target(ui);
        });
        self.dialog.take_if(|dialog| !dialog.show(ui.ctx(), facts, &mut self.gallery, &mut actions));
        actions
    }

    /// All that surrounds the picture.
    fn show_panels(&mut self, ui: &mut Ui, facts: Facts, form: Form, actions: &mut Vec<Action>) {
        let window = ui.max_rect().size();
        let side_margin = if form == Form::Compact { 6 } else { 10 };
        let bar = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(side_margin, 6));
        Panel::top("top").frame(bar).show(ui, |ui| top_bar::show(ui, facts, form, self.inspector.tab, actions));
        Panel::bottom("transport")
            .frame(bar)
            .show(ui, |ui| transport::show(ui, facts.status, form, &mut self.playback, actions));
        if form == Form::Wide {
            let panel = Panel::left("tools").frame(bar.inner_margin(6)).resizable(false).exact_size(68.0);
            panel.show(ui, |ui| self.tool.show_column(ui));
        }
        if let Some(tab) = self.inspector.tab {
            let panel = match (form, tab) {
                (Form::Compact, _) => Panel::bottom("sheet").exact_size(0.42 * window.y),
                (Form::Wide, Tab::Text) => Panel::right("side").exact_size(460.0_f32.min(0.5 * window.x)),
                (Form::Wide, _) => Panel::right("side").exact_size(320.0),
            };
            let panel = panel.frame(bar.inner_margin(12)).resizable(false);
            panel.show(ui, |ui| self.inspector.show(ui, facts, &mut self.look, &mut self.playback, actions));
        }
        if form == Form::Wide {
            let strip = bar.fill(theme::NIGHT);
            if let Some(scene) = facts.scene.filter(|_| window.y > 480.0) {
                Panel::top("caption")
                    .frame(strip)
                    .show_separator_line(false)
                    .show(ui, |ui| top_bar::show_caption(ui, scene));
            }
            let strip = strip.inner_margin(Margin::symmetric(10, 2));
            Panel::bottom("hint").frame(strip).show_separator_line(false).show(ui, |ui| self.tool.show_options(ui));
        } else if self.inspector.tab.is_none() {
            Panel::bottom("tool row").frame(bar).show(ui, |ui| {
                self.tool.show_options(ui);
                self.tool.show_row(ui);
            });
        }
    }
}
