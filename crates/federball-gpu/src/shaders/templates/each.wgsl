// A template: does $work for `$count` things, however few threads the host has dispatched.
@compute @workgroup_size(GROUP)
fn $work_each(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    if $due {
        let count = $count;
        for (var number = thread.x; number < count; number += groups.x * GROUP) {
            $work(number);
        }
    }
}
