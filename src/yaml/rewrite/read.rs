//! Reads a document's layout: the parser gives the structure, and the text between its values the rest.

use std::iter::Peekable;
use std::ops::Range;

use libyaml_safer::{EventData, MappingStyle, Parser, SequenceStyle};

use super::member::{Collection, Line, Member, Value, comment_in};
use crate::grammar::placeholder::Variables;
use crate::yaml::mask::Masked;

struct Event {
    range: Range<usize>,
    what: What,
}

enum What {
    /// `None` for an alias.
    Scalar(Option<String>),
    Start {
        is_map: bool,
        is_flow: bool,
    },
    End,
}

pub fn document(written: &str, offset: usize) -> Option<Member> {
    let newline = if written.ends_with('\n') { "" } else { "\n" };
    let text = format!("{written}{newline}");
    let mut reader = Reader {
        text: &text,
        offset,
        events: std::panic::catch_unwind(|| events(&text))
            .ok()??
            .into_iter()
            .peekable(),
        cursor: 0,
    };
    let start = reader.next_content();
    let mut root = Member {
        column: start - reader.line_start(start),
        ..Member::default()
    };
    root.above = reader.lines_up_to(reader.line_start(start), root.column);
    reader.block_value(&mut root, start)?;
    let rest = reader.lines_up_to(text.len(), root.column);
    root.below.extend(rest);
    reader.events.next().is_none().then_some(root)
}

fn events(text: &str) -> Option<Vec<Event>> {
    let masked = Masked::new(text, &Variables::new()).ok()?;
    let mut parser = Parser::new();
    parser.set_input(std::io::BufReader::new(masked.text.as_bytes()));
    let mut events = Vec::new();
    let mut depth = 0;
    loop {
        let event = parser.parse().ok()?;
        let mut range = event.start_mark.index as usize..event.end_mark.index as usize;
        let what = match event.data {
            EventData::Scalar { value, .. } => {
                range.end = range.start + text.get(range.clone())?.trim_end().len();
                What::Scalar(Some(masked.restore(range.clone(), &value).unwrap_or(value)))
            }
            EventData::Alias { .. } => What::Scalar(None),
            EventData::SequenceStart { style, .. } => What::Start {
                is_map: false,
                is_flow: style == SequenceStyle::Flow,
            },
            EventData::MappingStart { style, .. } => What::Start {
                is_map: true,
                is_flow: style == MappingStyle::Flow,
            },
            EventData::SequenceEnd | EventData::MappingEnd => What::End,
            EventData::StreamEnd => return Some(events),
            _ => continue,
        };
        match what {
            What::Start { .. } if depth == crate::limits::YAML_DEPTH => return None,
            What::Start { .. } => depth += 1,
            What::End => depth -= 1,
            What::Scalar(_) => {}
        }
        events.push(Event { range, what });
    }
}

struct Reader<'t> {
    /// Ends with a newline.
    text: &'t str,
    offset: usize,
    events: Peekable<std::vec::IntoIter<Event>>,
    /// The start of the first line that belongs to no member yet.
    cursor: usize,
}

