//! The headline as an SVG: a card for each scene, with each engine's time a frame.

use std::fmt::{Result, Write};

use crate::races::{Family, RACES, Race};
use crate::results::{Entry, Results, Standings};

const MARGIN: f64 = 24.0;
const GAP: f64 = 12.0;
const CARD: [f64; 2] = [280.0, 108.0];
const PADDING: f64 = 14.0;
const CARDS_TOP: f64 = 118.0;
const ROWS: f64 = 4.0;
const BARS_LEFT: f64 = 78.0;
const LONGEST_BAR: f64 = 128.0;
const BAR_PITCH: f64 = 18.0;

const COLUMNS: [(Family, &str, &str); 3] = [
    (Family::Piles, "PILES", "#ffb547"),
    (Family::Flows, "FLOWS", "#4fc3f7"),
    (Family::Soft, "SOFT AND MIXED", "#ff8aa8"),
];

const STYLE: &str = "text{font:12px Inter,system-ui,'Segoe UI',Helvetica,Arial,sans-serif;fill:#e8ebf2}\
    .title{font-size:21px;font-weight:700}.lead{font-size:13px;fill:#98a2b8}.quiet{fill:#98a2b8}\
    .family{font-weight:700;letter-spacing:1.5px;fill:currentColor}.scene{font-size:14px;font-weight:600}\
    .ratio{font-size:23px;font-weight:700;fill:currentColor}";

const NOTES: [&str; 4] = [
    "Bars: time a frame, shorter is better.",
    "Federball runs at its default settings.",
    "Each peer is tuned to each scene.",
    "* misses the scene’s quality",
];

pub fn draw(svg: &mut String, results: &Results) -> Result {
    let place = |column: f64, row: f64| [MARGIN + column * (CARD[0] + GAP), CARDS_TOP + row * (CARD[1] + GAP)];
    let [width, height] = place(COLUMNS.len() as f64, ROWS).map(|edge| edge - GAP + MARGIN);
    writeln!(svg, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" viewBox="0 0 {width} {height}">"#)?;
    writeln!(svg, "<title>Time a frame of Federball, Rapier, Box2D and LAMMPS</title><style>{STYLE}</style>")?;
    rectangle(svg, [0.0; 2], [width, height], 14.0, "#12151e")?;
    text(svg, [MARGIN, 43.0], "title", "start", "How many times as fast as the fastest peer")?;
    text(svg, [MARGIN, 66.0], "lead", "start", &format!("One thread of {}", results.machine))?;
    for (column, (family, heading, color)) in (0..).map(f64::from).zip(COLUMNS) {
        writeln!(svg, r#"<g color="{color}">"#)?;
        text(svg, [place(column, 0.0)[0] + PADDING, CARDS_TOP - 12.0], "family", "start", heading)?;
        let races = RACES.iter().filter(|race| race.family == family);
        let measured = races.filter_map(|race| Some((race, results.race(race.name)?)));
        for (row, (race, standings)) in (0..).map(f64::from).zip(measured) {
            let [x, y] = place(column, row);
            writeln!(svg, r#"<g transform="translate({x} {y})">"#)?;
            card(svg, race, standings)?;
            writeln!(svg, "</g>")?;
        }
        writeln!(svg, "</g>")?;
    }
    let [x, y] = place(COLUMNS.len() as f64 - 1.0, ROWS - 1.0);
    for (line, note) in (0..).map(f64::from).zip(NOTES) {
        text(svg, [x + PADDING, y + 30.0 + line * BAR_PITCH], "quiet", "start", note)?;
    }
    writeln!(svg, "</svg>")
}

fn text(svg: &mut String, [x, y]: [f64; 2], class: &str, anchor: &str, words: &str) -> Result {
    writeln!(svg, r#"<text x="{x:.1}" y="{y:.1}" class="{class}" text-anchor="{anchor}">{words}</text>"#)
}

fn rectangle(svg: &mut String, [x, y]: [f64; 2], [width, height]: [f64; 2], corner: f64, fill: &str) -> Result {
    writeln!(svg, r#"<rect x="{x}" y="{y}" width="{width:.1}" height="{height}" rx="{corner}" fill="{fill}"/>"#)
}

/// With at least two significant digits.
fn rounded(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 9.95) + usize::from(value < 0.995))
}

fn card(svg: &mut String, race: &Race, standings: &Standings) -> Result {
    let own = &standings.federball;
    rectangle(svg, [0.0; 2], CARD, 10.0, "#1c2130")?;
    text(svg, [PADDING, 29.0], "scene", "start", race.title)?;
    if let Some(rival) = standings.rival() {
        text(svg, [CARD[0] - PADDING, 32.0], "ratio", "end", &format!("{}×", rounded(rival.ms / own.ms)))?;
    }
    let mut peers: Vec<_> = standings.peers.iter().collect();
    peers.sort_by(|a, b| a.ms.total_cmp(&b.ms));
    let slowest = peers.iter().map(|peer| peer.ms).fold(own.ms, f64::max);
    let first = 76.0 - BAR_PITCH * peers.len() as f64 / 2.0;
    bar(svg, own, slowest, first, ["own", "currentColor"])?;
    for (line, peer) in (1..).map(f64::from).zip(peers) {
        bar(svg, peer, slowest, first + line * BAR_PITCH, ["quiet", "#4b5573"])?;
    }
    Ok(())
}

fn bar(svg: &mut String, entry: &Entry, slowest: f64, baseline: f64, [class, fill]: [&str; 2]) -> Result {
    // A sliver stays in sight.
    let length = (LONGEST_BAR * entry.ms / slowest).max(1.5);
    text(svg, [PADDING, baseline], class, "start", &entry.name)?;
    rectangle(svg, [BARS_LEFT, baseline - 9.5], [length, 10.0], 2.0, fill)?;
    let label = format!("{} ms{}", rounded(entry.ms), if entry.quality.holds { "" } else { " *" });
    text(svg, [BARS_LEFT + length + 7.0, baseline], class, "start", &label)
}
