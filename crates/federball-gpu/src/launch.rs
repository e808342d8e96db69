//! One dispatch: its size, and whether the device may call it off.

use crate::buffers::{Buffers, Slot, TURN_STRIDE};
use crate::kernels::{self, Kernel};
use crate::layout::SIZES;
use crate::profile::Stage;

/// The sizes that a dispatch can have, four to each doubling. The largest is within the 65,535 workgroups that every
/// device allows along one axis, and kernels loop over what is beyond.
pub fn groups_of_size(size: u32) -> u32 {
    ((4 + size % 4) << (size / 4)) / 4
}

/// The least size with so many workgroups.
pub fn size_for(groups: u32) -> u32 {
    (0..SIZES).find(|&size| groups_of_size(size) >= groups).unwrap_or(SIZES - 1)
}

#[derive(Clone, Copy)]
pub struct Call {
    pub kernel: Kernel,
    pub size: u32,
    pub turn: u32,
    /// With one, the dispatch is indirect, and starts no workgroup while the device keeps that gate shut.
    pub gate: Option<u32>,
    pub stage: Stage,
}

impl Call {
    /// The last of every batch.
    pub fn echo() -> Self {
        Self { kernel: kernels::ECHO.kernel(0), size: 0, turn: 0, gate: None, stage: Stage::Closing }
    }

    /// Its kernel's pipeline must be set.
    pub fn record(&self, pass: &mut wgpu::ComputePass, bound: &wgpu::BindGroup, buffers: &Buffers) {
        pass.set_bind_group(0, bound, &[self.turn * TURN_STRIDE, self.size * TURN_STRIDE]);
        match self.gate {
            Some(gate) => {
                let byte = (gate * SIZES + self.size) as usize * Slot::Gates.stride(buffers.dimensions);
                pass.dispatch_workgroups_indirect(buffers.get(Slot::Gates), byte as u64);
            }
            None => pass.dispatch_workgroups(groups_of_size(self.size), 1, 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_wastes_at_most_a_quarter_and_never_exceeds_what_devices_allow() {
        for groups in 1..=groups_of_size(SIZES - 1) {
            assert!((groups..=groups + groups / 4).contains(&groups_of_size(size_for(groups))), "{groups}");
        }
        assert!(groups_of_size(size_for(u32::MAX)) <= wgpu::Limits::defaults().max_compute_workgroups_per_dimension);
    }
}
