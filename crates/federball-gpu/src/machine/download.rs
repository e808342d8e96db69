//! From the device to the world.

use federball::internals::handover::{Momentum, Returned};

use super::Machine;
use crate::buffers::Slot;
use crate::layout::{Control, NONE, PERIODIC, READ};
use crate::transfer::Errand;
use crate::tuning::VIRIAL_STRIPES;
use crate::{Result, records};

impl Machine {
    /// The balls as the last whole step left them. That is all that a failed step leaves intact.
    pub async fn download_balls(&mut self) -> Result<Returned> {
        let reads = [Slot::Shown, Slot::Details].map(|slot| self.span(slot, self.ball_count())).into();
        let contents = self.exchange(|_| Ok(Errand { reads, ..Errand::default() })).await?;
        Ok(balls_alone(&contents))
    }

    /// All that steps have changed. The device can go on afterwards.
    pub async fn download(&mut self) -> Result<Returned> {
        let cached = self.cache_contacts().await?;
        let counts = [
            (Slot::Shown, self.ball_count()),
            (Slot::Details, self.ball_count()),
            (Slot::Springs, self.loaded.springs.len()),
            (Slot::Cache, cached),
        ];
        let reads = counts.into_iter().map(|(slot, count)| self.span(slot, count)).chain([self.sums_span()]).collect();
        let contents = self.exchange(|_| Ok(Errand { reads, ..Errand::default() })).await?;

        let springs = self.loaded.springs.iter().zip(bytemuck::cast_slice(&contents[2]));
        let (virials, loads) = bytemuck::cast_slice(&contents[4]).split_at(VIRIAL_STRIPES as usize);
        let mut loads: Vec<_> = self.loaded.obstacles.places.iter().copied().zip(loads.iter().copied()).collect();
        loads.retain(|&(place, _)| place != NONE);
        loads.sort_unstable_by_key(|&(place, _)| place);
        let contacts = self.names().contacts(&contents[3], Slot::Cache.stride(self.buffers.dimensions));
        Ok(Returned {
            springs: springs.map(records::changed_spring).collect(),
            loads: loads.into_iter().map(|(_, load)| load).collect(),
            virial: (self.loaded.traits & PERIODIC != 0).then(|| records::virial(virials, self.params.seconds)),
            momentum: Momentum {
                contacts,
                rate: self.control.rate,
                spring_rate: self.control.spring_rate,
                h: Some(self.control.h),
            },
            ..balls_alone(&contents)
        })
    }

    /// Has the contacts write what they keep into the cache, and returns how many did.
    async fn cache_contacts(&mut self) -> Result<usize> {
        self.control.phase = READ;
        loop {
            let list = |machine: &mut Self| {
                machine.make_room_in_cache()?;
                Ok(machine.errand(|program| program.cache_contacts()))
            };
            let cached = bytemuck::cast_slice::<_, Control>(&self.exchange(list).await?[0])[0].cached;
            if cached <= self.params.cache_room {
                return Ok(cached as usize);
            }
            self.control.cached = cached;
        }
    }
}

fn balls_alone(contents: &[Vec<u32>]) -> Returned {
    let balls = bytemuck::cast_slice(&contents[0]).iter().zip(bytemuck::cast_slice(&contents[1]));
    Returned { balls: balls.map(records::motion).collect(), ..Returned::default() }
}
