//! Records of one kind as a table: the number of columns, and for each its tag, whether it is shared, and its bytes.
//!
//! A shared column holds one value for all rows, so a field that a world does not use costs nothing for each ball.

use federball::internals::Listed;
use federball::{AnyDim, Cue, Joint, Material, MaterialPair, Motor, Periodic, Settings};
use federball_draw::View;

use super::value::{Value, read_bytes, write_bytes};
use crate::Result;
use crate::error::excerpt;
use crate::snapshot::{Contents, damaged, too_new};

/// The most bytes of a shared value. With no bound, a small file could ask for a million copies of a large mesh.
const SHARED_BYTES: usize = 64;

/// A row of a table.
pub(super) trait Record: Clone {
    /// Has the value of each field that a file leaves out.
    fn blank() -> Self;
    fn fields() -> Vec<Field<Self>>;
}

pub(super) struct Field<R> {
    pub tag: &'static str,
    pub write: Box<WriteField<R>>,
    pub read: Box<ReadField<R>>,
}

type WriteField<R> = dyn Fn(&R, &mut Vec<u8>);
type ReadField<R> = dyn Fn(&mut R, &mut &[u8]) -> Result<()>;

/// Implements [`Record`] from a blank, and each tag with the path to its field.
macro_rules! record {
    ($type:ty, blank: $blank:expr, $($tag:literal => $($path:tt).+,)+) => {
        impl Record for $type {
            fn blank() -> Self {
                $blank
            }

            fn fields() -> Vec<Field<Self>> {
                vec![$(Field::<Self> {
                    tag: $tag,
                    write: Box::new(|record, out| record.$($path).+.write(out)),
                    read: Box::new(|record, input| Value::read(input).map(|value| record.$($path).+ = value)),
                }),+]
            }
        }
    };
}
pub(super) use record;

/// A record that stands alone is a table of one row.
macro_rules! one_row {
    ($($type:ty),+) => {$(
        impl Value for $type {
            fn write(&self, out: &mut Vec<u8>) {
                write_table(&[self], out);
            }

            fn read(input: &mut &[u8]) -> Result<Self> {
                let mut table = Reader::new(input)?;
                let row = table.next_row()?;
                table.finish().map(|()| row)
            }
        }
    )+};
}
one_row!(Contents, View, Settings, Material, MaterialPair, Joint<AnyDim>, Motor, Periodic<AnyDim>, Cue<AnyDim>);

/// The list of each id's distance from the one before, the id that comes next, and a table with a row for each id.
impl<R: Record> Value for Listed<R> {
    fn write(&self, out: &mut Vec<u8>) {
        let mut previous = 0;
        Vec::from_iter(self.items.iter().map(|&(id, _)| id - std::mem::replace(&mut previous, id))).write(out);
        self.next_id.write(out);
        write_table(&Vec::from_iter(self.items.iter().map(|(_, row)| row)), out);
    }

    fn read(input: &mut &[u8]) -> Result<Self> {
        let distances = Vec::<u32>::read(input)?;
        let next_id = u32::read(input)?;
        let mut table = Reader::new(input)?;
        let mut items = Vec::new();
        items.try_reserve_exact(distances.len()).map_err(damaged)?;
        let mut id = 0u32;
        for distance in distances {
            id = id.checked_add(distance).ok_or_else(|| damaged("an id is too large"))?;
            items.push((id, table.next_row()?));
        }
        table.finish().map(|()| Self { items, next_id })
    }
}

fn write_table<R: Record>(rows: &[&R], out: &mut Vec<u8>) {
    let Some((first, others)) = rows.split_first() else { return 0usize.write(out) };
    let fields = R::fields();
    let add_row = |row: &R, columns: &mut [Vec<u8>]| {
        fields.iter().zip(columns).for_each(|(field, column)| (field.write)(row, column));
    };
    let mut columns = vec![Vec::new(); fields.len()];
    add_row(first, &mut columns);
    let first_widths = Vec::from_iter(columns.iter().map(Vec::len));
    others.iter().for_each(|row| add_row(row, &mut columns));

    fields.len().write(out);
    for ((field, column), width) in fields.iter().zip(columns).zip(first_widths) {
        let repeats_first = Some(column.len()) == width.checked_mul(rows.len()) && column.starts_with(&column[width..]);
        let is_shared = repeats_first && width <= SHARED_BYTES;
        write_bytes(field.tag.as_bytes(), out);
        is_shared.write(out);
        write_bytes(if is_shared { &column[..width] } else { &column }, out);
    }
}

struct Reader<'a, R> {
    /// The blank, with the values of the shared columns.
    template: R,
    /// The other columns, each with the bytes that are still to be read.
    columns: Vec<(Field<R>, &'a [u8])>,
}

impl<'a, R: Record> Reader<'a, R> {
    fn new(input: &mut &'a [u8]) -> Result<Self> {
        let mut reader = Self { template: R::blank(), columns: Vec::new() };
        let mut unseen = R::fields();
        for _ in 0..usize::read(input)? {
            let tag = String::read(input)?;
            let is_shared = bool::read(input)?;
            let mut bytes = read_bytes(input)?;
            // To skip a field would silently change the world.
            let Some(place) = unseen.iter().position(|field| field.tag == tag) else {
                return Err(too_new(format!("a field `{}`", excerpt(&tag))));
            };
            let field = unseen.swap_remove(place);
            if !is_shared {
                reader.columns.push((field, bytes));
            } else if bytes.len() <= SHARED_BYTES {
                (field.read)(&mut reader.template, &mut bytes)?;
                all_read(field.tag, bytes)?;
            } else {
                return Err(too_long(field.tag));
            }
        }
        Ok(reader)
    }

    fn next_row(&mut self) -> Result<R> {
        let mut row = self.template.clone();
        self.columns.iter_mut().try_for_each(|(field, bytes)| (field.read)(&mut row, bytes))?;
        Ok(row)
    }

    fn finish(self) -> Result<()> {
        self.columns.iter().try_for_each(|(field, bytes)| all_read(field.tag, bytes))
    }
}

fn all_read(tag: &str, rest: &[u8]) -> Result<()> {
    if rest.is_empty() { Ok(()) } else { Err(too_long(tag)) }
}

fn too_long(tag: &str) -> crate::Error {
    damaged(format!("the column `{tag}` is too long"))
}
