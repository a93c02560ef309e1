//! Edits as ranges of bytes, so that many small ones can be made in one text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Draft, Member};
use crate::source::Text;
use crate::yaml::{Marks, Node};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

pub fn replace(range: Range<usize>, text: impl Into<String>) -> Edit {
    Edit {
        range,
        text: text.into(),
    }
}

fn has_comment(text: &str) -> bool {
    text.contains(" #") || text.contains("\n#") || text.contains("\t#")
}

/// The text of its line before an offset.
fn lead(text: &Text, offset: usize) -> &str {
    &text.as_str()[text.line_range(text.line_of(offset)).start..offset]
}

/// Deletes an entry or an item, unless a comment would go with it.
pub fn delete(text: &Text, range: Range<usize>) -> Option<Edit> {
    let source = text.as_str();
    if has_comment(source.get(range.clone())?) {
        return None;
    }
    if let Some(before) = source[..range.start]
        .trim_end()
        .strip_suffix(',')
        .filter(|before| !has_comment(lead(text, before.len())))
    {
        return source[range.end..]
            .trim_start()
            .starts_with([',', ']', '}'])
            .then(|| replace(before.len()..range.end, ""));
    }
    let before = lead(text, range.start);
    let last = text.line_of(range.end);
    let after = source.get(range.end..text.line_range(last).end)?;
    match (before.trim(), after.trim_start()) {
        ("" | "-", "") if last < text.line_count() => Some(replace(
            range.start - before.len()..text.line_range(last + 1).start,
            "",
        )),
        ("" | "-", "") => Some(replace(
            text.line_range(
                text.line_of(range.start)
                    .checked_sub(1)
                    .filter(|&line| line > 0)?,
            )
            .end..source.len(),
            "",
        )),
        ("" | "-", comment) if comment.starts_with('#') => Some(replace(
            range.start - before.trim_start().len()..range.end + after.len() - comment.len(),
            "",
        )),
        _ => None,
    }
}

/// Gives `change` the member of `root` whose key starts at `key`. Only the lines around it are written anew.
pub fn change_member(
    text: &Text,
    root: &Node,
    key: u32,
    change: impl FnOnce(&mut Member) -> Option<()>,
) -> Option<Edit> {
    let (mut node, mut extent) = (root, root.span.range());
    let mut is_in_brackets = false;
    let name = loop {
        is_in_brackets |= node.marks.has(Marks::FLOW);
        let (entry, child) = node.child_at(key)?;
        node = child;
        let Some(entry) = entry else { continue };
        let start = entry.key_span.start as usize;
        if !is_in_brackets && lead(text, start).trim().is_empty() {
            extent = start..child.span.end as usize;
        }
        if entry.key_span.start == key {
            break &entry.key;
        }
    };
    let [first, last] = [extent.start, extent.end - 1].map(|at| text.line_range(text.line_of(at)));
    let lines = first.start..last.end;
    let mut draft = Draft::read(&text.as_str()[lines.clone()], lines.start)?;
    // A single line does not show how lines end.
    draft.style.has_crlf |= text.as_str()[..lines.start].ends_with("\r\n");
    change(find(&mut draft.root, name, node.span.start as usize)?)?;
    Some(replace(lines, draft.write()))
}

fn find<'a>(member: &'a mut Member, name: &str, offset: usize) -> Option<&'a mut Member> {
    if member.name == name && member.offset == Some(offset) {
        return Some(member);
    }
    member
        .members_mut()
        .iter_mut()
        .find_map(|child| find(child, name, offset))
}

/// Applies each fix whose edits overlap none before it. Returns the text and how many were applied.
pub fn apply<'e>(text: &str, fixes: impl IntoIterator<Item = &'e [Edit]>) -> (String, usize) {
    let mut chosen: BTreeMap<usize, &Edit> = BTreeMap::new();
    let mut applied = 0;
    for edits in fixes {
        let is_free = |edit: &Edit| {
            chosen
                .range(..edit.range.end)
                .next_back()
                .is_none_or(|(_, before)| before.range.end <= edit.range.start)
        };
        if edits
            .iter()
            .all(|edit| is_free(edit) && text.get(edit.range.clone()).is_some())
        {
            chosen.extend(edits.iter().map(|edit| (edit.range.start, edit)));
            applied += 1;
        }
    }
    let mut out = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in chosen.values() {
        out += &text[copied..edit.range.start];
        out += &edit.text;
        copied = edit.range.end;
    }
    (out + &text[copied..], applied)
}
