use crate::support::*;

/// A device of its own, whose buffers hold at most so many bytes.
fn small_device(bytes: u64) -> Option<(Gpu, wgpu::Device)> {
    gpu()?;
    let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
    (options.backends, options.flags) = (wgpu::Backends::PRIMARY, wgpu::InstanceFlags::empty());
    let adapter = pollster::block_on(wgpu::Instance::new(options).request_adapter(&Default::default())).unwrap();
    let required_limits = wgpu::Limits { max_storage_buffer_binding_size: bytes, ..Default::default() };
    let wish = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&wish)).unwrap();
    Some((Gpu::from_device(&adapter, device.clone(), queue).unwrap(), device))
}

#[test]
fn cylinders_and_cones_are_refused_by_name() {
    for (name, radius) in [("cylinder", "1"), ("cone", "[1, 2]")] {
        let world =
            scene(&format!("dimensions = 3\n{name} = [{{ from = [0, 0, 0], to = [0, 1, 0], radius = {radius} }}]"));
        assert!(federball_gpu::check(&world).unwrap_err().to_string().contains(name));
    }
}

#[test]
fn features_that_it_lacks_are_refused_by_name() {
    let lacking = [
        ("solver.method = 'textbook'", "textbook"),
        ("solver.impact_events = true", "impact_events"),
        ("rope = [{ from = [5, 0], to = [6, 0], break_force = 1 }]", "break_force"),
        ("rope = [{ from = [5, 0], to = [6, 0], bending_stiffness = 1 }]", "bending_stiffness"),
        ("wind = [1, 0]\nfluid = [{ min = [0, 0], max = [1, 1], density = 1 }]", "fluid"),
        ("material_pair = [{ materials = ['default', 'default'], friction = 1 }]", "material_pair"),
        ("peg = [{ center = [5, 0], radius = 1, mass = 1, hinge = {} }]", "hinge"),
        ("peg = [{ center = [5, 0], radius = 1, surface_velocity = [1, 0] }]", "surface_velocity"),
        ("peg = [{ center = [5, 0], radius = 1, kick = 1 }]", "kick"),
        ("peg = [{ center = [5, 0], radius = 1, sensor = true }]", "sensor"),
        ("air_density = 1", "air_density"),
        ("solver.touch_events = true", "touch_events"),
    ];
    for (text, name) in lacking {
        let refusal = federball_gpu::check(&scene(text)).unwrap_err();
        assert!(matches!(refusal, GpuError::Unsupported { .. }) && refusal.to_string().contains(name));
        let Some(gpu) = gpu() else { continue };
        let given = scene(&format!("{text}\nball = [{{ position = [0, 0], radius = 1 }}]"));
        let mut refused = GpuWorld::try_new(gpu, given.clone()).unwrap_err();
        assert_eq!((&refused.error, refused.world.radii()), (&refusal, given.radii()));
        assert_eq!(refused.world.radii()[0], 1.0);
        refused.world.step(FRAME).unwrap();
        let mut world = GpuWorld::new(gpu, pit(2)).unwrap();
        if text.starts_with("solver") {
            world.world_mut().unwrap().set_settings(given.settings()).unwrap();
        } else {
            *world.world_mut().unwrap() = given;
        }
        assert_eq!(world.step(FRAME), Err(refusal));
    }
}

#[test]
fn a_step_that_diverges_names_the_ball_and_changes_nothing() {
    let Some(gpu) = gpu() else { return };
    let text = "gravity = [0, 0]
        ball = [{ position = [0, 0], radius = 1, velocity = [1, 0] }, { position = [9.8e11, 0], radius = 1, velocity = [9e11, 0] }]";
    let mut world = GpuWorld::new(gpu, scene(text)).unwrap();
    run(&mut world, 1);
    assert_eq!(world.step(FRAME), Err(Error::Diverged { frame: 2, ball: BallId(1) }.into()));
    assert!(matches!(world.step(f64::NAN), Err(GpuError::Engine(Error::Invalid { field: "seconds", .. }))));
    world.world_mut().unwrap().remove_ball(BallId(1)).unwrap();
    run(&mut world, 1);
    assert_near(world.world().unwrap().positions(), &[[2.0 / 60.0, 0.0, 0.0]], 1e-6);
}

#[test]
fn too_little_memory_loses_no_ball_and_a_lost_device_is_named() {
    let Some((gpu, device)) = small_device(1 << 16) else { return };
    let mut heap = scene("");
    for count in [200, 2000] {
        for _ in 0..count {
            heap.add_ball(Ball::new([0.0; 3], 0.05)).unwrap();
        }
        let mut world = GpuWorld::new(&gpu, heap.clone()).unwrap();
        let refusal = world.step(FRAME).unwrap_err();
        let contents = if count == 200 { "contacts" } else { "balls" };
        assert!(matches!(refusal, GpuError::OutOfMemory(_)) && refusal.to_string().contains(contents), "{refusal}");
        assert_eq!(world.into_world().unwrap().positions(), heap.positions());
    }

    let mut world = GpuWorld::new(&gpu, scene("ball = [{ position = [0, 0], radius = 1 }]")).unwrap();
    run(&mut world, 1);
    device.destroy();
    assert!(world.step(FRAME).unwrap_err().to_string().contains("lost"));
    assert!(matches!(world.world(), Err(GpuError::Device(_))) && gpu.lost().is_some());
}

#[test]
fn a_step_of_zero_changes_nothing() {
    let Some(gpu) = gpu() else { return };
    let mut world = GpuWorld::new(gpu, scene("ball = [{ position = [0, 0], radius = 1 }]")).unwrap();
    for seconds in [0.0, FRAME, 0.0, FRAME, 0.0] {
        world.step(seconds).unwrap();
    }
    let world = world.world().unwrap();
    assert_eq!(world.frame(), 2);
    assert!((f64::from(world.velocities()[0][1]) + 2.0 * 9.81 * FRAME).abs() < 1e-4);
}
