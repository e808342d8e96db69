//! From the world to the device.

use federball::internals::handover::{PieceKind, Solving, SpringPart, View};
use federball::{Groups, Settings, Spring};

use super::{Loaded, Machine, heap_byte, start_byte};
use crate::Result;
use crate::buffers::Slot;
use crate::coloring::Coloring;
use crate::layout::{self, Control, Detail, Fact, Params, Shown};
use crate::layout::{CELLS, GONE, LOADS, NONE, SPRINGS, WORST_SPRING};
use crate::materials::Materials;
use crate::program::Forecast;
use crate::scenery::{self, Obstacles, Row};
use crate::transfer::{Errand, Span};
use crate::tuning::{BALLS_FOR_A_NODE, COLORS, LONGEST_SERIAL, STARTING_MARGIN};
use crate::{records, tiling, world::tangled};

const PER_BALL: [Slot; 9] = {
    use Slot::*;
    [Courses, Balls, Waves, Facts, Details, Shown, Marks, Bases, Outer]
};

impl Machine {
    /// Refuses more balls than the device's buffers can hold.
    pub fn check_room(&self, balls: usize) -> Result<()> {
        let full = PER_BALL.into_iter().find(|&slot| balls > self.buffers.most(slot));
        full.map_or(Ok(()), |slot| Err(self.buffers.too_small(slot)))
    }

    /// Replaces all that is on the device, for steps of about `seconds`.
    pub async fn upload(&mut self, world: View<'_>, seconds: f32) -> Result<()> {
        self.is_spoiled = false;
        self.exchange(|machine| machine.write_world(world, seconds)).await.map(drop)
    }

    fn write_world(&mut self, world: View, seconds: f32) -> Result<Errand> {
        let count = world.ball_count();
        let most = PER_BALL.iter().map(|&slot| self.buffers.most(slot)).min().unwrap_or(0);
        let ball_room =
            if world.has_emitters() { (count + count / 2 + 1024).min(most).max(count) } else { count.max(1) };
        PER_BALL.into_iter().try_for_each(|slot| self.buffers.reserve(slot, ball_room, ball_room))?;

        let solving = world.solving(seconds);
        self.params = first_params(world, &solving);
        self.control = self.first_control(&solving);
        let mut materials = Materials::default();
        let (shown, (details, mut facts)): (Vec<Shown>, (Vec<Detail>, Vec<Fact>)) = (0..count)
            .map(|index| {
                let mut part = world.ball(index);
                if solving.is_inner.get(index) == Some(&true) {
                    part.body = part.body.map(|(body, _)| (body, federball::limits::MAGNITUDE));
                }
                records::ball(part, solving.drags[index], &mut materials)
            })
            .unzip();

        let is_free = |ball: &u32| facts[*ball as usize].inverse_mass > 0.0;
        let springs = Coloring::new(solving.springs.iter().map(|part| part.ends.into_iter().filter(is_free)), count);
        let cells = Coloring::new(solving.cells.iter().map(|cell| cell.corners.into_iter().filter(is_free)), count);
        let parts: Vec<SpringPart> = springs.order.iter().map(|&number| solving.springs[number as usize]).collect();

        let mut rows = Vec::new();
        let obstacles = Obstacles::lay_out(world, &mut rows, &mut self.params, &mut materials);
        self.params.obstacle_tree = rows.len() as u32;
        let mut append = |more: &mut dyn Iterator<Item = Row>| {
            let first = rows.len() as u32;
            rows.extend(more);
            (first, rows.len() as u32)
        };
        let params = &mut self.params;
        (_, params.obstacle_tree_end) = append(&mut obstacles.tree(world, seconds, params));
        (params.attractors, params.attractors_end) = append(&mut scenery::attractors(world));
        (params.zones, params.zones_end) = append(&mut scenery::zones(world, seconds, params.attractors_end));
        (params.materials, _) = append(&mut materials.rows.iter().copied());
        (params.faces, _) = append(&mut solving.faces.iter().map(scenery::face));
        (params.cells, _) =
            append(&mut cells.order.iter().flat_map(|&cell| scenery::cell(&solving.cells[cell as usize])));
        let end_of_forces;
        (params.forces, end_of_forces) = append(&mut scenery::forces(world));
        params.forced_balls = end_of_forces - params.forces;
        (params.joints, _) = append(&mut join(&parts, &mut facts).into_iter());
        let is_attached: Vec<bool> = facts.iter().map(is_attached).collect();
        let gaps = tiling::gaps(&is_attached);
        params.attached_balls = is_attached.iter().filter(|&&is_attached| is_attached).count() as u32;
        params.gap_count = gaps.len() as u32;
        (params.gaps, params.balloons) = append(&mut scenery::numbers(&gaps));
        scenery::push_balloons(&mut rows, &solving.balloons, self.buffers.dimensions);

        self.lay_out_heap(obstacles.places.len(), ball_room + solving.faces.len(), ball_room)?;
        self.write_colors(SPRINGS, &springs)?;
        self.write_colors(CELLS, &cells)?;
        self.buffers.fill_turns()?;
        self.buffers.fill(Slot::Scenery, &rows)?;
        self.buffers
            .fill(Slot::Springs, &Vec::from_iter(parts.iter().map(|part| records::spring(part, world.time()))))?;
        self.loaded = Loaded {
            obstacles,
            traits: traits_of(world, &solving) | materials.traits,
            materials,
            rigid_springs: parts.iter().filter(|part| part.is_rigid).count(),
            springs: parts,
            is_attached,
            faces: solving.faces,
            ball_room,
            ringing_limit: world.ringing_limit(seconds),
        };
        self.write_balls(0, &shown, &details, &facts);
        let cached = self.names().cached(&solving.momentum.contacts);
        self.control.cached = (4 * cached.len() / Slot::Cache.stride(self.buffers.dimensions)) as u32;
        self.buffers.fill(Slot::Cache, &cached)?;
        self.reserve_pairs(self.buffers.dimensions * count + 64)?;
        self.note_rooms();
        self.tiling.forget_order();
        self.usual = Forecast { substeps: (solving.momentum.rate * seconds).ceil() as u32, ..self.usual };
        let clears = vec![
            self.span(Slot::Courses, ball_room),
            self.span(Slot::Grid, self.params.grid_mask as usize + 1),
            Span { slot: Slot::Control, bytes: heap_byte(self.params.parents)..heap_byte(self.params.tile_rows) },
        ];
        Ok(Errand { clears, ..Errand::default() })
    }

