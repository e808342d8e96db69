//! What holds for the whole scene.

use federball::internals::State;
use federball::{Method, Settings};
use federball_draw::View;

use super::document::{Document, Quoted};
use crate::Scene;
use crate::grammar::MATERIAL_KEYS;

pub(super) fn write(out: &mut Document, scene: &Scene, state: &State) {
    out.unless("title", Quoted(&scene.title), Quoted(""));
    out.unless("description", Quoted(&scene.description), Quoted(""));
    out.optional("seconds", scene.seconds);
    out.value("dimensions", state.dimensions);
    out.vector("gravity", state.gravity);
    out.unless("air_drag", state.air_drag, 0.0);
    solver(out, state.settings);
    view(out, &scene.view);
    for (number, (name, material)) in state.materials.iter().enumerate() {
        if number == 0 {
            out.header("material")
        } else {
            out.header(format_args!("materials.{:?}", Quoted(name)))
        }
        MATERIAL_KEYS.iter().for_each(|key| out.value(key.name(), key.get(*material)));
    }
}

fn solver(out: &mut Document, settings: Settings) {
    let usual = Settings::default();
    if settings == usual {
        return;
    }
    out.header("solver");
    out.optional("method", (settings.method == Method::Textbook).then_some("textbook"));
    out.unless("overlap", settings.overlap, usual.overlap);
    out.optional("substeps", settings.substeps);
    out.unless("max_substeps", settings.max_substeps, usual.max_substeps);
    out.unless("sleep", settings.sleep, usual.sleep);
    out.unless("impact_events", settings.impact_events, usual.impact_events);
}

fn view(out: &mut Document, view: &View) {
    let usual = View::default();
    if *view == usual {
        return;
    }
    out.header("view");
    out.unless("color_by", view.color_by.name(), usual.color_by.name());
    out.optional("color_max", view.color_max);
    out.unless("theme", view.theme.name(), usual.theme.name());
    out.unless("springs", view.springs, false);
    out.unless("forces", view.forces, false);
    if let Some(bounds) = view.bounds {
        out.vector("min", bounds.min);
        out.vector("max", bounds.max);
    }
    out.optional("yaw", view.yaw);
    out.optional("pitch", view.pitch);
}
