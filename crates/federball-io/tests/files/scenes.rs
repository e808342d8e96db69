use std::f32::consts::{FRAC_PI_2, PI};

use federball::internals::State;
use federball::{BallId, BodyKind, EmitterId, Groups, Law, MaterialId, Muscle, ObstacleId, Shape};
use federball_draw::{ColorBy, Theme};
use federball_io::tree::{self, Table};
use federball_io::{Scene, add_to};

use crate::{EVERYTHING, after, assert_near, step, utf_16, world};

#[test]
fn defaults_are_those_of_the_manual() {
    let world = world("[[ball]]\nposition = [0, 1]\nradius = 2");
    let (settings, material) = (world.settings(), world.material(MaterialId::DEFAULT).unwrap());
    assert_eq!((world.dimensions(), world.gravity(), world.air_drag()), (2, [0.0, -9.81, 0.0], 0.0));
    assert_eq!((settings.overlap, settings.substeps, settings.max_substeps, settings.sleep), (0.02, None, 2048, true));
    assert_eq!((material.restitution, material.friction, material.rolling_friction), (0.3, 0.3, 0.0));
    assert_eq!(world.masses(), [4.0 * PI]);
}

#[test]
fn settings_view_and_materials_are_read() {
    let Scene { world, title, seconds, view, .. } = after(EVERYTHING[0], 0);
    assert_eq!((&*title, seconds), ("Everything \"flat\" <&>", Some(0.5)));
    assert_eq!((view.color_by, view.theme, view.color_max), (ColorBy::Speed, Theme::Light, Some(3.0)));
    assert_eq!(view.bounds.unwrap().max, [11.0, 6.0, 0.0]);
    assert_eq!((world.settings().overlap, world.settings().max_substeps), (0.03, 64));
    let steel = world.material(world.material_named("hard steel").unwrap()).unwrap();
    assert_eq!((steel.restitution, steel.rolling_friction), (0.75, 0.125));
    assert_eq!((steel.density, steel.friction), (2.0, 0.5), "what it leaves out comes from [material]");
}

#[test]
fn obstacles_count_in_file_order_and_repeat_on_a_grid() {
    let world = world(EVERYTHING[0]);
    let obstacle = |id| world.obstacle(ObstacleId(id)).unwrap();
    for (id, [x, y]) in (1..).zip([[1.0, 4.0], [1.5, 4.0], [1.25, 4.25], [1.75, 4.25]]) {
        assert_eq!(obstacle(id).shape, Shape::Peg { center: [x, y, 0.0], radius: 0.05 });
    }
    assert_eq!((obstacle(5).color, obstacle(5).angular_velocity), (Some([255, 136, 0]), [0.0, 0.0, 1.0]));
    assert_eq!(obstacle(7).groups, Groups { member_of: 1 << 1 | 1 << 31, collides_with: 1 << 1 });
    assert_eq!((obstacle(8).pivot, obstacle(8).shake.unwrap().frequency), (Some([6.0, 4.0, 0.0]), 4.0));
}

#[test]
fn rotation_turns_about_the_pivot() {
    let world = world(&format!("[[segment]]\nfrom = [1, 1]\nto = [3, 1]\npivot = [1, 1]\nrotation = {FRAC_PI_2}"));
    assert_near(world.obstacle_pose(ObstacleId(0)).unwrap().apply([3.0, 1.0, 0.0]), [1.0, 3.0, 0.0]);
}

#[test]
fn springs_and_emitters_are_read() {
    let world = world(EVERYTHING[0]);
    let springs: Vec<_> = world.springs().map(|(_, spring)| *spring).collect();
    let [.., muscle, string] = springs[..] else { panic!() };
    assert_eq!((muscle.balls, muscle.law, muscle.length), ([BallId(2), BallId(3)], Law::Quadratic, Some(0.5)));
    assert_eq!((muscle.damping, muscle.drag, muscle.stabilization), (0.5, 0.25, 0.125));
    assert_eq!(muscle.muscle, Some(Muscle { amplitude: 0.1, frequency: 1.5, phase: 0.25 }));
    // A mass of 1 on a pinned ball, at half a hertz: k = m·ω² and c = 2·ζ·m·ω.
    assert_near([string.stiffness, string.damping, 0.0], [PI * PI, 0.2 * PI, 0.0]);
    assert_eq!((string.pull_only, string.break_strain), (true, Some(0.2)));
    let emitter = world.emitter(EmitterId(0)).unwrap();
    assert_eq!((emitter.radius, emitter.spread, emitter.count, emitter.seed), ([0.03, 0.05], 0.1, Some(20), 3));
}

