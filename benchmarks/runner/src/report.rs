//! The results as Markdown.

use bench::docs::table;
use bench::machine::{cores, processor};

use crate::engine::Runs;
use crate::measures::Row;
use crate::races::Standings;

pub fn markdown(rows: &[Row], races: &[Standings], runs: &Runs) -> String {
    let simd = federball::internals::simd_name(&federball::World2::new());
    let mut page = format!("Measured on {}: {} cores, {}, {}.\n", processor(), cores(), simd, std::env::consts::OS);
    page += &table(&["Measure", "Result"], rows.iter().map(|row| vec![row.measure.clone(), row.result.clone()]));
    let peers = races.iter().flat_map(|standings| standings.peers.iter().map(move |peer| (standings, peer)));
    if peers.clone().next().is_some() {
        page += &table(
            &["Scene", "Peer", "ms a frame", "Times Federball's", "Quality at the end"],
            peers.map(|(standings, peer)| {
                let (ms, ratio) = (format!("{:.2}", peer.ms), format!("{:.1}", peer.ms / standings.federball.ms));
                vec![standings.race.name.into(), peer.engine.clone(), ms, ratio, peer.quality.to_string()]
            }),
        );
    }
    page += &table(
        &["Federball's run", "Threads", "Frames", "ms a frame", "Mean substeps", "Peak MB", "Quality at the end"],
        runs.iter().map(|(case, run)| {
            vec![
                case.name.into(),
                case.threads.to_string(),
                run.frames.to_string(),
                format!("{:.2}", case.ms(run)),
                format!("{:.1}", run.substeps),
                format!("{:.1}", run.peak_bytes as f64 / 1e6),
                run.quality.to_string(),
            ]
        }),
    );
    page
}
