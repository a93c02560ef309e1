//! GitHub Actions workflow commands.

use std::io::{self, Write};

use super::Options;
use crate::diagnostics::{Report, printable};

pub fn write(out: &mut dyn Write, report: &Report, options: Options) -> io::Result<()> {
    report.diagnostics.iter().try_for_each(|diagnostic| {
        let location = &diagnostic.location;
        let related: String = diagnostic
            .related
            .iter()
            .map(|(location, label)| format!("\n{}: {label}", super::place(location)))
            .collect();
        writeln!(
            out,
            "::{} file={},line={},endLine={},col={},endColumn={},title={}::{}",
            diagnostic.severity.name(),
            property(&options.hosted_name(location)),
            location.start.line,
            location.end.line,
            location.start.column,
            location.end.column,
            diagnostic.rule,
            data(&format!(
                "{}\nhelp: {}{related}",
                super::message_with_doubt(diagnostic),
                diagnostic.help
            )),
        )
    })
}

fn data(text: &str) -> String {
    printable(
        &text
            .replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A"),
    )
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
