//! Colours springs and cells, which change only by edits, so that those of one colour share no free ball.

use crate::tuning::{COLORS, MOST_WIDE, WIDE};

#[derive(Default)]
pub struct Coloring {
    /// The things by colour, and where each colour starts among them, with the end of the last.
    pub order: Vec<u32>,
    pub starts: Vec<u32>,
}

impl Coloring {
    /// Each thing is given by its free balls. Beyond 64 colours a ball counts its own, and the last takes all the rest.
    pub fn new<P: Iterator<Item = u32> + Clone>(things: impl ExactSizeIterator<Item = P>, balls: usize) -> Self {
        let mut used = vec![(0u64, u64::BITS); if things.len() == 0 { 0 } else { balls }];
        let claim = |parties: P| {
            let (mask, next) = (parties.clone().map(|ball| used[ball as usize]))
                .fold((0, 0), |(mask, next), (own, own_next)| (mask | own, own_next.max(next)));
            let color = if mask == u64::MAX { next } else { mask.trailing_ones() };
            for ball in parties {
                let (mask, next) = &mut used[ball as usize];
                (*mask, *next) = (*mask | 1u64.checked_shl(color).unwrap_or(0), (color + 1).max(*next));
            }
            color.min(COLORS - 1)
        };
        let colors: Vec<u32> = things.map(claim).collect();
        let mut order: Vec<u32> = (0..colors.len() as u32).collect();
        order.sort_by_key(|&thing| colors[thing as usize]);
        let count = colors.iter().max().map_or(0, |last| last + 1);
        let start = |color| order.partition_point(|&thing| colors[thing as usize] < color) as u32;
        Self { starts: (0..=count).map(start).collect(), order }
    }

    pub fn sizes(&self) -> impl ExactSizeIterator<Item = u32> + DoubleEndedIterator + '_ {
        self.starts.windows(2).map(|ends| ends[1] - ends[0])
    }

    /// The colours that are worth a dispatch each.
    pub fn wide(&self) -> u32 {
        self.sizes().take(MOST_WIDE as usize).rposition(|size| size > WIDE).map_or(0, |last| last as u32 + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_ball_has_a_colour_twice_even_at_a_hub() {
        let springs: Vec<[u32; 2]> = (1..300).flat_map(|ball| [[0, ball], [ball, ball + 1]]).collect();
        let coloring = Coloring::new(springs.iter().map(|ends| ends.iter().copied()), 301);
        assert_eq!(coloring.sizes().sum::<u32>() as usize, springs.len());
        for ends in coloring.starts.windows(2) {
            let members = &coloring.order[ends[0] as usize..ends[1] as usize];
            let mut balls: Vec<u32> = members.iter().flat_map(|&spring| springs[spring as usize]).collect();
            balls.sort_unstable();
            assert!(balls.windows(2).all(|pair| pair[0] != pair[1]));
        }
    }
}
