//! The device's buffers. Each is bound whole, so none may be larger than the device's largest binding.

use crate::kernels::Kernel;
use crate::launch::groups_of_size;
use crate::layout::{Detail, Fact, GATES, Params, SIZES, Shown, Sighting, Spring, Turn};
use crate::tuning::MOST_WIDE;
use crate::{Error, Gpu, Result};

/// A buffer, by its binding number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Params,
    Turns,
    /// The same buffer, at another row.
    Launches,
    Control,
    Scenery,
    Shown,
    Details,
    Facts,
    Balls,
    Bases,
    Courses,
    Marks,
    Nodes,
    Found,
    Links,
    Impulses,
    Rollings,
    Walls,
    Skins,
    Springs,
    Cache,
    Sightings,
    Buckets,
    /// The same buffer, for the kernel that only reads it.
    FullBuckets,
    Waves,
    Grid,
    Outer,
    Gates,
}

pub struct Description {
    pub slot: Slot,
    /// The variable's name and type in WGSL.
    pub name: &'static str,
    pub kind: &'static str,
    /// The bytes of one item, in 2D and in 3D.
    pub strides: [usize; 2],
}

const fn describe(slot: Slot, name: &'static str, kind: &'static str, strides: [usize; 2]) -> Description {
    Description { slot, name, kind, strides }
}

/// What every device allows as the distance between two offsets into a uniform buffer.
pub const TURN_STRIDE: u32 = 256;

/// What a substep reads or writes lies apart from what it does not, since memory moves whole sectors.
pub const SLOTS: [Description; 28] = [
    describe(Slot::Params, "params", "Params", [size_of::<Params>().next_multiple_of(16); 2]),
    describe(Slot::Turns, "turn", "Turn", [TURN_STRIDE as usize; 2]),
    describe(Slot::Launches, "launch", "Turn", [TURN_STRIDE as usize; 2]),
    describe(Slot::Control, "control", "Control", [4; 2]),
    describe(Slot::Scenery, "scenery", "array<vec4u>", [16; 2]),
    describe(Slot::Shown, "shown", "array<Shown>", [size_of::<Shown>(); 2]),
    describe(Slot::Details, "details", "array<Detail>", [size_of::<Detail>(); 2]),
    describe(Slot::Facts, "facts", "array<Fact>", [size_of::<Fact>(); 2]),
    describe(Slot::Balls, "balls", "array<Ball>", [64, 96]),
    describe(Slot::Bases, "bases", "array<Base>", [16, 32]),
    describe(Slot::Courses, "courses", "array<Course>", [96, 112]),
    describe(Slot::Marks, "marks", "array<Mark>", [32; 2]),
    describe(Slot::Nodes, "nodes", "array<Node>", [24, 32]),
    describe(Slot::Found, "found", "array<Found>", [20; 2]),
    describe(Slot::Links, "links", "array<Link>", [8; 2]),
    describe(Slot::Impulses, "impulses", "array<PackedImpulse>", [16, 32]),
    describe(Slot::Rollings, "rollings", "array<Spin>", [4, 16]),
    describe(Slot::Walls, "walls", "array<Wall>", [96, 112]),
    describe(Slot::Skins, "skins", "array<Skin>", [80, 80]),
    describe(Slot::Springs, "springs", "array<Spring>", [size_of::<Spring>(); 2]),
    describe(Slot::Cache, "cache", "array<CachedContact>", [48, 64]),
    describe(Slot::Sightings, "sightings", "array<Sighting>", [size_of::<Sighting>(); 2]),
    describe(Slot::Buckets, "buckets", "array<Atomic>", [4; 2]),
    describe(Slot::FullBuckets, "full_buckets", "array<u32>", [4; 2]),
    describe(Slot::Waves, "waves", "array<Wave>", [64, 80]),
    describe(Slot::Grid, "grid", "array<GridNode>", [88, 124]),
    describe(Slot::Outer, "outer", "array<u32>", [4; 2]),
    describe(Slot::Gates, "gates", "array<vec4u>", [16; 2]),
];

impl Slot {
    pub fn is_uniform(self) -> bool {
        self == Self::Params || self.is_turn()
    }

    fn is_turn(self) -> bool {
        matches!(self, Self::Turns | Self::Launches)
    }

    pub fn is_read_only(self) -> bool {
        matches!(self, Self::Scenery | Self::Facts | Self::FullBuckets)
    }

    pub fn stride(self, dimensions: usize) -> usize {
        SLOTS[self as usize].strides[dimensions - 2]
    }

    pub fn layout(self) -> wgpu::BindGroupLayoutEntry {
        let storage = wgpu::BufferBindingType::Storage { read_only: self.is_read_only() };
        let ty = if self.is_uniform() { wgpu::BufferBindingType::Uniform } else { storage };
        let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: self.is_turn(), min_binding_size: None };
        wgpu::BindGroupLayoutEntry { binding: self as u32, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }
    }

    /// What a user would call its contents.
    fn contents(self) -> &'static str {
        match self {
            Self::Scenery => "obstacles and soft bodies",
            Self::Springs => "springs",
            Self::Found | Self::Links | Self::Impulses | Self::Rollings | Self::Walls | Self::Skins | Self::Cache => {
                "contacts"
            }
            _ => "balls",
        }
    }
}

