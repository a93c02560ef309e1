//! The charts that a repository needs and lacks, as a table or as JSON.

use std::io::{self, Write};

use serde_json::json;
use smol_str::SmolStr;

use super::{Format, table};
use crate::commands::MissingChart;

const HEADINGS: [&str; 4] = ["Name", "Version", "Repository", "File"];

pub fn write(out: &mut dyn Write, format: Format, charts: &[MissingChart]) -> io::Result<()> {
    let rows = || Vec::from_iter(charts.iter().map(row));
    match format {
        Format::Json => {
            let charts = Vec::from_iter(charts.iter().map(to_json));
            super::write_json(out, &json!({"version": 1, "charts": charts}))
        }
        Format::Markdown => table::write_markdown(out, &HEADINGS, &rows()),
        _ => table::write_columns(out, &HEADINGS, &rows()),
    }
}

fn row(MissingChart { chart, location }: &MissingChart) -> Vec<String> {
    let cell = |text: &Option<SmolStr>| text.as_deref().unwrap_or("<none>").to_owned();
    vec![
        chart.name.to_string(),
        cell(&chart.version),
        cell(&chart.repository),
        format!("{}:{}", location.file, location.start.line),
    ]
}

/// Scripts depend on these fields: add to them, and never rename or remove one.
fn to_json(MissingChart { chart, location }: &MissingChart) -> serde_json::Value {
    json!({
        "name": chart.name.as_str(),
        "version": chart.version.as_deref(),
        "repository": chart.repository.as_deref(),
        "file": location.file,
        "line": location.start.line,
    })
}
