//! Which of a drawing's coats of paint are solid and which are holes, and what they leave, one on top of another.

use super::area::Area;
use super::paint::{Coat, Role};
use crate::Result;

/// Shapes unite, but one that lies wholly on a shape of another colour is a hole in it, or an island in a hole.
pub(super) fn solid(coats: Vec<Coat>) -> Result<Area> {
    let coats = with_outlines_lowered(coats)?;
    let is_plain = coats.iter().all(|coat| coat.role != Role::Outline && coat.paint == coats[0].paint);
    let mut is_solid = vec![true; coats.len()];
    for (place, coat) in coats.iter().enumerate().filter(|(_, coat)| !is_plain && coat.role != Role::Border) {
        let below = coats[..place].iter().enumerate().rev();
        let Some(ground) = first_of(below, |ground| ground.area.surrounds(&coat.area))? else { continue };
        is_solid[place] = match (coats[ground].role, coat.role) {
            (Role::Outline, Role::Outline) => !is_solid[ground],
            _ if coats[ground].paint != coat.paint => !is_solid[ground],
            (Role::Outline, _) => true,
            _ => is_solid[ground],
        };
    }
    flatten(coats.into_iter().zip(is_solid).map(|(coat, is_solid)| Layer::new(coat.area, is_solid)).collect())
}

/// Puts each outline below those that it surrounds. It hides nothing, and CAD programs often draw the holes first.
fn with_outlines_lowered(coats: Vec<Coat>) -> Result<Vec<Coat>> {
    let mut ordered = Vec::<Coat>::with_capacity(coats.len());
    for coat in coats {
        let mut place = None;
        if coat.role == Role::Outline {
            let outlines = ordered.iter().enumerate().filter(|(_, earlier)| earlier.role == Role::Outline);
            place = first_of(outlines, |earlier| coat.area.surrounds(&earlier.area))?;
        }
        ordered.insert(place.unwrap_or(ordered.len()), coat);
    }
    Ok(ordered)
}

/// The place of the first coat that passes the test.
fn first_of<'a>(
    coats: impl Iterator<Item = (usize, &'a Coat)>,
    test: impl Fn(&Coat) -> Result<bool>,
) -> Result<Option<usize>> {
    for (place, coat) in coats {
        if test(coat)? {
            return Ok(Some(place));
        }
    }
    Ok(None)
}

/// What one or more coats add to those below them, after what they cut away.
pub(super) struct Layer {
    adds: Area,
    cuts: Area,
}

impl Layer {
    pub(super) fn new(area: Area, is_solid: bool) -> Self {
        if is_solid { Self { adds: area, cuts: Area::empty() } } else { Self { adds: Area::empty(), cuts: area } }
    }
}

/// Merges neighbours in rounds, since adding one layer at a time would go over the whole drawing for each.
pub(super) fn flatten(mut layers: Vec<Layer>) -> Result<Area> {
    while layers.len() > 1 {
        let mut rest = std::mem::take(&mut layers).into_iter();
        while let Some(lower) = rest.next() {
            layers.push(match rest.next() {
                Some(upper) => Layer {
                    adds: lower.adds.difference(&upper.cuts)?.union(&upper.adds)?,
                    cuts: lower.cuts.union(&upper.cuts)?,
                },
                None => lower,
            });
        }
    }
    Ok(layers.pop().map_or_else(Area::empty, |layer| layer.adds))
}
