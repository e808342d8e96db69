//! What can be checked of the kernels without a device, for the APIs that this machine may lack.

use std::collections::HashSet;

use naga::back::{hlsl, msl, pipeline_constants, spv};
use naga::{AddressSpace, BinaryOperator, Expression, Function, Handle, Module, ShaderStage, Statement, TypeInner};

use super::*;

fn checked(dimensions: usize) -> (naga::Module, naga::valid::ModuleInfo) {
    let text = source(dimensions);
    let module = naga::front::wgsl::parse_str(&text).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&text)));
    let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
    let info = validator.validate(&module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&text)));
    (module, info)
}

#[test]
fn the_host_and_the_shaders_agree_on_every_record() {
    for dimensions in [2, 3] {
        let (module, _) = checked(dimensions);
        let mut strides = Vec::new();
        for (described, (_, variable)) in buffers::SLOTS.iter().zip(module.global_variables.iter()) {
            assert_eq!(variable.name.as_deref(), Some(described.name));
            if let TypeInner::Array { stride, .. } = module.types[variable.ty].inner {
                strides.push((described.name, stride as usize, described.slot.stride(dimensions)));
            }
        }
        strides.retain(|(_, device, host)| device != host);
        assert_eq!(strides, [], "in {dimensions}D");
        for (name, offsets) in layout::offsets() {
            let (_, kind) = module.types.iter().find(|(_, kind)| kind.name.as_deref() == Some(name)).unwrap();
            let TypeInner::Struct { members, .. } = &kind.inner else { panic!("{name} is no struct") };
            let theirs: Vec<_> = members.iter().map(|member| member.offset as usize).collect();
            assert_eq!(theirs[..offsets.len()], offsets, "{name}");
        }
    }
}

#[test]
fn kernels_bind_what_they_use_and_no_more_than_webgpu_allows() {
    let (module, info) = checked(3);
    let mut faults = Vec::new();
    for kernel in WORKS.iter().map(|work| work.kernel(0)) {
        let name = kernel.entry_point();
        let uses = info.get_entry_point(module.entry_points.iter().position(|entry| entry.name == name).unwrap());
        let used = module.global_variables.iter().filter(|(handle, _)| !uses[*handle].is_empty());
        let mut used: Vec<_> = used.filter_map(|(_, variable)| Some(variable.binding?.binding)).collect();
        used.retain(|&binding| binding > Control as u32);
        let mut bound: Vec<_> = kernel.work.binds.iter().map(|&slot| slot as u32).collect();
        bound.sort_unstable();
        if used != bound {
            faults.push((name.clone(), Vec::from_iter(used.iter().map(|&slot| buffers::SLOTS[slot as usize].slot))));
        }
        assert!(kernel.slots().filter(|slot| !slot.is_uniform()).count() <= 8, "{name}");
    }
    assert_eq!(faults, [], "these use other buffers than they bind");
}

/// Each entry point with all traits, alone in its module, as wgpu hands it to a back end.
fn each_kernel(mut visit: impl FnMut(&str, &Module, &naga::valid::ModuleInfo)) {
    for dimensions in [2, 3] {
        let (module, info) = checked(dimensions);
        let constants = [("TRAITS".to_owned(), f64::from(u32::MAX))].into_iter().collect();
        for entry in &module.entry_points {
            let only = Some((ShaderStage::Compute, entry.name.as_str()));
            let (module, info) = pipeline_constants::process_overrides(&module, &info, only, &constants).unwrap();
            visit(&format!("{} in {dimensions}D", entry.name), &module, &info);
        }
    }
}

#[test]
fn every_kernel_translates_for_directx_metal_and_vulkan() {
    each_kernel(|name, module, info| {
        let mut text = String::new();
        let written = hlsl::Writer::new(&mut text, &Default::default(), &Default::default()).write(module, info, None);
        assert!(written.unwrap().entry_point_names.iter().all(Result::is_ok), "{name}");
        let mut heads = HashSet::new();
        for head in text.lines().filter(|line| line.contains('(') && line.starts_with(char::is_alphabetic)) {
            assert!(heads.insert(head), "FXC refuses {name}, which defines twice: {head}");
        }

        let options = msl::Options { lang_version: (2, 0), ..Default::default() };
        let (_, translation) = msl::write_string(module, info, &options, &Default::default()).unwrap();
        assert!(translation.entry_point_names.iter().all(Result::is_ok), "{name}");

        assert!(spv::write_vec(module, info, &Default::default(), None).is_ok(), "{name}");

        let shared = module.global_variables.iter().filter(|(_, variable)| variable.space == AddressSpace::WorkGroup);
        let sizes = shared.map(|(_, variable)| module.types[variable.ty].inner.size(module.to_ctx()));
        let bytes: u32 = sizes.map(|size| size.next_multiple_of(16)).sum();
        assert!(bytes <= wgpu::Limits::defaults().max_compute_workgroup_storage_size, "{name} shares {bytes} bytes");
    });
}

fn functions(module: &Module) -> impl Iterator<Item = &Function> {
    module.functions.iter().map(|(_, function)| function).chain(module.entry_points.iter().map(|entry| &entry.function))
}

fn name_of(function: &Function) -> &str {
    function.name.as_deref().unwrap_or_default()
}

