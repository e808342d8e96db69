//! The threads and the SIMD instructions that a step may use.

use fearless_simd::Level;
#[cfg(feature = "threads")]
use rayon::prelude::*;

#[cfg(feature = "threads")]
use super::tuning::FEWEST_BALLS_FOR_THREADS;
use crate::{Result, StepReport};

/// The widest SIMD instructions that a world may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SimdLimit {
    /// Whatever the processor has.
    #[default]
    Native,
    /// No AVX-512.
    Avx2,
    /// Only what the build assumes of every processor.
    Baseline,
}

#[derive(Clone)]
pub(crate) struct Workers {
    /// The threads of the pool in which the last step ran its tasks, or 1.
    pub threads_used: usize,
    limit: usize,
    level: Level,
    #[cfg(feature = "threads")]
    governor: super::governor::Governor,
}

impl Default for Workers {
    fn default() -> Self {
        Self {
            threads_used: 1,
            limit: 0,
            level: Level::new(),
            #[cfg(feature = "threads")]
            governor: Default::default(),
        }
    }
}

impl Workers {
    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn set_limit(&mut self, threads: usize) {
        self.limit = threads;
    }

    pub fn limit_simd(&mut self, limit: SimdLimit) {
        self.level = match limit {
            SimdLimit::Baseline => Level::baseline(),
            #[cfg(target_arch = "x86_64")]
            SimdLimit::Avx2 => Level::new().as_avx2().map_or(Level::new(), Level::Avx2),
            _ => Level::new(),
        };
    }

    pub fn simd_name(&self) -> String {
        format!("{:?}", self.level).split('(').next().unwrap_or_default().to_uppercase()
    }

    pub fn alone(&self) -> Executor {
        Executor { level: self.level, is_parallel: false }
    }

    /// Runs a whole step inside the pool, since entering it for each stage would cost more than the stage.
    #[cfg_attr(not(feature = "threads"), allow(unused_variables))]
    pub fn run(
        &mut self,
        balls: usize,
        step: impl FnOnce(Executor) -> Result<StepReport> + Send,
    ) -> Result<StepReport> {
        self.threads_used = 1;
        #[cfg(feature = "threads")]
        if balls >= FEWEST_BALLS_FOR_THREADS
            && self.limit != 1
            && let Some(pool) = pool(self.limit)
        {
            let executor = Executor { level: self.level, is_parallel: self.governor.wants_threads() };
            let start = std::time::Instant::now();
            let report = if executor.is_parallel {
                pool.install(|| {
                    self.threads_used = executor.threads();
                    step(executor)
                })
            } else {
                step(executor)
            }?;
            if report.substeps > 0 {
                self.governor.note(start.elapsed().as_secs_f32() / report.substeps as f32);
            }
            return Ok(report);
        }
        step(self.alone())
    }
}

/// The pool that all worlds with this limit share. A forked process has lost its parent's threads, and gets its own.
#[cfg(feature = "threads")]
fn pool(threads: usize) -> Option<&'static rayon::ThreadPool> {
    type Pools = Vec<((u32, usize), &'static rayon::ThreadPool)>;
    static POOLS: std::sync::Mutex<Pools> = std::sync::Mutex::new(Vec::new());
    if cfg!(target_family = "wasm") {
        return None;
    }
    let (mut pools, key) = (POOLS.lock().ok()?, (std::process::id(), threads));
    if !pools.iter().any(|(own, _)| *own == key) {
        pools.push((key, Box::leak(Box::new(rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok()?))));
    }
    pools.iter().find(|(own, _)| *own == key).map(|(_, pool)| *pool)
}

/// What one step runs on.
#[derive(Clone, Copy)]
pub(crate) struct Executor {
    pub level: Level,
    #[cfg_attr(not(feature = "threads"), allow(dead_code))]
    is_parallel: bool,
}

impl Executor {
    /// How many threads its tasks are shared among, as the tasks themselves see it.
    #[cfg(feature = "threads")]
    fn threads(self) -> usize {
        let mut seen = [1; 2];
        self.each(&mut seen, |_, seen| {
            *seen = rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads())
        });
        seen[1]
    }

    /// Calls `work` with each item and its number, in any order.
    pub fn each<T: Send>(self, items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
        #[cfg(feature = "threads")]
        if self.is_parallel {
            return items.par_iter_mut().enumerate().for_each(|(number, item)| work(number, item));
        }
        items.iter_mut().enumerate().for_each(|(number, item)| work(number, item));
    }

    /// Cuts two slices into chunks of the given sizes, and calls `work` with each two that match, in any order.
    pub fn in_chunks<A: Send, B: Send>(
        self,
        (a, a_size): (&mut [A], usize),
        (b, b_size): (&mut [B], usize),
        work: impl Fn(&mut [A], &mut [B]) + Sync,
    ) {
        #[cfg(feature = "threads")]
        if self.is_parallel {
            return a.par_chunks_mut(a_size).zip(b.par_chunks_mut(b_size)).for_each(|(a, b)| work(a, b));
        }
        a.chunks_mut(a_size).zip(b.chunks_mut(b_size)).for_each(|(a, b)| work(a, b));
    }
}
