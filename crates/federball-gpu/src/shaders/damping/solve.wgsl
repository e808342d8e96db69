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
    grid[node].changes[0] = 0.0;
}

// A node's solution and its change after a round, from those before it and its neighbours' weighted solutions.
fn relaxed(node: u32, before: vec2f, around: f32, round: u32) -> vec2f {
    let k = f32(round);
    let residual = grid[node].source - before.x + around;
    let change = ((2.0 * k - 1.0) * before.y + (4.0 * k + 2.0) * residual) / (2.0 * k + 3.0);
    return vec2f(before.x + change, change);
}

fn after_round(node: u32, parity: u32, round: u32) -> vec2f {
    var around = 0.0;
    for (var side = 0u; side < 2u * D; side++) {
        around += grid[node].weights[side] * grid[grid[node].neighbors[side]].shares[parity];
    }
    return relaxed(node, vec2f(grid[node].shares[parity], grid[node].changes[parity]), around, round);
}

fn end_pass(node: u32, number: u32, result: vec2f) {
    grid[node].shares[1u - number % 2u] = result.x;
    grid[node].changes[1u - number % 2u] = result.y;
    // The sums have been read by now, and must be blank for the next time.
    for (var sum = 0u; sum < 2u + D && number == 0u; sum++) {
        atomicStore(&grid[node].sums[sum], 0u);
    }
}

// A large grid has a dispatch for two rounds. Its nodes are still few, so each repeats its neighbours' first round.
fn relax_node(place: u32) {
    let node = grid[place].listed;
    let parity = turn.number % 2u;
    let round = 2u * turn.number;
    var around = 0.0;
    for (var side = 0u; side < 2u * D; side++) {
        around += grid[node].weights[side] * after_round(grid[node].neighbors[side], parity, round).x;
    }
    end_pass(node, turn.number, relaxed(node, after_round(node, parity, round), around, round + 1u));
}

// In a small one, one workgroup takes them all.
@compute @workgroup_size(GROUP)
fn relax_grid(@builtin(local_invocation_index) lane: u32) {
    let count = agreed(select(0u, atomicLoad(&control.grid_nodes), is_damping()), lane);
    for (var round = 0u; round < GRID_ROUNDS && count > 0u; round++) {
        for (var place = lane; place < count; place += GROUP) {
            let node = grid[place].listed;
            end_pass(node, round, after_round(node, round % 2u, round));
        }
        storageBarrier();
    }
}
