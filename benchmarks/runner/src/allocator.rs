//! A global allocator that counts.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static COUNTING: Counting = Counting;

fn count(bytes: usize) {
    ALLOCATIONS.fetch_add(1, Relaxed);
    PEAK.fetch_max(LIVE.fetch_add(bytes, Relaxed) + bytes, Relaxed);
}

// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size());
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        LIVE.fetch_sub(layout.size(), Relaxed);
        count(size);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The heap of one thing, which is used in turn with others.
#[derive(Default)]
pub struct Meter {
    held: usize,
    /// The most bytes that it held at one time.
    pub peak: usize,
    /// With reallocations.
    pub allocations: usize,
}

impl Meter {
    /// Runs `work`, and books on this meter what it allocates and frees.
    pub fn count<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (live, allocations) = (LIVE.load(Relaxed), ALLOCATIONS.load(Relaxed));
        PEAK.store(live, Relaxed);
        let result = work();
        self.peak = self.peak.max(self.held + PEAK.load(Relaxed) - live);
        self.held = (self.held + LIVE.load(Relaxed)).saturating_sub(live);
        self.allocations += ALLOCATIONS.load(Relaxed) - allocations;
        result
    }
}
