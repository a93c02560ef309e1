//! Makes a build of each distinct text that a file renders to.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::render::{Outcome, Rendered};
use crate::check::documents;
use crate::expand::ansible::Layout;
use crate::expand::embedded::{Manifests, count_headers};
use crate::expand::made::{Inputs, Maker};
use crate::grammar::placeholder::{self, HOLE, Variables};
use crate::model::{Course, Doubt, Excerpt, File, Finding, Made, Message, RuleId, Severity};
use crate::project::build::{Build, Recipe};
use crate::project::made::{Rendering, is_due_to_a_hole};
use crate::project::role;
use crate::project::store::Store;
use crate::source::{FileId, Span};
use crate::template::{Runs, Unfollowed, has_terraform_directive, identity};
use crate::yaml::{self, Node, Problem, ProblemKind, Stream, templates};

/// A text that is made already. The limits on a template bound what all of them hold.
#[derive(Default)]
struct Ready {
    manifests: Manifests,
    has_dead_branch: bool,
    findings: Vec<Finding>,
    gaps: Vec<Unfollowed>,
}

impl Maker for Ready {
    fn make(&self, _: &dyn Inputs) -> (String, Made) {
        let (text, map) = self.manifests.text.clone().into_parts();
        let values: BTreeSet<FileId> = map.values().map(|it| it.file).collect();
        let made = Made {
            map,
            values: values.into_iter().collect(),
            doubt: self.manifests.doubt.clone(),
            findings: self.findings.clone(),
            gaps: self.gaps.clone(),
            is_overridable: true,
            has_dead_branch: self.has_dead_branch,
            ..Made::default()
        };
        (text, made)
    }
}

struct Builder<'a> {
    file: &'a File,
    store: &'a Store<'a>,
    texts: Vec<(Ready, Excerpt)>,
}

pub fn builds(
    rendered: Rendered,
    file: &File,
    layout: Option<&Layout>,
    store: &Store,
) -> Vec<(PathBuf, Build)> {
    let mut builder = Builder {
        file,
        store,
        texts: Vec::new(),
    };
    for families in rendered.templates {
        for (position, family) in families.into_iter().enumerate() {
            builder.add_family(family, position == 0);
        }
    }
    // The file has a unit even if it gives nothing, so that it is counted.
    if !rendered.gaps.is_empty() || builder.texts.is_empty() {
        let gaps = rendered.gaps.into_iter().collect();
        builder.texts.push((
            Ready {
                gaps,
                ..Ready::default()
            },
            Excerpt::default(),
        ));
    }
    let inputs = rendered.included.iter().chain([&file.id]);
    let inputs: Vec<Span> = inputs.map(|id| Span::new(*id, 0, 0)).collect();
    let is_patch = file.path.iter().rev().take(2).any(|it| it == "patches")
        || role::is_named_like_a_patch(&file.path, store.files)
        || role::has_word(&file.path, &["patch"]);
    let has_twin = has_twin_for_another_api(file, store);
    let build = |(position, (ready, mut excerpt)): (usize, (Ready, Excerpt))| {
        let path = path_of(file, position);
        excerpt.is_partial |= is_patch;
        excerpt.has_twin = has_twin;
        store.add_maker(&path, Arc::new(ready));
        let rendering = Rendering {
            path: path.as_path().into(),
            is_preview: true,
            namespace: None,
            patched_by: None,
            place: Some(file.path.clone()),
        };
        let mut build = Build::new(Recipe::Made(rendering.into()), None, inputs.clone());
        build.excerpt = Some(excerpt);
        match layout {
            Some(layout) if !layout.inputs.is_empty() => {
                (path, build.sharing(layout.inputs.clone()))
            }
            _ => (path, build),
        }
    };
    builder.texts.into_iter().enumerate().map(build).collect()
}

/// Of the findings on one place, that of the first path is shown.
fn path_of(file: &File, position: usize) -> PathBuf {
    file.path.join(format!("{position:04}"))
}

impl Builder<'_> {
    /// The summary counts the objects of one outcome for each template: the one that has the most.
    fn add_family(&mut self, mut family: Runs<Outcome>, is_counted: bool) {
        let texts = |it: &'_ Outcome| {
            Vec::from_iter(
                it.embedded
                    .found
                    .iter()
                    .map(|it| identity(it.text.as_str())),
            )
        };
        let mut seen = FxHashSet::default();
        family.retain(|(outcome, _)| seen.insert(texts(outcome)));
        let headers = |it: &Outcome| {
            it.embedded
                .found
                .iter()
                .map(|it| count_headers(it.text.as_str()))
                .sum::<usize>()
        };
        family.sort_by_cached_key(|(outcome, _)| std::cmp::Reverse(headers(outcome)));
        let (first, mut courses) = (self.texts.len(), Vec::new());
        for (outcome, guesses) in family {
            let mut written = Vec::new();
            for manifests in outcome.embedded.found {
                let excerpt = Excerpt {
                    course: courses.len(),
                    is_repeat: !is_counted || !courses.is_empty(),
                    is_partial: manifests.are_partial,
                    ..Excerpt::default()
                };
                let mut ready = Ready {
                    manifests,
                    has_dead_branch: outcome.has_dead_branch,
                    findings: outcome.bare_dumps.iter().copied().map(bare_dump).collect(),
                    gaps: Vec::new(),
                };
                ready.try_to_read(
                    self.store.id(&path_of(self.file, self.texts.len())),
                    is_of_any_engine(self.file),
                    &mut written,
                );
                self.texts.push((ready, excerpt));
            }
            written.sort();
            written.dedup();
            courses.push(Course { guesses, written });
        }
        let courses: Arc<[Course]> = courses.into();
        for (_, excerpt) in &mut self.texts[first..] {
            excerpt.courses = courses.clone();
        }
    }
}

