// Groups the pairs so that one workgroup can solve all colours of a group, and a pass takes a few dispatches.
//
// A tile is a run of balls, which sort.wgsl keeps near each other. It holds the pairs between its own balls. The pairs
// between tiles lie in patches: slabs in 2D and columns in 3D. There are `D` layers of those, each offset by a `D`th of
// their width, so any short pair lies within a patch of some layer. The pairs that are left are strays, and are solved
// colour by colour like springs.
//
// A tile or a patch has a row in the heap: where each colour starts, the end of the last, and a mask of those in use.

const ROW_END = MASKED;
const ROW_COLORS = MASKED + 1u;
const_assert TILE_ROW == ROW_COLORS + 1u;

// The tiles are layer 0.
fn tiles_in(layer: u32) -> u32 {
    return select(params.patches, (params.balls + TILE - 1u) / TILE, layer == 0u);
}

fn tile_row(layer: u32, tile: u32) -> u32 {
    return select(layer - 1u, D, layer == 0u) * params.patches + tile;
}

fn row_count() -> u32 {
    return tile_row(0u, tiles_in(0u));
}

fn is_tile(row: u32) -> bool {
    return row != NONE && row >= tile_row(0u, 0u);
}

fn in_row(row: u32, word: u32) -> u32 {
    return params.tile_rows + row * TILE_ROW + word;
}

// Patches that share a number are solved as one.
fn patch_of(ball: Ball, layer: u32) -> u32 {
    let width = PATCH_CELLS * f32(D) * control.cell_size;
    let place = clamp(floor(to_space(ball.anchor + ball.shift) / width + f32(layer) / f32(D)), vec3f(-1e9), vec3f(1e9));
    let cell = select(vec3i(place), vec3i(), vec3u(0u, 1u, 2u) == vec3u(control.thinnest_axis));
    return cell_number(cell, 0u) & (params.patches - 1u);
}

// The row that a pair belongs in, or `NONE` for a stray.
fn row_of_pair(a: u32, b: u32) -> u32 {
    if a / TILE == b / TILE {
        return tile_row(0u, a / TILE);
    }
    // Nothing is written to a pinned ball, so it may lie in any patch.
    let first = balls[select(b, a, is_free(a))];
    let second = balls[select(a, b, is_free(b))];
    for (var layer = 1u; layer <= D && params.patches > 0u; layer++) {
        if patch_of(first, layer) == patch_of(second, layer) {
            return tile_row(layer, patch_of(first, layer));
        }
    }
    return NONE;
}

// Turns a row's counts into starts.
fn arrange_tile(row: u32) {
    var count = 0u;
    var colors = 0u;
    for (var color = 0u; color < MASKED; color++) {
        let size = atomicLoad(&control.heap[in_row(row, color)]);
        count += size;
        colors |= u32(size > 0u) << color;
    }
    if count == 0u {
        return;
    }
    var start = atomicAdd(&control.tiled, count);
    for (var color = 0u; color <= ROW_END; color++) {
        start += atomicExchange(&control.heap[in_row(row, color)], start);
    }
    atomicStore(&control.heap[in_row(row, ROW_COLORS)], colors);
    if is_tile(row) {
        atomicAdd(&control.within_tiles, count);
    }
}

var<workgroup> tile_starts: array<u32, TILE_ROW>;

// Reads a row for the workgroup, and returns its colours.
fn open_tile(row: u32, lane: u32) -> u32 {
    workgroupBarrier();
    if lane < TILE_ROW {
        tile_starts[lane] = atomicLoad(&control.heap[in_row(row, lane)]);
    }
    return workgroupUniformLoad(&tile_starts[ROW_COLORS]);
}

// What a solve changes of a ball.
struct Motion {
    velocity: Vector,
    confinement: f32,
    rim: Spin,
    relief: Vector,
}

var<workgroup> motions: array<Motion, TILE>;

fn hold_in_tile(index: u32, ball: Ball) {
    motions[index % TILE] = Motion(ball.velocity, ball.confinement, ball.rim, ball.relief);
}

fn ball_in_tile(index: u32) -> Ball {
    var ball = balls[index];
    let motion = motions[index % TILE];
    ball.velocity = motion.velocity;
    ball.confinement = motion.confinement;
    ball.rim = motion.rim;
    ball.relief = motion.relief;
    return ball;
}

fn solve_in_tile(slot: u32) {
    let link = links[slot];
    let ends = solved_pair(slot, Ends(ball_in_tile(link.a), ball_in_tile(link.b), false));
    if ends.has_changed && ends.a.inverse_mass > 0.0 {
        hold_in_tile(link.a, ends.a);
    }
    if ends.has_changed && ends.b.inverse_mass > 0.0 {
        hold_in_tile(link.b, ends.b);
    }
}

// All of a substep that a tile can do alone, so that its balls are fetched once. With a `turn` of 1 it integrates too.
// Its workgroup memory is not blank.
@compute @workgroup_size(GROUP)
fn solve_tiles(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    if lane < WORSTS {
        atomicStore(&group_worst[lane], 0u);
    }
    let count = agreed(select(0u, tiles_in(0u), is_solving()), lane);
    for (var tile = group.x; tile < count; tile += launch.groups) {
        let end = min((tile + 1u) * TILE, params.balls);
        for (var index = tile * TILE + lane; index < end; index += GROUP) {
            if turn.number == 1u && is_integrating() {
                integrate(index);
            }
            hold_in_tile(index, balls[index]);
        }
        storageBarrier();
        for (var colors = open_tile(tile_row(0u, tile), lane); colors != 0u; colors &= colors - 1u) {
            let color = firstTrailingBit(colors);
            for (var slot = tile_starts[color] + lane; slot < tile_starts[color + 1u]; slot += GROUP) {
                solve_in_tile(slot);
            }
            // A resize adds to the bases, which stay in their buffer.
            storageBarrier();
            workgroupBarrier();
        }
        for (var index = tile * TILE + lane; index < end; index += GROUP) {
            keep_motion(index, ball_in_tile(index));
            if courses[index].role != OUTER {
                watch_ball(index);
            }
        }
    }
    gather_worst(lane);
}

// Ends the solve for a ball that has contacts beyond its tile.
fn finish_outer(number: u32) {
    let index = outer[number];
    solve_walls(index);
    watch_ball(index);
}
