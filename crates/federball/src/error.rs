use crate::BallId;

/// Why an edit or a step was refused. A refused edit changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is not finite or is out of range.
    #[error("`{field}` {problem}")]
    Invalid {
        /// The field or argument, by the name that it also has in a scene file.
        field: &'static str,
        /// What it must be, and what it is.
        problem: String,
    },
    /// An id was never handed out, or what it named has been removed.
    #[error("there is no {kind} with id {id}")]
    UnknownId {
        /// What the id should name, such as "ball".
        kind: &'static str,
        /// Its number.
        id: u32,
    },
    /// The world would pass one of the [`limits`](crate::limits).
    #[error("too many {what}: the limit is {limit}")]
    Limit {
        /// What there would be too many of.
        what: &'static str,
        /// How many are allowed.
        limit: usize,
    },
    /// A ball's position or speed grew without bound. The balls stay as they were before the step.
    #[error("the simulation diverged in frame {frame}: ball {ball} flew off to infinity")]
    Diverged {
        /// The step that failed, counted from 1.
        frame: u64,
        /// The first ball affected.
        ball: BallId,
    },
}

/// The result of an edit or a step.
pub type Result<T, E = Error> = std::result::Result<T, E>;
