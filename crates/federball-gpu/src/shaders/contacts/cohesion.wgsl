// A constant pull between what touches, as in the engine's solver/cohesion.rs: `c·r₁r₂/(r₁ + r₂)` between balls,
// and `c·r` to an obstacle. Each ball gathers its own, so this needs no colours.

fn is_cohering(separation: f32, radius: f32, impulse: ContactImpulse) -> bool {
    return has(COHESION) && (is_closed(impulse) || separation < COHESION_RANGE * radius);
}

// The force on `a`, from which `b` lies a `way` off.
fn pair_pull(a: Ball, b: Ball, way: Vector, impulse: ContactImpulse) -> Vector {
    let radii = a.radius + b.radius;
    if !is_cohering(length(way) - radii, min(a.radius, b.radius), impulse) {
        return Vector(0.0);
    }
    return from_space(direction(to_space(way))) * (surface_between(a, b).cohesion * (a.radius * b.radius / radii));
}

fn cohere(index: u32) {
    let ball = balls[index];
    if ball.inverse_mass == 0.0 || surface_at(ball.material).cohesion == 0.0 {
        return;
    }
    var force = Vector(0.0);
    for (var slot = first_link(index); slot != NONE; slot = next_link(index, slot)) {
        // Both balls work it out from the same end, so that their forces cancel to the bit.
        let a = balls[links[slot].a];
        let b = balls[links[slot].b];
        force += pair_pull(a, b, between(a, b), pair_impulse(slot)) * select(-1.0, 1.0, index == links[slot].a);
    }
    let slots = vec2u(courses[index].first_wall, courses[index].end_wall);
    for (var slot = slots.x; slot < slots.y; slot++) {
        locate_wall(slot, ball);
    }
    for (var slot = slots.x; slot < slots.y; slot++) {
        let touch = walls[slot].touch;
        let is_touching = is_cohering(touch.distance - ball.radius, ball.radius, walls[slot].impulse);
        if is_touching && cover_of(slot, slots, ball.radius) == NONE {
            let pull = from_space(touch.normal) * (wall_surface(slot).cohesion * ball.radius);
            force += pull;
            // Like a contact's own impulse, it counts towards the load with each whole substep.
            walls[slot].total -= pull * select(0.0, ball.inverse_mass * control.h, control.phase == SUBSTEP);
        }
    }
    jolt(index, force * (ball.inverse_mass * forces_seconds()));
}
