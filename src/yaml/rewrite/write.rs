//! Writes a document's members back as text.

use super::Style;
use super::member::{Collection, Line, Member, Value};
use crate::yaml::emit::{fits_literal, quote_if_needed};

pub fn document(root: &Member, style: Style) -> String {
    let mut writer = Writer {
        out: String::new(),
        style,
    };
    writer.lines_above(root, root.column);
    writer.indent(root.column);
    writer.block_member(root, root.column, "");
    writer.out
}

struct Writer {
    out: String,
    style: Style,
}

/// The collection of a member that is written as a block.
fn block_of(member: &Member) -> Option<&Collection> {
    let own = member.collection();
    own.filter(|own| own.flow.is_none() && !own.members.is_empty())
}

fn is_compact(member: &Member, block: &Collection) -> bool {
    member.name.is_empty() && (block.is_compact || block.step.is_none())
}

fn holds_comments(collection: &Collection) -> bool {
    let has_comments = |member: &Member| {
        !(member.above.is_empty() && member.below.is_empty() && member.tail.trim().is_empty())
            || member.collection().is_some_and(holds_comments)
    };
    !collection.leftovers.is_empty() || collection.members.iter().any(has_comments)
}

impl Writer {
    fn indent(&mut self, column: usize) {
        self.out
            .extend(std::iter::repeat_n(self.style.margin, column));
    }

    fn lines(&mut self, lines: &[Line], column: usize) {
        for line in lines {
            if !line.is_blank() {
                self.indent(column.saturating_add_signed(line.indent));
            }
            self.out += &line.text;
            self.out.push('\n');
        }
    }

    /// Nothing can stand between a dash and the key on its line, so that key's comments go above both.
    fn lines_above(&mut self, member: &Member, column: usize) {
        self.lines(&member.above, column);
        if let Some(block) = block_of(member).filter(|block| is_compact(member, block)) {
            self.lines_above(&block.members[0], column);
        }
    }

    /// Writes text that was read at column `was`. Its further lines move as far as its first.
    fn shifted(&mut self, text: &str, was: usize, column: usize) {
        for (number, line) in text.split('\n').enumerate() {
            if number == 0 {
                self.out += line;
                continue;
            }
            self.out.push('\n');
            let content = line.trim_start_matches(self.style.margin);
            if !line.is_empty() {
                self.indent((line.len() - content.len() + column).saturating_sub(was));
            }
            self.out += content;
        }
    }

    fn key(&mut self, member: &Member) {
        if !member.key.is_empty() || member.name.is_empty() {
            self.out += &member.key;
        } else {
            self.string(&member.name, true);
        }
    }

    fn string(&mut self, text: &str, is_in_brackets: bool) {
        if self.style.is_json || (is_in_brackets && text.contains([',', ':'])) {
            self.out += &serde_json::Value::from(text).to_string();
        } else {
            self.out += &quote_if_needed(text);
        }
    }

    /// Writes a member from its key or dash on. `indicator` is what its gap must start with.
    fn block_member(&mut self, member: &Member, column: usize, indicator: &str) {
        self.key(member);
        let gap = match member.gap.as_str() {
            "" => indicator,
            gap => gap,
        };
        match block_of(member) {
            Some(block) => self.block(member, block, gap.trim_end(), column),
            None => {
                self.shifted(gap, member.column, column);
                if member.is_edited && !gap.is_empty() && !gap.ends_with(char::is_whitespace) {
                    self.space_before(member);
                }
                self.inline(member, column);
            }
        }
        self.lines(&member.below, column);
    }

    fn space_before(&mut self, member: &Member) {
        if !matches!(&member.value, Value::Written { raw, .. } if raw.is_empty()) {
            self.out.push(' ');
        }
    }

