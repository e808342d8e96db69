//! The values of a tree as Rust values.

use federball::Color;

use crate::tree::Value;

pub(crate) trait FromValue<'a>: Sized {
    /// `None` if the value is of another type.
    fn from_value(value: &'a Value) -> Option<Self>;
}

macro_rules! real_numbers {
    ($($type:ty),+) => {$(
        impl FromValue<'_> for $type {
            fn from_value(value: &Value) -> Option<Self> {
                match *value {
                    Value::Whole(whole) => Some(whole as Self),
                    Value::Single(real) => Some(real as Self),
                    Value::Double(real) => Some(real as Self),
                    _ => None,
                }
            }
        }
    )+};
}

real_numbers!(f32, f64);

impl FromValue<'_> for u32 {
    fn from_value(value: &Value) -> Option<Self> {
        f64::from_value(value).filter(|&real| f64::from(real as u32) == real).map(|real| real as u32)
    }
}

impl FromValue<'_> for u64 {
    fn from_value(value: &Value) -> Option<Self> {
        match *value {
            Value::Whole(whole) => Some(whole),
            _ => u32::from_value(value).map(Self::from),
        }
    }
}

impl FromValue<'_> for bool {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Flag(flag) = *value { Some(flag) } else { None }
    }
}

impl<'a> FromValue<'a> for &'a str {
    fn from_value(value: &'a Value) -> Option<Self> {
        value.as_text()
    }
}

/// `"#rrggbb"` or `"#rgb"`.
pub(crate) fn color(text: &str) -> Option<Color> {
    let digits: Vec<_> =
        text.strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<_>>()?;
    match digits[..] {
        [red, green, blue] => Some([red, green, blue].map(|digit| digit * 17)),
        [_, _, _, _, _, _] => Some([0, 2, 4].map(|at| digits[at] * 16 + digits[at + 1])),
        _ => None,
    }
}

/// Lets the reader look at a value that may be of several kinds.
impl<'a> FromValue<'a> for &'a Value {
    fn from_value(value: &'a Value) -> Option<Self> {
        Some(value)
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Vec<T> {
    fn from_value(value: &'a Value) -> Option<Self> {
        value.as_list()?.iter().map(|item| T::from_value(&item.value)).collect()
    }
}

/// A shorter list is filled up with zeros, which makes a 2D vector a 3D one.
impl<'a, T: FromValue<'a> + Copy + Default, const N: usize> FromValue<'a> for [T; N] {
    fn from_value(value: &'a Value) -> Option<Self> {
        let mut array = [T::default(); N];
        for (slot, item) in array.iter_mut().zip(value.as_list()?) {
            *slot = T::from_value(&item.value)?;
        }
        Some(array)
    }
}
