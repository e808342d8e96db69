// What contacts keep while the lists are made anew, or the world moves to the host and back. The cache names balls
// by their places, so that it outlasts a sort.

fn is_caching() -> bool {
    return (control.phase == SEARCH || control.phase == READ) && control.is_cached == 0u;
}

fn cache_contact(index: u32, other: u32, kind: u32, impulse: ContactImpulse, rolling: Spin) {
    let entry = atomicAdd(&control.cached, 1u);
    if entry < params.cache_room {
        cache[entry] = CachedContact(place_of(index), other, kind, NONE, impulse, rolling);
    }
}

fn chain_cached(entry: u32) {
    cache[entry].next = atomicExchange(&marks[cache[entry].ball].first_cached, entry);
}

// Blank for a new contact.
fn find_cached(index: u32, other: u32, kind: u32) -> CachedContact {
    for (var entry = atomicLoad(&marks[place_of(index)].first_cached); entry != NONE; entry = cache[entry].next) {
        if cache[entry].other == other && cache[entry].kind == kind {
            return cache[entry];
        }
    }
    return CachedContact();
}
