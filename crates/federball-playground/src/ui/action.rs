//! What passes between the panels and the application, so that no panel needs the application itself.

use super::pace::Pace;
use crate::protocol::{Command, SceneInfo, Source, Status};

/// What every panel may read.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub scene: Option<&'a SceneInfo>,
    pub status: &'a Status,
    pub pace: &'a Pace,
    pub uses_gpu: bool,
    pub gpu: GpuKind<'a>,
    /// The name of the graphics interface that draws.
    pub graphics: &'static str,
}

#[derive(Clone, Copy)]
pub enum GpuKind<'a> {
    Hardware,
    Software,
    /// With the reason.
    Absent(&'a str),
}

/// What a control asks for beyond its own panel. It is carried out after the frame is laid out.
pub enum Action {
    Send(Command),
    Open(Source),
    /// Asks before it opens text that lacks what was built.
    ConfirmRun(Source),
    UseGpu(bool),
    ChooseFile,
    #[cfg(not(target_arch = "wasm32"))]
    ChooseFolder,
    #[cfg(target_arch = "wasm32")]
    CopyLink(String),
    ShowGallery,
    ShowHelp,
    AskWhereToSave,
    TogglePanel,
    ShowText,
    ShowWholeScene,
}
