//! Suppression comments and annotations, and the warnings for those that do nothing.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::Found;
use crate::check::waiver::{self, annotation, ids};
use crate::model::{File, Finding, Kind, Object, Origin, Severity};
use crate::model::{Message, RuleId};
use crate::rules;
use crate::source::{FileId, Marker, Span, Text};
use crate::yaml::Node;

/// The keys of strings that hold documents: kustomize's two first, and then what reaches a node.
const INNER_DOCUMENTS: [&str; 7] = [
    "patch",
    "patchesStrategicMerge",
    "containerdConfigPatches",
    "content",
    "kubeadmConfigPatches",
    "stringData",
    "template",
];
const MARKER: &str = "capilint:";

pub fn may_be_in(file: &File) -> bool {
    static NAME: Marker = Marker::new("capilint");
    file.has(&NAME)
}

struct Directive {
    span: Span,
    /// `None` if it is malformed.
    ids: Option<Vec<String>>,
    lines: RangeInclusive<usize>,
}

/// A file's comments for each rule, sorted by their first line.
struct ByRule(FxHashMap<String, Vec<Covering>>);

struct Covering {
    span: Span,
    lines: RangeInclusive<usize>,
    /// The last line that this comment or any before it covers.
    reach: usize,
}

impl ByRule {
    fn new(mut comments: Vec<Directive>) -> Self {
        comments.sort_by_key(|comment| *comment.lines.start());
        let mut by_rule: FxHashMap<String, Vec<Covering>> = FxHashMap::default();
        for Directive { span, ids, lines } in comments {
            for id in ids.into_iter().flatten() {
                let earlier = by_rule.entry(id).or_default();
                let reach = earlier
                    .last()
                    .map_or(0, |last| last.reach)
                    .max(*lines.end());
                earlier.push(Covering {
                    span,
                    lines: lines.clone(),
                    reach,
                });
            }
        }
        Self(by_rule)
    }

    fn covering(&self, rule: RuleId, line: usize) -> Vec<Span> {
        let comments = self.0.get(rule.as_str()).map_or(&[][..], Vec::as_slice);
        let started =
            &comments[..comments.partition_point(|comment| *comment.lines.start() <= line)];
        let open = started
            .iter()
            .rev()
            .take_while(|comment| comment.reach >= line);
        open.filter(|comment| comment.lines.contains(&line))
            .map(|comment| comment.span)
            .collect()
    }
}

#[derive(Default)]
pub struct Suppressions {
    comments: FxHashMap<FileId, ByRule>,
    used: FxHashSet<(Span, RuleId)>,
}

impl Suppressions {
    /// Whether anything suppresses the finding, which lies in `file`.
    pub fn cover(&mut self, found: &Found, file: Option<&File>) -> bool {
        let (rule, span) = (found.finding.rule, found.finding.span);
        let mut covering: Vec<Span> = found.waived_by.into_iter().collect();
        if let Some(file) = file {
            covering.extend(
                file.root_at(span.start)
                    .and_then(|root| waiver::of(root, rule)),
            );
            let line = file.text.line_of(span.start as usize);
            let comments = self
                .comments
                .entry(file.id)
                .or_insert_with(|| ByRule::new(comments(file)));
            covering.extend(comments.covering(rule, line));
        }
        self.used.extend(covering.iter().map(|&span| (span, rule)));
        !covering.is_empty()
    }

    /// The suppressions in a file that are malformed, misspelt or stale.
    pub fn faults(&self, file: &File, could_run: &dyn Fn(RuleId) -> bool) -> Vec<Finding> {
        let text = &file.text;
        let annotations = file.objects().into_iter().filter_map(|object| {
            let (list, root) = (
                annotation(&object.root).filter(|list| !list.is_unknown())?,
                object.root.span,
            );
            let lines = text.line_of(root.start as usize)..=text.line_of(root.end as usize);
            Some(Directive {
                span: list.span,
                ids: Some(ids(list.text()?).map(str::to_owned).collect()),
                lines,
            })
        });
        let mut findings = Vec::new();
        for directive in comments(file).into_iter().chain(annotations) {
            let mut warn = |message: Message| {
                findings.push(Finding::at_span(
                    RuleId::SUPPRESSION,
                    Severity::Warning,
                    directive.span,
                    message,
                ))
            };
            let Some(ids) = &directive.ids else {
                warn(Message::new(
                    "malformed",
                    "this comment is not in a form that capilint reads, so it suppresses nothing",
                    "write `# capilint: ignore[rule-id] reason`",
                ));
                continue;
            };
            // Another run may load a policy that this one does not.
            for id in ids.iter().filter(|id| RuleId::parse_policy(id).is_none()) {
                match rules::lookup(id) {
                    Err(fault) => warn(Message::new(
                        "unknown-rule",
                        format!("{fault}, so this suppresses nothing"),
                        "correct the rule id",
                    )),
                    Ok(rule)
                        if !self.used.contains(&(directive.span, rule.id))
                            && could_run(rule.id)
                            && !rule.has(rules::Property::NeverStale)
                            && is_decidable(&directive, file) =>
                    {
                        warn(Message::new(
                            "stale",
                            format!(
                                "`{id}` finds nothing here, so this suppression could only hide a later fault"
                            ),
                            "delete it",
                        ));
                    }
                    Ok(_) => {}
                }
            }
        }
        findings
    }
}

