//! The GPU against physics and against the CPU. Without an adapter these tests say so, and fail in CI.

mod edits;
mod failures;
mod grains;
mod impacts;
mod piles;
mod soft;
mod support;
mod tiles;
mod twins;
