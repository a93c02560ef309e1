//! The source lines of one file, with a label at each place. miette draws them, from small windows
//! that are already clipped, escaped and redacted.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};
use owo_colors::Style;

use crate::diagnostics::Location;

pub struct Label<'a> {
    pub location: &'a Location,
    pub text: &'a str,
    pub style: Style,
}

/// Lines that follow each other, with the labels on them.
#[derive(Debug)]
struct Window<'a> {
    first_line: usize,
    lines: Vec<&'a str>,
    /// Each label's line, its bytes in that line, and its text.
    marks: Vec<(usize, Range<usize>, &'a str)>,
    styles: Vec<Style>,
    text: String,
}

/// The labels lie in one file, and the first names the snippet.
pub fn write(out: &mut dyn Write, mut labels: Vec<Label>, color: bool) -> io::Result<()> {
    let place = super::place(labels[0].location);
    labels.retain(|label| {
        label
            .location
            .excerpt
            .lines
            .iter()
            .any(|line| !line.trim().is_empty())
    });
    labels.sort_by_key(|label| label.location.start);
    let windows = windows(&labels);
    let Some(last) = windows.last() else {
        return writeln!(out, "  at {place}");
    };
    let margin = last.gutter() + 2;
    writeln!(out, "{:margin$}╭─[{place}]", "")?;
    for (index, window) in windows.iter().enumerate() {
        if index > 0 {
            writeln!(out, "{:margin$}⋮", "")?;
        }
        let padding = last.gutter() - window.gutter();
        let drawn = window.draw(color);
        let rows = drawn.lines().skip_while(|row| !row.contains('╭')).skip(1);
        for row in rows.take_while(|row| !row.trim_start().starts_with('╰')) {
            writeln!(out, "{:padding$}{row}", "")?;
        }
    }
    writeln!(out, "{:margin$}╰────", "")
}

fn windows<'a>(labels: &[Label<'a>]) -> Vec<Window<'a>> {
    let mut windows: Vec<Window> = Vec::new();
    for label in labels {
        if !windows.last_mut().is_some_and(|window| window.take(label)) {
            let first_line = label.location.excerpt.first_line;
            let mut window = Window {
                first_line,
                lines: Vec::new(),
                marks: Vec::new(),
                styles: Vec::new(),
                text: String::new(),
            };
            window.take(label);
            windows.push(window);
        }
    }
    for window in &mut windows {
        window.text = window.lines.join("\n") + "\n";
    }
    windows
}

impl<'a> Window<'a> {
    /// Adds a label whose lines meet or follow these. A long line may be clipped another way, and then it does not.
    fn take(&mut self, label: &Label<'a>) -> bool {
        let (excerpt, line) = (&label.location.excerpt, label.location.start.line);
        let own = excerpt.lines[line - excerpt.first_line].as_str();
        let is_marked = self.marks.iter().any(|(marked, ..)| *marked == line);
        if excerpt.first_line > self.first_line + self.lines.len()
            || (is_marked && self.lines[line - self.first_line] != own)
        {
            return false;
        }
        let known = self.first_line + self.lines.len() - excerpt.first_line;
        self.lines
            .extend(excerpt.lines.iter().skip(known).map(String::as_str));
        self.lines[line - self.first_line] = own;
        self.marks
            .push((line, excerpt.highlight.clone(), label.text));
        self.styles.push(label.style);
        true
    }

    fn gutter(&self) -> usize {
        (self.first_line + self.lines.len() - 1).to_string().len()
    }

    fn draw(&self, color: bool) -> String {
        let mut theme = if color {
            GraphicalTheme::unicode()
        } else {
            GraphicalTheme::unicode_nocolor()
        };
        theme.styles.highlights = self.styles.clone();
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_links(false)
            .with_wrap_lines(false);
        let mut drawn = String::new();
        // Writing to a string cannot fail.
        let _ = handler.render_report(&mut drawn, self);
        drawn
    }
}

impl fmt::Display for Window<'_> {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Window<'_> {}

impl miette::Diagnostic for Window<'_> {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.marks.iter().map(|(line, bytes, text)| {
            let start: usize = self.lines[..line - self.first_line]
                .iter()
                .map(|line| line.len() + 1)
                .sum();
            LabeledSpan::new_with_span(
                Some((*text).to_owned()),
                start + bytes.start..start + bytes.end,
            )
        })))
    }
}

impl SourceCode for Window<'_> {
    /// The whole window, whichever label is asked for.
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let whole = (0..self.text.len()).into();
        Ok(Box::new(MietteSpanContents::new(
            self.text.as_bytes(),
            whole,
            self.first_line - 1,
            0,
            self.lines.len(),
        )))
    }
}