/// Many tools call their templates `.tpl`, so a syntax error there may be another's notation.
fn is_of_any_engine(file: &File) -> bool {
    file.path.extension().is_some_and(|it| it == "tpl")
        && !has_terraform_directive(file.text.as_str())
}

/// As `init.v1beta3.j2` beside `init.v1beta4.j2`, between which a task chooses.
fn has_twin_for_another_api(file: &File, store: &Store) -> bool {
    let name = file.path.file_name().unwrap_or_default().to_string_lossy();
    let Some((start, _)) = name.split_once("v1beta").or(name.split_once("v1alpha")) else {
        return false;
    };
    let is_twin = |other: &str| {
        other != name
            && other
                .strip_prefix(start)
                .is_some_and(|it| it.starts_with("v1"))
    };
    let folder = file.path.parent().unwrap_or(&file.path);
    store
        .files
        .entries(folder)
        .iter()
        .any(|(other, _)| is_twin(other))
}

fn parse(text: &str, id: FileId) -> Stream {
    yaml::parse_with_holes(text, id, &Variables::new())
}

fn loses_a_key(node: &Node) -> bool {
    node.written_entries().iter().any(|it| it.lost.is_some()) || node.children().any(loses_a_key)
}

impl Ready {
    /// Settles what its syntax errors mean, and adds the stretches of the template that it is written from.
    fn try_to_read(&mut self, id: FileId, is_of_any_engine: bool, written: &mut Vec<(Span, bool)>) {
        let traced = &self.manifests.text;
        let text = traced.as_str();
        let stream = parse(text, id);
        let errors: Vec<&Problem> = stream
            .problems
            .iter()
            .filter(|it| it.kind == ProblemKind::Syntax)
            .collect();
        if let Some(error) = errors.first() {
            let filled = text.replace(HOLE, &"x".repeat(HOLE.len()));
            if is_of_any_engine || templates::explains_error(&filled, error.span.start as usize) {
                self.gaps.push("template in a language that is not read");
                self.manifests.text = Default::default();
                return;
            }
            if is_due_to_a_hole(error, text) && holds_whatever_is_filled_in(error, text, id) {
                let mut finding = documents::from_problem(error);
                finding.doubt(Doubt::ValueMayMendSyntax);
                self.findings.push(finding);
            }
        }
        let sound = stream
            .documents
            .iter()
            .filter(|it| !it.partial && !loses_a_key(&it.root));
        let sound: Vec<Span> = sound.map(|it| it.extent).collect();
        for (part, provenance) in traced.map().within(0..text.len()) {
            // A stretch of the template's own text may run on into the next document.
            let mut start = part.start;
            while start < part.end {
                let next = sound.get(sound.partition_point(|it| it.end as usize <= start));
                let (end, is_sound) = match next {
                    Some(it) if it.start as usize <= start => (it.end as usize, true),
                    Some(it) => (it.start as usize, false),
                    None => (part.end, false),
                };
                let end = end.min(part.end);
                let place = provenance
                    .template
                    .and_then(|_| traced.place_of(start..end));
                written.extend(place.map(|it| (it, is_sound)));
                start = end;
            }
        }
    }
}

/// Whether each hole is within a value, and the same line fails when all of them are empty.
fn holds_whatever_is_filled_in(error: &Problem, text: &str, id: FileId) -> bool {
    let line_of = |text: &str, at: u32| text.get(..at as usize).map(|it| it.matches('\n').count());
    let is_in_a_value = |line: &str| {
        line.split_once(HOLE)
            .is_none_or(|(before, _)| !before.trim().is_empty())
    };
    let emptied = placeholder::replace(text, |_| String::new());
    let line = line_of(text, error.span.start);
    // A dump or a list of items may follow a key on its line.
    let near = text.lines().take(line.unwrap_or(0) + 1).collect::<Vec<_>>();
    near.iter()
        .rev()
        .take(NEAR_LINES)
        .all(|it| is_in_a_value(it))
        && parse(&emptied, id)
            .problems
            .iter()
            .any(|it| line_of(&emptied, it.span.start) == line)
}

/// A hole that may be whole lines explains an error this far below it.
const NEAR_LINES: usize = 20;

fn bare_dump(action: Span) -> Finding {
    let message = Message::new(
        "dump-not-indented",
        "only the first line that `to_nice_yaml` gives is indented, so a second key or item lands at the top of the document",
        "add `| indent(N)`, with the number of spaces before the braces",
    );
    Finding::at_span(RuleId::JINJA_INDENT, Severity::Warning, action, message)
}
