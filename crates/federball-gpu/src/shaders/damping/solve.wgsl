// Solves the damping's equation by Chebyshev iteration of the fourth kind. Unlike conjugate gradients it needs no sum
// over the nodes, so all islands share the rounds and none affects another. With `A` the matrix over its diagonal,
// whose eigenvalues are at most 2, round `k` changes `e` by
// `z ← ((2k − 1)·z + (4k + 2)·(b − A·e)) / (2k + 3)`.

fn node_sum(node: u32, sum: u32) -> f32 {
    return bitcast<f32>(atomicLoad(&grid[node].sums[sum]));
}

// Turns a node's sums into its row of the matrix.
fn assemble_node(place: u32) {
    let node = grid[place].listed;
    var couplings = array<f32, 2u * D>();
    var diagonal = node_sum(node, 1u);
    for (var side = 0u; side < 2u * D; side++) {
        let is_next = side % 2u == 0u;
        let neighbor = find_node(node_key(node) + select(0u - key_step(side / 2u), key_step(side / 2u), is_next));
        grid[node].neighbors[side] = select(neighbor, node, neighbor == NONE);
        if neighbor != NONE {
            couplings[side] = node_sum(select(neighbor, node, is_next), 2u + side / 2u);
            diagonal += couplings[side];
        }
    }
    let per_diagonal = select(0.0, 1.0 / diagonal, diagonal > 1e-36);
    for (var side = 0u; side < 2u * D; side++) {
        grid[node].weights[side] = couplings[side] * per_diagonal;
    }
    grid[node].source = -DAMPING_SHARE * node_sum(node, 0u) * per_diagonal;
    grid[node].shares[0] = 0.0;
    grid[node].change = 0.0;
}

fn relax(place: u32, round: u32) {
    let node = grid[place].listed;
    let share = grid[node].shares[round % 2u];
    var residual = grid[node].source - share;
    for (var side = 0u; side < 2u * D; side++) {
        residual += grid[node].weights[side] * grid[grid[node].neighbors[side]].shares[round % 2u];
    }
    let k = f32(round);
    let change = ((2.0 * k - 1.0) * grid[node].change + (4.0 * k + 2.0) * residual) / (2.0 * k + 3.0);
    grid[node].change = change;
    grid[node].shares[1u - round % 2u] = share + change;
    // The sums have been read by now, and must be blank for the next time.
    for (var sum = 0u; sum < 2u + D && round == 0u; sum++) {
        atomicStore(&grid[node].sums[sum], 0u);
    }
}

// A large grid has a dispatch for each round.
fn relax_node(place: u32) {
    relax(place, turn.number);
}

// In a small one, one workgroup takes them all.
@compute @workgroup_size(GROUP)
fn relax_grid(@builtin(local_invocation_index) lane: u32) {
    let count = agreed(select(0u, atomicLoad(&control.grid_nodes), is_damping()), lane);
    for (var round = 0u; round < GRID_ROUNDS && count > 0u; round++) {
        for (var place = lane; place < count; place += GROUP) {
            relax(place, round);
        }
        storageBarrier();
    }
}
