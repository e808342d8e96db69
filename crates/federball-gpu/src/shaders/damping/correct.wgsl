// Applies the damping and the release of stress to the contacts and their balls.

// Gives a ball its correction, and scales the impulses of the pairs that it owns by what they keep.
fn share_out(index: u32) {
    let root = waves[index].root;
    if index == 0u {
        control.has_damped = 1u;
    }
    if root == NONE {
        return;
    }
    let released = waves[root].released;
    waves[index].extra = share_at(index);
    for (var slot = first_link(index); slot != NONE && released > 0.0; slot = next_link(index, slot)) {
        if owns(index, slot) && is_damped(slot) {
            var impulse = scaled(pair_impulse(slot), 1.0 - released);
            impulse.state |= steadiness_of(slot);
            set_pair_impulse(slot, impulse);
        }
    }
}

// What some of a ball's contacts apply to it in a substep, and what their steady ones apply once more.
struct Correction {
    whole: Vector,
    whole_twist: Spin,
    extra: Vector,
    extra_twist: Spin,
}

// The velocities have had the warm start, so the part of it that is released is missing only from the next.
fn correct_ball(index: u32) {
    let ball = balls[index];
    if waves[index].root == NONE {
        return;
    }
    let own = waves[index].extra;
    let released = waves[waves[index].root].released;
    var sum = Correction();
    for (var slot = first_link(index); slot != NONE; slot = next_link(index, slot)) {
        let impulse = pair_impulse(slot);
        if is_damped(slot) {
            let other = partner(index, slot);
            let share = ball.inverse_mass / (ball.inverse_mass + balls[other].inverse_mass) / (1.0 - released);
            let linear = impulse.linear * select(share, -share, index == links[slot].a);
            let extra = select(own, 0.5 * (own + waves[other].extra), is_free(other));
            sum = with_contact(sum, linear, -impulse.angular * share, select(0.0, extra, steadiness_of(slot) != 0u));
        }
    }
    for (var slot = courses[index].first_wall; slot < courses[index].end_wall; slot++) {
        let impulse = walls[slot].impulse;
        let extra = own * f32(walls[slot].is_steady);
        sum = with_contact(sum, -impulse.linear, -impulse.angular, extra);
        walls[slot].total += impulse.linear * (extra + released);
        walls[slot].impulse = scaled(impulse, 1.0 - released);
    }
    let spin_mobility = ball.inverse_inertia / ball.inverse_mass;
    balls[index].velocity = ball.velocity + sum.extra;
    balls[index].rim = ball.rim + sum.extra_twist * spin_mobility;
    bases[index].velocity += sum.extra + sum.whole * released;
    bases[index].rim += (sum.extra_twist + sum.whole_twist * released) * spin_mobility;
}

fn with_contact(sum: Correction, linear: Vector, twist: Spin, extra: f32) -> Correction {
    return Correction(
        sum.whole + linear,
        sum.whole_twist + twist,
        sum.extra + linear * extra,
        sum.extra_twist + twist * extra,
    );
}
