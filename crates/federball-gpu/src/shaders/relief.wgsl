// The shifts that remove overlap, with no force and no change of velocity, as in the engine's solver/bodies/relief.rs.
// Here the contacts correct them during the solve, which has their balls at hand, and the balls move after it.

// How closely others confine a ball: not at all, by a load, and by a load that overlaps beyond the target, in the last
// pass or in this one. It only rises during a pass.
const FREE = 0.0;
const HELD = 1.0;
const SQUEEZED_BEFORE = 2.0;
const SQUEEZED = 3.0;

fn is_relieving() -> bool {
    return control.phase == SUBSTEP && control.needs_relief != 0u;
}

fn is_stirred(ball: Ball) -> bool {
    return any(ball.relief != Vector(0.0));
}

// Nothing holds a ball that is squeezed, so that a row that is wedged between walls can buckle.
fn is_squeezed(ball: Ball) -> bool {
    return ball.confinement > HELD;
}

// Parts two balls by `change`, and confines them by what links them. All masses count as equal.
fn relieved(before: Ends, change: Vector, confinement: f32) -> Ends {
    var ends = before;
    let are_free = min(ends.a.inverse_mass, ends.b.inverse_mass) > 0.0;
    let share = change * select(1.0, 0.5, are_free);
    let felt = select(FREE, confinement, are_free || confinement == SQUEEZED);
    ends.has_changed = ends.has_changed
        || any(change != Vector(0.0)) || felt > min(ends.a.confinement, ends.b.confinement);
    ends.a.relief -= share;
    ends.b.relief += share;
    ends.a.confinement = max(ends.a.confinement, felt);
    ends.b.confinement = max(ends.b.confinement, felt);
    return ends;
}

// Moves a ball by its relief. One that no other holds keeps nothing of it, or it would glide on.
fn apply_relief(index: u32) {
    let ball = balls[index];
    if is_relieving() {
        let shift = limited(ball.relief, select(HUGE, LONGEST_RELIEF * ball.radius, ball.radius > 0.0));
        let keeps = ball.confinement != FREE && length(shift) > NEGLIGIBLE_RELIEF * ball.radius;
        balls[index].shift = ball.shift + shift;
        balls[index].relief = shift * select(0.0, RELIEF_RETENTION, keeps);
        balls[index].confinement = select(FREE, SQUEEZED_BEFORE, ball.confinement == SQUEEZED);
    } else if control.unrelieved_substeps >= u32(CYCLE) && (is_stirred(ball) || is_squeezed(ball)) {
        balls[index].relief = Vector(0.0);
        balls[index].confinement = FREE;
    }
}