/// Whether the covered lines are all there is to know.
fn is_decidable(directive: &Directive, file: &File) -> bool {
    let text = &file.text;
    let last = (*directive.lines.end()).min(text.line_count());
    let covered =
        text.line_range((*directive.lines.start()).min(last)).start..text.line_range(last).end;
    let is_whole_file = directive.lines == (1..=usize::MAX);
    let object = file
        .root_at(covered.end.saturating_sub(1) as u32)
        .map(|root| Object::new(root.clone(), Origin::Written));
    let is_known_kind = if is_whole_file {
        file.names_our_api()
    } else {
        object.is_none_or(|object| object.kind != Kind::Other)
    };
    is_known_kind && file.is_sound()
}

fn comments(file: &File) -> Vec<Directive> {
    let text = &file.text;
    let mut below = 0..=0;
    let read = |at: usize| {
        let line = text.line_of(at);
        let range = text.line_range(line);
        let before = text.as_str()[range.start..at]
            .trim_end()
            .strip_suffix('#')?;
        let span = Span::new(file.id, range.start + before.len(), range.end);
        let rest = text.as_str()[at + MARKER.len()..range.end].trim_start();
        // A node's file may speak for its own lines, but not for the manifest around it.
        let inner: &[&str] = if rest.starts_with("ignore-file") {
            &INNER_DOCUMENTS[..2]
        } else {
            &INNER_DOCUMENTS
        };
        if file
            .root_at(span.start)
            .is_some_and(|root| is_in_scalar(root, span, text, inner))
            || !rest.starts_with(|c: char| c.is_ascii_alphabetic())
        {
            return None;
        }
        let (verb, list) = rest
            .split_once('[')
            .and_then(|(verb, list)| Some((verb.trim_end(), list.split_once(']')?.0)))
            .unwrap_or((rest, ""));
        let ids: Vec<String> = ids(list).map(str::to_owned).collect();
        let lines = match verb {
            "ignore-file" => 1..=usize::MAX,
            _ if before.trim().is_empty() => {
                // A run of comments shares the block below it.
                if *below.start() <= line {
                    let next =
                        (line + 1..=text.line_count()).find(|&next| indent(text, next).is_some());
                    below = block(text, next.unwrap_or(text.line_count()));
                }
                below.clone()
            }
            _ => block(text, line),
        };
        let is_well_formed = ["ignore", "ignore-file"].contains(&verb) && !ids.is_empty();
        // Prose that happens to start with the tool's name is no directive.
        let is_meant = is_well_formed
            || !list.is_empty()
            || ["ignore", "disable", "skip"]
                .iter()
                .any(|word| rest.starts_with(word));
        is_meant.then(|| Directive {
            span,
            ids: is_well_formed.then_some(ids),
            lines,
        })
    };
    memchr::memmem::find_iter(text.as_str().as_bytes(), MARKER)
        .filter_map(read)
        .collect()
}

/// Whether a `#` is part of a value. A block scalar's first line may end in a real comment,
/// and a string under one of the `inner` keys has comments of its own.
fn is_in_scalar(node: &Node, comment: Span, text: &Text, inner: &[&str]) -> bool {
    match node.child_at(comment.start) {
        Some((Some(entry), _)) if inner.contains(&entry.key.as_str()) => false,
        Some((_, child)) => {
            child.span.start <= comment.start
                && comment.start < child.span.end
                && is_in_scalar(child, comment, text, inner)
        }
        None => {
            let is_block = text
                .as_str()
                .get(node.span.range())
                .is_some_and(|written| written.starts_with(['|', '>']));
            let is_on_header = is_block
                && text.line_of(node.span.start as usize) == text.line_of(comment.start as usize);
            node.text().is_some() && !is_on_header
        }
    }
}

/// The indentation of a line that is neither blank nor a comment.
fn indent(text: &Text, line: usize) -> Option<usize> {
    let content = text.line(line).trim_start();
    (!content.is_empty() && !content.starts_with('#'))
        .then(|| text.line(line).len() - content.len())
}

/// A line and everything nested under it.
fn block(text: &Text, first: usize) -> RangeInclusive<usize> {
    let is_item =
        |line| text.line(line).trim_start().starts_with("- ") || text.line(line).trim() == "-";
    let own = indent(text, first).unwrap_or(usize::MAX);
    let is_nested = |&line: &usize| {
        indent(text, line)
            .is_none_or(|depth| depth > own || (depth == own && is_item(line) && !is_item(first)))
    };
    first
        ..=(first + 1..=text.line_count())
            .take_while(is_nested)
            .filter(|&line| indent(text, line).is_some())
            .last()
            .unwrap_or(first)
}
