//! The kernels: their source, what each binds, and their pipelines, which are compiled when first needed.

use std::collections::HashMap;

use crate::buffers::{self, Slot, Slot::*};
use crate::layout::{self, BOUNCES, CHANGES, FACES, FIELDS, FILTERS, MOTION, ROLLING, SHAPES};

macro_rules! shaders {
    ($($name:literal),*) => { concat!($(include_str!(concat!("shaders/", $name, ".wgsl"))),*) };
}

const COMMON: &str = shaders!(
    "state",
    "geometry",
    "laws/contact",
    "laws/spring",
    "laws/fields",
    "laws/volume",
    "obstacles",
    "plan",
    "search",
    "color",
    "memory",
    "pairs",
    "walls",
    "containers",
    "skins",
    "springs",
    "soft",
    "sites",
    "impacts",
    "cluster",
    "pace",
    "frame"
);

/// How the entry points of a WGSL function come about. The texts are WGSL expressions.
#[derive(Clone, Copy)]
enum Form {
    /// It is an entry point itself.
    Whole,
    /// It is called for each of `count` things, if it is `due`.
    Each { due: &'static str, count: &'static str },
    /// It is called for all things of a kind, colour by colour.
    Sweep { due: &'static str, kind: u32 },
}

/// A function of the shaders that the host dispatches. All bind the parameters, the turn and the control.
pub struct Work {
    name: &'static str,
    form: Form,
    binds: &'static [Slot],
    /// The traits that it is worth compiling without.
    minds: u32,
}

/// One entry point of a [`Work`].
#[derive(Clone, Copy)]
pub struct Kernel {
    work: &'static Work,
    is_tail: bool,
    traits: u32,
}

/// What tells kernels apart.
pub type Key = (&'static str, bool, u32);

macro_rules! works {
    ($($constant:ident = $name:ident, $form:expr, $binds:expr $(, $minds:expr)?;)*) => {
        $(pub const $constant: &Work = &Work { name: stringify!($name), form: $form, binds: &$binds, minds: 0 $(| $minds)? };)*
        pub const WORKS: &[&Work] = &[$($constant),*];
    };
}

const fn each(due: &'static str, count: &'static str) -> Form {
    Form::Each { due, count }
}

const fn sweep(due: &'static str, kind: u32) -> Form {
    Form::Sweep { due, kind }
}

const BALLS: &str = "params.balls";
const ITEMS: &str = "params.balls + params.face_count";
const PAIRS: &str = "control.listed[PAIRS]";
const SKINS: &str = "control.listed[SKINS]";
const WALLS: &str = "control.walls";
const FOUND: &str = "control.listed[PAIRS] + control.listed[SKINS]";
const SEARCHING: &str = "is_searching()";
const REMEMBERING: &str = "is_remembering()";
const FILLING: &str = "control.is_filling != 0u";
const OPENING: &str = "control.phase == OPEN";
const WARMING: &str = "are_forces_due()";
const KICKING: &str = "is_kicking()";
const UNFOLDING: &str = "is_kicking() && atomicLoad(&control.is_strained) != 0u";
const CLOSING: &str = "control.phase == CLOSE";
const SITES: [Slot; 7] = [Balls, Courses, Marks, Links, Holds, Walls, Scenery];

works! {
    LOAD_BALLS = load_ball, each("true", BALLS), [Shown, Details, Facts, Balls, Courses];

    REMEMBER_PAIRS = remember_pair, each(REMEMBERING, PAIRS), [Links, Holds, Notes, Memory];
    REMEMBER_WALLS = remember_wall, each(REMEMBERING, WALLS), [Walls, Balls, Scenery, Memory];
    REMEMBER_SKINS = remember_skin, each(REMEMBERING, SKINS), [Skins, Memory];
    CHOOSE_PLAN = choose_plan, Form::Whole, [Balls, Marks];
    PLAN_WAYS = plan_way, each(SEARCHING, BALLS), [Balls, Courses, Marks, Links];
    CHAIN_MEMORY = chain_memory, each(SEARCHING, "atomicLoad(&control.memories)"), [Marks, Memory];
    ENTER_GRID = enter_grid, each(SEARCHING, ITEMS), [Balls, Courses, Scenery, Nodes], FACES;
    FIND_NEIGHBORS = find_neighbors, each(SEARCHING, ITEMS), [Nodes, Balls, Courses, Facts, Scenery, Marks, Found], FACES | FILTERS;
    FIND_WALLS = find_walls, each(SEARCHING, BALLS), [Balls, Courses, Facts, Scenery, Walls], SHAPES | MOTION;
    COLOR_CONTACTS = color_contacts, Form::Whole, [Found, Scenery, Balls, Marks], FACES;
    ARRANGE_COLORS = arrange_colors, Form::Whole, [];
    FILL_PAIRS = fill_pair, each(FILLING, FOUND), [Found, Balls, Marks, Memory, Links, Holds, Notes];
    PREPARE_PAIRS = prepare_pair, each(FILLING, PAIRS), [Balls, Facts, Links, Notes];
    FILL_SKINS = fill_skin, each(FILLING, FOUND), [Found, Balls, Marks, Memory, Skins, Facts, Scenery];
    FILL_WALLS = fill_wall, each(FILLING, WALLS), [Walls, Balls, Marks, Memory, Facts, Scenery];

    MEASURE_BALLS = measure_ball, each(OPENING, BALLS), [Balls, Marks, Courses, Facts];
    MEASURE_WALLS = measure_wall, each(OPENING, WALLS), [Balls, Walls, Scenery];
    CHOOSE_SUBSTEPS = choose_substeps, Form::Whole, [];
    WARM_SPRINGS = warm_spring, sweep(WARMING, layout::SPRINGS), [Balls, Courses, Springs];
    WARM_PAIRS = warm_pair, sweep(WARMING, layout::PAIRS), [Balls, Courses, Facts, Links, Holds, Notes];
    WARM_SKINS = warm_skin, sweep(WARMING, layout::SKINS), [Balls, Courses, Skins];
    CLEAR_WARMTH = clear_warmth, each(WARMING, BALLS), [Courses];
    RECOMBINE = recombine, each(WARMING, BALLS), [Balls, Courses, Walls, Facts, Scenery];
    BEGIN_KICKING = begin_kicking, Form::Whole, [];

    DRIFT = drift, each("control.phase == SUBSTEP", BALLS), [Balls, Courses, Facts, Scenery], FIELDS;
    INFLATE = inflate, Form::Whole, [Balls, Courses, Scenery];
    STABILIZE = stabilize, each(WARMING, BALLS), [Balls, Courses, Facts, Springs, Scenery];
    KICK_SPRINGS = kick_spring, sweep(KICKING, layout::SPRINGS), [Balls, Springs], CHANGES;
    UNFOLD_CELLS = unfold_cell, sweep(UNFOLDING, layout::CELLS), [Balls, Courses, Scenery];
    KICK_PAIRS = kick_pair, sweep(KICKING, layout::PAIRS), [Balls, Marks, Facts, Links, Holds, Notes], ROLLING;
    KICK_SKINS = kick_skin, sweep(KICKING, layout::SKINS), [Balls, Skins];
    KICK_WALLS = kick_walls, each(KICKING, WALLS), [Balls, Courses, Marks, Walls, Scenery], SHAPES | MOTION;
    WATCH_BALLS = watch_ball, each(KICKING, BALLS), [Balls, Courses];
    FORESEE_IMPACTS = foresee_impacts, Form::Whole, SITES, SHAPES | MOTION;
    FIRE_IMPACTS = fire_impacts, Form::Whole, SITES, SHAPES | MOTION;
    ADVANCE = advance, Form::Whole, SITES, SHAPES | MOTION | BOUNCES;

    SURVEY_PAIRS = survey_pair, each(CLOSING, PAIRS), [Balls, Facts, Links, Holds, Notes];
    SURVEY_SKINS = survey_skin, each(CLOSING, SKINS), [Balls, Skins];
    SURVEY_SPRINGS = survey_spring, each(CLOSING, "control.listed[SPRINGS]"), [Balls, Springs];
    SURVEY_WALLS = survey_wall, each(CLOSING, WALLS), [Balls, Walls, Scenery];
    SUM_WALLS = sum_walls, each(CLOSING, BALLS), [Balls, Courses, Walls, Shown];
    CONFINE_BALLS = confine, each(CLOSING, BALLS), [Balls, Courses, Facts, Scenery], SHAPES | MOTION;
    FINISH_BALLS = finish_ball, each(CLOSING, BALLS), [Balls, Courses, Marks, Links, Holds, Shown, Details];
    SIGHT_BALLS = sight_ball, each(CLOSING, BALLS), [Shown, Facts, Scenery, Sightings];
}

impl Work {
    pub fn kernel(&'static self, traits: u32) -> Kernel {
        Kernel { work: self, is_tail: false, traits: traits | !self.minds }
    }

    /// For a sweep: its kind, and the kernel that takes the small colours.
    pub fn tail(&'static self, traits: u32) -> Option<(usize, Kernel)> {
        let Form::Sweep { kind, .. } = self.form else { return None };
        Some((kind as usize, Kernel { is_tail: true, ..self.kernel(traits) }))
    }

    fn entry_points(&self) -> String {
        let text = match self.form {
            Form::Whole => String::new(),
            Form::Each { due, count } => shaders!("each").replace("$due", due).replace("$count", count),
            Form::Sweep { due, kind } => shaders!("sweep").replace("$due", due).replace("$kind", &format!("{kind}u")),
        };
        text.replace("$work", self.name)
    }
}

impl Kernel {
    pub fn key(self) -> Key {
        (self.work.name, self.is_tail, self.traits)
    }

    pub fn entry_point(self) -> String {
        let ending = match self.work.form {
            Form::Whole => "",
            Form::Each { .. } => "_each",
            Form::Sweep { .. } if self.is_tail => "_tail",
            Form::Sweep { .. } => "_wide",
        };
        format!("{}{ending}", self.work.name)
    }

    pub fn slots(self) -> impl Iterator<Item = Slot> {
        [Params, Turns, Control].iter().chain(self.work.binds).copied()
    }
}

pub fn source(dimensions: usize) -> String {
    let special = if dimensions == 2 { shaders!("flat") } else { shaders!("solid") };
    let entry_points: String = WORKS.iter().map(|work| work.entry_points()).collect();
    [&layout::wgsl(), &buffers::wgsl(), special, COMMON, &entry_points].concat()
}

#[derive(Clone)]
pub struct Pipeline {
    pub compute: wgpu::ComputePipeline,
    pub layout: wgpu::BindGroupLayout,
}

#[derive(Default)]
pub struct Library {
    modules: [Option<wgpu::ShaderModule>; 2],
    pipelines: HashMap<(usize, Key), Pipeline>,
}

impl Library {
    pub fn pipeline(&mut self, device: &wgpu::Device, dimensions: usize, kernel: Kernel) -> Pipeline {
        let module = self.modules[dimensions - 2].get_or_insert_with(|| {
            let source = wgpu::ShaderSource::Wgsl(source(dimensions).into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("federball"), source })
        });
        self.pipelines.entry((dimensions, kernel.key())).or_insert_with(|| compile(device, module, kernel)).clone()
    }
}

fn compile(device: &wgpu::Device, module: &wgpu::ShaderModule, kernel: Kernel) -> Pipeline {
    let (name, entries) = (kernel.entry_point(), kernel.slots().map(Slot::layout).collect::<Vec<_>>());
    let label = Some(name.as_str());
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries });
    let layouts = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &[Some(&layout)], immediate_size: 0 };
    let constants = [("TRAITS", f64::from(kernel.traits))];
    let compute = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label,
        layout: Some(&device.create_pipeline_layout(&layouts)),
        module,
        entry_point: label,
        compilation_options: wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() },
        cache: None,
    });
    Pipeline { compute, layout }
}

#[cfg(test)]
mod tests {
    use wgpu::naga::{self, TypeInner};

    use super::*;

    fn checked(dimensions: usize) -> (naga::Module, naga::valid::ModuleInfo) {
        let text = source(dimensions);
        let module =
            naga::front::wgsl::parse_str(&text).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&text)));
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
        for kernel in WORKS.iter().map(|work| work.kernel(0)) {
            let name = kernel.entry_point();
            let uses = info.get_entry_point(module.entry_points.iter().position(|entry| entry.name == name).unwrap());
            let used = module.global_variables.iter().filter(|(handle, _)| !uses[*handle].is_empty());
            let mut used: Vec<_> = used.filter_map(|(_, variable)| Some(variable.binding?.binding)).collect();
            used.retain(|&binding| binding > Control as u32);
            let mut bound: Vec<_> = kernel.work.binds.iter().map(|&slot| slot as u32).collect();
            bound.sort_unstable();
            assert_eq!(used, bound, "{name}");
            assert!(kernel.slots().filter(|slot| !slot.is_uniform()).count() <= 8, "{name}");
        }
    }
}
