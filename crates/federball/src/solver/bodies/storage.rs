//! The balls as the solver holds them: sorted by position, and laid out for SIMD.

use super::index::{BodyIndex, ModelIndex, PerBody};
use super::motion::{Activity, Ends, Motion, Record};
use crate::laws::contact::Surface;
use crate::math::lanes::{LANES, LaneBits, Pack, Packs, Row};
use crate::math::{DVec3, Real, Spin, Vector};
use crate::model::Model;
use crate::model::ball::inertia_factor;
use crate::model::balls::Sleep;
use crate::model::material_pair::MaterialPairs;
use crate::model::periodic::{Image, Images};
use crate::solver::tuning::NEGLIGIBLE;
use crate::{BallId, MaterialId};

/// What stays the same during a step: the anchor with the radius, and the surface.
pub(in crate::solver) type Properties = [Row; 2];
pub(in crate::solver) const ANCHOR_ROW: usize = 0;
pub(in crate::solver) const SURFACE_ROW: usize = 1;

/// What only the passes over all bodies need, for as many bodies as there are lanes.
#[derive(Clone, Copy, Default)]
pub(in crate::solver) struct Block<const D: usize> {
    /// The velocity without the impulses of contacts and springs. The difference is the next substep's warm start.
    pub free_velocity: Packs<D>,
    pub free_rim: Packs<D>,
    /// A body has strayed from the centre of its swept sphere by `sweep_offset + shift − sweep_velocity·time`.
    pub sweep_offset: Packs<D>,
    pub sweep_velocity: Packs<D>,
    pub margin: Pack,
    /// The rate at which drag slows it.
    pub drag: Pack,
    pub awake: LaneBits,
    /// Those that are awake, or pinned with a velocity.
    pub moving: LaneBits,
    /// Bodies that are about to leave their margin.
    pub exceeds_margin: LaneBits,
}

/// The size of the acceleration by gravity and attractors at each body.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Field<'a> {
    gravity: f32,
    strengths: Option<&'a PerBody<f32>>,
}

impl Field<'_> {
    #[inline(always)]
    pub fn at(self, body: BodyIndex) -> f32 {
        self.strengths.map_or(self.gravity, |strengths| strengths[body])
    }

    /// The larger at the two ends of each lane, in a region that starts at the body `first`.
    #[inline(always)]
    pub fn at_ends(self, first: BodyIndex, ends: &Ends) -> Pack {
        let mut larger = Pack([self.gravity; LANES]);
        if let Some(strengths) = self.strengths {
            for lane in 0..LANES {
                let (a, b) = (BodyIndex(first.0 + ends.a[lane]), BodyIndex(first.0 + ends.b[lane]));
                larger.0[lane] = strengths[a].max(strengths[b]);
            }
        }
        larger
    }
}

#[derive(Clone, Default)]
pub(in crate::solver) struct SolverBodies<const D: usize> {
    /// Filled up with pinned bodies to a multiple of the lanes.
    pub records: PerBody<Record<D>>,
    pub properties: PerBody<Properties>,
    pub blocks: Vec<Block<D>>,
    /// Each a [`Relief`](super::Relief).
    pub reliefs: PerBody<[Row; 1]>,
    /// See [`Details::peak_stress`](crate::model::balls::Details::peak_stress).
    pub peak_stresses: PerBody<f32>,
    /// The size of gravity.
    gravity: f32,
    /// The size of the field at each body, if that differs among them.
    field_strengths: Option<PerBody<f32>>,
    /// Whether any ball has a gravity scale or a drag.
    pub has_own_fields: bool,
    pub model_indices: PerBody<ModelIndex>,
    pub ids: PerBody<BallId>,
    /// Those of a periodic box, at the present positions.
    pub images: Option<Images>,
    /// The body of each ball of the model.
    by_model_index: Vec<BodyIndex>,
    /// Velocity and rim speed before a step's last solve.
    pub before_last_solve: PerBody<[Vector<f32, D>; 2]>,
    pub(super) has_drag: bool,
    /// The drags as they were before [`add_drag`](Self::add_drag) changed them, the latest last.
    former_drags: Vec<(BodyIndex, f32)>,
    /// If the model has any, with the material of each of its balls.
    material_pairs: Option<(MaterialPairs, Vec<MaterialId>)>,
    pub(super) is_any_margin_exceeded: bool,
    /// Whether the warm start has been summed since the bodies were last sorted, read or woken.
    pub(super) is_warm: bool,
    spare: Spare<D>,
}

