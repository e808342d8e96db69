//! The engine against closed forms and conservation laws, through its public interface.

mod support;

mod balloons;
mod cloth;
mod clumps;
mod determinism;
mod edits;
mod fills;
mod flight;
mod friction;
mod gas;
mod impacts;
mod jellies;
mod jelly_shapes;
mod locality;
mod material_pairs;
mod mechanisms;
mod media;
mod moving_obstacles;
mod obstacles;
mod piles;
mod properties;
mod queries;
mod readings;
mod refusals;
mod rest;
mod ropes;
mod sleep;
mod sources;
mod spring_kinds;
mod springs;
mod stiff_springs;
mod tethers;
mod textbook;
mod zones;