#[test]
fn ids_go_by_kind_wherever_the_tables_stand() {
    let world = world(
        "fill = [{ min = [10, 0], max = [11, 1], radius = 0.125, count = 2 }]
         rope = [{ from = [0, 5], to = [1, 5], spacing = 0.5 }]
         jelly = [{ min = [3, 0], max = [4, 1], spacing = 1, mass = 8 }]
         ball = [{ position = [0, 0], radius = 0.25, repeat = { count = [2, 1], step = [1, 0] } }]",
    );
    assert_eq!(Vec::from_iter(world.bodies().map(|(_, body)| body.kind)), [BodyKind::Jelly, BodyKind::Rope]);
    let bodies = Vec::from_iter(world.ball_bodies().iter().map(|body| body.map_or(-1, |id| id.0 as i32)));
    assert_eq!(bodies, [-1, -1, 0, 0, 0, 0, 1, 1, 1, -1, -1]);
    assert_eq!((world.positions()[1], world.masses()[2], world.radii()[10]), ([1.0, 0.0, 0.0], 2.0, 0.125));
}

#[test]
fn pins_are_named_or_pointed_at() {
    for (pin, count) in [("'start'", 3), ("'ends'", 6), ("'corners'", 4), ("'edges'", 8), ("'top'", 3), ("[[1, 1]]", 1)]
    {
        let world = world(&format!("[[cloth]]\ncorner = [0, 0]\nu = [2, 0]\nv = [0, 2]\nspacing = 1\npin = {pin}"));
        assert_eq!(world.ball_ids().iter().filter(|&&id| world.ball(id).unwrap().pinned).count(), count, "{pin}");
    }
}

#[test]
fn a_scene_reads_the_same_however_it_was_saved() {
    let text = "title = \"Kugeln für alle\"\n\n[[ball]]\nposition = [1, 2]\nradius = 0.5\n";
    let saved = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.chars().map(|character| character as u8).collect(),
        utf_16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        utf_16(text, u16::to_be_bytes),
        text.replace("[[ball]]", "[ball]").into_bytes(),
    ];
    for bytes in saved {
        let scene = Scene::from_bytes(&bytes).unwrap();
        assert_eq!((&*scene.title, scene.world.positions()), ("Kugeln für alle", &[[1.0, 2.0, 0.0]][..]));
    }
}

#[test]
fn text_of_a_fresh_world_gives_the_same_world() {
    for text in EVERYTHING {
        let scene = after(text, 0);
        let again = after(&scene.to_text(), 0);
        assert_eq!((&again.title, &again.description, again.view), (&scene.title, &scene.description, scene.view));
        let (mut state, expected) = (State::of(&again.world), State::of(&scene.world));
        // A turn goes through an angle, which may cost its last bit.
        for ((_, (_, placement)), (_, (_, exact))) in state.obstacles.items.iter_mut().zip(&expected.obstacles.items) {
            assert!((0..4).all(|part| (placement.rotation[part] - exact.rotation[part]).abs() < 1e-6));
            placement.rotation = exact.rotation;
        }
        assert_eq!(state, expected);
    }
}

#[test]
fn text_of_a_running_world_goes_on_from_there() {
    let scene = after(EVERYTHING[0], 30);
    let (old, new) = (&scene.world, world(&scene.to_text()));
    assert!(old.ball(BallId(5)).is_err(), "the sink has left a gap in the ids");
    assert_eq!((new.positions(), new.velocities()), (old.positions(), old.velocities()));
    for (new, old) in new.spring_states().zip(old.spring_states()) {
        assert!((new.strain - old.strain).abs() < 1e-5, "springs join the same balls, and muscles keep their beat");
    }
    let Shape::Block { max, .. } = new.obstacle(ObstacleId(5)).unwrap().shape else { panic!() };
    let corner = old.obstacle_pose(ObstacleId(5)).unwrap().apply([9.0, 4.25, 0.0]);
    assert_near(new.obstacle_pose(ObstacleId(5)).unwrap().apply(max), corner);
    let emitted = old.ball_ids().last().unwrap().0 + 1 - world(EVERYTHING[0]).ball_ids().len() as u32;
    assert_eq!(new.emitter(EmitterId(0)).unwrap().count, Some(20 - emitted));
}

#[test]
fn text_adds_to_a_live_world() {
    let mut world = after(EVERYTHING[1], 1).world;
    let (next, springs) = (world.ball_ids().len(), world.springs().len());
    let text = format!(
        "materials.wood.density = 3
         ball = [{{ position = [1, 1, 1], radius = 0.1, material = 'wood' }}]
         spring = [{{ balls = [0, {next}], stiffness = 1 }}]"
    );
    add_to(&mut world, &text).unwrap();
    assert_eq!((world.ball_ids().len(), world.springs().len()), (next + 1, springs + 1));
    assert_eq!((world.gravity(), world.settings().max_substeps, world.frame()), ([0.0, -10.0, 0.0], 64, 1));
}