/// Room for sorting.
#[derive(Clone, Default)]
struct Spare<const D: usize> {
    records: Vec<Record<D>>,
    properties: Vec<Properties>,
    model_indices: Vec<ModelIndex>,
    reliefs: Vec<[Row; 1]>,
    peak_stresses: Vec<f32>,
}

impl<const D: usize> SolverBodies<D> {
    pub fn len(&self) -> usize {
        self.model_indices.len()
    }

    pub fn indices(&self) -> impl ExactSizeIterator<Item = BodyIndex> + Clone + use<D> {
        (0..self.len() as u32).map(BodyIndex)
    }

    #[inline(always)]
    pub fn at(&self, index: ModelIndex) -> BodyIndex {
        self.by_model_index[index.get()]
    }

    pub fn with_id(&self, ball: BallId, model: &Model) -> BodyIndex {
        self.by_model_index[model.index_of(ball)]
    }

    /// All bodies, in the model's order.
    pub fn in_model_order(&self) -> &[BodyIndex] {
        &self.by_model_index
    }

    /// Takes all balls from the model, in its order.
    pub fn load(&mut self, model: &Model) {
        let count = model.balls.len();
        self.model_indices.clear();
        self.model_indices.extend((0..count).map(ModelIndex::new));
        self.records.reset(count.next_multiple_of(LANES), [[0.0; 4]; D]);
        self.blocks.clear();
        self.blocks.resize(count.div_ceil(LANES), Block::default());
        self.properties.clear();
        self.properties.extend((0..count).map(|index| {
            let surface = Surface::of(model.ball_material(index));
            let surface = if model.balls.is_soft(index) { surface.without_bounce() } else { surface };
            [[0.0; 4], surface.to_row()]
        }));
        self.former_drags.clear();
        self.has_own_fields = model.balls.has_own_fields();
        let materials = || model.balls.table.items.iter().map(|ball| ball.material).collect();
        self.material_pairs = (!model.material_pairs.0.is_empty()).then(|| (model.material_pairs.clone(), materials()));
        self.reliefs.reset(self.records.len(), [[0.0; 4]]);
        self.peak_stresses.reset(count, 0.0);
        self.index(model);
        self.read(model);
    }

    /// Takes positions, velocities and sleep from the model. With the contact cache, they are all that a step starts
    /// from, which is what lets a snapshot continue to the same bits.
    pub fn read(&mut self, model: &Model) {
        self.images = model.images();
        let balls = &model.balls;
        for body in self.indices() {
            let index = self.model_indices[body].get();
            let details = &balls.table.items[index];
            let radius = balls.radii[index];
            let inverse_mass = balls.inverse_mass(index);
            let spins = balls.can_spin(index);
            let motion = Motion {
                velocity: balls.velocities.get(index).resize(),
                rim: Spin::from_axial(balls.spins.get(index)) * radius,
                shift: details.residual.resize(),
                inverse_mass,
                inverse_inertia: if spins { inverse_mass * (1.0 / inertia_factor(D)) } else { 0.0 },
                activity: match details.sleep {
                    _ if details.pinned => Activity::PINNED,
                    Sleep::Awake => Activity::AWAKE,
                    Sleep::Asleep | Sleep::Roused if details.is_bearing => Activity::BEARING,
                    Sleep::Asleep | Sleep::Roused => Activity::ASLEEP,
                },
            };
            self.set_motion(body, motion);
            self.properties[body][ANCHOR_ROW] = balls.positions.get(index).to_row(radius);
            self.reliefs[body] = [details.relief];
            self.peak_stresses[body] = details.peak_stress;
        }
        self.is_warm = false;
    }

    /// Notes the size of the field at each body's present position.
    pub fn measure_field(&mut self, model: &Model) {
        self.gravity = model.gravity.length();
        let mut strengths = self.field_strengths.take().unwrap_or_default();
        if !model.attractors.is_empty() || model.has_cohesion() || self.has_own_fields {
            // Cohesion presses a ball on as a field would, so it has the same say in substeps and bounces.
            let clinging = |body: BodyIndex| {
                let cohesion = model.ball_material(self.model_indices[body].get()).cohesion;
                cohesion * self.radius(body) * self.motion(body).inverse_mass
            };
            strengths.clear();
            let weight = |body| model.field_strength(self.model_indices[body].get(), self.position(body).resize());
            strengths.extend(self.indices().map(|body| weight(body) + clinging(body)));
            self.field_strengths = Some(strengths);
        }
    }

    /// The size of the field at a body, as last measured.
    #[inline(always)]
    pub fn field_strength(&self, body: BodyIndex) -> f32 {
        self.field().at(body)
    }

