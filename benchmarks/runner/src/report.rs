//! The results as Markdown.

use bench::docs::table;

use crate::races::RACES;
use crate::results::{Entry, Record, Results, Standings};

pub fn markdown(results: &Results) -> String {
    let races: Vec<_> = RACES.iter().filter_map(|race| results.race(race.name)).collect();

    let mut headline = vec!["Scene", "ms a frame", "Worst frame", "Against the fastest peer"];
    headline.extend(results.revision.as_ref().map(|_| "Against an earlier Federball"));
    let measures = crate::row_names().filter_map(|name| results.measures.get(name)).flatten();

    let tables: [(&[&str], Vec<_>); 4] = [
        (&headline, races.iter().map(|standings| summary(standings)).collect()),
        (&["Measure", "Result"], measures.map(|row| vec![row.measure.clone(), row.result.clone()]).collect()),
        (
            &["Scene", "Engine", "ms a frame", "Worst frame", "Quality"],
            races.iter().flat_map(|standings| engines(standings)).collect(),
        ),
        (
            &["Federball's run", "Threads", "Frames", "ms a frame", "Worst frame", "Mean substeps", "Peak MB"],
            results.records.iter().map(details).collect(),
        ),
    ];
    let tables = tables.into_iter().filter(|(_, rows)| !rows.is_empty());
    let tables: String = tables.map(|(header, rows)| table(header, rows.into_iter())).collect();
    format!("Measured on {}.\n{tables}", results.machine)
}

fn ms(ms: f64) -> String {
    format!("{ms:.2}")
}

fn summary(standings: &Standings) -> Vec<String> {
    let own = &standings.federball;
    let ratio = |other: &Entry| {
        let remark = if other.quality.holds { "" } else { ", which misses the quality" };
        format!("{:.1}× {}{remark}", other.ms / own.ms, other.name)
    };
    let mut cells = vec![
        format!("`{}`", standings.scene),
        ms(own.ms) + if own.quality.holds { "" } else { ", **missing the quality**" },
        format!("{} ({:.1}× the mean)", ms(own.worst_ms), own.worst_ms / own.ms),
        standings.rival().map_or("no peer ran".into(), ratio),
    ];
    cells.extend(standings.revision.as_ref().map(ratio));
    cells
}

fn engines(standings: &Standings) -> impl Iterator<Item = Vec<String>> {
    [&standings.federball].into_iter().chain(&standings.peers).map(|entry| {
        let scene = format!("`{}`", standings.scene);
        vec![scene, entry.name.clone(), ms(entry.ms), ms(entry.worst_ms), entry.quality.to_string()]
    })
}

fn details(record: &Record) -> Vec<String> {
    vec![
        record.entry.name.clone(),
        record.threads.to_string(),
        record.frames.to_string(),
        ms(record.entry.ms),
        ms(record.entry.worst_ms),
        format!("{:.1}", record.substeps),
        format!("{:.1}", record.peak_bytes as f64 / 1e6),
    ]
}
