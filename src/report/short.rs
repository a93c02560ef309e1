//! One line for each finding, as compilers write them.

use std::io::{self, Write};

use owo_colors::OwoColorize;

use super::text::severity_style;
use crate::diagnostics::Report;

pub fn write(out: &mut dyn Write, report: &Report, color: bool) -> io::Result<()> {
    report.diagnostics.iter().try_for_each(|diagnostic| {
        let title = format!("{}[{}]", diagnostic.severity.name(), diagnostic.rule);
        let title = title.style(severity_style(color, diagnostic.severity));
        writeln!(
            out,
            "{}: {title}: {}",
            super::place(&diagnostic.location),
            super::message_with_help(diagnostic)
        )
    })
}
