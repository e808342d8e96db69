//! The choices that decide how a world looks.

use std::fmt;
use std::str::FromStr;

use crate::Bounds;

/// A name that is not among an option's choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown choice {given:?}; expected one of: {}", known.join(", "))]
pub struct UnknownChoice {
    given: String,
    known: Vec<&'static str>,
}

macro_rules! named_choices {
    ($type:ident { $($variant:ident = $name:literal),+ }) => {
        impl $type {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its name in scene files and flags.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(self.name())
            }
        }

        impl FromStr for $type {
            type Err = UnknownChoice;

            fn from_str(name: &str) -> Result<Self, UnknownChoice> {
                match name {
                    $($name => Ok(Self::$variant),)+
                    _ => Err(UnknownChoice { given: name.to_owned(), known: vec![$($name),+] }),
                }
            }
        }
    };
}

/// What a ball's colour shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColorBy {
    /// Its own colour, or one from the palette if it has none.
    #[default]
    Ball,
    /// How fast it moves.
    Speed,
    /// How hard its contacts press on it.
    Pressure,
    /// The mean strain of its springs, from squeezed to stretched.
    Strain,
}

named_choices!(ColorBy { Ball = "ball", Speed = "speed", Pressure = "pressure", Strain = "strain" });

/// The colours of the background, the obstacles, and the balls that have none of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Bright on night blue, for screens.
    #[default]
    Dark,
    /// On white, for paper and light pages.
    Light,
}

named_choices!(Theme { Dark = "dark", Light = "light" });

/// How to show a world. Start from `View::default()` and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// What the colours show.
    pub color_by: ColorBy,
    /// The speed, pressure or strain at the top of the colour ramp. `None` follows the world, smoothly over frames.
    pub color_max: Option<f32>,
    /// The palette.
    pub theme: Theme,
    /// Shows the springs inside soft bodies too, and colours every spring by its strain.
    pub springs: bool,
    /// Shows force chains: a line for each contact, as thick as its force.
    pub forces: bool,
    /// The region that the camera starts on. `None` fits it to the world.
    pub bounds: Option<Bounds>,
    /// In 2D, shows y downwards, as on a screen.
    pub y_down: bool,
    /// The camera's starting turn about the vertical in 3D, in radians. `None` is a little to the right.
    pub yaw: Option<f32>,
    /// How far the camera starts out looking down in 3D, in radians. `None` is a little from above.
    pub pitch: Option<f32>,
}

impl View {
    /// Changes what the colours show. A `color_max` that was meant for another quantity is forgotten.
    pub fn set_color_by(&mut self, color_by: ColorBy) {
        if color_by != self.color_by {
            (self.color_by, self.color_max) = (color_by, None);
        }
    }
}
