//! Coarse damping, and the release of stress. Both act on islands of balls that press on each other.
//!
//! One Gauss-Seidel pass hardly damps a wave that is many balls long. So now and then each steady contact applies the
//! share `e(x)` of its own impulse once more. That keeps momentum and the direction of friction. The forces are near
//! equilibrium, so a smooth `e` moves the balls smoothly, and the `e` that leaves the least kinetic energy solves
//!
//! ```text
//! (Σ|f|²/m − ∇·(Σ|σ|²/m)∇) e = −Σ λ·v
//! ```
//!
//! for each ball's net contact impulse `f` and stress `σ`. It is a Galerkin coarse correction, as in multigrid.
//!
//! Hard balls can also hold any stress that needs no outside force, such as that of a row between two walls, and they
//! keep what a landing gave them. Elastic grains would shed it by giving way a little. So once an agitated island
//! has calmed down, its contacts lose a share of their forces for some cycles, and only what carries a load comes back.

mod grid;
mod islands;

pub(super) use islands::CoarseDamping;