#[test]
fn a_refused_addition_changes_nothing() {
    let mut world = world(EVERYTHING[0]);
    let before = State::of(&world);
    for text in [
        "air_drag = 1\nspring = [{ balls = [0, 9999], stiffness = 1 }]",
        "ball = [{ position = [0, 0], radius = 1 }, { position = [0, 0], radius = -1 }]",
        "ball = [{ position = [0, 0], radius = 1, repeat = { count = [3, 1], step = [9e11, 0] } }]",
        "dimensions = 3",
    ] {
        assert!(add_to(&mut world, text).is_err(), "{text}");
        assert_eq!(State::of(&world), before, "{text}");
    }
}

#[test]
fn a_point_names_the_nearest_ball_and_of_equals_the_first() {
    let mut text = "dimensions = 3\n[[ball]]\nposition = [0, 0, 0]\nradius = 0.1\n".to_owned();
    text += "repeat = { count = [5, 7, 3], step = [1, 1, 1] }\n";
    for id in 0..104 {
        // Nearest to this ball and to its neighbours above it, by the same distance.
        let point = [id % 5, id / 5 % 7, id / 35].map(|cell| cell as f32 + 0.5);
        text += &format!("[[spring]]\nballs = [{point:?}, [1e9, 1e9, 1e9]]\nstiffness = 1\n");
    }
    let world = world(&text);
    assert_eq!(world.springs().len(), 104);
    assert!(world.springs().all(|(id, spring)| spring.balls == [BallId(id.0), BallId(104)]));
}

#[test]
fn text_of_a_running_world_keeps_the_phase_of_emitters_and_shakes() {
    let text = "gravity = [0, 0]
        emitter = [{ position = [0, 0], radius = [0.01, 0.03], rate = 7, velocity = [3, 0], spread = 0.2, seed = 5 }]
        block = [{ min = [0, 5], max = [1, 6], shake = { amplitude = [0, 0.5], frequency = 0.8 } }]";
    let mut scene = after(text, 20);
    let mut again = Scene::from_snapshot(&after(&scene.to_text(), 0).to_snapshot()).unwrap().world;
    for frame in 21..=60 {
        step(&mut scene.world, 1);
        step(&mut again, 1);
        assert_eq!(again.radii().len(), 7 * frame / 60);
        assert_eq!(again.radii(), scene.world.radii());
        let height = 0.5 * (2.0 * PI * 0.8 * frame as f32 / 60.0).sin();
        assert_near(again.obstacle_pose(ObstacleId(0)).unwrap().translation, [0.0, height, 0.0]);
    }
    again.positions().iter().zip(scene.world.positions()).for_each(|(new, old)| assert_near(*new, *old));
}

#[test]
fn a_number_reads_as_the_single_that_is_nearest() {
    // Through a double, the first would round to its neighbour.
    let world = world("[[ball]]\nposition = [7.038531e-26, -0]\nradius = 0x10");
    assert_eq!(world.positions()[0].map(f32::to_bits), [7.038_531e-26, -0.0, 0.0].map(f32::to_bits));
    assert_eq!(world.radii(), [16.0]);
}

#[test]
fn a_tree_goes_through_the_same_grammar_as_text() {
    let source = world(EVERYTHING[0]);
    let mut copy = world("");
    for (_, name, material) in source.materials() {
        let named = Table::default().with(name.to_owned(), tree::material(material));
        tree::add_to(&mut copy, &Table::default().with("materials", named)).unwrap();
    }
    for (id, obstacle) in source.obstacles() {
        let (kind, keys) = tree::obstacle(&source, obstacle);
        tree::add_to(&mut copy, &Table::default().with(kind, keys)).unwrap();
        assert_eq!(copy.obstacle(id).as_ref(), Ok(obstacle));
    }
    assert!(copy.materials().eq(source.materials()));

    let twice = Table::default().with("air_drag", 1.0).with("air_drag", 2.0);
    assert_eq!(tree::scene(&twice).unwrap_err().to_string(), "`air_drag` is given twice");
    let negative = Table::default().with("seconds", -1.0);
    assert_eq!(tree::scene(&negative).unwrap_err().to_string(), "`seconds` must be a finite number above 0, not -1");
}

#[test]
fn a_scene_file_that_will_be_too_large_is_known_before_the_run() {
    // A moving ball takes 100 to 200 bytes, and the limit is 64 MiB.
    let pit =
        |count: u32| after(&format!("fill = [{{ min = [0, 0], max = [99, 99], radius = 0.05, count = {count} }}]"), 0);
    assert!(pit(300_000).check_size_after(1.0, "end.toml").is_ok());
    let large = pit(700_000);
    assert!(large.check_size_after(1.0, "end.TOML").unwrap_err().message().contains("limit of 64 MiB"));
    assert!(large.check_size_after(1.0, "end.federball").is_ok());

    let fountain = after("emitter = [{ position = [0, 0], radius = 0.01, rate = 1000, count = 1e6 }]", 0);
    assert!(fountain.check_size_after(300.0, "end.toml").is_ok());
    assert!(fountain.check_size_after(700.0, "end.toml").is_err());
}
