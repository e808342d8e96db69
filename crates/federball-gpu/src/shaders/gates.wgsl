// The sizes of indirect dispatches. Each gate has one for every size that the host may ask for, and while it is shut
// they are all zero. Kernels still test whether they are due, so a gate may be open in vain.

fn open_gates() -> u32 {
    return (u32(control.phase == SEARCH) << SEARCH_GATE)
        | (u32(control.is_filling != 0u) << FILL_GATE)
        | (u32(is_warming()) << WARM_GATE)
        | (u32(is_solving() || control.phase == IMPACTS) << SOLVE_GATE)
        | (u32(is_damping()) << DAMP_GATE)
        | (u32(control.phase == CLOSE) << CLOSE_GATE);
}

// As in launch.rs.
fn groups_of_size(size: u32) -> u32 {
    return ((4u + size % 4u) << (size / 4u)) / 4u;
}

fn set_gates(open: u32, lane: u32) {
    for (var place = lane; place < GATES * SIZES; place += GROUP) {
        gates[place] = vec4u(groups_of_size(place % SIZES) * ((open >> (place / SIZES)) & 1u), 1u, 1u, 0u);
    }
}
