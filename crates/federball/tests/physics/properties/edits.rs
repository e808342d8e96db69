//! Random edits. Some are refused, which is as good as their being done.

use super::dice::Dice;
use crate::support::*;

impl Dice {
    /// It adds nothing outside obstacle 0, and leaves that alone.
    pub fn edit(&mut self, world: &mut AnyWorld) -> Result<()> {
        let place = self.vector(0.6);
        match self.random.u32(..10) {
            0..4 => self.edit_balls(world, place),
            4..6 => self.edit_springs(world, place),
            6 => self.edit_obstacles(world),
            7 => self.edit_sources(world, place),
            _ => self.edit_laws(world),
        }
    }

    fn any_ball(&mut self, world: &AnyWorld) -> BallId {
        self.pick(world.ball_ids()).unwrap_or_default()
    }

    fn edit_balls(&mut self, world: &mut AnyWorld, place: [f32; 3]) -> Result<()> {
        let id = self.any_ball(world);
        match self.random.u32(..14) {
            0 => world.add_ball(ball(place, self.scale(0.01, 0.3)).angular_velocity(self.spin(50.0))).map(drop),
            1 => world.remove_ball(id),
            2 => world.set_ball(id, moving(place, self.scale(0.02, 0.1), self.vector(20.0))),
            3 => world.pin(id, self.random.bool()),
            4 => world.grab(id, self.vector(3.0)),
            5 => world.grabbed().map_or(Ok(()), |(id, _)| world.remove_ball(id)),
            6 => self.add_body(world, place.into()).map(drop),
            7 => world.remove_body(BodyId(self.random.u32(..3))),
            8 => world.apply_force(id, self.vector(5.0)),
            9 => world.apply_impulse(id, (Vec3::from(self.vector(50.0)) * world.ball(id)?.mass.unwrap()).into()),
            10 => world.set_ball(id, world.ball(id)?.mass(self.scale(1e-4, 1.0))),
            11 => world.set_ball(id, world.ball(id)?.groups(Groups { member_of: 2, collides_with: 1 })),
            12 => world.remove_balls(&world.balls_near(place, self.between(0.0, 0.5))),
            _ => {
                let region = Region::Ball { center: place, radius: self.between(0.1, 0.35) };
                world.fill(Fill::new(region, self.scale(0.03, 0.06)).count(5)).map(drop)
            }
        }
    }

    fn edit_springs(&mut self, world: &mut AnyWorld, place: [f32; 3]) -> Result<()> {
        let ends = [0; 2].map(|_| self.any_ball(world));
        let id = self.pick(&Vec::from_iter(world.springs().map(|(id, _)| id))).unwrap_or_default();
        match self.random.u32(..7) {
            0 | 1 => world.add_spring(self.spring(ends)).map(drop),
            2 => world.cut(place, self.vector(1.0), self.between(0.0, 0.1)).map(drop),
            3 => world.remove_spring(id),
            4 => world.set_spring(id, self.spring(ends)),
            5 => world.set_spring(id, world.spring(id)?.length(self.between(0.0, 0.5)).drag(self.scale(1e-4, 0.1))),
            _ => {
                let muscle = Muscle { amplitude: self.between(0.0, 0.3), frequency: self.scale(0.3, 3.0), phase: 0.0 };
                world.set_spring(id, world.spring(id)?.muscle(muscle))
            }
        }
    }

    fn edit_obstacles(&mut self, world: &mut AnyWorld) -> Result<()> {
        let id = ObstacleId(self.random.u32(1..6));
        match self.random.u32(..4) {
            0 => world.add_obstacle(self.shape()).map(drop),
            1 => world.remove_obstacle(id),
            2 => world.set_obstacle(id, Obstacle::new(self.shape()).rotation(self.spin(3.0))),
            _ => world.set_obstacle_motion(id, self.vector(1.0), self.spin(3.0)),
        }
    }

    fn edit_sources(&mut self, world: &mut AnyWorld, place: [f32; 3]) -> Result<()> {
        match self.random.u32(..5) {
            0 | 1 => {
                let emitter = Emitter::new(place, self.scale(0.02, 0.06), self.scale(10.0, 300.0));
                world
                    .add_emitter(emitter.velocity(self.vector(10.0)).spread(self.between(0.0, 2.0)).count(10))
                    .map(drop)
            }
            2 => world.add_sink(Sink::new(place, flat(self.dimensions, Vec3::from(place) + 0.2).into())).map(drop),
            3 => world.add_attractor(Attractor::new(place, self.between(-2.0, 2.0), self.scale(0.1, 1.0))).map(drop),
            _ => world.remove_attractor(AttractorId(self.random.u32(..2))),
        }
    }

    fn edit_laws(&mut self, world: &mut AnyWorld) -> Result<()> {
        let settings = world.settings();
        match self.random.u32(..6) {
            0 => world.set_gravity(self.vector(20.0)),
            1 => world.set_air_drag(self.between(-10.0, 10.0).max(0.0)),
            2 => world.set_material(MaterialId(self.random.u32(..3)), self.material()),
            3 => world.set_settings(settings.overlap(self.scale(0.005, 0.1))),
            4 if self.is_wild => {
                world.set_settings(settings.method(self.pick(&[Method::Robust, Method::Textbook]).unwrap()))
            }
            _ => world.set_settings(settings.sleep(self.random.bool()).impact_events(self.random.bool())),
        }
    }
}
