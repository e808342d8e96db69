//! The frame of a snapshot: a header, the physical section, the solver's section and a checksum.

mod contents;
mod v1;
mod v2;

use contents::Contents;
use federball::internals;

use crate::{Error, Result, Scene};

/// With one small table: a faster one would add 16 kB to the npm package.
static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// The usual extension of a snapshot file. Snapshots are told by their contents, so any other works too.
pub const SNAPSHOT_EXTENSION: &str = "federball";

/// As in PNG, the last four bytes show a transfer that has changed line endings.
const MAGIC: [u8; 8] = *b"\x89FDB\r\n\x1a\n";
/// The version that is written. A new field needs no new one: see [`v2`].
const VERSION: u32 = 2;
const HEADER_BYTES: usize = 28;
const CHECKSUM_BYTES: usize = 4;

/// Whether these are the first bytes of a snapshot, even of a cut or mangled one.
pub(crate) fn starts(bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().zip(&MAGIC[..4]).all(|(byte, magic)| byte == magic)
}

pub(crate) fn write(scene: &Scene) -> Vec<u8> {
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &[0; 16]].concat();
    v2::write(&Contents::of(scene), &mut bytes);
    let solver = internals::solver_bytes(&scene.world);
    let lengths = [bytes.len() - HEADER_BYTES, solver.len()].map(|length| (length as u64).to_le_bytes());
    bytes[HEADER_BYTES - 16..HEADER_BYTES].copy_from_slice(lengths.as_flattened());
    bytes.extend(solver);
    bytes.extend(CRC.checksum(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn read(bytes: &[u8]) -> Result<Scene> {
    let Sections { version, physical, solver } = sections(bytes)?;
    let contents = match version {
        1 => v1::read(physical),
        2 => v2::read(physical),
        _ => Err(damaged(format!("there is no format version {version}"))),
    };
    let mut scene = contents?.into_scene().map_err(damaged)?;
    scene.lost_solver_state = !internals::restore_solver(&mut scene.world, solver);
    Ok(scene)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("the snapshot is damaged: {cause}"))
}

fn too_new(what: impl std::fmt::Display) -> Error {
    Error::input(format!("the snapshot has {what}, which this release does not know; a newer Federball opens it"))
}

struct Sections<'a> {
    version: u64,
    physical: &'a [u8],
    solver: &'a [u8],
}

fn sections(bytes: &[u8]) -> Result<Sections<'_>> {
    if !bytes.is_empty() && !starts(bytes) {
        return Err(Error::input("this is not a Federball snapshot"));
    }
    let Some(header) = bytes.first_chunk::<HEADER_BYTES>() else {
        return Err(Error::input(format!("the snapshot is cut short: it has only {} bytes", bytes.len())));
    };
    if header[..MAGIC.len()] != MAGIC {
        return Err(damaged("it has been copied as text, which changes its bytes"));
    }
    let number = |range: std::ops::Range<usize>| header[range].iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
    let (version, physical, solver) = (number(8..12), number(12..20), number(20..28));
    if version > u64::from(VERSION) {
        return Err(too_new(format!("format version {version}")));
    }
    let expected = physical.saturating_add(solver).saturating_add((HEADER_BYTES + CHECKSUM_BYTES) as u64);
    if (bytes.len() as u64) < expected {
        return Err(Error::input(format!("the snapshot is cut short: it has {} of {expected} bytes", bytes.len())));
    }
    let (contents, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
    if bytes.len() as u64 > expected || checksum != CRC.checksum(contents).to_le_bytes() {
        return Err(damaged("its checksum does not match"));
    }
    let (physical, solver) = contents[HEADER_BYTES..].split_at(physical as usize);
    Ok(Sections { version, physical, solver })
}
