//! Rapier in 3D, with the cloth.

use bench_protocol::BodyKind;
use rapier3d::prelude::*;

engine!();

fn spin(body: &RigidBody) -> protocol::Vector {
    read(body.angvel())
}

impl Rapier<'_> {
    fn add_body(&mut self, body: &Body) -> Result<Points> {
        anyhow::ensure!(body.kind == BodyKind::Cloth, "only a cloth has three dimensions");
        let mut sheet = self.net(body).surface(body.triangles().collect()).self_contacts(true);
        let threads = sheet.edges.len() as u32;
        sheet = sheet.add_edges(body.diagonals()).bend_edges(body.links([(2, 0), (0, 2)]).collect());
        let shear = self.softness(body, Body::SHEAR);
        sheet.edge_softness = (threads..sheet.edges.len() as u32).map(|diagonal| (diagonal, shear)).collect();
        sheet.material.bend_softness = self.softness(body, Body::BENDING);
        Ok(self.add_net(sheet))
    }
}
