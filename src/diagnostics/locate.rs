//! Gives findings their lines, columns, excerpts and paths as written.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::diagnostic::{Diagnostic, Location};
use super::edits::Edit;
use super::{edits, excerpt, made, redact};
use crate::expand::kustomize::is_kustomization;
use crate::model::RuleId;
use crate::model::{self, File, Finding, ObjectName};
use crate::project::Project;
use crate::source::{FileId, Position, Span};

/// The rules that give a path in a document which is no object.
const NAMELESS: [RuleId; 2] = [RuleId::UNKNOWN_KIND, RuleId::KUSTOMIZE_BUILD];

const RELEASES: [&str; 3] = ["Application", "ApplicationSet", "HelmRelease"];

/// Findings come sorted by file, so only a few files are needed at a time.
const OPEN_FILES: usize = 64;

pub struct Opened {
    pub path: Arc<Path>,
    /// `None` if it is too large to read, or has gone.
    pub file: Option<Arc<File>>,
    name: String,
    is_previous: bool,
    hidden: OnceCell<redact::Hidden>,
}

impl Opened {
    pub(super) fn hidden(&self, project: &Project) -> &redact::Hidden {
        let in_file = |file| redact::hidden_in(file, &project.catalog);
        self.hidden
            .get_or_init(|| self.file.as_deref().map(in_file).unwrap_or_default())
    }
}

pub struct Locator<'a> {
    pub(super) project: &'a Project<'a>,
    opened: FxHashMap<FileId, Rc<Opened>>,
}

impl<'a> Locator<'a> {
    pub fn new(project: &'a Project<'a>) -> Self {
        Self {
            project,
            opened: FxHashMap::default(),
        }
    }

    pub fn open(&mut self, id: FileId) -> Option<Rc<Opened>> {
        if let Some(opened) = self.opened.get(&id) {
            return Some(opened.clone());
        }
        let is_previous = self.project.store.path(id).is_none();
        let store = if is_previous {
            &self.project.old.as_ref()?.store
        } else {
            &self.project.store
        };
        let path = store.path(id)?;
        let name = match self
            .project
            .request
            .previous
            .and_then(|previous| previous.revision)
        {
            Some(revision) if is_previous => format!("{revision}:{}", self.project.name(&path)),
            _ => self.project.name(&path),
        };
        let file = store.parsed(id).ok();
        let opened = Rc::new(Opened {
            name,
            path,
            file,
            is_previous,
            hidden: OnceCell::new(),
        });
        if self.opened.len() == OPEN_FILES {
            self.opened.clear();
        }
        self.opened.insert(id, opened.clone());
        Some(opened)
    }

    /// `None` if the span is in no made text.
    pub(super) fn cause(&mut self, span: Span, shows_values: bool) -> Option<made::Cause> {
        made::cause(span, shows_values, &mut |id| self.open(id)?.file.clone())
    }

    /// A place in a made text is shown where its cause is written.
    pub fn location(&mut self, span: Span) -> Option<Location> {
        let span = self.cause(span, true).map_or(span, |cause| cause.start);
        let opened = self.open(span.file)?;
        let first = Position { line: 1, column: 1 };
        let mut location = Location {
            path: opened.path.clone(),
            file: opened.name.clone(),
            start: first,
            end: first,
            excerpt: excerpt::Excerpt::default(),
            document: 0,
            is_previous: opened.is_previous,
        };
        if let Some(file) = &opened.file {
            let text = &file.text;
            let line =
                text.line_range(text.line_of((span.start as usize).min(text.as_str().len())));
            let place = (span.start as usize).min(line.end)..(span.end as usize).min(line.end);
            (location.start, location.end) = (text.position(place.start), text.position(place.end));
            location.excerpt = excerpt::around(text, place, opened.hidden(self.project));
            location.document = file.document_position(span.start);
        }
        Some(location)
    }

