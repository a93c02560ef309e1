//! JUnit XML: a failed test for each finding, or one passed test for a clean run.

use std::io::{self, Write};

use crate::diagnostics::{Report, printable};

pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let (failures, errors) = (report.diagnostics.len(), report.unreadable.len());
    let counts = format!(
        r#"name="capilint" tests="{}" failures="{failures}" errors="{errors}""#,
        (failures + errors).max(1)
    );
    writeln!(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite {counts}>"
    )?;
    for diagnostic in &report.diagnostics {
        let (place, file) = (
            escape(&super::place(&diagnostic.location)),
            escape(&diagnostic.location.file),
        );
        // GitLab drops a test whose name it has seen.
        let name = format!(
            "{} at {place} ({})",
            diagnostic.rule,
            &diagnostic.fingerprint[24..]
        );
        writeln!(
            out,
            r#"    <testcase classname="{file}" name="{name}" file="{file}" line="{}">"#,
            diagnostic.location.start.line
        )?;
        let (message, text) = (
            escape(&diagnostic.message),
            escape(&super::message_with_help(diagnostic)),
        );
        writeln!(
            out,
            "      <failure type=\"{}\" message=\"{message}\">{place}: {text}</failure>\n    </testcase>",
            diagnostic.severity.name()
        )?;
    }
    for fault in report.unreadable.iter().map(|fault| escape(fault)) {
        writeln!(
            out,
            r#"    <testcase classname="capilint" name="{fault}"><error message="{fault}">{fault}</error></testcase>"#
        )?;
    }
    if failures + errors == 0 {
        writeln!(
            out,
            r#"    <testcase classname="capilint" name="no findings"/>"#
        )?;
    }
    writeln!(out, "  </testsuite>\n</testsuites>")
}

fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
