// A template: does $work for `$count` things, however few threads the host has dispatched.
@compute @workgroup_size(GROUP)
fn $work_each(@builtin(global_invocation_id) thread: vec3u) {
    if $due {
        let count = $count;
        for (var number = thread.x; number < count; number += launch.groups * GROUP) {
            $work(number);
        }
    }
}
