use super::setters;
use crate::laws::contact::Surface;
use crate::{Material, MaterialId, Result};

/// Coefficients for where two materials meet. Those that it leaves out are mixed as [`Material`] says.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MaterialPair {
    /// In either order. They may be the same.
    pub materials: [MaterialId; 2],
    /// See [`Material::restitution`](field@Material::restitution).
    pub restitution: Option<f32>,
    /// See [`Material::friction`](field@Material::friction).
    pub friction: Option<f32>,
    /// See [`Material::rolling_friction`](field@Material::rolling_friction).
    pub rolling_friction: Option<f32>,
}

impl MaterialPair {
    /// A pair that overrides nothing.
    pub fn new(materials: [MaterialId; 2]) -> Self {
        Self { materials, restitution: None, friction: None, rolling_friction: None }
    }

    setters!(restitution?: f32, friction?: f32, rolling_friction?: f32);

    pub(crate) fn check(&self) -> Result<()> {
        let Surface { restitution, friction, rolling_friction, .. } = self.apply(Surface::of(&Material::default()));
        Material { restitution, friction, rolling_friction, ..Material::default() }.check()
    }

    fn apply(&self, mixed: Surface<f32>) -> Surface<f32> {
        Surface {
            restitution: self.restitution.map_or(mixed.restitution, |own| own * mixed.bounce),
            friction: self.friction.unwrap_or(mixed.friction),
            rolling_friction: self.rolling_friction.unwrap_or(mixed.rolling_friction),
            ..mixed
        }
    }
}

fn sorted([a, b]: [MaterialId; 2]) -> [MaterialId; 2] {
    [a.min(b), a.max(b)]
}

/// In the order of their materials.
#[derive(Clone, Debug, Default)]
pub(crate) struct MaterialPairs(pub Vec<MaterialPair>);

impl MaterialPairs {
    fn place(&self, materials: [MaterialId; 2]) -> Result<usize, usize> {
        self.0.binary_search_by_key(&sorted(materials), |pair| sorted(pair.materials))
    }

    pub fn set(&mut self, pair: MaterialPair) {
        let places = self.place(pair.materials).map_or_else(|place| place..place, |place| place..place + 1);
        self.0.splice(places, Some(pair).filter(|&pair| pair != MaterialPair::new(pair.materials)));
    }

    /// What two materials make together, if the usual rule makes `mixed` of them.
    #[inline]
    pub fn apply(&self, materials: [MaterialId; 2], mixed: Surface<f32>) -> Surface<f32> {
        self.place(materials).map_or(mixed, |place| self.0[place].apply(mixed))
    }
}
