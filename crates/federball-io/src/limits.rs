//! The largest files that are read. What a world may hold is in [`federball::limits`].

/// Bytes of scene text. Larger sets of balls belong in a table.
pub const SCENE_BYTES: u64 = 64 << 20;

/// Bytes of a table or a mesh.
pub const DATA_BYTES: u64 = 2 << 30;

/// Bytes of an SVG outline, with what each `<use>` repeats written out.
pub const OUTLINE_BYTES: u64 = 8 << 20;

/// Places at which the edges in an SVG outline cross.
pub const OUTLINE_CROSSINGS: usize = 1_000_000;

/// Bytes of a snapshot.
pub const SNAPSHOT_BYTES: u64 = 16 << 30;

pub(crate) fn check(bytes: u64, limit: u64, what: &str) -> crate::Result<()> {
    if bytes <= limit {
        return Ok(());
    }
    Err(crate::Error::input(format!("{what} is larger than the limit of {} MiB", limit >> 20)))
}
