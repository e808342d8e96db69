//! The threads and the SIMD instructions that a step may use.

use fearless_simd::Level;

use crate::internals::SimdLimit;

#[derive(Clone)]
pub(crate) struct Workers {
    limit: usize,
    pub level: Level,
}

impl Default for Workers {
    fn default() -> Self {
        Self { limit: 0, level: Level::new() }
    }
}

impl Workers {
    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn set_limit(&mut self, threads: usize) {
        self.limit = threads;
    }

    pub fn limit_simd(&mut self, _limit: SimdLimit) {}
}
