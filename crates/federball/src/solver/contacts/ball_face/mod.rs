//! Contacts between balls and the faces of soft bodies' skins, for balls that could slip between a face's corners.

mod contact;
mod list;
mod search;

pub(in crate::solver) use list::BallFace;
pub(in crate::solver) use search::FaceSearch;
