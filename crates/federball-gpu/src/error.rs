/// Why the GPU could not be used, or a step on it failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// What the CPU would have refused too, such as a step that diverges.
    #[error(transparent)]
    Engine(#[from] federball::Error),
    /// The world uses a feature that only the CPU has.
    #[error("the GPU back end does not support {feature}; use the CPU for it")]
    #[non_exhaustive]
    Unsupported {
        /// As it is written in a scene file.
        feature: &'static str,
    },
    /// There is no GPU that can run compute shaders, or it could not be opened.
    #[error("no usable GPU was found: {0}")]
    NoAdapter(String),
    /// The world does not fit into the GPU's memory, or into the largest buffer that it allows.
    #[error("the GPU has too little memory: {0}")]
    OutOfMemory(String),
    /// The device was lost, or its driver failed. What had not been read back is gone.
    #[error("the GPU failed: {0}")]
    Device(String),
}

/// The result of anything done on the GPU.
pub type Result<T, E = Error> = std::result::Result<T, E>;
