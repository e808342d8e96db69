//! The side panel: physics, view, plots and text.

use eframe::egui::{self, Ui};
use federball_draw::ColorBy;
use glam::{Vec2, Vec3};

use super::widgets::Scale::{Linear, Logarithmic};
use super::widgets::{button, checkbox, heading, note, slider};
use crate::app::App;
use crate::protocol::{Command, Knob, Physics, SpringValues};

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Physics,
    View,
    Plots,
    Text,
}

#[derive(Default)]
pub struct Inspector {
    /// `None` while the panel is hidden.
    pub tab: Option<Tab>,
    material: usize,
    /// The density and stiffness on which their sliders are centred. They stand still while a slider is dragged.
    centers: [f32; 2],
}

impl App {
    pub(super) fn show_inspector(&mut self, ui: &mut Ui, tab: Tab) {
        ui.horizontal(|ui| {
            for (choice, name) in
                [(Tab::Physics, "Physics"), (Tab::View, "View"), (Tab::Plots, "Plots"), (Tab::Text, "Text")]
            {
                if button(ui, name, tab == choice) {
                    self.inspector.tab = Some(choice);
                }
            }
        });
        let scroll = egui::ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false);
        match tab {
            Tab::Physics => drop(scroll.show(ui, |ui| self.show_physics(ui))),
            Tab::View => drop(scroll.show(ui, |ui| self.show_view(ui))),
            Tab::Plots => drop(scroll.show(ui, |ui| self.plots.show(ui, &self.status))),
            Tab::Text => self.show_editor(ui),
        }
    }

    fn show_physics(&mut self, ui: &mut Ui) {
        let Some(scene) = &self.scene else { return };
        let mut knobs = Vec::new();
        let physics = &mut self.status.physics;
        world_knobs(ui, physics, scene.typical_gravity, &mut knobs);
        self.inspector.material_knobs(ui, physics, &mut knobs);
        heading(ui, "Springs");
        match &mut physics.springs {
            Some(springs) => self.inspector.spring_knobs(ui, springs, &mut knobs),
            None => note(ui, "None yet. Place a jelly, a rope or a spring."),
        }

        heading(ui, "Method");
        if let [lane] = &self.status.lanes[..] {
            knobs.extend(either(ui, ["Robust", "Textbook"], f32::from(lane.is_textbook)).map(Knob::Textbook));
        }
        if self.status.lanes.iter().any(|lane| lane.is_textbook) {
            let hint = "The textbook method's substeps in a frame; stiff springs need many";
            knobs
                .extend(count_slider(ui, "Substeps", hint, &mut physics.textbook_substeps).map(Knob::TextbookSubsteps));
        }
        if self.status.lanes.iter().any(|lane| !lane.is_textbook) {
            let hint = "The most substeps that the robust method may take; more hold heavier loads and cost time";
            knobs.extend(count_slider(ui, "Substep cap", hint, &mut physics.max_substeps).map(Knob::MaxSubsteps));
        }
        knobs.into_iter().for_each(|knob| self.client.push(Command::Set(knob)));
        self.show_backend(ui);
    }

    fn show_backend(&mut self, ui: &mut Ui) {
        heading(ui, "Back end");
        if let Some(wanted) = either(ui, ["On the CPU", "On the GPU"], f32::from(self.client.uses_gpu())) {
            self.use_gpu(wanted);
        }
        match &self.gpu {
            Ok(gpu) if gpu.is_software() => note(ui, "This GPU is only software, and slow. Balls never sleep on it."),
            Ok(_) => note(ui, "The GPU pays off for large worlds. Balls never sleep on it."),
            Err(cause) => note(ui, &format!("No GPU: {cause}.")),
        }
    }

    fn show_view(&mut self, ui: &mut Ui) {
        heading(ui, "Colour by");
        ui.horizontal_wrapped(|ui| {
            for (index, choice) in ColorBy::ALL.iter().enumerate() {
                if button(ui, choice.name(), self.look.color_by == index) {
                    self.look.color_by = index;
                }
            }
        });
        heading(ui, "Show");
        checkbox(ui, "Force chains", &mut self.look.forces);
        note(ui, "A line for each contact, as thick as its force.");
        checkbox(ui, "Springs", &mut self.look.springs);
        note(ui, "Inside bodies too: blue when squeezed, red when stretched.");
        checkbox(ui, "Light background", &mut self.look.is_light);
        heading(ui, "Graphics");
        note(ui, &format!("Drawn with {}.", self.renderer.interface()));
    }
}

/// Two buttons, of which the first is lit at a `share` of 0 and the second at 1. Returns whether a click chose the second.
fn either(ui: &mut Ui, names: [&str; 2], share: f32) -> Option<bool> {
    let clicks = ui.horizontal(|ui| [button(ui, names[0], share == 0.0), button(ui, names[1], share == 1.0)]).inner;
    clicks.contains(&true).then_some(clicks[1])
}

