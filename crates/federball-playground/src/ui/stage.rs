//! The picture of the world, the camera on it, and the pointer's gestures.

use eframe::egui::{
    self, Color32, CursorIcon, Event, Modifiers, PointerButton, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, pos2,
};
use federball_draw::Camera;

use super::tools::ToolChoice;
use super::{overlay, theme, widgets};
use crate::protocol::{Command, Framing, Picture, Pointer, Tool};
use crate::render::{Canvas, Renderer};

const ORBIT_PER_POINT: f32 = 0.007;
/// How far the camera may zoom out and in, against the view of the whole scene.
const ZOOM_RANGE: [f32; 2] = [0.02, 2000.0];

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Tool(Tool),
    Pan,
    Orbit,
}

struct Gesture {
    motion: Motion,
    button: PointerButton,
    pane: Rect,
    trail: Vec<Pos2>,
}

#[derive(Default)]
pub struct Stage {
    /// Where each lane is shown.
    pub panes: Vec<Rect>,
    /// `None` until the user moves it: the camera then follows the window's size.
    pub camera: Option<Camera>,
    canvases: [Canvas; 2],
    gesture: Option<Gesture>,
    gesture_count: u32,
    /// What the pointer has asked of the simulation in this frame.
    commands: Vec<Command>,
}

impl Stage {
    pub fn upload(&mut self, renderer: &Renderer, pictures: &[Picture]) {
        for (canvas, picture) in self.canvases.iter_mut().zip(pictures) {
            renderer.upload(canvas, picture);
        }
    }

    pub fn clear_canvases(&mut self) {
        self.canvases = Default::default();
    }

    pub fn is_using_tool(&self) -> bool {
        self.gesture.as_ref().is_some_and(|gesture| matches!(gesture.motion, Motion::Tool(_)))
    }

