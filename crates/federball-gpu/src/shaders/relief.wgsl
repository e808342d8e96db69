// The shifts that remove overlap, with no force and no change of velocity, as in the engine's solver/bodies/relief.rs.
// Here the contacts correct them during the solve, which has their balls at hand, and the balls move after it.

fn is_relieving() -> bool {
    return control.phase == SUBSTEP && control.needs_relief != 0u;
}

fn is_stirred(ball: Ball) -> bool {
    return any(ball.relief != Vector(0.0));
}

// Parts two balls by `change`. All masses count as equal. If the link between them `holds`, they keep their reliefs.
fn relieve_ends(ends: vec2u, change: Vector, holds: bool) {
    if is_free(ends.x) && is_free(ends.y) {
        if holds || any(change != Vector(0.0)) {
            balls[ends.x].relief -= 0.5 * change;
            balls[ends.y].relief += 0.5 * change;
            balls[ends.x].is_held |= u32(holds);
            balls[ends.y].is_held |= u32(holds);
        }
    } else if is_free(ends.x) {
        balls[ends.x].relief -= change;
    } else {
        balls[ends.y].relief += change;
    }
}

// Moves a ball by its relief. One that no other holds keeps nothing of it, or it would glide on.
fn apply_relief(index: u32) {
    let ball = balls[index];
    if is_relieving() {
        let shift = limited(ball.relief, select(HUGE, LONGEST_RELIEF * ball.radius, ball.radius > 0.0));
        let keeps = ball.is_held != 0u && length(shift) > NEGLIGIBLE_RELIEF * ball.radius;
        balls[index].shift = ball.shift + shift;
        balls[index].relief = shift * select(0.0, RELIEF_RETENTION, keeps);
        balls[index].is_held = 0u;
    } else if control.unrelieved_substeps >= u32(CYCLE) && is_stirred(ball) {
        balls[index].relief = Vector(0.0);
    }
}
