//! A scene in the fragment of a web address: `scene=NAME`, or `v1=` and its text, deflated, in URL-safe Base64.
//!
//! How to show it comes before that, joined by `&`, so that a link that is cut short never passes for a whole one.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use federball_draw::ColorBy;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use crate::protocol::{Look, Opening, Setup, Source, Viewpoint};

/// Below what every current browser takes in an address.
const MAX_LINK_BYTES: usize = 1_000_000;
/// What a setup takes at most.
const SETUP_BYTES: usize = 500;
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
    if fragment.len() > MAX_LINK_BYTES - SETUP_BYTES { Err(LinkError::TooLarge) } else { Ok(fragment) }
}

/// What is put before a scene's part of a link: nothing, or parts that each end in `&`.
pub fn to_setup(setup: &Setup) -> String {
    let look = setup.look.map(|look| {
        let flags = [("light", look.is_light), ("springs", look.springs), ("forces", look.forces)];
        let flags: String = flags.iter().filter(|(_, is_set)| *is_set).map(|(name, _)| format!(",{name}")).collect();
        format!("look={}{flags}&", ColorBy::ALL[look.color_by])
    });
    let camera = setup.camera.map(|Viewpoint { center: [x, y, z], height, yaw, pitch }| {
        format!("camera={x:?},{y:?},{z:?},{height:?},{yaw:?},{pitch:?}&")
    });
    let compare = setup.compare.map(|substeps| format!("compare={substeps}&"));
    let speed = setup.speed.map(|speed| format!("speed={speed}&"));
    [compare, look, camera, speed, setup.is_paused.then(|| "paused&".to_owned())].into_iter().flatten().collect()
}

/// The scene that a fragment stands for. It never names a file, and its text has no folder to read files from.
pub fn read(fragment: &str) -> Result<Opening, LinkError> {
    if fragment.len() > MAX_LINK_BYTES {
        return Err(LinkError::TooLarge);
    }
    let setup = read_setup(fragment)?;
    let source = parts(fragment).find_map(|part| match part {
        ("scene", name) => Some(Ok(Source::BuiltIn(name.to_owned()))),
        ("v1", encoded) => Some(unpack(encoded).map(|text| Source::Text { text, path: None })),
        _ => None,
    });
    let missing = if setup == Setup::default() { LinkError::Unknown } else { LinkError::Damaged };
    Ok(Opening { source: source.unwrap_or(Err(missing))?, setup, draft: None })
}

/// Parts that it does not know are passed over: they may be a later release's.
pub fn read_setup(fragment: &str) -> Result<Setup, LinkError> {
    let mut setup = Setup::default();
    for (key, value) in parts(fragment) {
        match key {
            "compare" => setup.compare = Some(value.parse().map_err(|_| LinkError::Damaged)?),
            "look" => setup.look = Some(read_look(value).ok_or(LinkError::Damaged)?),
            "camera" => setup.camera = Some(read_camera(value).ok_or(LinkError::Damaged)?),
            "speed" => {
                let speed = value.parse().ok().filter(|speed| (0.01..=1.0).contains(speed));
                setup.speed = Some(speed.ok_or(LinkError::Damaged)?);
            }
            "paused" => setup.is_paused = true,
            _ => {}
        }
    }
    Ok(setup)
}

fn parts(fragment: &str) -> impl Iterator<Item = (&str, &str)> {
    fragment.split('&').map(|part| part.split_once('=').unwrap_or((part, "")))
}

fn read_look(value: &str) -> Option<Look> {
    let has = |word: &str| value.split(',').any(|given| given == word);
    let color_by = ColorBy::ALL.iter().position(|choice| has(choice.name()))?;
    Some(Look { color_by, is_light: has("light"), springs: has("springs"), forces: has("forces") })
}

fn read_camera(value: &str) -> Option<Viewpoint> {
    let numbers = value.split(',').map(|number| number.parse().ok().filter(|number: &f32| number.is_finite()));
    let [x, y, z, height, yaw, pitch] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    (height > 0.0).then_some(Viewpoint { center: [x, y, z], height, yaw, pitch })
}

fn unpack(encoded: &str) -> Result<String, LinkError> {
    let packed = URL_SAFE_NO_PAD.decode(encoded).map_err(|_| LinkError::Damaged)?;
    let bytes = decompress_to_vec_with_limit(&packed, MAX_TEXT_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Damaged,
    })?;
    String::from_utf8(bytes).map_err(|_| LinkError::Damaged)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "title = \"Größe & Maß\"\n[[ball]]\nposition = [0, 1]\nradius = 0.1\n";
    const SETUP: Setup = Setup {
        compare: Some(16),
        look: Some(Look { color_by: 1, is_light: true, springs: false, forces: true }),
        camera: Some(Viewpoint { center: [1e-20, -2.5, 3e20], height: 0.1, yaw: -0.3, pitch: 1.0 }),
        speed: Some(0.25),
        is_paused: true,
    };

    #[test]
    fn a_link_gives_its_scene_back_with_no_folder() {
        assert_eq!(read(&to_text(TEXT).unwrap()), Ok(Source::Text { text: TEXT.into(), path: None }.into()));
        assert_eq!(read(&to_built_in("gas")), Ok(Source::BuiltIn("gas".into()).into()));
    }

    #[test]
    fn a_link_gives_its_setup_back() {
        assert_eq!(read(&(to_setup(&SETUP) + &to_built_in("gas"))).unwrap().setup, SETUP);
        assert!(to_setup(&SETUP).len() < SETUP_BYTES && to_setup(&Setup::default()).is_empty());
    }

    #[test]
    fn a_setup_that_makes_no_sense_is_refused() {
        for part in ["camera=0,0,0,NaN,0,0", "camera=0,0,0,0,0,0", "camera=1,2", "speed=-1", "look=red", "compare=x"] {
            assert_eq!(read(&format!("{part}&scene=gas")), Err(LinkError::Damaged), "{part}");
        }
    }

    #[test]
    fn every_cut_of_a_link_is_refused() {
        let link = to_setup(&SETUP) + &to_text(TEXT).unwrap();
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