pub fn wgsl() -> String {
    let declare = |&Description { slot, name, kind, .. }: &Description| {
        let storage = if slot.is_read_only() { "storage" } else { "storage, read_write" };
        let space = if slot.is_uniform() { "uniform" } else { storage };
        format!("@group(0) @binding({}) var<{space}> {name}: {kind};\n", slot as u32)
    };
    SLOTS.iter().map(declare).collect()
}

pub struct Buffers {
    gpu: Gpu,
    pub dimensions: usize,
    all: Vec<wgpu::Buffer>,
    /// Rises whenever a buffer is replaced.
    pub generation: u64,
}

fn create(gpu: &Gpu, slot: Slot, bytes: usize) -> wgpu::Buffer {
    use wgpu::BufferUsages as Usages;
    let usage = match slot {
        _ if slot.is_uniform() => Usages::UNIFORM,
        Slot::Shown => Usages::STORAGE | Usages::COPY_SRC | Usages::VERTEX,
        Slot::Gates => Usages::STORAGE | Usages::INDIRECT,
        _ => Usages::STORAGE | Usages::COPY_SRC,
    };
    let (label, size, usage) = (Some(SLOTS[slot as usize].name), bytes as u64, usage | Usages::COPY_DST);
    gpu.device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false })
}

impl Buffers {
    pub fn new(gpu: &Gpu, dimensions: usize) -> Self {
        let all =
            SLOTS.iter().map(|described| create(gpu, described.slot, described.slot.stride(dimensions))).collect();
        Self { gpu: gpu.clone(), dimensions, all, generation: 0 }
    }

    pub fn get(&self, slot: Slot) -> &wgpu::Buffer {
        let owner = match slot {
            Slot::FullBuckets => Slot::Buckets,
            Slot::Launches => Slot::Turns,
            _ => slot,
        };
        &self.all[owner as usize]
    }

    /// How many items it holds.
    pub fn room(&self, slot: Slot) -> usize {
        self.get(slot).size() as usize / slot.stride(self.dimensions)
    }

    /// How many items it could hold on this device.
    pub fn most(&self, slot: Slot) -> usize {
        let limits = self.gpu.device.limits();
        let bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size).min(u64::from(u32::MAX));
        (bytes / slot.stride(self.dimensions) as u64) as usize
    }

    pub fn too_small(&self, slot: Slot) -> Error {
        let (contents, most) = (slot.contents(), self.most(slot) * slot.stride(self.dimensions));
        let mebibytes = most.div_ceil(1 << 20);
        Error::OutOfMemory(format!("this world's {contents} do not fit into its largest buffer, of {mebibytes} MiB"))
    }

    /// Makes room for `needed` items, and for as many of `wanted` as the device allows. A buffer that grows is blank.
    pub fn reserve(&mut self, slot: Slot, needed: usize, wanted: usize) -> Result<()> {
        if needed > self.most(slot) {
            return Err(self.too_small(slot));
        }
        if needed > self.room(slot) {
            let bytes = wanted.clamp(needed, self.most(slot)) * slot.stride(self.dimensions);
            self.all[slot as usize] = create(&self.gpu, slot, bytes);
            self.generation += 1;
        }
        Ok(())
    }

    pub fn write<T: bytemuck::Pod>(&self, slot: Slot, byte: usize, items: &[T]) {
        if !items.is_empty() {
            self.gpu.queue.write_buffer(self.get(slot), byte as u64, bytemuck::cast_slice(items));
        }
    }

    /// Replaces the contents.
    pub fn fill<T: bytemuck::Pod>(&mut self, slot: Slot, items: &[T]) -> Result<()> {
        let count = size_of_val(items).div_ceil(slot.stride(self.dimensions));
        self.reserve(slot, count, count + count / 4)?;
        self.write(slot, 0, items);
        Ok(())
    }

    /// Makes the tables that dispatches take their turns and sizes from.
    pub fn fill_turns(&mut self) -> Result<()> {
        let turn = |number| Turn { number, groups: groups_of_size(number.min(SIZES - 1)) };
        let padded =
            |turn| std::iter::once(turn).chain([Turn::default(); TURN_STRIDE as usize / size_of::<Turn>() - 1]);
        self.fill(Slot::Turns, &(0..MOST_WIDE.max(SIZES)).map(turn).flat_map(padded).collect::<Vec<_>>())?;
        self.reserve(Slot::Gates, (GATES * SIZES) as usize, 0)
    }

    pub fn bind(&self, kernel: Kernel, layout: &wgpu::BindGroupLayout) -> wgpu::BindGroup {
        let entries: Vec<_> = kernel.slots().map(|slot| self.binding(slot)).collect();
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    fn binding(&self, slot: Slot) -> wgpu::BindGroupEntry<'_> {
        let size = wgpu::BufferSize::new(if slot.is_turn() { 16 } else { 0 });
        let resource = wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: self.get(slot), offset: 0, size });
        wgpu::BindGroupEntry { binding: slot as u32, resource }
    }

    pub fn bytes(&self) -> u64 {
        self.all.iter().map(wgpu::Buffer::size).sum()
    }
}
