//! The headline as an SVG bar chart: each engine's time a frame, scene by scene.

use std::fmt::{Result, Write};

use crate::races::{Entry, Standings};

const WIDTH: f64 = 790.0;
const MARGIN: f64 = 24.0;
const HEADING: f64 = 76.0;
const BARS_LEFT: f64 = 290.0;
const LONGEST_BAR: f64 = 270.0;
const BAR_PITCH: f64 = 21.0;
const GROUP_GAP: f64 = 26.0;

const STYLE: &str = "text{font:13px system-ui,'Segoe UI',Helvetica,Arial,sans-serif;fill:#e8ebf2}\
    .title{font-size:19px;font-weight:600}.scene{font-size:14px;font-weight:600}.quiet{fill:#98a2b8}\
    .ratio{font-size:24px;font-weight:700;fill:#ffb547}";

fn group_height(standings: &Standings) -> f64 {
    BAR_PITCH * (1 + standings.peers.len()) as f64 + GROUP_GAP
}

pub fn draw(svg: &mut String, races: &[Standings]) -> Result {
    let height = HEADING + races.iter().map(group_height).sum::<f64>();
    writeln!(svg, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" viewBox="0 0 {WIDTH} {height}">"#)?;
    writeln!(svg, "<title>Time a frame of Federball, Rapier and Box2D</title><style>{STYLE}</style>")?;
    writeln!(svg, r##"<rect width="{WIDTH}" height="{height}" rx="12" fill="#161a24"/>"##)?;
    text(svg, [MARGIN, 36.0], "title", "start", "Time a frame on one thread")?;
    let note = "Shorter is better. Federball runs at its defaults; the peers are tuned to each scene they can hold.";
    text(svg, [MARGIN, 57.0], "quiet", "start", note)?;
    let mut top = HEADING;
    for standings in races {
        group(svg, standings, top)?;
        top += group_height(standings);
    }
    writeln!(svg, "</svg>")
}

fn text(svg: &mut String, [x, y]: [f64; 2], class: &str, anchor: &str, words: &str) -> Result {
    writeln!(svg, r#"<text x="{x:.1}" y="{y:.1}" class="{class}" text-anchor="{anchor}">{words}</text>"#)
}

fn group(svg: &mut String, standings: &Standings, top: f64) -> Result {
    let right = WIDTH - MARGIN;
    writeln!(svg, r##"<path d="M{MARGIN} {top}H{right}" stroke="#2a3142"/>"##)?;
    let first = top + GROUP_GAP / 2.0;
    text(svg, [MARGIN, first + 15.0], "scene", "start", standings.race.title)?;
    text(svg, [MARGIN, first + 15.0 + BAR_PITCH], "quiet", "start", standings.race.name)?;
    let slowest = standings.peers.iter().map(|peer| peer.ms).fold(standings.federball.ms, f64::max);
    bar(svg, &standings.federball, slowest, first, "#ffb547")?;
    for (line, peer) in (1..).zip(&standings.peers) {
        bar(svg, peer, slowest, first + f64::from(line) * BAR_PITCH, "#566180")?;
    }
    match standings.speedup() {
        Some(speedup) => text(svg, [right, first + 19.0], "ratio", "end", &format!("{speedup:.1}×")),
        None => Ok(()),
    }
}

fn bar(svg: &mut String, entry: &Entry, slowest: f64, top: f64, color: &str) -> Result {
    let (length, baseline) = (LONGEST_BAR * entry.ms / slowest, top + 15.0);
    text(svg, [BARS_LEFT - 10.0, baseline], "quiet", "end", &entry.engine)?;
    writeln!(
        svg,
        r#"<rect x="{BARS_LEFT}" y="{}" width="{length:.1}" height="15" rx="3" fill="{color}"/>"#,
        top + 3.0
    )?;
    let miss = if entry.quality.holds { "" } else { r#"<tspan class="quiet">, misses the quality</tspan>"# };
    text(svg, [BARS_LEFT + length + 8.0, baseline], "time", "start", &format!("{:.1} ms{miss}", entry.ms))
}
