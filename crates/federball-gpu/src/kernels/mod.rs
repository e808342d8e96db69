//! The kernels: their source, what each binds, and their pipelines, which are compiled when first needed.

#[cfg(test)]
mod tests;

use std::collections::HashMap;

use crate::buffers::{self, Slot, Slot::*};
use crate::layout::{self, BOUNCES, CHANGES, FACES, FIELDS, FILTERS, MOTION, ROLLING, SHAPES};
use crate::{materials, tuning};

macro_rules! shaders {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../shaders/", $name, ".wgsl"))),*) };
}

const COMMON: &str = shaders!(
    "state",
    "sums",
    "geometry",
    "laws/contact",
    "laws/spring",
    "laws/fields",
    "laws/volume",
    "obstacles",
    "broad_phase/neighbor_list",
    "broad_phase/search",
    "broad_phase/obstacles",
    "graph",
    "relief",
    "contacts/cache",
    "contacts/ball_ball",
    "contacts/ball_obstacle",
    "contacts/ball_face",
    "contacts/loads",
    "damping/islands",
    "damping/grid",
    "damping/solve",
    "damping/correct",
    "containers",
    "constraints/springs",
    "constraints/volumes",
    "impacts/time_of_impact",
    "impacts/queue",
    "impacts/cluster",
    "substeps",
    "step"
);

