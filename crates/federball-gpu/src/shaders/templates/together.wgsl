// A template: as each.wgsl, for work that reads or changes what all threads share. The first lane reads it for its
// group, and at the end the group hands on what it has collected, so that threads do not queue at one address.
@compute @workgroup_size(GROUP)
fn $work_together(@builtin(local_invocation_index) lane: u32, @builtin(global_invocation_id) thread: vec3u) {
    if lane == 0u {
        broadcast = select(0u, $count, $due);
    }
    let count = workgroupUniformLoad(&broadcast);
    for (var number = thread.x; number < count; number += launch.groups * GROUP) {
        $work(number);
    }
    $gather
}