    fn inline(&mut self, member: &Member, column: usize) {
        match &member.value {
            Value::String(text) if fits_literal(text) => {
                self.out += if text.ends_with('\n') { "|" } else { "|-" };
                self.out += &member.tail;
                let lines = format!("\n{}", text.trim_end_matches('\n'));
                self.shifted(&lines, 0, column + self.style.map_step);
                return self.out.push('\n');
            }
            Value::String(text) => self.string(text, false),
            Value::Written { raw, .. } => self.shifted(raw, member.column, column),
            Value::Collection(own) => self.flow(member, own, column, false),
        }
        self.out += &member.tail;
        self.out.push('\n');
    }

    fn block(&mut self, parent: &Member, block: &Collection, gap: &str, column: usize) {
        let is_compact = is_compact(parent, block);
        let usual_step = match (is_compact, block.is_map) {
            (true, _) => gap.len() + 1,
            (false, true) => self.style.map_step,
            (false, false) => self.style.list_step,
        };
        let step = block.step.unwrap_or(usual_step);
        self.out += gap;
        if is_compact {
            self.indent(step.saturating_sub(gap.len()));
        } else {
            self.out += &parent.tail;
            self.out.push('\n');
        }
        for (position, member) in block.members.iter().enumerate() {
            if position > 0 || !is_compact {
                self.lines_above(member, column + step);
                self.indent(column + step);
            }
            self.block_member(member, column + step, if block.is_map { ":" } else { "-" });
        }
        self.lines(&block.leftovers, column + step);
    }

    /// `column` is the margin of the line that it starts on.
    fn flow(&mut self, parent: &Member, own: &Collection, column: usize, is_in_lines: bool) {
        let written = own.flow.as_deref();
        if let Some(written) = written.filter(|_| !parent.has_edits()) {
            return self.shifted(written, parent.column, column);
        }
        let is_in_lines = holds_comments(own)
            || (!own.members.is_empty() && written.map_or(is_in_lines, |text| text.contains('\n')));
        let is_padded = written.is_some_and(|text| text[1..].starts_with(' '));
        let padding = if is_padded { " " } else { "" };
        let inner = column
            + own
                .step
                .filter(|_| written.is_some())
                .unwrap_or(self.style.map_step);
        self.out += if own.is_map { "{" } else { "[" };
        self.out += if is_in_lines { "\n" } else { padding };
        for (position, member) in own.members.iter().enumerate() {
            let comma = if position + 1 < own.members.len() {
                ","
            } else {
                ""
            };
            if is_in_lines {
                self.lines(&member.above, inner);
                self.indent(inner);
                self.flow_member(member, inner, true);
                self.out += &format!("{comma}{}\n", member.tail);
                self.lines(&member.below, inner);
            } else {
                self.flow_member(member, column, false);
                self.out += comma;
                self.out += if comma.is_empty() { padding } else { " " };
            }
        }
        if is_in_lines {
            self.lines(&own.leftovers, inner);
            self.indent(column);
        }
        self.out += if own.is_map { "}" } else { "]" };
    }

    fn flow_member(&mut self, member: &Member, column: usize, is_in_lines: bool) {
        self.key(member);
        if !member.name.is_empty() {
            self.out += ": ";
        }
        let words = member
            .gap
            .split('#')
            .next()
            .unwrap_or_default()
            .split_whitespace();
        for property in words.filter(|word| word.starts_with(['&', '!'])) {
            self.out += &format!("{property} ");
        }
        match &member.value {
            Value::Collection(own) => self.flow(member, own, column, is_in_lines),
            Value::String(text) => self.string(text, true),
            Value::Written {
                raw,
                text: Some(text),
            } if needs_quotes_in_brackets(raw) => {
                self.out += &serde_json::Value::from(text.as_str()).to_string();
            }
            Value::Written { raw, .. } => self.shifted(raw, member.column, column),
        }
    }
}

/// Whether a scalar that came from a block would read otherwise in brackets.
fn needs_quotes_in_brackets(raw: &str) -> bool {
    raw.starts_with(['|', '>'])
        || (!raw.starts_with(['"', '\''])
            && !raw.contains("${")
            && raw.contains([',', '[', ']', '{', '}']))
}