/// Returns the count if it changed.
fn count_slider(ui: &mut Ui, name: &str, hint: &str, count: &mut u32) -> Option<u32> {
    let mut value = *count as f32;
    slider(ui, name, hint, &mut value, 1.0..=2048.0, Logarithmic).then(|| {
        *count = value.round() as u32;
        *count
    })
}

fn world_knobs(ui: &mut Ui, physics: &mut Physics, typical_gravity: f32, knobs: &mut Vec<Knob>) {
    heading(ui, "World");
    let gravity = Vec3::from(physics.gravity);
    let (mut strength, direction) = (gravity.length(), gravity.normalize_or(Vec3::NEG_Y));
    if slider(ui, "Gravity", "The acceleration of a falling ball", &mut strength, 0.0..=3.0 * typical_gravity, Linear) {
        physics.gravity = (direction * strength).into();
        knobs.push(Knob::Gravity(physics.gravity));
    }
    let mut tilt = direction.x.atan2(-direction.y).to_degrees();
    if slider(ui, "Tilt", "Gravity's angle from straight down, in degrees", &mut tilt, -180.0..=180.0, Linear) {
        let turned = Vec2::from_angle(tilt.to_radians()).rotate(Vec2::NEG_Y) * gravity.truncate().length();
        physics.gravity = turned.extend(gravity.z).into();
        knobs.push(Knob::Gravity(physics.gravity));
    }
    if slider(
        ui,
        "Air drag",
        "The rate at which every ball slows, per second",
        &mut physics.air_drag,
        0.0..=5.0,
        Linear,
    ) {
        knobs.push(Knob::AirDrag(physics.air_drag));
    }
}

impl Inspector {
    fn material_knobs(&mut self, ui: &mut Ui, physics: &mut Physics, knobs: &mut Vec<Knob>) {
        heading(ui, "Material");
        if self.material >= physics.materials.len() {
            self.material = 0;
        }
        if physics.materials.len() > 1 {
            ui.horizontal_wrapped(|ui| {
                for (index, (name, _)) in physics.materials.iter().enumerate() {
                    if button(ui, name, self.material == index) {
                        self.material = index;
                    }
                }
            });
        }
        let Some((_, material)) = physics.materials.get_mut(self.material) else { return };
        let before = *material;
        let hint = "The share of its speed that a ball keeps in a bounce";
        slider(ui, "Restitution", hint, &mut material.restitution, 0.0..=1.0, Linear);
        slider(ui, "Friction", "Resistance to sliding", &mut material.friction, 0.0..=1.5, Linear);
        slider(ui, "Rolling friction", "Resistance to rolling", &mut material.rolling_friction, 0.0..=0.5, Linear);
        let range = range_around(ui, &mut self.centers[0], material.density, 100.0);
        slider(ui, "Density", "Mass per area in 2D, per volume in 3D", &mut material.density, range, Logarithmic);
        if *material != before {
            knobs.push(Knob::Material(self.material, *material));
        }
    }

    fn spring_knobs(&mut self, ui: &mut Ui, springs: &mut SpringValues, knobs: &mut Vec<Knob>) {
        knobs.extend(either(ui, ["Hooke", "Quadratic"], springs.quadratic).map(Knob::Quadratic));
        let range = range_around(ui, &mut self.centers[1], springs.stiffness, 100.0);
        let hint = "The springs' geometric mean; all change in proportion";
        if slider(ui, "Stiffness", hint, &mut springs.stiffness, range, Logarithmic) {
            knobs.push(Knob::Stiffness(springs.stiffness));
        }
        let hint = "Inner friction, as a ratio: at 1 a lone spring just stops ringing";
        if slider(ui, "Damping", hint, &mut springs.damping_ratio, 0.0..=3.0, Linear) {
            knobs.push(Knob::DampingRatio(springs.damping_ratio));
        }
        let hint = "A surrounding medium that brakes each end of a spring";
        if slider(ui, "Drag", hint, &mut springs.drag, 0.0..=10.0, Logarithmic) {
            knobs.push(Knob::SpringDrag(springs.drag));
        }
        let hint = "A rule of thumb that damps large forces most; it is not physical";
        if slider(ui, "Stabilization", hint, &mut springs.stabilization, 0.0..=100.0, Logarithmic) {
            knobs.push(Knob::Stabilization(springs.stabilization));
        }
    }
}

/// A range of `factor` to either side of `center`, which moves to the value once that is let go near an end.
fn range_around(ui: &Ui, center: &mut f32, value: f32, factor: f32) -> std::ops::RangeInclusive<f32> {
    let is_well_inside = (value / *center).max(*center / value) < 0.5 * factor;
    if !is_well_inside && !ui.input(|input| input.pointer.any_down()) {
        *center = value.max(f32::MIN_POSITIVE);
    }
    *center / factor..=*center * factor
}