    /// The sizes of the last lists stay, as the best guess for the dispatches. So does the cycle, which edits in every
    /// step would else never let end.
    fn first_control(&self, solving: &Solving) -> Control {
        let Control {
            wide,
            widest,
            need,
            spring_idle_seconds,
            boost,
            cycle_phase,
            undamped_substeps,
            grid_nodes,
            soft_h,
            ..
        } = self.control;
        let is_new = self.control.margin == 0.0;
        let mut control = Control {
            wide,
            widest,
            margin: if is_new { STARTING_MARGIN } else { self.control.margin },
            thrift: if is_new { 1.0 } else { self.control.thrift },
            rate: solving.momentum.rate,
            h: solving.momentum.h.expect("the first forces are found before an upload"),
            soft_h,
            need,
            spring_rate: solving.momentum.spring_rate,
            spring_idle_seconds,
            boost: boost.max(1.0),
            cycle_phase,
            undamped_substeps,
            grid_nodes,
            stamp: 1,
            is_cached: 1,
            lost: NONE,
            ..Control::default()
        };
        control.worst[WORST_SPRING as usize] = solving.spring_demand.abs().to_bits();
        control
    }

    fn lay_out_heap(&mut self, obstacles: usize, items: usize, balls: usize) -> Result<()> {
        let params = &mut self.params;
        let buckets = (2 * items).next_power_of_two();
        params.queue = LOADS + 6 * obstacles as u32;
        params.agenda = params.queue + balls as u32;
        params.bucket_mask = buckets as u32 - 1;
        // A small world has room for all its balls to lie in pairs.
        let nodes = (balls as u32 / BALLS_FOR_A_NODE).max((8 * balls as u32).min(4096)).next_power_of_two();
        let nodes = nodes.min(1 << self.buffers.most(Slot::Grid).ilog2());
        params.grid_mask = nodes - 1;
        params.grid_keys = params.agenda + balls as u32;
        params.grid_heads = params.grid_keys + nodes;
        params.parents = params.grid_heads + nodes;
        params.island_sums = params.parents + balls as u32;
        params.claims = params.island_sums + 6 * balls as u32;
        params.tile_rows = params.claims + balls as u32;
        let words = heap_byte(params.tile_rows + tiling::row_words(balls as u32, self.buffers.dimensions)) / 4;
        self.buffers.reserve(Slot::Grid, nodes as usize, nodes as usize)?;
        self.buffers.reserve(Slot::Control, words, words)?;
        self.buffers.reserve(Slot::Buckets, buckets, buckets)?;
        self.buffers.reserve(Slot::Nodes, items, items)
    }

    fn write_colors(&mut self, kind: u32, coloring: &Coloring) -> Result<()> {
        if coloring.sizes().nth(COLORS as usize - 1).is_some_and(|serial| serial > LONGEST_SERIAL) {
            return Err(tangled());
        }
        let (control, place) = (&mut self.control, kind as usize);
        (control.listed[place], control.colors[place]) = (coloring.order.len() as u32, coloring.sizes().len() as u32);
        (control.wide[place], control.widest[place]) = (coloring.wide(), coloring.sizes().max().unwrap_or(0));
        self.buffers.write(Slot::Control, start_byte(kind, 0), &coloring.starts);
        Ok(())
    }

