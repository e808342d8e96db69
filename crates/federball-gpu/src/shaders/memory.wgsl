// What contacts keep while the lists are made anew, or the world moves to the host and back.

// A new contact's overlap that is pushed against at once, over the smaller radius. A deeper one is eased out.
const TOLERATED = 0.02;

fn is_remembering() -> bool {
    return (control.phase == SEARCH || control.phase == READ) && control.is_remembered == 0u;
}

fn keep(ball: u32, other: u32, kind: u32, hold: Hold, note: Note) {
    let place = atomicAdd(&control.memories, 1u);
    if place < params.memory_room {
        memory[place] = Memory(ball, other, kind, NONE, hold, note);
    }
}

fn chain_memory(place: u32) {
    memory[place].next = atomicExchange(&marks[memory[place].ball].first_memory, place);
}

// Blank for a new contact.
fn recall(ball: u32, other: u32, kind: u32) -> Memory {
    for (var place = atomicLoad(&marks[ball].first_memory); place != NONE; place = memory[place].next) {
        if memory[place].other == other && memory[place].kind == kind {
            return memory[place];
        }
    }
    return Memory();
}

// Forgives a contact that is born `depth` deep. Between impacts, positions are not those of one instant.
fn welcomed(known: Memory, depth: f32, radius: f32) -> Note {
    var note = known.note;
    if !matters(known.hold, note) && depth > TOLERATED * radius && control.resume != IMPACTS {
        note.forgiven = depth;
    }
    return note;
}

// Advances a contact's history by the step, and notes its overlap and its sag.
fn surveyed(note: Note, hold: Hold, gap: f32, radius: f32, friction: f32) -> Note {
    let next = advanced(note, hold, gap, radius);
    note_worst(OVERLAP, (note.forgiven - gap) / radius);
    if hold.pressing > 0.0 {
        note_worst(SAG, sag_of(next, friction, radius));
    }
    return next;
}
