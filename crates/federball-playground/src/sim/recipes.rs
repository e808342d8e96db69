//! Writes the bodies that tools made as short entries, which start over like the scene's own.

use federball::{AnyWorld, BodyId, MaterialId};
use federball_io::Scene;
use glam::Vec3;

use super::tools::{JELLY_CORE, indoors};
use crate::protocol::{Outline, Recipe};

/// Each entry costs a reading of the whole scene. Further bodies are listed ball by ball.
const MOST_ENTRIES: usize = 64;

/// A body that an entry can still make.
struct Intact {
    body: BodyId,
    outline: Outline,
    dimensions: usize,
    /// The entry's lines that do not depend on its place.
    other_keys: String,
    /// Centres and radii of spheres that cover it, as it was made.
    cover: Vec<(Vec3, f32)>,
    /// Where it may start, against where it was made: there, or else where it is now, or beside that.
    shifts: Vec<Vec3>,
}

/// As [`Scene::to_text_restarting`]. A body that is cut, is tied to another, or has no room to start in is listed.
pub fn text(scene: &Scene, original: &str, recipes: &[Recipe]) -> String {
    let mut intact: Vec<Intact> =
        recipes.iter().filter_map(|recipe| Intact::of(recipe, &scene.world)).take(MOST_ENTRIES).collect();
    loop {
        let mut rest = scene.clone();
        intact.retain(|made| rest.world.remove_body(made.body).is_ok());
        let mut text = rest.to_text_restarting(original);
        let tried = intact.len();
        intact.retain(|made| made.append_to(&mut text));
        // One that is to be listed after all may stand in the way of the others.
        if intact.len() == tried {
            return text;
        }
    }
}

impl Intact {
    fn of(recipe: &Recipe, world: &AnyWorld) -> Option<Self> {
        let (body, outline) = (BodyId(recipe.body), recipe.outline);
        let balls = &world.body(body).ok()?.balls;
        let entry = outline.entry(Vec3::ZERO, world.dimensions());
        let mut twin = AnyWorld::with_dimensions(world.dimensions()).ok()?;
        twin.set_gravity(world.gravity()).ok()?;
        twin.set_material(MaterialId::DEFAULT, world.material(MaterialId::DEFAULT).ok()?).ok()?;
        federball_io::add_to(&mut twin, &entry).ok()?;
        let made_at: Vec<Vec3> = twin.positions().iter().map(|&at| at.into()).collect();
        let ball_radius = twin.radii()[0];
        let cover = match outline {
            Outline::Balloon { center, radius } => vec![(center.into(), radius)],
            _ => made_at.iter().map(|&at| (at, JELLY_CORE * ball_radius)).collect(),
        };

        // The twin is the body as it is now, with the ids that the entry gives.
        let own_balls = twin.ball_ids().to_vec();
        let own_springs: Vec<_> = twin.springs().map(|(id, _)| id).collect();
        let place = |id| balls.binary_search(&id).ok();
        let springs: Vec<_> =
            world.springs().filter(|(_, spring)| spring.balls.into_iter().any(|end| place(end).is_some())).collect();
        if (balls.len(), springs.len()) != (own_balls.len(), own_springs.len()) {
            return None;
        }
        let mut is_pinned = false;
        for ((&id, &own), &at) in balls.iter().zip(&own_balls).zip(&made_at) {
            let ball = world.ball(id).ok().filter(|ball| !ball.pinned || Vec3::from(ball.position) == at)?;
            is_pinned |= ball.pinned;
            twin.set_ball(own, ball).ok()?;
        }
        for ((_, &spring), own) in springs.into_iter().zip(own_springs) {
            let mut spring = spring;
            spring.balls = [own_balls[place(spring.balls[0])?], own_balls[place(spring.balls[1])?]];
            twin.set_spring(own, spring).ok()?;
        }
        let written = Scene::new(twin).to_text_restarting(&entry);
        let (_, keys) = written.split_once(entry.lines().next()?)?;
        let is_given = |line: &str| entry.lines().any(|given| key_of(given) == key_of(line));
        let other_keys =
            keys.lines().filter(|line| !line.is_empty() && !is_given(line)).flat_map(|line| [line, "\n"]).collect();

        let middle = made_at.iter().sum::<Vec3>() / made_at.len() as f32;
        let size = made_at.iter().map(|&at| (at - middle).abs().max_element()).fold(0.0, f32::max) + ball_radius;
        let here = Vec3::from(world.body_state(body).ok()?.center);
        let nearby =
            [Vec3::ZERO, -Vec3::Y, Vec3::X, -Vec3::X].map(|way| indoors(world, here + way * size, size) - middle);
        let shifts = [Vec3::ZERO].into_iter().chain(nearby.into_iter().filter(|_| !is_pinned)).collect();
        Some(Self { body, outline, dimensions: world.dimensions(), other_keys, cover, shifts })
    }

    /// Returns whether there is room for it in the scene that `text` starts.
    fn append_to(&self, text: &mut String) -> bool {
        let longer = self.shifts.iter().find_map(|&shift| {
            let longer = format!("{text}\n{}{}", self.outline.entry(shift, self.dimensions), self.other_keys);
            self.is_alone_in(&Scene::parse(&longer).ok()?.world, shift).then_some(longer)
        });
        longer.map(|longer| *text = longer).is_some()
    }

    fn is_alone_in(&self, world: &AnyWorld, shift: Vec3) -> bool {
        let cover = || self.cover.iter().map(|&(at, radius)| ((at + shift).to_array(), radius));
        let near = cover().flat_map(|(at, radius)| world.balls_near(at, radius));
        let mut bodies = near.filter_map(|id| Some(world.ball_bodies()[world.ball_index(id).ok()?]));
        let first = bodies.next();
        bodies.all(|body| Some(body) == first) && cover().all(|(at, radius)| world.obstacle_at(at, radius).is_none())
    }
}

fn key_of(line: &str) -> &str {
    line.split_once(" = ").map_or(line, |(key, _)| key)
}

impl Outline {
    fn entry(self, shift: Vec3, dimensions: usize) -> String {
        let point = |at: [f32; 3]| format!("{:?}", &(Vec3::from(at) + shift).to_array()[..dimensions]);
        match self {
            Self::Jelly { min, max, spacing } => {
                format!("[[jelly]]\nmin = {}\nmax = {}\nspacing = {spacing:?}\n", point(min), point(max))
            }
            Self::Balloon { center, radius } => {
                format!("[[balloon]]\ncenter = {}\nradius = {radius:?}\n", point(center))
            }
            Self::Rope { from, to, spacing } => {
                format!("[[rope]]\nfrom = {}\nto = {}\nspacing = {spacing:?}\n", point(from), point(to))
            }
        }
    }
}
