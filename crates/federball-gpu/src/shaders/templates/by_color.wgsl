// A template: does $work colour by colour. Large colours have a dispatch each, and one group takes all the rest.
@compute @workgroup_size(GROUP)
fn $work_wide(@builtin(local_invocation_index) lane: u32, @builtin(global_invocation_id) thread: vec3u) {
    if $due && turn.number < control.colors[$kind] {
        let end = color_start($kind, turn.number + 1u);
        for (var slot = color_start($kind, turn.number) + thread.x; slot < end; slot += launch.groups * GROUP) {
            $work(slot);
        }
    }
    $gather
}

@compute @workgroup_size(GROUP)
fn $work_tail(@builtin(local_invocation_index) lane: u32) {
    let colors = agreed(select(0u, control.colors[$kind], $due), lane);
    for (var color = params.wide[$kind]; color < colors; color++) {
        // The last colour holds all that found no other, so a single thread takes it.
        let threads = select(GROUP, 1u, color == COLORS - 1u);
        let end = select(0u, color_start($kind, color + 1u), lane < threads);
        for (var slot = color_start($kind, color) + lane; slot < end; slot += threads) {
            $work(slot);
        }
        storageBarrier();
    }
    $gather
}
