//! A physics engine for balls and springs in 2D and 3D. Piles rest, impacts are exact and blind to insertion order,
//! and springs of any stiffness are stable, all with the default settings.
//!
//! ```
//! use federball::{Ball, Shape, World2};
//!
//! let mut world = World2::new();
//! world.add_obstacle(Shape::Container { min: [0.0, 0.0], max: [1.0, 3.0] })?;
//! let ball = world.add_ball(Ball::new([0.5, 2.0], 0.1))?;
//! for _ in 0..180 {
//!     world.step(1.0 / 60.0)?;
//! }
//! assert!((world.ball(ball)?.position[1] - 0.1).abs() < 0.002);
//! # Ok::<(), federball::Error>(())
//! ```
//!
//! # Where to look
//!
//! | For | See |
//! |---|---|
//! | stepping, editing and reading | [`World`], as [`World2`] or [`World3`] |
//! | what moves | [`Ball`] and [`Spring`]; many balls at once with [`Fill`] or an [`Emitter`] |
//! | soft bodies | [`Jelly`], [`Cloth`], [`Balloon`] and [`Rope`] |
//! | rigid bodies | [`World::add_clump`], and a [`rigid`](field@Jelly::rigid) jelly; joined by a [`Hinge`] |
//! | walls | [`Obstacle`] and [`Shape`]; on a hinge or a slider, [`Joint`]; springs to them, [`Tether`]; timed motion, [`Cue`] |
//! | rays, and what is at a place | [`World::raycast`] and its kin; with a filter, [`Query`] |
//! | bounce and friction | [`Material`] and [`MaterialPair`] |
//! | air and water | [`World::set_wind`] and [`Fluid`] |
//! | scene files, snapshots and exports | the crate `federball-io` |
//!
//! A definition such as [`Ball`] has a `new` for what it needs, and a method named after each other field. The fields'
//! names are the keys of a scene file.
//!
//! # Units
//!
//! Time is in seconds, angles are in radians and y is up. Any units of length and mass work, as long as all numbers use
//! them. The default gravity of 9.81 suits metres.
//!
//! | Quantity | Unit |
//! |---|---|
//! | points, radii, distances and spacings | length |
//! | velocity, gravity | length/s, length/s² |
//! | force, impulse, energy | mass·length/s², mass·length/s, mass·length²/s² |
//! | density | mass per area in 2D, per volume in 3D |
//! | pressure | force per length in 2D, per area in 3D |
//! | strain, overlap, restitution, friction and ratios | plain numbers |
//!
//! # Features
//!
//! `threads` (default) steps large worlds on several cores. `snapshots` is for `federball-io`, which turns it on.

mod build;
mod collide;
mod error;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod internals;
mod laws;
pub mod limits;
mod math;
mod measure;
mod model;
mod solver;
mod textbook;
mod world;

pub use build::*;
pub use error::{Error, Result};
pub use measure::{BodyState, Energy, Hit, Load, SpringState};
pub use model::ball::Ball;
pub use model::body::{Body, BodyKind, Cell};
pub use model::clump_shape::ClumpShape;
pub use model::cue::Cue;
pub use model::dimension::{AnyDim, Dim2, Dim3, Dimension};
pub use model::fluid::Fluid;
pub use model::hinge::Hinge;
pub use model::ids::{
    AttractorId, BallId, BodyId, EmitterId, FluidId, HingeId, MaterialId, ObstacleId, SinkId, SpringId,
};
pub use model::joint::{Joint, Motor};
pub use model::material::{Color, Groups, Material};
pub use model::material_pair::MaterialPair;
pub use model::obstacle::{Obstacle, Pose, Shake};
pub use model::periodic::Periodic;
pub use model::report::{Collider, Contact, Event, StepReport};
pub use model::settings::{Method, Settings};
pub use model::shape::Shape;
pub use model::sources::{Attractor, Emitter, Flow, Sink};
pub use model::spring::{Law, Muscle, Spring};
pub use model::tether::Tether;
pub use world::{AnyWorld, Query, QueryFilter, World, World2, World3};

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct ReadmeExample;
