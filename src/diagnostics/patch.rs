//! An edit of a file as the hunks of a unified diff, with hidden text left out.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use imara_diff::{Algorithm, Diff, InternedInput};

use super::excerpt::{is_block_header, is_unsafe, printable};
use super::redact::{self, Hidden, Secrecy};
use crate::model::File;
use crate::source::{FileId, Text};
use crate::tables::Catalog;

const CONTEXT_LINES: usize = 3;
const MOST_LINES_FOR_HISTOGRAM: usize = 2000;

pub struct Hunk {
    /// The header and the lines, each with its line end.
    pub text: String,
    /// It changes a hidden line, which it shows masked, so it cannot be applied.
    pub is_masked: bool,
    /// A hidden line follows the change at once, so Git applies it only with `--unidiff-zero`.
    pub lacks_context: bool,
}

/// One state of the file.
struct Side<'a> {
    lines: Vec<&'a str>,
    starts: Vec<usize>,
    source: &'a str,
    hidden: Hidden,
}

impl<'a> Side<'a> {
    fn new(file: &'a File, catalog: &Catalog) -> Self {
        let source = file.text.as_str();
        let lines: Vec<&str> = source.split_inclusive('\n').collect();
        let starts = lines
            .iter()
            .map(|line| line.as_ptr() as usize - source.as_ptr() as usize)
            .collect();
        Self {
            lines,
            starts,
            source,
            hidden: redact::hidden_in(file, catalog),
        }
    }

    /// The line with `*` for each character of these secrecies.
    fn masked(&self, line: usize, secrecies: &[Secrecy]) -> String {
        let mask = |(offset, c): (usize, char)| {
            let at = self.starts[line] + offset;
            let is_hidden = secrecies
                .iter()
                .any(|&secrecy| self.hidden.overlapping(at..at + 1, secrecy).is_some());
            if is_hidden && !c.is_whitespace() && !is_block_header(self.source, at) {
                '*'
            } else {
                c
            }
        };
        self.lines[line].char_indices().map(mask).collect()
    }

    fn may_be_context(&self, line: usize) -> bool {
        let text = self.lines[line];
        // GitHub Actions obeys a line that starts like this.
        !has_unsafe(text)
            && !text.trim_start().starts_with("::")
            && self.masked(
                line,
                &[Secrecy::Credential, Secrecy::Content, Secrecy::Unlisted],
            ) == text
    }
}

fn has_unsafe(line: &str) -> bool {
    line.trim_end_matches(['\n', '\r'])
        .contains(|c| c != '\t' && is_unsafe(c))
}

/// Lines of the old text that give way to lines of the new.
struct Change {
    old: Range<usize>,
    new: Range<usize>,
}

pub fn hunks(old: Text, new: Text, catalog: &Catalog) -> Vec<Hunk> {
    let has_mark = old.has_utf8_mark();
    let [old, new] =
        [old, new].map(|text| File::new(FileId(0), Path::new("").into(), text, Arc::default()));
    let input = InternedInput::new(old.text.as_str(), new.text.as_str());
    let lines = |range: Range<u32>| range.start as usize..range.end as usize;
    // The histogram reads better, but takes quadratic time on many documents that are alike.
    let algorithm = if input.before.len() > MOST_LINES_FOR_HISTOGRAM {
        Algorithm::Myers
    } else {
        Algorithm::Histogram
    };
    let diff = Diff::compute(algorithm, &input);
    let changes: Vec<Change> = diff
        .hunks()
        .map(|hunk| Change {
            old: lines(hunk.before),
            new: lines(hunk.after),
        })
        .collect();
    let (old, new) = (Side::new(&old, catalog), Side::new(&new, catalog));
    let is_near = |a: &Change, b: &Change| {
        b.old.start - a.old.end <= 2 * CONTEXT_LINES
            && (a.old.end..b.old.start).all(|line| old.may_be_context(line))
    };
    changes
        .chunk_by(is_near)
        .map(|changes| hunk(changes, &old, &new, has_mark))
        .collect()
}

fn hunk(changes: &[Change], old: &Side, new: &Side, has_mark: bool) -> Hunk {
    let (first, last) = (&changes[0], &changes[changes.len() - 1]);
    let shown = |line: &usize| old.may_be_context(*line);
    let before = (0..first.old.start)
        .rev()
        .take(CONTEXT_LINES)
        .take_while(shown)
        .count();
    let after = (last.old.end..old.lines.len())
        .take(CONTEXT_LINES)
        .take_while(shown)
        .count();
    let header = |lines: Range<usize>| {
        format!(
            "{},{}",
            lines.start + usize::from(!lines.is_empty()),
            lines.len()
        )
    };
    let old_lines = first.old.start - before..last.old.end + after;
    let new_lines = first.new.start - before..last.new.end + after;
    let mut hunk = Hunk {
        text: format!(
            "@@ -{} +{} @@\n",
            header(old_lines.clone()),
            header(new_lines)
        ),
        is_masked: false,
        lacks_context: after == 0 && last.old.end < old.lines.len(),
    };
    let mut write = |sign: char, side: &Side, lines: Range<usize>| {
        for line in lines {
            let mut text = side.masked(line, &[Secrecy::Credential, Secrecy::Content]);
            if has_unsafe(&text) {
                text = printable(text.trim_end()) + "\n";
            }
            hunk.is_masked |= text != side.lines[line];
            let mark = if line == 0 && has_mark {
                "\u{FEFF}"
            } else {
                ""
            };
            let end = if text.ends_with('\n') {
                ""
            } else {
                "\n\\ No newline at end of file\n"
            };
            hunk.text += &format!("{sign}{mark}{text}{end}");
        }
    };
    let mut written = old_lines.start;
    for change in changes {
        write(' ', old, written..change.old.start);
        write('-', old, change.old.clone());
        write('+', new, change.new.clone());
        written = change.old.end;
    }
    write(' ', old, written..old_lines.end);
    hunk
}