    fn write_balls(&mut self, first: usize, shown: &[Shown], details: &[Detail], facts: &[Fact]) {
        self.buffers.write(Slot::Shown, first * size_of::<Shown>(), shown);
        self.buffers.write(Slot::Details, first * size_of::<Detail>(), details);
        self.buffers.write(Slot::Facts, first * size_of::<Fact>(), facts);
        self.loaded.traits |= facts.iter().fold(0, |traits, fact| traits | traits_of_ball(fact));
        (self.params.balls, self.params.is_edited) = ((first + shown.len()) as u32, 1);
        self.params.patches = tiling::patches(self.params.balls, self.buffers.dimensions);
        self.params.sort_bits = tiling::sort_bits(self.params.balls);
    }

    /// Adds the balls that emitters have made, and takes out those that sinks have taken. Returns false if that takes
    /// a new upload.
    pub fn follow_flow(&mut self, world: View, sunk: &[u32]) -> bool {
        let first = self.ball_count();
        let Loaded { is_attached, materials, ball_room, .. } = &mut self.loaded;
        let known_rows = materials.rows.len();
        let born =
            (first..world.ball_count()).map(|index| records::ball(world.ball(index), world.air_drag(), materials));
        let (shown, (details, facts)): (Vec<_>, (Vec<_>, Vec<_>)) = born.unzip();
        if world.ball_count() > *ball_room
            || materials.rows.len() > known_rows
            || sunk.iter().any(|&at| is_attached.get(at as usize) == Some(&true))
        {
            return false;
        }
        for &index in sunk {
            let fact = index as usize * size_of::<Fact>() + std::mem::offset_of!(Fact, inverse_mass);
            self.buffers.write(Slot::Facts, fact, &[GONE]);
            self.params.is_edited = 1;
        }
        if !facts.is_empty() {
            self.write_balls(first, &shown, &details, &facts);
        }
        true
    }

    /// Whether steps of `seconds` would make the same springs rigid as those that it was uploaded for.
    pub fn suits(&self, world: View, seconds: f32) -> bool {
        self.loaded.springs.is_empty() || self.loaded.ringing_limit == world.ringing_limit(seconds)
    }
}

fn is_attached(fact: &Fact) -> bool {
    fact.body != NONE || fact.first_joint < fact.end_joint
}

fn traits_of_ball(fact: &Fact) -> u32 {
    let groups = Groups { member_of: fact.member_of, collides_with: fact.collides_with };
    let is_picky = groups != Groups::default() || is_attached(fact);
    layout::bits([(is_picky, layout::FILTERS)])
}

fn traits_of(world: View, solving: &Solving) -> u32 {
    let (obstacles, springs) = (0..world.obstacle_count(), solving.springs.iter().map(|part| &part.spring));
    let changes = |spring: &Spring| spring.muscle.is_some() || spring.break_strain.or(spring.yield_strain).is_some();
    layout::bits([
        (!solving.faces.is_empty(), layout::FACES),
        (world.periodic().is_some(), layout::PERIODIC),
        (world.attractors().count() + world.forces().count() > 0 || world.grip().is_some(), layout::FIELDS),
        (obstacles.clone().flat_map(|at| world.pieces(at)).any(|piece| piece.kind != PieceKind::Plane), layout::SHAPES),
        (obstacles.clone().any(|place| world.obstacle(place).is_displaced), layout::MOTION),
        (obstacles.clone().any(|place| world.obstacle(place).encloses), layout::CONTAINERS),
        (springs.clone().any(changes), layout::CHANGES),
        (springs.clone().any(|spring| spring.stabilization > 0.0), layout::STABILIZATION),
    ])
}

fn first_params(world: View, solving: &Solving) -> Params {
    let Settings { overlap, substeps, max_substeps, .. } = world.settings();
    let mut params = Params {
        gravity: world.gravity(),
        breeze: world.wind().map(|part| part * world.air_drag()),
        overlap,
        ringing_rate: solving.ringing_rate,
        most_substeps: substeps.unwrap_or(max_substeps),
        has_fixed_substeps: substeps.is_some().into(),
        face_count: solving.faces.len() as u32,
        balloon_count: solving.balloons.len() as u32,
        grabbed: NONE,
        ..Params::default()
    };
    if let Some(grip) = world.grip() {
        (params.grabbed, params.grab_target) = (grip.ball, grip.target);
        (params.grab_burden, params.grab_strongest) = (grip.burden, grip.strongest);
    }
    params
}

/// Lists for each ball the other ends and the slots of its springs, two to a row.
fn join(springs: &[SpringPart], facts: &mut [Fact]) -> Vec<Row> {
    springs.iter().flat_map(|part| part.ends).for_each(|end| facts[end as usize].end_joint += 1);
    facts.iter_mut().fold(0, |first, fact| {
        fact.first_joint = first;
        first + std::mem::replace(&mut fact.end_joint, first)
    });
    let mut rows = vec![Row::default(); springs.len()];
    let joints: &mut [[u32; 2]] = bytemuck::cast_slice_mut(&mut rows);
    for (slot, &SpringPart { ends: [a, b], .. }) in (0..).zip(springs) {
        for (own, other) in [(a, b), (b, a)] {
            let end = &mut facts[own as usize].end_joint;
            joints[*end as usize] = [other, slot];
            *end += 1;
        }
    }
    rows
}
