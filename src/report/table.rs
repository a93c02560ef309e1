//! Rows of cells, in columns as kubectl prints them, or as a Markdown table.

use std::io::{self, Write};

use crate::diagnostics::printable;

pub fn write_columns(
    out: &mut dyn Write,
    headings: &[&str],
    rows: &[Vec<String>],
) -> io::Result<()> {
    let mut lines = vec![Vec::from_iter(
        headings.iter().map(|heading| heading.to_uppercase()),
    )];
    lines.extend(
        rows.iter()
            .map(|row| row.iter().map(|cell| printable(cell).to_string()).collect()),
    );
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
    let widths: Vec<usize> = (0..headings.len()).filter_map(width).collect();
    for line in &lines {
        let cells = line
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| format!("{cell:width$}"));
        writeln!(out, "{}", Vec::from_iter(cells).join("   ").trim_end())?;
    }
    Ok(())
}

pub fn write_markdown(
    out: &mut dyn Write,
    headings: &[&str],
    rows: &[Vec<String>],
) -> io::Result<()> {
    writeln!(
        out,
        "| {} |\n|{}",
        headings.join(" | "),
        "---|".repeat(headings.len())
    )?;
    for row in rows {
        let cells = Vec::from_iter(row.iter().map(|cell| code(&printable(cell))));
        writeln!(out, "| {} |", cells.join(" | "))?;
    }
    Ok(())
}

/// A code span, in which no markup, mention or link works. Only a table's `|` still does.
pub fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    let text = text.replace("\\|", "\\ |").replace('|', "\\|");
    format!("{fence}{padding}{text}{padding}{fence}")
}
