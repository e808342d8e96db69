// The grids on which the damping's equation is solved, one for each island. Only the nodes near balls exist, all in
// one hash table. A cell is known by the node at its lowest corner.

const CORNERS = 1u << D;
const VACANT = 0u;

struct GridNode {
    // The sums of its balls' `λ·v`, their `|f|²/m`, and their couplings along each axis, as the bits of floats.
    sums: array<atomic<u32>, 2u + D>,
    corners: array<u32, CORNERS>,
    // Along each axis the next node and then the previous one, and their couplings over the diagonal of the matrix.
    neighbors: array<u32, 2u * D>,
    weights: array<f32, 2u * D>,
    // The right-hand side over the diagonal.
    source: f32,
    // The solution and its last change, twice: passes read one and write the other. The first holds the result.
    shares: array<f32, 2>,
    changes: array<f32, 2>,
    // Not of this node: the one that has this place among those in use.
    listed: u32,
}

// All balls together empty the table.
fn clear_grid(index: u32) {
    for (var node = index; node <= params.grid_mask; node += params.balls) {
        atomicStore(&control.heap[params.grid_keys + node], VACANT);
        atomicStore(&control.heap[params.grid_heads + node], NONE);
    }
    if index == 0u {
        atomicStore(&control.grid_nodes, 0u);
        atomicStore(&control.grid_cells, 0u);
    }
}

// In cells. The root lies in the middle of one, so that a small island needs no other.
fn grid_place(index: u32) -> Vector {
    let root = waves[index].root;
    return direct_way(balls[root], balls[index]) / waves[root].cell_size + 0.5;
}

fn corner_weight(place: Vector, corner: u32) -> f32 {
    let within = to_space(fract(place));
    let parts = select(1.0 - within, within, (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u());
    return parts.x * parts.y * parts.z;
}

// Keys are odd, and those of neighbours differ by this.
fn key_step(axis: u32) -> u32 {
    return 2u * cell_number(vec3i(vec3u(axis) == vec3u(0u, 1u, 2u)), 0u);
}

fn node_key(node: u32) -> u32 {
    return atomicLoad(&control.heap[params.grid_keys + node]);
}

fn probe(key: u32, attempt: u32) -> u32 {
    return (scrambled(key) + attempt) & params.grid_mask;
}

// Finds a node or makes it. Where the table is too full there is none, and the balls around it go undamped.
fn claim_node(key: u32) -> u32 {
    var attempt = 0u;
    while attempt < GRID_PROBES {
        let node = probe(key, attempt);
        let claim = atomicCompareExchangeWeak(&control.heap[params.grid_keys + node], VACANT, key);
        if claim.exchanged {
            grid[atomicAdd(&control.grid_nodes, 1u)].listed = node;
        }
        if claim.exchanged || claim.old_value == key {
            return node;
        }
        attempt += u32(claim.old_value != VACANT);
    }
    return NONE;
}

fn find_node(key: u32) -> u32 {
    for (var attempt = 0u; attempt < GRID_PROBES; attempt++) {
        let known = node_key(probe(key, attempt));
        if known == key || known == VACANT {
            return select(NONE, probe(key, attempt), known == key);
        }
    }
    return NONE;
}

// Chains a ball to its cell, and leaves it alone in the union-find for the next time.
fn enter_cell(index: u32) {
    let root = waves[index].root;
    waves[index].cell = NONE;
    if root == NONE {
        courses[index].peak_stress = 0.0;
        return;
    }
    courses[index].peak_stress = waves[root].peak_stress;
    atomicStore(&control.heap[params.parents + index], 0u);
    let number = cell_number(vec3i(to_space(floor(grid_place(index)))), 0u) + scrambled(root);
    let cell = claim_node(2u * number + 1u);
    if cell != NONE {
        waves[index].cell = cell;
        waves[index].next_in_cell = atomicExchange(&control.heap[params.grid_heads + cell], index);
        // The nodes so far are the cells, so these come first in the list.
        if waves[index].next_in_cell == NONE {
            atomicAdd(&control.grid_cells, 1u);
        }
    }
}

// As `add_to_heap`. Only the cells around a node meet here.
fn add_to_node(node: u32, sum: u32, value: f32) {
    var carried = value;
    while (bitcast<u32>(carried) << 1u) != 0u {
        let total = carried + bitcast<f32>(atomicExchange(&grid[node].sums[sum], 0u));
        carried = bitcast<f32>(atomicExchange(&grid[node].sums[sum], bitcast<u32>(total)));
    }
}

// One thread sums a cell's balls for one of its corners. A coupling belongs to the edge that begins at a node, so along
// an axis the lower corner takes the weights of both.
fn sum_corner(number: u32) {
    let cell = grid[number / CORNERS].listed;
    let corner = number % CORNERS;
    var key = node_key(cell);
    for (var axis = 0u; axis < D; axis++) {
        key += ((corner >> axis) & 1u) * key_step(axis);
    }
    let node = claim_node(key);
    grid[cell].corners[corner] = node;
    var sums = array<f32, 2u + D>();
    let first = atomicLoad(&control.heap[params.grid_heads + cell]);
    for (var index = first; index != NONE; index = waves[index].next_in_cell) {
        let wave = waves[index];
        let place = grid_place(index);
        let weight = corner_weight(place, corner);
        let cell_size = waves[wave.root].cell_size;
        sums[0] += weight * wave.power;
        sums[1] += weight * dot(wave.force, wave.force * balls[index].inverse_mass);
        for (var axis = 0u; axis < D; axis++) {
            if ((corner >> axis) & 1u) == 0u {
                let along_edge = weight + corner_weight(place, corner | (1u << axis));
                sums[2u + axis] += along_edge * wave.coupling[axis] / (cell_size * cell_size);
            }
        }
    }
    for (var sum = 0u; sum < 2u + D && node != NONE; sum++) {
        add_to_node(node, sum, sums[sum]);
    }
}

// Interpolates the solution at a ball.
fn share_at(index: u32) -> f32 {
    let cell = waves[index].cell;
    var share = 0.0;
    for (var corner = 0u; corner < CORNERS && cell != NONE; corner++) {
        let node = grid[cell].corners[corner];
        if node != NONE {
            // More than the impulses of a whole cycle would no longer be a correction.
            let own = clamp(grid[node].shares[0], -CYCLE, CYCLE);
            share += corner_weight(grid_place(index), corner) * own;
        }
    }
    return share;
}
