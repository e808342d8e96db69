//! A scene in the fragment of a web address: `scene=NAME`, or `v1=` and its text, deflated, in URL-safe Base64.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use crate::protocol::Source;

/// Below what every current browser takes in an address.
const MAX_LINK_BYTES: usize = 1_000_000;
const MAX_TEXT_BYTES: usize = 8_000_000;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error("This link is cut short or damaged. Ask for it again, and copy all of it.")]
    Damaged,
    #[error("This scene is too large for a link, which holds 1 MB (8 MB unpacked). Share it as a file.")]
    TooLarge,
    #[error("This link holds no scene that this version of the playground knows.")]
    Unknown,
}

pub fn to_built_in(name: &str) -> String {
    format!("scene={name}")
}

pub fn to_text(text: &str) -> Result<String, LinkError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(LinkError::TooLarge);
    }
    let packed = miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 9);
    let fragment = format!("v1={}", URL_SAFE_NO_PAD.encode(packed));
    if fragment.len() > MAX_LINK_BYTES { Err(LinkError::TooLarge) } else { Ok(fragment) }
}

/// The scene that a fragment stands for. It never names a file, and its text has no folder to read files from.
pub fn read(fragment: &str) -> Result<Source, LinkError> {
    if fragment.len() > MAX_LINK_BYTES {
        return Err(LinkError::TooLarge);
    }
    match fragment.split_once('=') {
        Some(("scene", name)) => Ok(Source::BuiltIn(name.to_owned())),
        Some(("v1", encoded)) => {
            let packed = URL_SAFE_NO_PAD.decode(encoded).map_err(|_| LinkError::Damaged)?;
            let bytes = decompress_to_vec_with_limit(&packed, MAX_TEXT_BYTES).map_err(|error| match error.status {
                TINFLStatus::HasMoreOutput => LinkError::TooLarge,
                _ => LinkError::Damaged,
            })?;
            Ok(Source::Text { text: String::from_utf8(bytes).map_err(|_| LinkError::Damaged)?, path: None })
        }
        _ => Err(LinkError::Unknown),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "title = \"Größe & Maß\"\n[[ball]]\nposition = [0, 1]\nradius = 0.1\n";

    #[test]
    fn a_link_gives_its_scene_back_with_no_folder() {
        assert_eq!(read(&to_text(TEXT).unwrap()), Ok(Source::Text { text: TEXT.into(), path: None }));
        assert_eq!(read(&to_built_in("gas")), Ok(Source::BuiltIn("gas".into())));
    }

    #[test]
    fn every_cut_of_a_link_is_refused() {
        let link = to_text(TEXT).unwrap();
        for end in 0..link.len() {
            assert!(read(&link[..end]).is_err(), "cut at {end}");
        }
    }

    #[test]
    fn a_link_that_unpacks_past_the_limit_is_refused() {
        let packed = miniz_oxide::deflate::compress_to_vec(&vec![b' '; MAX_TEXT_BYTES + 1000], 1);
        assert_eq!(read(&format!("v1={}", URL_SAFE_NO_PAD.encode(packed))), Err(LinkError::TooLarge));
    }
}