/// The functions with an expression for which `is_sought` holds. It is given a way to look up types.
fn functions_with(
    dimensions: usize,
    is_sought: impl Fn(&Module, &Function, &dyn Fn(Handle<Expression>) -> TypeInner, Handle<Expression>) -> bool,
) -> Vec<String> {
    let (module, info) = checked(dimensions);
    let entry_infos = (0..module.entry_points.len()).map(|place| info.get_entry_point(place));
    let infos = module.functions.iter().map(|(handle, _)| &info[handle]).chain(entry_infos);
    let found = functions(&module).zip(infos).filter(|(function, info)| {
        let type_of = |expression: Handle<Expression>| info[expression].ty.inner_with(&module.types).clone();
        function.expressions.iter().any(|(expression, _)| is_sought(&module, function, &type_of, expression))
    });
    found.map(|(function, _)| name_of(function).to_owned()).collect()
}

fn stores_to(block: &[Statement], target: Handle<Expression>) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Store { pointer, .. } => *pointer == target,
        Statement::Block(inner) => stores_to(inner, target),
        Statement::If { accept, reject, .. } => stores_to(accept, target) || stores_to(reject, target),
        Statement::Loop { body, continuing, .. } => stores_to(body, target) || stores_to(continuing, target),
        Statement::Switch { cases, .. } => cases.iter().any(|case| stores_to(&case.body, target)),
        _ => false,
    })
}

/// FXC's error X3500. Buffers are exempt, since they are addressed by the byte.
#[test]
fn no_part_of_a_vector_is_stored_to_by_a_variable_index() {
    let found = functions_with(3, |module, function, type_of, expression| {
        let Expression::Access { base, .. } = function.expressions[expression] else { return false };
        let is_vector = match type_of(base) {
            TypeInner::Pointer { space: AddressSpace::Storage { .. }, .. } => false,
            TypeInner::Pointer { base, .. } => {
                matches!(module.types[base].inner, TypeInner::Vector { .. } | TypeInner::Matrix { .. })
            }
            other => matches!(other, TypeInner::ValuePointer { .. }),
        };
        is_vector && stores_to(&function.body, expression)
    });
    assert_eq!(found, [""; 0]);
}

/// Without wgpu's validation of indirect dispatches, DirectX 12 gives it as 0, and a loop in such strides never ends.
#[test]
fn no_kernel_asks_for_the_number_of_workgroups() {
    let (module, _) = checked(2);
    let asked = Some(naga::Binding::BuiltIn(naga::BuiltIn::NumWorkGroups));
    for entry in &module.entry_points {
        assert!(entry.function.arguments.iter().all(|argument| argument.binding != asked), "{}", entry.name);
    }
}

/// On DirectX 12 such a load is a write, and threads queue for it.
#[test]
fn no_kernel_that_takes_every_ball_or_contact_in_every_substep_loads_an_atomic() {
    let loading = functions_with(3, |module, function, type_of, expression| {
        let Expression::Load { pointer } = function.expressions[expression] else { return false };
        matches!(type_of(pointer), TypeInner::Pointer { base, space: AddressSpace::Storage { .. } }
            if matches!(module.types[base].inner, TypeInner::Atomic(_)))
    });
    assert!(loading.iter().any(|name| name == "has_overflowed"), "the search for loads is blind");
    let is_in_substep = |work: &&&Work| match work.form {
        Form::Each { due, .. } => ![works::FILLING, works::DAMPING].contains(&due),
        Form::ByColor { .. } => true,
        _ => work.name == SOLVE_TILES.name,
    };
    let (module, _) = checked(3);
    for work in WORKS.iter().filter(is_in_substep) {
        let mut alone = module.clone();
        alone.entry_points.retain(|entry| entry.name == work.kernel(0).entry_point());
        naga::compact::compact(&mut alone, naga::compact::KeepUnused::No);
        // `open_tile` has each word of a tile's row read by one thread.
        let is_loading = |name: &&str| *name != "open_tile" && loading.iter().any(|one| one == name);
        let found: Vec<_> = functions(&alone).map(name_of).filter(is_loading).collect();
        assert_eq!(found, [""; 0], "in {}", work.name);
    }
}

/// Fast math may turn `(b − a) + shift` into `(b + shift) − a`, which loses the shift far from the origin.
#[test]
fn an_anchor_is_only_subtracted_by_the_function_that_guards_the_difference() {
    let found = functions_with(3, |module, function, type_of, expression| {
        let is_anchor = |mut operand: Handle<Expression>| {
            if let Expression::Load { pointer } = function.expressions[operand] {
                operand = pointer;
            }
            let name = match function.expressions[operand] {
                Expression::FunctionArgument(place) => function.arguments[place as usize].name.clone(),
                Expression::AccessIndex { base, index } => {
                    let record = type_of(base);
                    let record =
                        if let TypeInner::Pointer { base, .. } = record { &module.types[base].inner } else { &record };
                    let TypeInner::Struct { members, .. } = record else { return false };
                    members[index as usize].name.clone()
                }
                _ => function.named_expressions.get(&operand).cloned(),
            };
            name.as_deref() == Some("anchor")
        };
        matches!(function.expressions[expression],
            Expression::Binary { op: BinaryOperator::Subtract, left, right } if is_anchor(left) || is_anchor(right))
    });
    assert_eq!(found, ["offset"]);
}
