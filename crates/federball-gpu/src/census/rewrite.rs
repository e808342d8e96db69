//! Rewrites the shaders so that they note each access to a list in a storage buffer.

use naga::{Module, TypeInner};

use crate::buffers::SLOTS;

const READS: u32 = 1;
const WRITES: u32 = 2;

/// A list in a buffer, and where the fields of its items lie.
struct List {
    opening: String,
    binding: u32,
    stride: u32,
    fields: Vec<(String, u32, u32)>,
}

fn lists(module: &Module) -> Vec<List> {
    let buffers = module.global_variables.iter().take(SLOTS.len());
    let list = |(_, variable): (_, &naga::GlobalVariable)| {
        let (name, binding) = (variable.name.as_deref()?, variable.binding?.binding);
        let TypeInner::Array { base, stride, .. } = module.types[variable.ty].inner else {
            let heap = List { opening: "control.heap[".into(), binding, stride: 4, fields: Vec::new() };
            return (name == "control").then_some(heap);
        };
        let size = |member: &naga::StructMember| module.types[member.ty].inner.size(module.to_ctx());
        let fields = match &module.types[base].inner {
            TypeInner::Struct { members, .. } => {
                members.iter().map(|member| (member.name.clone().unwrap(), member.offset, size(member))).collect()
            }
            _ => Vec::new(),
        };
        Some(List { opening: format!("{name}["), binding, stride, fields })
    };
    buffers.filter_map(list).collect()
}

pub fn instrumented(source: &str) -> String {
    let lists = lists(&naga::front::wgsl::parse_str(source).unwrap());
    let code: String = source.lines().map(|line| line.split("//").next().unwrap().to_owned() + "\n").collect();
    let code = with_notes(&code, &lists);
    let mut parts = code.split("@compute");
    let head = parts.next().unwrap().to_owned() + include_str!("notes.wgsl");
    parts.fold(head, |text, entry| text + "@compute" + &entry.replacen('{', "{ note_launch();", 1))
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// What is within the brackets that have just opened, and what follows them.
fn bracketed(text: &str) -> (&str, &str) {
    let mut depth = 1;
    let closes = |letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        depth == 0
    };
    let end = text.find(closes).unwrap();
    (&text[..end], &text[end + 1..])
}

/// Whether an item is read or written, by the text around it.
fn access(before: &str, mut after: &str) -> u32 {
    loop {
        after = after.trim_start_matches(|letter| is_in_word(letter) || letter == '.');
        let Some(rest) = after.strip_prefix('[') else { break };
        after = bracketed(rest).1;
    }
    let changes = [" += ", " -= ", " *= ", " |= ", " &= ", "++"].iter().any(|operator| after.starts_with(operator));
    if after.starts_with(" = ") || before.ends_with("atomicStore(&") {
        WRITES
    } else if changes || (before.ends_with("(&") && !before.ends_with("atomicLoad(&")) {
        READS | WRITES
    } else {
        READS
    }
}

fn with_notes(mut code: &str, lists: &[List]) -> String {
    let mut text = String::new();
    while let Some(letter) = code.chars().next() {
        let is_start = !text.ends_with(|last| is_in_word(last) || last == '.');
        let Some(list) = lists.iter().find(|list| is_start && code.starts_with(&list.opening)) else {
            text.push(letter);
            code = &code[letter.len_utf8()..];
            continue;
        };
        let (index, after) = bracketed(&code[list.opening.len()..]);
        let name = after.strip_prefix('.').and_then(|rest| rest.split(|letter| !is_in_word(letter)).next());
        let field = list.fields.iter().find(|field| Some(field.0.as_str()) == name);
        let (offset, size) = field.map_or((0, list.stride), |field| (field.1, field.2));
        let (index, access) = (with_notes(index, lists), access(&text, after));
        let List { opening, binding, stride, .. } = list;
        text += &format!("{opening}noted({index}, {binding}u, {stride}u, {offset}u, {size}u, {access}u)]");
        code = after;
    }
    text
}
