//! The values of a scene.

use std::borrow::Cow;
use std::ops::Range;

use crate::Error;

/// What a key can hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// The key is left out.
    Absent,
    /// True or false.
    Flag(bool),
    /// An id, a count or a seed, or any number that happens to be written as one.
    Whole(u64),
    /// A number in single precision, as the engine has most of them.
    Single(f32),
    /// A number in double precision.
    Double(f64),
    /// A string.
    Text(String),
    /// TOML has dates, which no key takes.
    Date,
    /// Values in order.
    List(Vec<Node>),
    /// A list that is a vector, or rows of equal length. A front end may hand it out as an array of numbers.
    Array(Vec<Node>),
    /// Keys and their values.
    Table(Table),
}

/// A value and where it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub(crate) value: Value,
    /// Its bytes in the text, if it comes from one.
    pub(crate) span: Range<usize>,
}

/// Keys and their values, in the order in which they were given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub(crate) fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Field {
    pub key: Cow<'static, str>,
    pub key_span: Range<usize>,
    pub node: Node,
    /// Whether leaving the key out means the same, so that text need not hold it.
    pub is_default: bool,
}

/// What a tree was made from, which decides whether a mistake has a line.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    Text(&'a str),
    Tree,
}

impl Origin<'_> {
    pub(crate) fn error(self, span: Range<usize>, message: impl Into<String>) -> Error {
        match self {
            Self::Text(text) => Error::at(text, span, message),
            Self::Tree => Error::input(message),
        }
    }
}

impl Value {
    /// A list of these items.
    pub fn list(items: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self::List(nodes(items))
    }

    pub(crate) fn array(items: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self::Array(nodes(items))
    }

    /// The items of a list or an array. Other values have none.
    pub fn items(&self) -> impl ExactSizeIterator<Item = &Self> {
        self.as_list().unwrap_or_default().iter().map(|node| &node.value)
    }

    pub(crate) fn as_list(&self) -> Option<&[Node]> {
        match self {
            Self::List(items) | Self::Array(items) => Some(items),
            _ => None,
        }
    }

    pub(crate) fn as_table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

fn nodes(items: impl IntoIterator<Item: Into<Value>>) -> Vec<Node> {
    items.into_iter().map(|item| Node::new(item.into())).collect()
}

impl Node {
    fn new(value: Value) -> Self {
        Self { value, span: 0..0 }
    }
}

impl Table {
    /// The table with one more key.
    pub fn with(mut self, key: impl Into<Cow<'static, str>>, value: impl Into<Value>) -> Self {
        let node = Node::new(value.into());
        let is_default = node.value == Value::Absent;
        self.fields.push(Field { key: key.into(), key_span: 0..0, node, is_default });
        self
    }

    /// The same for a key that text leaves out where it has this default.
    pub(crate) fn with_default<T: Into<Value>>(mut self, key: &'static str, value: T, default: T) -> Self {
        let node = Node::new(value.into());
        let is_default = node.value == default.into();
        self.fields.push(Field { key: key.into(), key_span: 0..0, node, is_default });
        self
    }

    /// The table with another value for a key, which keeps its place if it had one.
    pub(crate) fn replacing(mut self, key: &'static str, value: impl Into<Value>) -> Self {
        let old = self.fields.iter().position(|field| field.key == key);
        self = self.with(key, value);
        if let Some(index) = old {
            self.fields.swap_remove(index);
        }
        self
    }

    /// Every key and its value, absent ones too.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.fields.iter().map(|field| (&*field.key, &field.node.value))
    }

    /// The fields that are not absent.
    pub(crate) fn given(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| !matches!(field.node.value, Value::Absent))
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        self.given().find(|field| field.key == key).map(|field| &field.node)
    }
}

macro_rules! values_from {
    ($($type:ty => $variant:ident),+) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

values_from!(bool => Flag, u32 => Whole, u64 => Whole, f32 => Single, f64 => Double);
values_from!(&str => Text, String => Text, Table => Table);

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}
