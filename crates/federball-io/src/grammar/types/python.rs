//! The keys as the `TypedDict`s of `federball.options`.

use super::{Declaration, MATERIAL_DOC, pascal_case, quoted};
use crate::grammar::keys::{SPRING_OPTIONS, SURFACE};
use crate::grammar::{Kind, body_keys};

pub(super) fn source() -> String {
    let all = declarations();
    all.iter().map(|declaration| class(declaration, &all)).collect::<String>() + "\n\n"
}

fn declarations() -> Vec<Declaration> {
    let table = Declaration::of_table;
    // A method takes the required keys as its own arguments.
    let options = |name, path| table(name, path).keeping(|key| !key.required);
    let balls = |name| {
        per_row(table(name, "ball").without(&["repeat"])).typed(&["color", "user_data"], "ArrayLike").doc(
            "An `ArrayLike` is one value for all balls, or one each. A colour may be red, green and blue up to 255.",
        )
    };
    let body = |name, path| options(name, path).extends(&["_Body"]).typed(&["file"], "Path");
    let body_keys = [SURFACE, SPRING_OPTIONS, body_keys::SOFT].into_iter().flatten();
    vec![
        table("Settings", "solver").typed(&["substeps"], "int | None"),
        table("Material", "material").doc(MATERIAL_DOC),
        table("_Colors", "view").keeping(|key| matches!(key.name, "color_by" | "theme")),
        table("View", "view")
            .extends(&["_Colors"])
            .typed(&["color_max", "yaw", "pitch"], "float | None")
            .typed(&["min", "max"], "ArrayLike | None"),
        Declaration::new("_Surface", "What balls, bodies and obstacles all have.", SURFACE)
            .typed(&["color"], "str | None"),
        balls("Balls").keeping(|key| !key.required),
        balls("BallChanges").extends(&["Balls"]),
        per_row(table("Muscle", "spring.muscle")),
        per_row(Declaration::new("_SpringTerms", "What a spring has on its own or in a soft body.", SPRING_OPTIONS)),
        per_row(options("Springs", "spring").without(&["obstacle", "point"]))
            .extends(&["_SpringTerms"])
            .doc("An `ArrayLike` is one value for all springs, or one for each. An infinite strain means never."),
        options("Spring", "spring").extends(&["Springs"]).doc("One spring, which may lead to an obstacle."),
        table("_Cell", "periodic").keeping(|key| key.required),
        table("Periodic", "periodic").extends(&["_Cell"]),
        options("MaterialPair", "material_pair"),
        options("Fluid", "fluid").typed(&["color"], "str | None"),
        table("Shake", "peg.shake"),
        table("CueShake", "peg.schedule.shake"),
        table("Motor", "peg.hinge.motor"),
        table("Hinge", "peg.hinge"),
        table("Slider", "peg.slider"),
        options("BallHinge", "hinge"),
        table("Cue", "peg.schedule").typed(&["shake"], "CueShake").doc("An obstacle's motion from a set time on."),
        table("ClumpShape", "fill.clump"),
        table("Repeat", "peg.repeat"),
        options("Obstacle", "peg")
            .extends(&["_Surface"])
            .typed(&["schedule"], "Sequence[Cue]")
            .doc("What every obstacle has."),
        options("Round", "cone").extends(&["Obstacle"]).doc("What a cylinder and a cone have."),
        options("Mesh", "mesh").extends(&["Obstacle"]).typed(&["file"], "Path"),
        Declaration::new("_Body", "What every soft body has.", body_keys)
            .extends(&["_Surface", "_SpringTerms"])
            .typed(&["stiffness"], "ArrayLike"),
        body("Rope", "rope"),
        body("Cloth", "cloth").without(&["corner", "u", "v"]),
        body("Balloon", "balloon"),
        body("Jelly", "jelly"),
        table("Normal", "fill.normal"),
        table("Lognormal", "fill.lognormal"),
        options("Fill", "fill")
            .without(&["radius"])
            .extends(&["_Surface"])
            .typed(&["clump"], "ClumpShape")
            .typed(&["file"], "Path"),
        options("Emitter", "emitter")
            .extends(&["_Surface"])
            .typed(&["clump"], "ClumpShape")
            .typed(&["count"], "int | None"),
    ]
}

/// Balls and springs come many at a time, so each number or flag may be an array.
fn per_row(declaration: Declaration) -> Declaration {
    let scalars = declaration.keys.iter().filter(|key| matches!(key.kind, Kind::Number | Kind::Positive | Kind::Flag));
    let names = Vec::from_iter(scalars.map(|key| key.name));
    declaration.typed(&names, "ArrayLike")
}

fn class(declaration: &Declaration, all: &[Declaration]) -> String {
    let Declaration { name, doc, bases, keys, .. } = declaration;
    // What extends another class holds keyword arguments, of which none is required.
    let is_total = bases.is_empty() && keys.iter().any(|key| key.required);
    let bases = if bases.is_empty() { "TypedDict".into() } else { bases.join(", ") };
    let total = if is_total { "" } else { ", total=False" };
    let mut source = format!("\n\nclass {name}({bases}{total}):\n    \"\"\"{doc}\"\"\"\n\n");
    for key in declaration.own_keys(all) {
        let hint = declaration.type_of(key, |key| hint(key.name, &key.kind));
        let hint = if is_total && !key.required { format!("NotRequired[{hint}]") } else { hint };
        source += &format!("    {}: {hint}\n    \"\"\"{}\"\"\"\n", key.name, key.doc);
    }
    source
}

fn hint(name: &str, kind: &Kind) -> String {
    match *kind {
        Kind::Number | Kind::Positive => "float".into(),
        Kind::Count | Kind::Seed => "int".into(),
        Kind::Flag => "bool".into(),
        Kind::Text | Kind::Color => "str".into(),
        Kind::Choice(names) => format!("Literal[{}]", quoted(names).join(", ")),
        Kind::PerAxis(Kind::Count) | Kind::List(Kind::Count) => "Sequence[int]".into(),
        Kind::List(Kind::List(_)) => "Sequence[ArrayLike]".into(),
        Kind::PerAxis(_) | Kind::Spin | Kind::Tuple(..) | Kind::List(_) => "ArrayLike".into(),
        Kind::OneOrList(one, many) => format!("{} | {}", hint(name, one), hint(name, many)),
        Kind::Table(_) | Kind::Tables(_) | Kind::Named(_) => pascal_case(name),
    }
}
