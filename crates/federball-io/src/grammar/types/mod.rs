//! Writes the keys into Python's and TypeScript's types, and fails where those are stale.
//!
//! `FEDERBALL_WRITE_TYPES=1 cargo test -p federball-io --lib types` rewrites them.

mod python;
mod typescript;

use std::path::Path;
use std::{env, fs};

use super::{Key, Kind, all, keys};

const START: &str =
    "Generated from the grammar in crates/federball-io/src/grammar, down to the next comment like this.";
const END: &str = "End of what is generated.";

const MATERIAL_DOC: &str =
    "Where two meet, friction is their geometric mean, and of the other coefficients the larger holds.";

/// A `TypedDict` or an `interface`.
struct Declaration {
    name: String,
    doc: &'static str,
    bases: Vec<&'static str>,
    /// With those that it inherits.
    keys: Vec<&'static Key>,
    /// Keys with another type than their kind gives.
    types: Vec<(&'static str, &'static str)>,
}

impl Declaration {
    fn new(name: &str, doc: &'static str, keys: impl IntoIterator<Item = &'static Key>) -> Self {
        Self { name: name.into(), doc, bases: Vec::new(), keys: keys.into_iter().collect(), types: Vec::new() }
    }

    /// The table at a path such as `spring.muscle`, with its description.
    fn of_table(name: &str, path: &str) -> Self {
        let mut names = path.split('.');
        let top = find(all(keys::SCENE), names.next().unwrap());
        let key = names.fold(top, |key, name| find(inner(key), name));
        Self::new(name, key.doc, inner(key))
    }

    fn doc(self, doc: &'static str) -> Self {
        Self { doc, ..self }
    }

    fn extends(self, bases: &[&'static str]) -> Self {
        Self { bases: bases.into(), ..self }
    }

    fn keeping(mut self, keeps: impl Fn(&Key) -> bool) -> Self {
        self.keys.retain(|key| keeps(key));
        self
    }

    fn without(self, names: &[&str]) -> Self {
        self.keeping(|key| !names.contains(&key.name))
    }

    fn typed(mut self, names: &[&'static str], type_name: &'static str) -> Self {
        self.types.extend(names.iter().map(|&name| (name, type_name)));
        self
    }

    fn own_keys<'a>(&'a self, others: &'a [Self]) -> impl Iterator<Item = &'static Key> + 'a {
        let bases = move || others.iter().filter(|other| self.bases.contains(&&*other.name));
        let is_inherited = move |name| bases().flat_map(|base| &base.keys).any(|key| key.name == name);
        self.keys.iter().copied().filter(move |key| !is_inherited(key.name))
    }

    fn type_of(&self, key: &Key, usual: impl Fn(&Key) -> String) -> String {
        self.types.iter().find(|(name, _)| *name == key.name).map_or_else(|| usual(key), |(_, name)| (*name).into())
    }
}

fn find(mut keys: impl Iterator<Item = &'static Key>, name: &str) -> &'static Key {
    keys.find(|key| key.name == name).unwrap_or_else(|| panic!("the grammar has no `{name}`"))
}

fn inner(key: &Key) -> impl Iterator<Item = &'static Key> + use<> {
    let (Kind::Table(keys) | Kind::Tables(keys)) = key.kind else { panic!("`{}` is no table", key.name) };
    all(keys)
}

fn pascal_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn quoted(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| format!("\"{name}\"")).collect()
}

/// Holds the part of a file between its two marks, which are comments that start with `sign`, to `generated`.
#[track_caller]
fn keep_fresh(file: &str, sign: &str, generated: &str) {
    let path = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join(file);
    let old = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (start, end) = (format!("{sign} {START}\n"), format!("{sign} {END}\n"));
    let (head, rest) = old.split_once(&start).expect("the file has lost its first mark");
    let (_, tail) = rest.split_once(&end).expect("the file has lost its second mark");
    let new = [head, &start, generated, &end, tail].concat();
    if env::var_os("FEDERBALL_WRITE_TYPES").is_some() {
        return fs::write(path, new).unwrap();
    }
    assert!(old == new, "{file} is stale: run `FEDERBALL_WRITE_TYPES=1 cargo test -p federball-io --lib types`");
}

#[test]
fn those_of_python_are_fresh() {
    keep_fresh("../federball-py/python/federball/options.py", "#", &python::source());
}

#[test]
fn those_of_typescript_are_fresh() {
    keep_fresh("../federball-web/js/definitions.ts", "//", &typescript::source());
}