    /// A grab that found nothing moves the camera instead.
    pub fn grab_missed(&mut self, gesture_number: u32, is_3d: bool) {
        if let Some(gesture) = self.gesture.as_mut().filter(|_| gesture_number == self.gesture_count) {
            gesture.motion = if is_3d { Motion::Orbit } else { Motion::Pan };
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        renderer: &mut Renderer,
        framing: &Framing,
        lanes: usize,
        choice: ToolChoice,
    ) -> Vec<Command> {
        let area = ui.max_rect();
        let response = ui.allocate_rect(area, Sense::CLICK | Sense::DRAG);
        self.panes = split(area, lanes, framing);
        let size = self.panes[0].size().max(Vec2::splat(1.0));
        // The scene starts out below the figures.
        let header = overlay::header_height(size);
        let mut fitted = framing.camera([size.x, size.y - header]);
        fitted.height *= size.y / (size.y - header);
        fitted.pan([0.0, 0.5 * header], size.into());
        let before = self.camera.unwrap_or(fitted);
        let mut camera = before;

        self.follow_pointer(ui, &mut camera, choice);
        if response.contains_pointer() {
            self.follow_wheel_and_pinch(ui, &mut camera, fitted.height);
        }
        if camera != before {
            self.camera = Some(camera);
        }

        for (index, (pane, canvas)) in self.panes.iter().zip(&mut self.canvases).enumerate() {
            let texture = renderer.draw(canvas, &camera, framing.bounds(), (size * ui.pixels_per_point()).into());
            ui.painter().image(texture, *pane, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
            widgets::mark(ui, &format!("Lane {index}"), pane.with_min_y(pane.top() + header));
        }
        self.show_cursor(ui, response.hover_pos(), choice);
        std::mem::take(&mut self.commands)
    }

    /// Takes the events one by one, so that a slow frame loses no part of a stroke.
    fn follow_pointer(&mut self, ui: &Ui, camera: &mut Camera, choice: ToolChoice) {
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers } if self.gesture.is_none() => {
                    self.press(ui, camera, choice, pos, button, modifiers);
                }
                Event::PointerMoved(pos) => self.drag(camera, pos),
                Event::PointerButton { pos, button, pressed: false, .. }
                    if self.gesture.as_ref().is_some_and(|gesture| gesture.button == button) =>
                {
                    self.drag(camera, pos);
                    self.end(Command::Release);
                }
                _ => {}
            }
        }
        // The button may have gone up where the window could not see it.
        if !ui.input(|input| input.pointer.any_down()) {
            self.end(Command::Release);
        }
    }

    fn press(
        &mut self,
        ui: &Ui,
        camera: &Camera,
        choice: ToolChoice,
        at: Pos2,
        button: PointerButton,
        modifiers: Modifiers,
    ) {
        let is_covered = ui.ctx().any_popup_open()
            || ui.ctx().layer_id_at(at).is_some_and(|layer| layer != ui.layer_id())
            || ui.memory(|memory| memory.top_modal_layer().is_some());
        let Some(&pane) = self.panes.iter().find(|pane| pane.contains(at) && !is_covered) else { return };
        let motion = match button {
            PointerButton::Primary if !modifiers.shift => Motion::Tool(choice.tool),
            PointerButton::Secondary if camera.is_3d && !modifiers.shift => Motion::Orbit,
            _ => Motion::Pan,
        };
        self.gesture_count += 1;
        if let Motion::Tool(tool) = motion {
            let pointer = pointer_at(camera, pane, at);
            self.commands.push(Command::Press { gesture: self.gesture_count, tool, size: choice.size, pointer });
        }
        self.gesture = Some(Gesture { motion, button, pane, trail: vec![at] });
    }

    fn drag(&mut self, camera: &mut Camera, to: Pos2) {
        let Some(gesture) = &mut self.gesture else { return };
        let moved = to - gesture.trail[gesture.trail.len() - 1];
        if moved == Vec2::ZERO {
            return;
        }
        gesture.trail.push(to);
        match gesture.motion {
            Motion::Tool(_) => self.commands.push(Command::Move(pointer_at(camera, gesture.pane, to))),
            Motion::Pan => camera.pan(moved.into(), gesture.pane.size().into()),
            Motion::Orbit => camera.orbit(-ORBIT_PER_POINT * moved.x, ORBIT_PER_POINT * moved.y),
        }
    }

    fn end(&mut self, how: Command) {
        if self.is_using_tool() {
            self.commands.push(how);
        }
        self.gesture = None;
    }

    fn follow_wheel_and_pinch(&mut self, ui: &Ui, camera: &mut Camera, fitted_height: f32) {
        let (pinch, hover, zoom) = ui.input(|input| {
            let zoom = input.zoom_delta() * (0.003 * input.smooth_scroll_delta().y).exp();
            (input.multi_touch(), input.pointer.hover_pos(), zoom)
        });
        let Some(at) = pinch.map(|pinch| pinch.center_pos).or(hover) else { return };
        let pane = *self.panes.iter().find(|pane| pane.contains(at)).unwrap_or(&self.panes[0]);
        if let Some(pinch) = pinch {
            self.end(Command::Cancel);
            camera.pan(pinch.translation_delta.into(), pane.size().into());
            camera.orbit(pinch.rotation_delta, 0.0);
        }
        if zoom != 1.0 {
            let [least, most] = ZOOM_RANGE.map(|limit| limit * camera.height / fitted_height);
            camera.zoom(zoom.max(least).min(most), (at - pane.min).into(), pane.size().into());
        }
    }

    /// Shows the tool's reach, and the outline of what a drag will make.
    fn show_cursor(&self, ui: &Ui, hover: Option<Pos2>, choice: ToolChoice) {
        let Some(at) = self.gesture.as_ref().and_then(|gesture| gesture.trail.last().copied()).or(hover) else {
            return;
        };
        let motion = self.gesture.as_ref().map_or(Motion::Tool(choice.tool), |gesture| gesture.motion);
        ui.ctx().set_cursor_icon(match motion {
            Motion::Tool(Tool::Grab) if self.gesture.is_none() => CursorIcon::Grab,
            Motion::Tool(Tool::Grab) | Motion::Pan | Motion::Orbit => CursorIcon::Grabbing,
            Motion::Tool(_) => CursorIcon::Crosshair,
        });
        let Motion::Tool(tool) = motion else { return };
        let (painter, stroke) = (ui.painter(), Stroke::new(2.0, theme::ACCENT));
        if matches!(tool, Tool::Stir | Tool::Erase) {
            painter.circle(at, tool.reach(choice.size), theme::NIGHT.gamma_multiply(0.35), stroke);
        }
        let Some(Gesture { trail, .. }) = &self.gesture else { return };
        painter.add(match tool {
            Tool::Jelly | Tool::Crate | Tool::Pool => {
                Shape::rect_stroke(Rect::from_two_pos(trail[0], at), 6, stroke, egui::StrokeKind::Middle)
            }
            Tool::Balloon | Tool::Wheel => Shape::circle_stroke(trail[0], trail[0].distance(at), stroke),
            Tool::Rope | Tool::Spring => Shape::Vec(Shape::dashed_line(&[trail[0], at], stroke, 7.0, 5.0)),
            Tool::Cut => Shape::line(trail[trail.len().saturating_sub(24)..].to_vec(), Stroke::new(2.0, theme::ERROR)),
            _ => Shape::Noop,
        });
    }
}

fn pointer_at(camera: &Camera, pane: Rect, at: Pos2) -> Pointer {
    Pointer::new(camera, (at - pane.min).into(), pane.size().into())
}

/// Puts two lanes side by side, or one above the other where that shows them much larger.
fn split(area: Rect, lanes: usize, framing: &Framing) -> Vec<Rect> {
    if lanes < 2 {
        return vec![area];
    }
    let halves = |size: Vec2| {
        let size = size.floor().max(Vec2::splat(1.0));
        let magnification = size.y / framing.camera(size.into()).height;
        (magnification, vec![Rect::from_min_size(area.min, size), Rect::from_min_max(area.max - size, area.max)])
    };
    let beside = halves(egui::vec2(0.5 * area.width() - 1.0, area.height()));
    let above = halves(egui::vec2(area.width(), 0.5 * area.height() - 1.0));
    if above.0 > 1.3 * beside.0 || area.width() < 500.0 { above.1 } else { beside.1 }
}
