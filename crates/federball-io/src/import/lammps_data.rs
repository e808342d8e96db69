//! A LAMMPS data file of `atom_style sphere`, as `read_data` takes and `write_data` makes it.

use std::collections::HashMap;
use std::f64::consts::PI;

use super::frames::{Line, Lines};
use super::table::Row;
use crate::error::excerpt;
use crate::{Error, Result};

/// How far down the number of atoms is looked for.
const HEADER_LINES: usize = 200;
const ATOM: &str = "id, type, diameter, density, x, y and z, as `atom_style sphere` has them";
const VELOCITY: &str = "id, vx, vy, vz, wx, wy and wz";

fn words<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    line.text.split('#').next().unwrap_or_default().split_whitespace()
}

/// The number of atoms, if the text is such a file.
pub(super) fn count(text: &str) -> Option<usize> {
    let count = Lines::new(text).take(HEADER_LINES).skip(1).find_map(|line| match Vec::from_iter(words(&line))[..] {
        [count, "atoms"] => count.parse().ok(),
        _ => None,
    });
    count.filter(|_| Lines::new(text).take(HEADER_LINES).any(|line| words(&line).skip(2).eq(["xlo", "xhi"])))
}

/// Hands each atom to `take`, whose complaint is reported at its line. Lines must end with `\n`.
pub(super) fn read(text: &str, count: usize, mut take: impl FnMut(Row) -> Result<(), String>) -> Result<()> {
    let (title, atoms) = section(text, "Atoms", count)?.ok_or_else(|| Error::input("it has no section `Atoms`"))?;
    if let Some(style) = title.text.split_once('#').and_then(|(_, comment)| comment.split_whitespace().next())
        && style != "sphere"
    {
        let problem = format!("atoms of the style `{}` have no diameter; only `sphere` is read", excerpt(style));
        return Err(Error::at(text, title.span, problem));
    }
    let mut motions = HashMap::new();
    for line in section(text, "Velocities", count)?.into_iter().flat_map(|(_, rows)| rows) {
        let (id, numbers) = numbers::<6>(text, &line, 0, VELOCITY)?;
        motions.insert(id, numbers.map(|number| number as f32));
    }
    for line in atoms {
        // Three counts of periods may follow.
        let (id, [_, diameter, density, x, y, z]) = numbers(text, &line, 3, ATOM)?;
        let mistake = |problem: String| Error::at(text, line.span.clone(), problem);
        let [vx, vy, vz, wx, wy, wz] = match motions.get(&id) {
            None if !motions.is_empty() => return Err(mistake(format!("atom {id} is not among the `Velocities`"))),
            motion => motion.copied().unwrap_or_default(),
        };
        // LAMMPS weighs a sphere, in 2D too, and takes the density of a point for its mass.
        let mass = if diameter == 0.0 { density } else { density * PI / 6.0 * diameter * diameter * diameter };
        let (position, radius) = ([x, y, z].map(|part| part as f32), (0.5 * diameter) as f32);
        take(Row { position, velocity: [vx, vy, vz], angular_velocity: [wx, wy, wz], radius, mass: Some(mass as f32) })
            .map_err(mistake)?;
    }
    Ok(())
}

/// Its title, and its rows up to the next title.
fn section<'a>(text: &'a str, name: &str, count: usize) -> Result<Option<(Line<'a>, impl Iterator<Item = Line<'a>>)>> {
    let mut lines = Lines::new(text).skip(1).filter(|line| words(line).next().is_some());
    let Some(title) = lines.find(|line| words(line).eq([name])) else { return Ok(None) };
    let rows = lines.take_while(|line| !line.text.starts_with(char::is_alphabetic));
    match rows.clone().count() {
        found if found == count => Ok(Some((title, rows))),
        found => {
            Err(Error::at(text, title.span, format!("`{name}` has {found} rows, but the header says {count} atoms")))
        }
    }
}

/// A row's id and the `N` numbers after it, which `spare` more may follow.
fn numbers<const N: usize>(text: &str, line: &Line<'_>, spare: usize, wanted: &str) -> Result<(u64, [f64; N])> {
    let parse = || {
        let mut words = words(line);
        let id = words.next()?.parse().ok()?;
        let numbers = words.map(|word| word.parse().ok()).collect::<Option<Vec<f64>>>()?;
        Some((id, *numbers.first_chunk().filter(|_| [N, N + spare].contains(&numbers.len()))?))
    };
    parse().ok_or_else(|| Error::at(text, line.span.clone(), format!("expected {wanted}")))
}
