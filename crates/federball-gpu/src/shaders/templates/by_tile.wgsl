// A template: does $work for the pairs in a layer of tiles or patches. A workgroup takes all colours of one.
@compute @workgroup_size(GROUP)
fn $work_tiled(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    let count = agreed(select(0u, tiles_in(turn.number), $due), lane);
    for (var tile = group.x; tile < count; tile += launch.groups) {
        for (var colors = open_tile(tile_row(turn.number, tile), lane); colors != 0u; colors &= colors - 1u) {
            let color = firstTrailingBit(colors);
            for (var slot = tile_starts[color] + lane; slot < tile_starts[color + 1u]; slot += GROUP) {
                $work(slot);
            }
            storageBarrier();
        }
    }
    $gather
}
