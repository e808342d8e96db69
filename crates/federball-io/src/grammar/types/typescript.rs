//! The keys as the interfaces of the npm package.

use super::{Declaration, MATERIAL_DOC, pascal_case, quoted};
use crate::grammar::keys::{OBSTACLES, SCENE, SPRING_OPTIONS, SURFACE};
use crate::grammar::{Key, Kind, all, body_keys};

pub(super) fn source() -> String {
    let [exported, inner] = declarations();
    let count = exported.len();
    let all = Vec::from_iter(exported.into_iter().chain(inner));
    let each = all.iter().enumerate().map(|(index, declaration)| {
        let export = if index < count { "export " } else { "" };
        format!("\n{}{export}{}", comment("", declaration.doc), interface(declaration, &all))
    });
    each.collect::<String>() + "\n"
}

/// Those that the package exports, and the rest.
fn declarations() -> [Vec<Declaration>; 2] {
    // JavaScript reads no files, and `body` is written only by saving a world.
    let table = |name: &str, path| Declaration::of_table(name, path).without(&["file"]);
    let scene = Declaration::new("Scene", "A whole scene, as in a scene file.", all(SCENE)).without(&["balls", "body"]);
    let body = |name, path| table(name, path).extends(&["Soft"]);
    let body_keys = [SURFACE, SPRING_OPTIONS, body_keys::SOFT].into_iter().flatten();
    let exported = vec![
        scene
            .typed(&["dimensions"], "2 | 3")
            .typed(&["solver"], "Settings")
            .typed(&["view"], "SceneView")
            .typed(&["materials"], "Record<string, Material>")
            .typed(&["hinge"], "readonly BallHinge[]")
            .typed(&["sink"], "readonly Box[]"),
        table("Settings", "solver"),
        table("Material", "material").doc(MATERIAL_DOC),
        table("Box", "sink").doc("A box along the axes."),
        table("Ball", "ball").extends(&["Surface"]),
        table("Spring", "spring").extends(&["Elastic"]),
        body("Rope", "rope"),
        body("Cloth", "cloth"),
        body("Balloon", "balloon"),
        table("Clump", "clump"),
        table("ClumpShape", "fill.clump"),
        table("BallHinge", "hinge"),
        table("Cue", "peg.schedule").typed(&["shake"], "CueShake").doc("An obstacle's motion from a set time on."),
        table("Fluid", "fluid"),
        table("Periodic", "periodic"),
        table("MaterialPair", "material_pair"),
        table("Motor", "peg.hinge.motor"),
        table("Emitter", "emitter").extends(&["Surface"]).typed(&["clump"], "ClumpShape"),
        table("Attractor", "attractor"),
        OBSTACLES.iter().fold(Declaration::new("Obstacles", "Each kind of obstacle.", OBSTACLES), |kinds, key| {
            kinds.typed(&[key.name], pascal_case(key.name).leak())
        }),
    ];
    let mut inner = vec![
        table("SceneView", "view"),
        Declaration::new("Surface", "What balls, bodies and obstacles all have.", SURFACE),
        Declaration::new("Elastic", "What a spring has on its own or in a soft body.", SPRING_OPTIONS),
        Declaration::new("Soft", "What every soft body has.", body_keys).extends(&["Surface", "Elastic"]),
        body("JellyKeys", "jelly"),
        table("FillKeys", "fill").extends(&["Surface"]).typed(&["clump"], "ClumpShape"),
        table("Normal", "fill.normal"),
        table("Lognormal", "fill.lognormal"),
        table("Muscle", "spring.muscle"),
        table("Shake", "peg.shake"),
        table("CueShake", "peg.schedule.shake"),
        table("Hinge", "peg.hinge"),
        table("Slider", "peg.slider"),
        table("Repeat", "peg.repeat"),
        table("Obstacle", "peg")
            .keeping(|key| !key.required)
            .extends(&["Surface"])
            .typed(&["schedule"], "readonly Cue[]")
            .doc("What every obstacle has."),
    ];
    let name = |key: &Key| if key.name == "mesh" { "MeshKeys".into() } else { pascal_case(key.name) };
    inner.extend(OBSTACLES.iter().map(|key| table(&name(key), key.name).extends(&["Obstacle"])));
    [exported, inner]
}

fn interface(declaration: &Declaration, all: &[Declaration]) -> String {
    let Declaration { name, bases, .. } = declaration;
    let bases = if bases.is_empty() { String::new() } else { format!(" extends {}", bases.join(", ")) };
    let mut source = format!("interface {name}{bases} {{\n");
    for key in declaration.own_keys(all) {
        // `Obstacles` is a map from names to types, and no value.
        let mark = if key.required || name == "Obstacles" { "" } else { "?" };
        let type_name = declaration.type_of(key, |key| type_name(key.name, &key.kind));
        source += &format!("{}  {}{mark}: {type_name};\n", comment("  ", key.doc), camel_case(key.name));
    }
    source + "}\n"
}

fn type_name(name: &str, kind: &Kind) -> String {
    match *kind {
        Kind::Number | Kind::Positive | Kind::Count | Kind::Seed => "number".into(),
        Kind::Flag => "boolean".into(),
        Kind::Text | Kind::Color => "string".into(),
        Kind::Choice(names) => quoted(names).join(" | "),
        Kind::Spin => "Spin".into(),
        Kind::OneOrList(Kind::Number, Kind::Tuple(..)) => "Radii".into(),
        Kind::PerAxis(_) | Kind::Tuple(_, Kind::Number | Kind::Count) => "Vector".into(),
        Kind::Tuple(_, item) | Kind::List(item) => match type_name(name, item) {
            item if item.contains(' ') => format!("readonly ({item})[]"),
            item => format!("readonly {item}[]"),
        },
        Kind::OneOrList(one, many) => format!("{} | {}", type_name(name, one), type_name(name, many)),
        Kind::Table(_) | Kind::Named(_) => pascal_case(name),
        Kind::Tables(_) => format!("readonly {}[]", pascal_case(name)),
    }
}

/// The keys that a description names are spelled as in JavaScript.
fn comment(indent: &str, doc: &str) -> String {
    let spelled = |(index, part): (usize, &str)| if index % 2 == 1 { camel_case(part) } else { part.into() };
    format!("{indent}/** {} */\n", Vec::from_iter(doc.split('`').enumerate().map(spelled)).join("`"))
}

fn camel_case(name: &str) -> String {
    name[..1].to_owned() + &pascal_case(name)[1..]
}
