//! What a figure was measured on.

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn processor() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| Some(info.lines().find(|line| line.starts_with(name))?.split_once(':')?.1.trim());
    match ["model name", "cpu family", "model\t"].map(field) {
        [Some(name), Some(family), Some(model)] => format!("{name} (family {family}, model {model})"),
        _ => std::env::consts::ARCH.into(),
    }
}

/// With the SIMD instructions that Federball chooses.
pub fn description() -> String {
    let simd = federball::internals::simd_name(&federball::World2::new());
    format!("{}: {} cores, {simd}, {}", processor(), cores(), std::env::consts::OS)
}