    /// The edits of a finding's fix, or why it is left. A finding with no fix has none.
    fn edits(&self, finding: &Finding, opened: &Opened) -> Result<Vec<Edit>, &'static str> {
        let (Some(fix), Some(file)) = (&finding.fix, &opened.file) else {
            return Ok(Vec::new());
        };
        if !self.project.is_requested(file.id) {
            return Err("its file was not given");
        }
        if file.is_encrypted() {
            return Err("SOPS has signed its file");
        }
        edits::for_fix(fix, file).ok_or("its layout, an alias or a comment is in the way")
    }

    /// Takes out of a finding's words whatever no report may show.
    pub fn mask(&mut self, finding: &mut Finding) {
        let spans = [finding.span]
            .into_iter()
            .chain(finding.related.iter().map(|(span, _)| *span));
        let spans: Vec<Span> = spans.collect();
        let opened: Vec<Rc<Opened>> = spans
            .iter()
            .filter_map(|span| self.open(span.file))
            .collect();
        for (position, (span, place)) in spans.into_iter().zip(&opened).enumerate() {
            let Some(file) = &place.file else { continue };
            let hidden = place.hidden(self.project);
            if position > 0 {
                redact::mask_credentials_at(finding, span, file, hidden);
                continue;
            }
            redact::mask_value(finding, hidden);
            if finding.rule.is_policy() {
                redact::mask_policy_words(finding, file, hidden);
            }
        }
        let files: Vec<&File> = opened
            .iter()
            .filter_map(|opened| opened.file.as_deref())
            .collect();
        redact::mask_outside_text(finding, &files, &self.project.settings.outside);
    }

    pub fn diagnostic(&mut self, mut finding: Finding) -> Option<Diagnostic> {
        let opened = self.open(finding.span.file)?;
        if let Some(file) = &opened.file {
            name_as_written(&mut finding, file);
        }
        let mut location = self.location(finding.span)?;
        if redact::is_about_a_credential(&finding) {
            location.excerpt.hide_highlight(location.start.line);
        }
        self.mask(&mut finding);
        // An edit anywhere in a long text would make it another fault.
        let value = excerpt::sentence(
            Some(finding.faulty_text())
                .filter(|text| !text.contains('\n'))
                .unwrap_or_default(),
        );
        let mut message = finding.message.to_string();
        if let Some(template) = opened
            .file
            .as_ref()
            .and_then(|file| helm_source(file, finding.span))
        {
            message += &format!(" (from {template})");
        }
        let edits = self.edits(&finding, &opened);
        let clean = |text: &str| excerpt::sentence(text).into();
        let object = finding.object.map(|object| ObjectName {
            api_version: clean(&object.api_version),
            kind: clean(&object.kind),
            namespace: object.namespace.as_deref().map(clean),
            name: object.name.as_deref().map(clean),
        });
        Some(Diagnostic {
            rule: finding.rule,
            severity: finding.severity,
            code: finding.message.code,
            message: excerpt::sentence(&message),
            help: excerpt::sentence(&finding.message.help),
            doubt: finding
                .doubt
                .map(|doubt| excerpt::sentence(&doubt.to_string())),
            location,
            value,
            setting: finding.setting,
            reaches: BTreeSet::new(),
            path: finding
                .path
                .filter(|_| object.is_some() || NAMELESS.contains(&finding.rule))
                .map(|path| excerpt::sentence(&path.to_string())),
            related: finding
                .related
                .into_iter()
                .filter_map(|(span, label)| Some((self.location(span)?, excerpt::sentence(&label))))
                .collect(),
            fingerprint: String::new(),
            release: None,
            object,
            not_fixed: edits.as_ref().err().copied(),
            edits: edits.unwrap_or_default(),
            spares_some_builds: false,
        })
    }
}

/// A finding in a derived object is reported with the object and path of the document that holds its text.
pub(super) fn name_as_written(finding: &mut Finding, file: &File) {
    let needs_name = finding.written_at.is_some()
        || (finding.path.is_none() && finding.rule.as_str().starts_with("kustomize"));
    let Some(root) = file.root_at(finding.span.start).filter(|_| needs_name) else {
        return;
    };
    if is_kustomization(&file.path) {
        // The text of an inline patch keeps the name of the object that it is for.
        if finding.object.is_none() && finding.written_at.is_some() {
            finding.path = Some(model::Path::to_span(root, finding.span));
        }
        return;
    }
    let Some(name) = ObjectName::of(root) else {
        return;
    };

    // So does a patch in a release, whose own path says nothing of the fault.
    if RELEASES.contains(&&*name.kind) && finding.object.is_some() {
        return;
    }
    let (value, missing) = finding.written_at.take().unwrap_or((finding.span, None));
    let is_whole_object = value == root.span;
    let path = if is_whole_object {
        model::Path::default()
    } else {
        model::Path::to_span(
            root,
            if root.span.contains(value) && missing.is_some() {
                value
            } else {
                finding.span
            },
        )
    };
    // A list item is shown by its first key, which is not part of its path.
    let is_item = matches!(
        finding.path.as_ref().and_then(|path| path.0.last()),
        Some(model::Segment::Index(_))
    ) && root.span.contains(value);
    finding.path = Some(if is_item {
        model::Path::to_span(root, value)
    } else {
        path.with_keys(missing.as_deref().filter(|key| !key.is_empty()))
    });
    finding.object = Some(name);
}

/// The template that Helm says a document came from.
pub(super) fn helm_source(file: &File, span: Span) -> Option<&str> {
    let text = file.text.as_str();
    let start = file.document_at(span.start).map_or_else(
        || text.get(..span.start as usize)?.rfind("\n---").or(Some(0)),
        |document| Some(document.extent.start as usize),
    )?;
    let mut header = text
        .get(start..)?
        .get(..(text.len() - start).min(1024))?
        .lines()
        .take_while(|line| line.is_empty() || line.starts_with(['#', '-']));
    header
        .find_map(|line| line.strip_prefix("# Source: "))
        .map(str::trim)
}
