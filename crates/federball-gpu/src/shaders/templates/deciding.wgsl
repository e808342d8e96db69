// A template: one thread does $work, which may change the phase. Then all set the gates to what is now due.
@compute @workgroup_size(GROUP)
fn $work_deciding(@builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        $work();
        broadcast = open_gates();
    }
    set_gates(workgroupUniformLoad(&broadcast), lane);
}
