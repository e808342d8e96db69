//! The side panel's knobs.

use std::collections::BTreeMap;

use eframe::egui::Ui;
use glam::{Vec2, Vec3};

use super::action::{Action, Facts, GpuKind};
use super::slider::Span::{Linear, Logarithmic};
use super::slider::{Center, Sliders};
use super::widgets::{button, heading, note};
use crate::protocol::{Command, Knob, LaneStatus, MATERIAL_KNOBS, Physics, Range};

#[derive(Default)]
pub struct PhysicsPanel {
    /// Where the sliders stand. It runs ahead of the simulation while a change is on its way.
    pub values: Physics,
    material: usize,
    sliders: Sliders,
    /// By material and row.
    material_centers: BTreeMap<(usize, usize), Center>,
    /// For Hooke's law and the quadratic one, whose stiffnesses have other units.
    stiffness_centers: [Center; 2],
}

impl PhysicsPanel {
    pub fn begin_scene(&mut self) {
        self.material_centers.clear();
        self.stiffness_centers = Default::default();
    }

    pub fn show(&mut self, ui: &mut Ui, facts: Facts, actions: &mut Vec<Action>) {
        let Some(scene) = facts.scene else { return };
        self.sliders.follow_input(ui);
        let mut knobs = Vec::new();
        world_knobs(ui, &mut self.sliders, &mut self.values, scene.typical_gravity, &mut knobs);
        self.material_knobs(ui, &mut knobs);
        self.spring_knobs(ui, &mut knobs);
        method_knobs(ui, &mut self.sliders, &mut self.values, &facts.status.lanes, &mut knobs);
        actions.extend(knobs.into_iter().map(|knob| Action::Send(Command::Set { knob, stroke: self.sliders.stroke })));
        actions.extend(show_backend(ui, facts));
    }

    fn material_knobs(&mut self, ui: &mut Ui, knobs: &mut Vec<Knob>) {
        heading(ui, "Material");
        let materials = &mut self.values.materials;
        if self.material >= materials.len() {
            self.material = 0;
        }
        if materials.len() > 1 {
            ui.horizontal_wrapped(|ui| {
                for (index, material) in materials.iter().enumerate() {
                    if button(ui, &material.name, self.material == index) {
                        self.material = index;
                    }
                }
            });
        }
        let Some(material) = materials.get_mut(self.material) else { return };
        for (row, (knob, value)) in MATERIAL_KNOBS.iter().zip(&mut material.values).enumerate() {
            let span = match knob.range {
                Range::UpTo(most) => Linear(0.0..=most),
                Range::Relative => self.material_centers.entry((self.material, row)).or_default().span(*value),
            };
            if self.sliders.show(ui, knob.name, knob.hint, value, span) {
                knobs.push(Knob::Material { material: self.material as u32, row, value: *value });
            }
        }
    }

    fn spring_knobs(&mut self, ui: &mut Ui, knobs: &mut Vec<Knob>) {
        heading(ui, "Springs");
        let Some(springs) = &mut self.values.springs else {
            return note(ui, "None yet. Place a jelly, a rope or a spring.");
        };
        knobs.extend(either(ui, ["Hooke", "Quadratic"], springs.quadratic).map(Knob::Quadratic));
        let sliders = &mut self.sliders;
        let span = self.stiffness_centers[usize::from(springs.quadratic == 1.0)].span(springs.stiffness);
        let hint = "The springs' geometric mean; all change in proportion";
        if sliders.show(ui, "Stiffness", hint, &mut springs.stiffness, span) {
            knobs.push(Knob::Stiffness(springs.stiffness));
        }
        let hint = "Inner friction, as a ratio: at 1 a lone spring just stops ringing";
        if sliders.show(ui, "Damping", hint, &mut springs.damping_ratio, Linear(0.0..=3.0)) {
            knobs.push(Knob::DampingRatio(springs.damping_ratio));
        }
        let hint = "A surrounding medium that brakes each end of a spring";
        if sliders.show(ui, "Drag", hint, &mut springs.drag, Logarithmic(0.0..=10.0)) {
            knobs.push(Knob::SpringDrag(springs.drag));
        }
        let hint = "A rule of thumb that damps large forces most; it is not physical";
        if sliders.show(ui, "Stabilization", hint, &mut springs.stabilization, Logarithmic(0.0..=100.0)) {
            knobs.push(Knob::Stabilization(springs.stabilization));
        }
    }
}

