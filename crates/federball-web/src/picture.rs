//! A 2D world as a list of strokes for a canvas.

use federball_draw::{Bounds, Camera, DrawList, Layer, MIN_RADIUS_PIXELS, Rgba, View};
use wasm_bindgen::prelude::*;

use crate::arguments::{Fields, flag, mistake, number, text};
use crate::{Result, World};

/// Each stroke is its kind, its colour as `0xRRGGBBAA`, and then numbers in pixels.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Stroke {
    /// The number of rings; then for each, its number of corners and their x and y.
    Area,
    /// x and y of both ends, and half the width.
    Line,
    /// x, y and the radius.
    Dot,
    /// Like a dot, but glossy.
    Ball,
}

/// What a `Painter` keeps from frame to frame.
#[wasm_bindgen]
pub struct Picture {
    view: View,
    bounds: Bounds,
    list: DrawList,
}

#[wasm_bindgen]
impl Picture {
    /// Shows the region that the world now takes up, or that its scene names.
    #[wasm_bindgen(constructor)]
    pub fn new(world: &World, #[wasm_bindgen(unchecked_param_type = "View")] view: &JsValue) -> Result<Picture> {
        if world.dimensions() != 2 {
            return Err(JsError::new("only 2D worlds can be drawn on a canvas; draw a 3D one with three.js"));
        }
        let fields = Fields::of(view, &["colorBy", "colorMax", "theme", "springs", "forces", "yDown"])?;
        let mut view = world.scene.view;
        view.set_color_by(fields.get("colorBy", choice)?.unwrap_or(view.color_by));
        view.color_max = fields.get("colorMax", number)?.or(view.color_max);
        fields.update("theme", &mut view.theme, choice)?;
        fields.update("springs", &mut view.springs, flag)?;
        fields.update("forces", &mut view.forces, flag)?;
        fields.update("yDown", &mut view.y_down, flag)?;
        let bounds = *view.bounds.get_or_insert_with(|| Bounds::of(&world.scene.world));
        Ok(Self { view, bounds, list: DrawList::default() })
    }

    /// The width over the height of that region.
    #[wasm_bindgen(getter, js_name = aspectRatio)]
    pub fn aspect_ratio(&self) -> f32 {
        let Bounds { min, max } = self.bounds;
        (max[0] - min[0]) / (max[1] - min[1])
    }

    /// The point of the world under a pixel.
    #[wasm_bindgen(js_name = pointAt)]
    pub fn point_at(&self, x: f32, y: f32, width: f32, height: f32) -> Vec<f32> {
        self.camera([width, height]).unproject([x, y], [width, height])[..2].to_vec()
    }

    /// The whole picture, from back to front.
    pub fn strokes(&mut self, world: &World, width: f32, height: f32) -> Vec<f64> {
        self.list.update(&world.scene.world, &self.view);
        let size = [width, height];
        let mut pen = Pen { camera: self.camera(size), size, numbers: Vec::new() };
        pen.start(Stroke::Area, self.list.background);
        pen.numbers.extend([1.0, 4.0, 0.0, 0.0, width, 0.0, width, height, 0.0, height].map(f64::from));
        for (layer, dots) in self.list.layers().into_iter().zip([Stroke::Dot, Stroke::Ball, Stroke::Dot, Stroke::Dot]) {
            pen.layer(layer, dots);
        }
        pen.numbers
    }
}

impl Picture {
    fn camera(&self, size: [f32; 2]) -> Camera {
        let mut camera = Camera::showing(self.bounds, false, size);
        camera.y_down = self.view.y_down;
        camera
    }
}

fn choice<T: std::str::FromStr<Err: ToString>>(name: &str, value: &JsValue) -> Result<T> {
    text(name, value)?.parse().or_else(|error: T::Err| mistake(name, &format!("has an {}", error.to_string())))
}

struct Pen {
    camera: Camera,
    size: [f32; 2],
    numbers: Vec<f64>,
}

impl Pen {
    fn layer(&mut self, layer: &Layer, dots: Stroke) {
        for area in &layer.areas {
            self.start(Stroke::Area, area.color);
            self.numbers.push(area.rings().count() as f64);
            for ring in area.rings() {
                self.numbers.push(ring.len() as f64);
                ring.iter().for_each(|&[x, y]| self.point([x, y, 0.0]));
            }
        }
        for line in &layer.lines {
            self.start(Stroke::Line, line.color);
            self.point(line.from);
            self.point(line.to);
            self.radius(line.radius);
        }
        for dot in &layer.dots {
            self.start(dots, dot.color);
            self.point(dot.center);
            self.radius(dot.radius);
        }
    }

    fn start(&mut self, stroke: Stroke, color: Rgba) {
        self.numbers.extend([stroke as u32, u32::from_be_bytes(color)].map(f64::from));
    }

    fn point(&mut self, point: [f32; 3]) {
        self.numbers.extend(self.camera.project(point, self.size).unwrap_or_default().map(f64::from));
    }

    fn radius(&mut self, radius: f32) {
        self.numbers.push((radius * self.size[1] / self.camera.height).max(MIN_RADIUS_PIXELS).into());
    }
}
