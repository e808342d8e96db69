// Counts the distinct sectors that each dispatch reads, and those that it writes.

// The number of a dispatch, and the place of its kernel's counts.
@group(1) @binding(0) var<uniform> census_tag: vec2u;
// For each sector, the last dispatch that read it and the last that wrote it.
@group(1) @binding(1) var<storage, read_write> census_seen: array<atomic<u32>>;
@group(1) @binding(2) var<storage, read_write> census_counts: array<atomic<u32>>;

fn note_once(place: u32, count: u32) {
    if atomicLoad(&census_seen[place]) != census_tag.x {
        if atomicExchange(&census_seen[place], census_tag.x) != census_tag.x {
            atomicAdd(&census_counts[census_tag.y + count], 1u);
        }
    }
}

// The parameters are no list, so their place is free.
fn note_launch() {
    note_once(0u, 0u);
}

fn noted(index: u32, binding: u32, stride: u32, offset: u32, size: u32, access: u32) -> u32 {
    let first = index * stride + offset;
    for (var sector = first / SECTOR; sector <= (first + size - 1u) / SECTOR; sector++) {
        let place = 2u * (binding * SECTORS + sector % SECTORS);
        if (access & 1u) != 0u {
            note_once(place, 1u);
        }
        if (access & 2u) != 0u {
            note_once(place + 1u, 1u);
        }
    }
    return index;
}
