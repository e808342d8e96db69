//! Rapier in 2D, with the toys.

use bench_protocol::BodyKind;
use rapier2d::prelude::*;

engine!();

fn spin(body: &RigidBody) -> protocol::Vector {
    [0.0, 0.0, body.angvel()]
}

impl Rapier<'_> {
    fn add_body(&mut self, body: &Body) -> Result<Points> {
        let last = body.points.len() as u32 - 1;
        Ok(match body.kind {
            BodyKind::Jelly | BodyKind::Rope if self.tuning.joints == Some(true) => self.add_jointed(body),
            BodyKind::Jelly => self.add_net(self.net(body).add_edges(body.diagonals()).surface(outline(body))),
            BodyKind::Seesaw => self.add_seesaw(body),
            BodyKind::Rope => {
                self.add_net(self.net(body).surface(body.threads().collect()).pinned_particles([0, last]))
            }
            BodyKind::Cloth => anyhow::bail!("a cloth needs three dimensions"),
        })
    }

    /// One rigid body on a hinge, which is far cheaper than a stiff net.
    fn add_seesaw(&mut self, body: &Body) -> Points {
        let [min, max] = body.ends().map(vector);
        let (middle, half) = (min.midpoint(max), (max - min) / 2.0 + body.radius());
        let at_middle = |pinned| self.rigid(&protocol::Ball { position: read(middle), pinned, ..Default::default() });
        let (post, plank) = (at_middle(true), at_middle(false));
        let post = self.world.insert_body(post);
        let (plank, _) = self.world.insert(plank, self.solid(ColliderBuilder::cuboid(half.x, half.y)).mass(body.mass));
        self.world.insert_impulse_joint(post, plank, RevoluteJointBuilder::new());
        let offsets: Vec<_> = body.points.iter().map(|&point| vector(point) - middle).collect();
        Box::new(move |world| offsets.iter().map(|&offset| *world.bodies[plank].position() * offset).collect())
    }

    /// Rigid balls, with hinges between those of a rope, and springs between those of a jelly, which do not spin.
    fn add_jointed(&mut self, body: &Body) -> Points {
        let (is_rope, mass) = (body.kind == BodyKind::Rope, body.mass / body.points.len() as f32);
        let mut balls = Vec::new();
        for &position in &body.points {
            let pinned = is_rope && body.ends().contains(&position);
            let ball = self.rigid(&protocol::Ball { position, pinned, ..Default::default() });
            let ball = if is_rope { ball } else { ball.lock_rotations() };
            balls.push(self.world.insert(ball, self.solid(ColliderBuilder::ball(body.radius())).mass(mass)).0);
        }
        let critical_damping = (2.0 * body.stiffness * mass).sqrt();
        for [a, b] in body.threads().chain(body.diagonals()).map(|ends| ends.map(|end| end as usize)) {
            let way = vector(body.points[b]) - vector(body.points[a]);
            let mut joint: GenericJoint = match is_rope {
                true => RevoluteJointBuilder::new().local_anchor1(way / 2.0).local_anchor2(-way / 2.0).into(),
                false => SpringJointBuilder::new(way.length(), body.stiffness, critical_damping).into(),
            };
            joint.set_contacts_enabled(false);
            self.world.insert_impulse_joint(balls[a], balls[b], joint);
        }
        Box::new(move |world| balls.iter().map(|&ball| world.bodies[ball].translation()).collect())
    }
}

/// The outer threads of a block, anticlockwise.
fn outline(body: &Body) -> Vec<[u32; 2]> {
    let (columns, count) = (body.columns as u32, body.points.len() as u32);
    let outer = |[from, to]: [u32; 2]| {
        let is_along_row = to == from + 1;
        let is_bottom_or_right = if is_along_row { from < columns } else { from % columns == columns - 1 };
        let is_top_or_left = if is_along_row { from >= count - columns } else { from % columns == 0 };
        is_bottom_or_right.then_some([from, to]).or(is_top_or_left.then_some([to, from]))
    };
    body.threads().filter_map(outer).collect()
}