impl Reader<'_> {
    fn slice(&self, range: Range<usize>) -> Option<String> {
        let text = self.text.get(range)?.replace("\r\n", "\n");
        Some(text.strip_suffix('\r').map(str::to_owned).unwrap_or(text))
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |newline| newline + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        at + self.text[at..].find('\n').unwrap_or(0)
    }

    /// The value of a `? key` that has none lies at the very end of the text.
    fn next_line(&self, at: usize) -> usize {
        (self.line_end(at) + 1).min(self.text.len())
    }

    /// Where the next line that is neither blank nor a comment has its first character.
    fn next_content(&self) -> usize {
        let content = crate::yaml::split::first_content(&self.text[self.cursor..]);
        content.map_or(self.text.len(), |content| self.cursor + content.start)
    }

    fn lines_up_to(&mut self, end: usize, column: usize) -> Vec<Line> {
        let lines = self.text.get(self.cursor..end).unwrap_or_default().lines();
        self.cursor = end;
        let read = |line: &str| {
            let text = match line.trim_start_matches(' ') {
                "" => line,
                text => text,
            };
            Line {
                indent: (line.len() - text.len()) as isize - column as isize,
                text: text.to_owned(),
            }
        };
        lines.map(read).collect()
    }

    /// Takes the comments that are indented past `column`: they close the block above them.
    fn comments_below(&mut self, column: usize) -> Vec<Line> {
        let (mut end, mut at) = (self.cursor, self.cursor);
        for line in self.text[self.cursor..].split_inclusive('\n') {
            let content = line.trim_start();
            at += line.len();
            if content.starts_with('#') && line.len() - content.len() > column {
                end = at;
            } else if !content.is_empty() {
                break;
            }
        }
        self.lines_up_to(end, column)
    }

    /// Reads a member's key, and returns where it ends.
    fn key(&mut self, member: &mut Member) -> Option<usize> {
        let event = self.events.next()?;
        let What::Scalar(name) = event.what else {
            return None;
        };
        member.name = name?.into();
        member.key = self.slice(event.range.clone())?;
        Some(event.range.end)
    }

    /// Reads the value of a block member, whose gap starts at `from`.
    fn block_value(&mut self, member: &mut Member, from: usize) -> Option<()> {
        let event = self.events.next()?;
        member.offset = Some(self.offset + event.range.start);
        if let What::Start {
            is_map,
            is_flow: false,
        } = event.what
        {
            return self.block(member, from, is_map);
        }
        let end = self.inline_value(member, from, event)?;
        member.tail = self.slice(end..self.line_end(end))?;
        self.cursor = self.next_line(end);
        Some(())
    }

    fn block(&mut self, parent: &mut Member, from: usize, is_map: bool) -> Option<()> {
        let line = self.slice(from..self.line_end(from))?;
        let head = line[..line.len() - comment_in(&line).map_or(0, str::len)].trim_end();
        let is_root = parent.gap.is_empty();
        let indicator = if is_root { "" } else { head.get(..1)? };
        let mut words = head[indicator.len()..].split_whitespace();
        let is_compact = parent.name.is_empty() && !words.all(|word| word.starts_with(['&', '!']));
        let mut first = None;
        if is_compact {
            let start = line.len() - line[indicator.len()..].trim_start().len();
            parent.gap = line[..start].to_owned();
            first = Some(from + start);
        } else {
            (parent.gap, parent.tail) = (head.to_owned(), line[head.len()..].to_owned());
            self.cursor = self.next_line(from);
        }
        let mut members = Vec::new();
        while !matches!(self.events.peek()?.what, What::End) {
            members.push(self.block_member(first.take(), is_map)?);
        }
        self.events.next();
        parent.value = Value::Collection(Collection {
            is_map,
            step: Some(members.first()?.column.checked_sub(parent.column)?),
            members,
            is_compact,
            ..Collection::default()
        });
        Some(())
    }

    /// `start` is given for a member that shares its parent's line.
    fn block_member(&mut self, start: Option<usize>, has_key: bool) -> Option<Member> {
        let mut from = start.unwrap_or_else(|| self.next_content());
        let mut member = Member {
            column: from - self.line_start(from),
            // Tells it from the root, until its own gap is read.
            gap: "-".to_owned(),
            ..Member::default()
        };
        if start.is_none() {
            member.above = self.lines_up_to(self.line_start(from), member.column);
        }
        if has_key {
            from = self.key(&mut member)?;
        }
        self.block_value(&mut member, from)?;
        member.below = self.comments_below(member.column);
        Some(member)
    }

    /// Reads a scalar, an alias or a collection in brackets, and returns where it ends.
    fn inline_value(&mut self, member: &mut Member, from: usize, event: Event) -> Option<usize> {
        match event.what {
            What::Scalar(text) => {
                let mut raw = self.text.get(event.range.clone())?;
                while raw.starts_with(['&', '!']) {
                    raw = raw
                        .trim_start_matches(|c: char| !c.is_whitespace())
                        .trim_start();
                }
                let start = event.range.end - raw.len();
                member.gap = self.slice(from..start)?;
                let raw = self.slice(start..event.range.end)?;
                member.value = Value::Written { raw, text };
                Some(event.range.end)
            }
            What::Start { is_map, .. } => {
                // The one pair in `[a: b]` has no brackets of its own.
                let bracket = event.range.clone().last()?;
                member.gap = self.slice(from..bracket)?;
                self.flow(member, bracket, is_map)
            }
            What::End => None,
        }
    }

    fn flow(&mut self, parent: &mut Member, bracket: usize, is_map: bool) -> Option<usize> {
        let mut collection = Collection {
            is_map,
            ..Collection::default()
        };
        let mut end = bracket + 1;
        loop {
            let start = self.events.peek()?.range.start;
            let between = self.slice(end..start.max(end))?;
            let mut member = Member {
                column: parent.column,
                ..Member::default()
            };
            for (number, line) in between.lines().enumerate() {
                match (comment_in(line), collection.members.last_mut()) {
                    (Some(comment), Some(last)) if number == 0 => last.tail = format!(" {comment}"),
                    (Some(comment), _) => member.above.push(Line {
                        indent: 0,
                        text: comment.to_owned(),
                    }),
                    (None, _) => {}
                }
            }
            if let Some(closing) = self.events.next_if(|event| matches!(event.what, What::End)) {
                collection.leftovers = member.above;
                collection.flow = Some(self.slice(bracket..closing.range.end)?);
                parent.value = Value::Collection(collection);
                return Some(closing.range.end);
            }
            if let Some((_, margin)) = between.rsplit_once('\n') {
                member.column = margin.len();
                collection.step = member
                    .column
                    .checked_sub(parent.column)
                    .filter(|step| *step > 0);
            }
            let from = if is_map {
                self.key(&mut member)?
            } else {
                start
            };
            let event = self.events.next()?;
            member.offset = Some(self.offset + event.range.start);
            end = self.inline_value(&mut member, from, event)?;
            collection.members.push(member);
        }
    }
}