    #[inline(always)]
    pub fn field(&self) -> Field<'_> {
        Field { gravity: self.gravity, strengths: self.field_strengths.as_ref() }
    }

    /// The records to write, beside what stays the same.
    pub fn split(&mut self) -> (&mut PerBody<Record<D>>, &PerBody<Properties>, Field<'_>) {
        (&mut self.records, &self.properties, Field { gravity: self.gravity, strengths: self.field_strengths.as_ref() })
    }

    /// Writes a body that moves to the model at the end of a step, and leaves it as [`read`](Self::read) would find it.
    ///
    /// Its velocity is the mean of those before and after the last solve, which belongs to the same instant as its
    /// position.
    #[inline(always)]
    pub fn write(&mut self, body: BodyIndex, model: &mut Model) {
        let flushed = |vector: Vector<f32, D>| Vector(vector.0.map(|part| part.only(part.abs() > NEGLIGIBLE)));
        let (motion, anchor, radius) = (self.motion(body), self.anchor(body), self.radius(body));
        let [velocity, rim] = self.before_last_solve[body];
        let velocity = flushed((velocity + motion.velocity) * 0.5);
        // The ball of a soft body has only borrowed its spin, and a pinned one keeps its own to the bit.
        let spin = match motion.inverse_inertia {
            0.0 => Spin::from_axial(model.balls.spins.get(self.model_indices[body].get())),
            _ => flushed((rim + motion.rim) * 0.5) * (1.0 / radius),
        };
        let position = anchor + motion.shift;
        let shift = flushed(motion.shift - (position - anchor));

        let (balls, index) = (&mut model.balls, self.model_indices[body].get());
        let details = &mut balls.table.items[index];
        details.residual = shift.resize();
        details.relief = self.reliefs[body][0];
        details.peak_stress = self.peak_stresses[body];
        balls.positions.set(index, position.resize());
        balls.velocities.set(index, velocity.resize());
        balls.spins.set(index, spin.axial());
        self.set_motion(body, Motion { velocity, rim: spin * radius, shift, ..motion });
        self.properties[body][ANCHOR_ROW] = position.to_row(radius);
    }

    /// `order` has the present index of each body in the new order.
    pub fn sort(&mut self, model: &Model, order: impl ExactSizeIterator<Item = BodyIndex> + Clone) {
        self.records.permute(&mut self.spare.records, order.clone());
        self.properties.permute(&mut self.spare.properties, order.clone());
        self.reliefs.permute(&mut self.spare.reliefs, order.clone());
        self.peak_stresses.permute(&mut self.spare.peak_stresses, order.clone());
        self.model_indices.permute(&mut self.spare.model_indices, order);
        self.index(model);
        self.measure_field(model);
        self.is_warm = false;
    }

    fn index(&mut self, model: &Model) {
        self.ids.clear();
        self.ids.extend(self.model_indices.iter().map(|index| model.balls.table.ids[index.get()]));
        self.by_model_index.resize(self.len(), BodyIndex::default());
        for body in self.indices() {
            self.by_model_index[self.model_indices[body].get()] = body;
        }
    }

    pub fn is_warm(&self) -> bool {
        self.is_warm
    }

    /// Takes the rate at which drag slows each ball of the model.
    pub fn set_drags(&mut self, drags: &[f64]) {
        self.reset_drags();
        self.has_drag = drags.iter().any(|&drag| drag > 0.0);
        if self.has_drag {
            for (body, &drag) in self.by_model_index.iter().zip(drags) {
                self.blocks[body.block()].drag.0[body.lane()] = drag.min(1e30) as f32;
            }
        }
    }

    /// Adds to the rate at which drag slows a body, until the drags are reset.
    #[inline]
    pub fn add_drag(&mut self, body: BodyIndex, rate: f32) {
        if rate != 0.0 {
            let drag = &mut self.blocks[body.block()].drag.0[body.lane()];
            self.former_drags.push((body, *drag));
            *drag = (*drag + rate).clamp(0.0, 1e30);
        }
    }

    pub fn reset_drags(&mut self) {
        while let Some((body, drag)) = self.former_drags.pop() {
            self.blocks[body.block()].drag.0[body.lane()] = drag;
        }
    }

    /// Whether drag slows any body.
    pub(super) fn is_dragged(&self) -> bool {
        self.has_drag || !self.former_drags.is_empty()
    }

    pub fn set_margin(&mut self, body: BodyIndex, margin: f32) {
        self.blocks[body.block()].margin.0[body.lane()] = margin;
    }

    pub fn set_activity(&mut self, body: BodyIndex, activity: Activity<f32>) {
        self.set_motion(body, Motion { activity, ..self.motion(body) });
        self.is_warm = false;
    }

    /// The first ball, by id, whose numbers have left the range that the engine holds.
    pub fn first_diverged(&self) -> Option<BallId> {
        let has_diverged = |&body: &BodyIndex| {
            let motion = self.motion(body);
            !crate::limits::holds(self.position(body)) || !crate::limits::holds(motion.velocity + motion.rim)
        };
        self.indices().filter(has_diverged).map(|body| self.ids[body]).min()
    }

    #[inline(always)]
    pub fn motion(&self, body: BodyIndex) -> Motion<f32, D> {
        Motion::from_rows(self.records[body])
    }

    #[inline(always)]
    pub fn set_motion(&mut self, body: BodyIndex, motion: Motion<f32, D>) {
        self.records[body] = motion.to_rows();
    }

    #[inline(always)]
    pub fn activity(&self, body: BodyIndex) -> Activity<f32> {
        self.motion(body).activity
    }

    #[inline(always)]
    pub fn anchor(&self, body: BodyIndex) -> Vector<f32, D> {
        Vector::from_row(self.properties[body][ANCHOR_ROW])
    }

    #[inline(always)]
    pub fn radius(&self, body: BodyIndex) -> f32 {
        self.properties[body][ANCHOR_ROW][3]
    }

    #[inline(always)]
    pub fn surface(&self, body: BodyIndex) -> Surface<f32> {
        Surface::from_row(self.properties[body][SURFACE_ROW])
    }

    #[inline(always)]
    pub fn has_material_pairs(&self) -> bool {
        self.material_pairs.is_some()
    }

    /// What the surfaces of two bodies make together.
    #[inline]
    pub fn surface_between(&self, a: BodyIndex, b: BodyIndex) -> Surface<f32> {
        let mixed = self.surface(a).mixed(self.surface(b));
        let Some((pairs, materials)) = &self.material_pairs else { return mixed };
        pairs.apply([a, b].map(|body| materials[self.model_indices[body].get()]), mixed)
    }

    #[inline(always)]
    pub fn position(&self, body: BodyIndex) -> Vector<f32, D> {
        self.anchor(body) + self.motion(body).shift
    }

    #[inline(always)]
    pub fn precise_position(&self, body: BodyIndex) -> DVec3 {
        DVec3::lifted(self.anchor(body)) + DVec3::lifted(self.motion(body).shift)
    }

    /// From one body to another, or to its nearest copy.
    #[inline(always)]
    pub fn between(&self, a: BodyIndex, b: BodyIndex) -> Vector<f32, D> {
        let (anchors, shifts) = (self.anchor(b) - self.anchor(a), self.motion(b).shift - self.motion(a).shift);
        if self.images.is_some() { anchors + self.image(a, b).shift + shifts } else { anchors + shifts }
    }

    /// Turns a `velocity` of the second of two bodies into that of its copy that is nearest to the first.
    #[inline(always)]
    pub fn with_sliding(&self, velocity: Vector<f32, D>, a: BodyIndex, b: BodyIndex) -> Vector<f32, D> {
        if self.images.is_some() { velocity + self.image(a, b).velocity() } else { velocity }
    }

    /// The copy of the second body that is nearest to the first.
    #[inline(never)]
    pub fn image(&self, a: BodyIndex, b: BodyIndex) -> Image<D> {
        let between = (self.anchor(b) - self.anchor(a)) + (self.motion(b).shift - self.motion(a).shift);
        self.images.map_or_else(Image::default, |images| images.nearest(between))
    }

    /// Changes an awake body's motion once, and not again with each warm start.
    #[inline]
    pub fn add_velocity(&mut self, body: BodyIndex, velocity: Vector<f32, D>, rim: Spin<f32, D>) {
        let mut motion = self.motion(body);
        if motion.activity.is_awake() {
            let (block, lane) = (&mut self.blocks[body.block()], body.lane());
            block.free_velocity.set_lane(lane, block.free_velocity.lane(lane) + velocity);
            block.free_rim.set_lane(lane, block.free_rim.lane(lane) + rim);
            motion.velocity += velocity;
            motion.rim += rim;
            self.set_motion(body, motion);
        }
    }

    /// [`add_velocity`](Self::add_velocity) by an impulse on the centre.
    #[inline]
    pub fn add_impulse(&mut self, body: BodyIndex, impulse: Vector<f32, D>) {
        self.add_velocity(body, impulse * self.motion(body).inverse_mass, Spin::ZERO);
    }
}
