//! A still as SVG. In 3D its shapes are sorted by depth, and there are no shadows.

use std::io::{self, BufWriter, Write};

use glam::{Vec2, Vec3};

use super::flat::visible_rings;
use super::lens::Lens;
use super::lighting::Lighting;
use crate::{Camera, DrawList, Layer, Rgba};

/// Laid over a plain circle, this makes it look round.
const SPHERE_SHADING: &str = concat!(
    r##"<radialGradient id="round" cx=".35" cy=".3" r=".75"><stop stop-color="#fff" stop-opacity=".5"/>"##,
    r##"<stop offset=".35" stop-color="#fff" stop-opacity="0"/><stop offset=".35" stop-opacity="0"/>"##,
    r#"<stop offset="1" stop-opacity=".55"/></radialGradient>"#,
);

/// One SVG element and its distance from the viewer.
type Element = (f32, String);

/// Writes the list as an SVG picture that is `size` pixels wide and high.
pub fn write_svg(output: impl Write, list: &DrawList, camera: &Camera, size: [f32; 2]) -> io::Result<()> {
    let lens = Lens::of_camera(camera, size);
    let lighting = Lighting::new(camera, &lens);
    let mut backdrop = triangles(&list.backdrop, &lens, &lighting, true);
    backdrop.extend(outlines(&list.backdrop, &lens, false));
    let mut middle = Vec::new();
    for layer in [&list.solids, &list.glass] {
        middle.extend(triangles(layer, &lens, &lighting, false));
        middle.extend(outlines(layer, &lens, list.is_3d));
    }

    let mut output = BufWriter::new(output);
    let [width, height] = size;
    write!(output, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
    writeln!(output, r#"viewBox="0 0 {width} {height}" fill-rule="evenodd" stroke-linecap="round">"#)?;
    writeln!(output, "<defs>{SPHERE_SHADING}</defs>")?;
    writeln!(output, r#"<rect width="{width}" height="{height}" {}/>"#, paint("fill", list.background))?;
    for mut elements in [backdrop, middle, outlines(&list.overlay, &lens, false)] {
        if list.is_3d {
            elements.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        elements.iter().try_for_each(|(_, text)| writeln!(output, "{text}"))?;
    }
    writeln!(output, "</svg>")?;
    output.flush()
}

fn paint(attribute: &str, [red, green, blue, opacity]: Rgba) -> String {
    let color = format!(r##"{attribute}="#{red:02x}{green:02x}{blue:02x}""##);
    if opacity == 255 { color } else { format!(r#"{color} {attribute}-opacity="{:.2}""#, f32::from(opacity) / 255.0) }
}

fn path(points: &[Vec2]) -> String {
    let pairs: Vec<_> = points.iter().map(|Vec2 { x, y }| format!("{x:.2} {y:.2}")).collect();
    format!("M{}", pairs.join("L"))
}

/// A layer's areas, lines and dots.
fn outlines(layer: &Layer, lens: &Lens, spheres: bool) -> Vec<Element> {
    let areas = layer.areas.iter().map(|area| {
        let rings: String = visible_rings(area, lens).iter().map(|ring| path(ring) + "Z").collect();
        (0.0, format!(r#"<path d="{rings}" {}/>"#, paint("fill", area.color)))
    });
    let lines = layer.lines.iter().filter_map(|line| {
        let shape = lens.line(line)?;
        let (ends, stroke, width) = (path(&shape.pixels), paint("stroke", line.color), 2.0 * shape.pixel_radius);
        let text = format!(r#"<path d="{ends}" {stroke} stroke-width="{width:.2}"/>"#);
        Some((shape.ends[0].z.midpoint(shape.ends[1].z), text))
    });
    let dots = layer.dots.iter().filter_map(|dot| {
        let shape = lens.dot(dot)?;
        let Vec2 { x, y } = shape.pixels[0];
        let circle = format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="{:.2}""#, shape.pixel_radius);
        let shading = if spheres { format!(r#"{circle} fill="url(#round)"/>"#) } else { String::new() };
        Some((shape.ends[0].z, format!("{circle} {}/>{shading}", paint("fill", dot.color))))
    });
    areas.chain(lines).chain(dots).collect()
}

fn triangles(layer: &Layer, lens: &Lens, lighting: &Lighting, one_sided: bool) -> Vec<Element> {
    let element = |indices: &[u32; 3]| {
        let vertices = indices.map(|index| layer.surface.vertices[index as usize]);
        let corners = vertices.map(|vertex| lens.local(vertex.position));
        let pixels = corners.map(|corner| lens.pixel(corner));
        let area = (pixels[1] - pixels[0]).perp_dot(pixels[2] - pixels[0]);
        if !area.is_normal() || one_sided && area > 0.0 || corners.iter().any(|corner| corner.z < lens.near) {
            return None;
        }
        let normal = vertices.iter().map(|vertex| lens.local_direction(vertex.normal)).sum::<Vec3>() * -area.signum();
        let [red, green, blue, opacity] = vertices[0].color;
        let lit = lighting.shade([red, green, blue], normal.normalize_or_zero(), false, 1.0, 1.0);
        let color = [lit.x as u8, lit.y as u8, lit.z as u8, opacity];
        // Without a stroke, the background would shine through between neighbours.
        let seam = if opacity == 255 { paint("stroke", color) + r#" stroke-linejoin="round""# } else { String::new() };
        let text = format!(r#"<path d="{}Z" {} {seam}/>"#, path(&pixels), paint("fill", color));
        Some((corners.iter().map(|corner| corner.z).sum::<f32>() / 3.0, text))
    };
    layer.surface.triangles.iter().filter_map(element).collect()
}