fn world_knobs(ui: &mut Ui, sliders: &mut Sliders, physics: &mut Physics, typical_gravity: f32, knobs: &mut Vec<Knob>) {
    heading(ui, "World");
    let gravity = Vec3::from(physics.gravity);
    let (mut strength, direction) = (gravity.length(), gravity.normalize_or(Vec3::NEG_Y));
    if sliders.show(
        ui,
        "Gravity",
        "The acceleration of a falling ball",
        &mut strength,
        Linear(0.0..=3.0 * typical_gravity),
    ) {
        physics.gravity = (direction * strength).into();
        knobs.push(Knob::Gravity(physics.gravity));
    }
    let mut tilt = direction.x.atan2(-direction.y).to_degrees();
    if sliders.show(ui, "Tilt", "Gravity's angle from straight down, in degrees", &mut tilt, Linear(-180.0..=180.0)) {
        let turned = Vec2::from_angle(tilt.to_radians()).rotate(Vec2::NEG_Y) * gravity.truncate().length();
        physics.gravity = turned.extend(gravity.z).into();
        knobs.push(Knob::Gravity(physics.gravity));
    }
    if sliders.show(
        ui,
        "Air drag",
        "The rate at which every ball slows, per second",
        &mut physics.air_drag,
        Linear(0.0..=5.0),
    ) {
        knobs.push(Knob::AirDrag(physics.air_drag));
    }
}

fn method_knobs(
    ui: &mut Ui,
    sliders: &mut Sliders,
    physics: &mut Physics,
    lanes: &[LaneStatus],
    knobs: &mut Vec<Knob>,
) {
    heading(ui, "Method");
    if let [lane] = lanes {
        knobs.extend(either(ui, ["Robust", "Textbook"], f32::from(lane.is_textbook)).map(Knob::Textbook));
    }
    if lanes.iter().any(|lane| lane.is_textbook) {
        let hint = "The textbook method's substeps in a frame; stiff springs need many";
        knobs.extend(
            count_slider(ui, sliders, "Substeps", hint, &mut physics.textbook_substeps).map(Knob::TextbookSubsteps),
        );
    }
    if lanes.iter().any(|lane| !lane.is_textbook) {
        let hint = "The most substeps that the robust method may take; more hold heavier loads and cost time";
        knobs.extend(count_slider(ui, sliders, "Substep cap", hint, &mut physics.max_substeps).map(Knob::MaxSubsteps));
    }
}

fn show_backend(ui: &mut Ui, facts: Facts) -> Option<Action> {
    heading(ui, "Back end");
    let wanted = either(ui, ["On the CPU", "On the GPU"], f32::from(facts.uses_gpu));
    match facts.gpu {
        GpuKind::Hardware => note(ui, "The GPU pays off for large worlds. Balls never sleep on it."),
        GpuKind::Software => note(ui, "This GPU is only software, and slow. Balls never sleep on it."),
        GpuKind::Absent(cause) => note(ui, &format!("No GPU: {cause}.")),
    }
    wanted.map(Action::UseGpu)
}

/// Two buttons, of which the first is lit at a `share` of 0 and the second at 1. Returns whether a click chose the second.
fn either(ui: &mut Ui, names: [&str; 2], share: f32) -> Option<bool> {
    let clicks = ui.horizontal(|ui| [button(ui, names[0], share == 0.0), button(ui, names[1], share == 1.0)]).inner;
    clicks.contains(&true).then_some(clicks[1])
}

/// Returns the count if it changed.
fn count_slider(ui: &mut Ui, sliders: &mut Sliders, name: &'static str, hint: &str, count: &mut u32) -> Option<u32> {
    let mut value = *count as f32;
    sliders.show(ui, name, hint, &mut value, Logarithmic(1.0..=2048.0)).then(|| {
        *count = value.round() as u32;
        *count
    })
}