/// How the entry points of a WGSL function come about. The texts are WGSL expressions.
#[derive(Clone, Copy)]
enum Form {
    /// It is an entry point itself.
    Whole,
    /// It is called for each of `count` things, if it is `due`.
    Each { due: &'static str, count: &'static str },
    /// The same, where `due` or `count` reads atomics, or where the function collects what `gather` hands on.
    Together { due: &'static str, count: &'static str, gather: &'static str },
    /// It is called for all things of a kind, colour by colour.
    ByColor { due: &'static str, kind: u32, gather: &'static str },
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

const fn together(due: &'static str, count: &'static str) -> Form {
    Form::Together { due, count, gather: "" }
}

/// For a function that calls `note_worst`.
const fn survey(due: &'static str, count: &'static str) -> Form {
    Form::Together { due, count, gather: GATHER_WORST }
}

const fn by_color(due: &'static str, kind: u32) -> Form {
    Form::ByColor { due, kind, gather: "" }
}

/// For the solve of a kind of contacts, which calls `note_worst`.
const fn solve(kind: u32) -> Form {
    Form::ByColor { due: SOLVING, kind, gather: GATHER_WORST }
}

const GATHER_WORST: &str = "gather_worst(lane);";
const DAMPING: &str = "is_damping()";
const BALLS: &str = "params.balls";
const ITEMS: &str = "params.balls + params.face_count";
const PAIRS: &str = "control.listed[PAIRS]";
const SKINS: &str = "control.listed[SKINS]";
const WALLS: &str = "control.walls";
const FOUND: &str = "control.listed[PAIRS] + control.listed[SKINS]";
const SEARCHING: &str = "is_searching()";
const CACHING: &str = "is_caching()";
const FILLING: &str = "control.is_filling != 0u";
const WARMING: &str = "is_warming()";
const NODES: &str = "atomicLoad(&control.grid_nodes)";
const SOLVING: &str = "is_solving()";
const STRAINED: &str = "is_solving() && control.is_strained != 0u";
const CLOSING: &str = "control.phase == CLOSE";
const CONTACTS: [Slot; 7] = [Balls, Courses, Marks, Links, Impulses, Walls, Scenery];

works! {
    LOAD_BALLS = load_ball, each("true", BALLS), [Shown, Details, Facts, Balls, Courses, Scenery];

    CACHE_PAIRS = cache_pair, each(CACHING, PAIRS), [Links, Impulses, Rollings, Cache];
    CACHE_WALLS = cache_wall, each(CACHING, WALLS), [Walls, Cache];
    SUM_LOADS = sum_loads, Form::Whole, [Walls, Balls, Scenery];
    CACHE_SKINS = cache_skin, each(CACHING, SKINS), [Skins, Cache];
    CHOOSE_SWEEPS = choose_sweeps, Form::Whole, [Balls, Marks];
    SWEEP_BALLS = sweep_ball, together(SEARCHING, BALLS), [Balls, Courses, Marks, Links, Buckets];
    CHAIN_CACHED = chain_cached, together(SEARCHING, "atomicLoad(&control.cached)"), [Marks, Cache];
    ENTER_GRID = enter_grid, Form::Together { due: SEARCHING, count: ITEMS, gather: "gather_levels(lane);" }, [Facts, Courses, Scenery, Nodes, Buckets], FACES;
    FIND_NEIGHBORS = find_neighbors, Form::Whole, [Nodes, FullBuckets, Courses, Facts, Scenery, Marks, Found], FACES | FILTERS;
    FIND_WALLS = find_walls, together(SEARCHING, BALLS), [Balls, Courses, Facts, Scenery, Walls], SHAPES | MOTION;
    COLOR_CONTACTS = color_contacts, Form::Whole, [Found, Scenery, Balls, Marks], FACES;
    ARRANGE_COLORS = arrange_colors, Form::Whole, [];
    FILL_PAIRS = fill_pair, each(FILLING, FOUND), [Found, Balls, Marks, Cache, Links, Impulses, Rollings];
    CLOSE_CHAINS = close_chain, each(FILLING, BALLS), [Marks];
    PREPARE_PAIRS = prepare_pair, each(FILLING, PAIRS), [Facts, Scenery, Links];
    FILL_SKINS = fill_skin, each(FILLING, FOUND), [Found, Marks, Cache, Skins, Facts, Scenery];
    FILL_WALLS = fill_wall, each(FILLING, WALLS), [Walls, Balls, Marks, Cache, Facts, Scenery];

    MEASURE_FIELD = measure_field, survey("control.phase == OPEN || is_damping()", BALLS), [Balls, Facts, Scenery];
    CHOOSE_SUBSTEPS = choose_substeps, Form::Whole, [];
    WARM_SPRINGS = warm_spring, by_color(WARMING, layout::SPRINGS), [Balls, Courses, Springs];
    WARM_PAIRS = warm_pair, by_color(WARMING, layout::PAIRS), [Balls, Courses, Links, Impulses, Rollings];
    WARM_SKINS = warm_skin, by_color(WARMING, layout::SKINS), [Balls, Courses, Skins];
    CLEAR_WARM_START = clear_warm_start, each(WARMING, BALLS), [Courses];
    END_WARM_START = end_warm_start, each(WARMING, BALLS), [Balls, Courses, Walls, Facts, Scenery];
    BEGIN_SOLVING = begin_solving, Form::Whole, [];

    INTEGRATE = integrate, each("control.phase == SUBSTEP || control.phase == RESIZE", BALLS), [Balls, Courses, Facts, Scenery], FIELDS;
    INFLATE = inflate, Form::Whole, [Balls, Courses, Scenery];
    STABILIZE = stabilize, each("are_forces_due()", BALLS), [Balls, Courses, Facts, Springs, Scenery];
    SOLVE_SPRINGS = solve_spring, by_color(SOLVING, layout::SPRINGS), [Balls, Springs], CHANGES;
    SOLVE_CELLS = solve_cell, by_color(STRAINED, layout::CELLS), [Balls, Courses, Scenery];
    SOLVE_PAIRS = solve_pair, solve(layout::PAIRS), [Balls, Courses, Marks, Links, Impulses, Rollings], ROLLING;
    SOLVE_SKINS = solve_skin, solve(layout::SKINS), [Balls, Courses, Skins];
    SOLVE_WALLS = solve_walls, survey(SOLVING, WALLS), [Balls, Courses, Marks, Walls, Scenery], SHAPES | MOTION;
    WATCH_BALLS = watch_ball, each(SOLVING, BALLS), [Balls, Courses];
    OBSERVE = observe, Form::Whole, [];
    SCHEDULE_IMPACTS = schedule_impacts, Form::Whole, CONTACTS, SHAPES | MOTION;
    FIRE_IMPACTS = fire_impact, together("are_impacts_due()", "atomicLoad(&control.scheduled[turn.number])"), CONTACTS, SHAPES | MOTION;
    ADVANCE = advance, Form::Whole, CONTACTS, SHAPES | MOTION | BOUNCES;

    SUM_PAIRS = sum_pairs, each(DAMPING, BALLS), [Balls, Marks, Links, Impulses, Waves];
    SUM_ISLANDS = sum_islands, Form::Whole, [Balls, Courses, Walls, Scenery, Waves], SHAPES | MOTION;
    JUDGE_ISLANDS = judge_island, each(DAMPING, BALLS), [Waves];
    ENTER_CELLS = enter_cell, each(DAMPING, BALLS), [Balls, Courses, Waves, Grid];
    SUM_CORNERS = sum_corner, together(DAMPING, "atomicLoad(&control.grid_cells) * CORNERS"), [Balls, Waves, Grid];
    ASSEMBLE_NODES = assemble_node, together(DAMPING, NODES), [Grid];
    RELAX_NODES = relax_node, together(DAMPING, NODES), [Grid];
    RELAX_GRID = relax_grid, Form::Whole, [Grid];
    SHARE_OUT = share_out, each(DAMPING, BALLS), [Balls, Marks, Links, Impulses, Waves, Grid];
    CORRECT_BALLS = correct_ball, each(DAMPING, BALLS), [Balls, Courses, Marks, Links, Impulses, Walls, Waves];

    SURVEY_PAIRS = survey_pair, survey(CLOSING, PAIRS), [Balls, Links];
    SURVEY_SKINS = survey_skin, survey(CLOSING, SKINS), [Balls, Skins];
    SURVEY_SPRINGS = survey_spring, survey(CLOSING, "control.listed[SPRINGS]"), [Balls, Springs];
    SURVEY_WALLS = survey_wall, survey(CLOSING, WALLS), [Balls, Walls, Scenery];
    SUM_WALLS = sum_walls, each(CLOSING, BALLS), [Balls, Courses, Walls, Shown];
    CONFINE_BALLS = confine, each(CLOSING, BALLS), [Balls, Courses, Facts, Scenery], SHAPES | MOTION;
    FINISH_BALLS = finish_ball, each(CLOSING, BALLS), [Balls, Courses, Marks, Links, Impulses, Shown, Details];
    SIGHT_BALLS = sight_ball, each(CLOSING, BALLS), [Shown, Facts, Scenery, Sightings];
    ECHO = echo, Form::Whole, [];
}

impl Work {
    pub fn kernel(&'static self, traits: u32) -> Kernel {
        Kernel { work: self, is_tail: false, traits: traits | !self.minds }
    }

    /// For work by colour: its kind, and the kernel that takes the small colours.
    pub fn tail(&'static self, traits: u32) -> Option<(usize, Kernel)> {
        let Form::ByColor { kind, .. } = self.form else { return None };
        Some((kind as usize, Kernel { is_tail: true, ..self.kernel(traits) }))
    }

    fn entry_points(&self) -> String {
        let text = match self.form {
            Form::Whole => String::new(),
            Form::Each { due, count } => shaders!("templates/each").replace("$due", due).replace("$count", count),
            Form::Together { due, count, gather } => {
                shaders!("templates/together").replace("$due", due).replace("$count", count).replace("$gather", gather)
            }
            Form::ByColor { due, kind, gather } => shaders!("templates/by_color")
                .replace("$due", due)
                .replace("$gather", gather)
                .replace("$kind", &format!("{kind}u")),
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
            Form::Together { .. } => "_together",
            Form::ByColor { .. } if self.is_tail => "_tail",
            Form::ByColor { .. } => "_wide",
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
    [&tuning::wgsl(), &layout::wgsl(), &buffers::wgsl(), &materials::wgsl(), special, COMMON, &entry_points].concat()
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
        self.pipelines
            .entry((dimensions, kernel.key()))
            .or_insert_with(|| compile(device, module, kernel, None))
            .clone()
    }
}

/// The census adds a `second` group of bindings.
pub fn compile(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    kernel: Kernel,
    second: Option<&wgpu::BindGroupLayout>,
) -> Pipeline {
    let (name, entries) = (kernel.entry_point(), kernel.slots().map(Slot::layout).collect::<Vec<_>>());
    let label = Some(name.as_str());
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries });
    let groups: Vec<_> = std::iter::once(&layout).chain(second).map(Some).collect();
    let layouts = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &groups, immediate_size: 0 };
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
