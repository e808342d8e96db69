//! The kernels: their source, what each binds, and their pipelines, which are compiled when first needed.

#[cfg(test)]
mod tests;
mod works;

use std::collections::HashMap;

pub use self::works::*;
use crate::buffers::{self, Slot, Slot::*};
use crate::layout::{self, PERIODIC};
use crate::{materials, tuning};

macro_rules! shaders {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../shaders/", $name, ".wgsl"))),*) };
}

const COMMON: &str = shaders!(
    "state",
    "sums",
    "geometry",
    "periodic",
    "laws/contact",
    "laws/spring",
    "laws/fields",
    "laws/volume",
    "obstacles",
    "broad_phase/neighbor_list",
    "broad_phase/search",
    "broad_phase/obstacles",
    "graph",
    "sort",
    "tiles",
    "relief",
    "contacts/cache",
    "contacts/ball_ball",
    "contacts/ball_obstacle",
    "contacts/ball_face",
    "contacts/cohesion",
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
    "gates",
    "step"
);

/// How the entry points of a WGSL function come about. The texts are WGSL expressions.
#[derive(Clone, Copy)]
enum Form {
    /// It is an entry point itself.
    Whole,
    /// One thread calls it, and it may change the phase.
    Deciding,
    /// It is called for each of `count` things, if it is `due`.
    Each { due: &'static str, count: &'static str },
    /// The same, where `due` or `count` reads atomics, or where the function collects what `gather` hands on.
    Together { due: &'static str, count: &'static str, gather: &'static str },
    /// It is called for all things of a kind, colour by colour; for pairs, first tile by tile.
    ByColor { due: &'static str, kind: u32, gather: &'static str },
}

/// A function of the shaders that the host dispatches. All bind the parameters, the turn and the control.
pub struct Work {
    name: &'static str,
    form: Form,
    binds: &'static [Slot],
    /// The traits that it is compiled without, if the world lacks them. All mind `PERIODIC` too.
    minds: u32,
}

/// Which things an entry point takes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    /// All, or for work by colour those of one large colour.
    Main,
    /// Those of all the small colours.
    Tail,
    /// The pairs in a layer of tiles or patches.
    Tiled,
}

/// One entry point of a [`Work`].
#[derive(Clone, Copy)]
pub struct Kernel {
    work: &'static Work,
    part: Part,
    traits: u32,
}

/// What tells kernels apart.
pub type Key = (&'static str, Part, u32);

impl Work {
    pub fn kernel(&'static self, traits: u32) -> Kernel {
        Kernel { work: self, part: Part::Main, traits: traits | !(self.minds | PERIODIC) }
    }

    /// For work by colour.
    pub fn kind(&self) -> Option<u32> {
        if let Form::ByColor { kind, .. } = self.form { Some(kind) } else { None }
    }

    fn entry_points(&self) -> String {
        let text = match self.form {
            Form::Whole => String::new(),
            Form::Deciding => shaders!("templates/deciding").into(),
            Form::Each { due, count } => shaders!("templates/each").replace("$due", due).replace("$count", count),
            Form::Together { due, count, gather } => {
                shaders!("templates/together").replace("$due", due).replace("$count", count).replace("$gather", gather)
            }
            Form::ByColor { due, kind, gather } => {
                let by_tile = if kind == layout::PAIRS { shaders!("templates/by_tile") } else { "" };
                let text = [shaders!("templates/by_color"), by_tile].concat();
                text.replace("$due", due).replace("$gather", gather).replace("$kind", &format!("{kind}u"))
            }
        };
        text.replace("$work", self.name)
    }
}

impl Kernel {
    pub fn part(self, part: Part) -> Self {
        Self { part, ..self }
    }

    /// Whether it writes the gates, so that it cannot have one.
    pub fn is_deciding(self) -> bool {
        matches!(self.work.form, Form::Deciding)
    }

    pub fn key(self) -> Key {
        (self.work.name, self.part, self.traits)
    }

    pub fn entry_point(self) -> String {
        let ending = match self.work.form {
            Form::Whole => "",
            Form::Deciding => "_deciding",
            Form::Each { .. } => "_each",
            Form::Together { .. } => "_together",
            Form::ByColor { .. } if self.part == Part::Tail => "_tail",
            Form::ByColor { .. } if self.part == Part::Tiled => "_tiled",
            Form::ByColor { .. } => "_wide",
        };
        format!("{}{ending}", self.work.name)
    }

    pub fn slots(self) -> impl Iterator<Item = Slot> {
        [Params, Turns, Launches, Control].iter().chain(self.work.binds).copied()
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
    // Naga has one thread blank it all, which for a tile would take longer than the solve.
    let zero_initialize_workgroup_memory = kernel.work.name != SOLVE_TILES.name;
    let compute = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label,
        layout: Some(&device.create_pipeline_layout(&layouts)),
        module,
        entry_point: label,
        compilation_options: wgpu::PipelineCompilationOptions {
            constants: &constants,
            zero_initialize_workgroup_memory,
        },
        cache: None,
    });
    Pipeline { compute, layout }
}
