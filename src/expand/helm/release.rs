//! One release of a chart, and the text that it renders.

use std::sync::Arc;

use smol_str::SmolStr;

use super::bundle::Bundle;
use super::context::{self, map_of};
use super::unread;
use super::values::{Given, Layer, Scoped};
use crate::expand::made::{Inputs, Maker};
use crate::model::{Doubt, File, Finding, IN_THIS_RELEASE, Made, Message, RuleId, Severity};
use crate::source::{FileId, Span};
use crate::template::{
    Conversion, Dialect, Failure, Form, Hole, NO_VALUE, Placeholders, Run, Traced, Value,
};
use crate::yaml::{Node, Problem, ProblemKind};

const NEEDS_VALUES: &str = "template that needs values that are not given";
const FAILS: &str = "chart that does not render";

/// What templates can learn of the cluster.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cluster {
    /// As in an install.
    Asked,
    /// As with Argo CD: `lookup` finds nothing, and `.Capabilities` are the cluster's.
    Described,
    /// As with `helm template`.
    Assumed,
}

#[derive(Clone)]
pub struct Release {
    pub bundle: Arc<Bundle>,
    pub name: Node,
    pub namespace: Node,
    pub layers: Vec<Layer>,
    /// So many of the first layers take the place of the chart's defaults.
    pub replaces_defaults: usize,
    /// A text that may read the values too, such as an ApplicationSet.
    pub other_reader: Option<SmolStr>,
    /// What is already known to be wrong with it.
    pub faults: Vec<Finding>,
    /// Files of values that other tools read too, so that a key there may be theirs.
    pub shared_files: Vec<FileId>,
    pub cluster: Cluster,
    /// Where it is asked for, or else the start of its chart.
    pub request: Span,
    /// Nothing deploys it: the values are the chart's defaults, or a test's.
    pub is_preview: bool,
    pub doubt: Option<Doubt>,
}

impl Release {
    /// With Helm's own name and namespace, shown at `span`.
    pub fn new(bundle: Arc<Bundle>, request: Span, span: Span) -> Self {
        Self {
            bundle,
            name: Node::string("release-name", span),
            namespace: Node::string("default", span),
            layers: Vec::new(),
            shared_files: Vec::new(),
            cluster: Cluster::Asked,
            request,
            replaces_defaults: 0,
            other_reader: None,
            faults: Vec::new(),
            is_preview: false,
            doubt: None,
        }
    }

    fn given(&self, layers: &[Layer], inputs: &dyn Inputs, made: &mut Made) -> Given {
        let mut given = Given::default();
        for layer in layers {
            match layer {
                Layer::File(id) => {
                    made.values.push(*id);
                    let file = inputs.parsed(*id);
                    let Some(stream) = file.as_ref().ok().and_then(|file| file.stream().ok())
                    else {
                        given.add_unseen(Hole::default());
                        continue;
                    };
                    let problems = stream.problems.iter();
                    let problems = problems.filter(|it| it.kind != ProblemKind::DroppedText);
                    made.findings.extend(problems.map(unreadable));
                    for document in &stream.documents {
                        if document.partial || document.root.get("sops").is_some() {
                            given.add_unseen(Hole::of(document.root.to_json().to_string()));
                        } else {
                            given.add_tree(&document.root, Placeholders::Whole);
                        }
                    }
                }
                Layer::OfChart(name) => {
                    let mut files = self.bundle.other_values.iter();
                    match files.find(|(own, _)| own == name.trim_start_matches("./")) {
                        Some((_, values)) => given.add_tree(values, Placeholders::Text),
                        None => given.add_unseen(Hole::of(name)),
                    }
                    given
                        .written
                        .retain(|it| inputs.parsed(it.span.file).is_ok());
                }
                Layer::Inline(node, placeholders) => given.add_tree(node, *placeholders),
                Layer::Set {
                    text,
                    keeps_text,
                    spans,
                } => given.add_assignments(text, *keeps_text, *spans),
                Layer::Unseen(cause) => given.add_unseen(*cause),
            }
        }
        given
    }

    fn shared(&self) -> [(&'static str, Value); 2] {
        let text = |node: &Node| {
            let value = Conversion::of_file(Placeholders::Holes).value(node);
            let form = match value.form {
                Form::Vague { text, .. } => Form::vague(&text, false),
                Form::Unknown(hole) => Form::vague(&hole.to_string(), false),
                _ => Form::Text(node.text().unwrap_or_default().into()),
            };
            Value { form, ..value }
        };
        let fact = |name: &str, assumed: Value| match self.cluster {
            Cluster::Asked => Value::unknown(name),
            Cluster::Described | Cluster::Assumed => assumed,
        };
        let release = map_of([
            ("Name", text(&self.name)),
            ("Namespace", text(&self.namespace)),
            ("Service", "Helm".into()),
            ("IsInstall", fact("IsInstall", true.into())),
            ("IsUpgrade", fact("IsUpgrade", false.into())),
            ("Revision", fact("Revision", Form::Int(1).into())),
        ]);
        let capabilities = match self.cluster {
            Cluster::Assumed => context::default_capabilities(),
            Cluster::Asked | Cluster::Described => Value::unknown("Capabilities"),
        };
        [("Release", release), ("Capabilities", capabilities)]
    }

    /// Each template's position and output.
    fn run_templates(
        &self,
        scoped: &Scoped,
        run: &mut Run,
        made: &mut Made,
    ) -> Vec<(usize, Traced)> {
        let compiled = self.bundle.compiled();
        let mut roots = Vec::new();
        context::roots(scoped, &self.shared(), &mut roots);
        let mut turns = Vec::new();
        for (chart, root) in &roots {
            turns.extend(
                chart
                    .templates
                    .iter()
                    .map(|&position| (position, chart, root)),
            );
        }
        turns.sort_by_key(|(position, ..)| compiled.turns[*position]);
        let mut outputs = Vec::new();
        for (position, chart, root) in turns {
            let name = &self.bundle.templates[position].name;
            let base = format!("{}/templates", chart.path);
            if let Some(root) = root.as_map() {
                let template = map_of([("Name", name.as_str().into()), ("BasePath", base.into())]);
                root.borrow_mut().insert("Template", template);
            }
            let mut output = Traced::default();
            match run.render(&compiled.trees[position], root, &mut output) {
                Ok(()) if name.ends_with("NOTES.txt") => {}
                Ok(()) => outputs.push((position, output)),
                Err(Failure::Stops(_) | Failure::Unknown(_))
                    if self.is_preview || scoped.is_partial =>
                {
                    made.gaps.push(NEEDS_VALUES)
                }
                Err(Failure::Unknown(_)) => made.gaps.push(NEEDS_VALUES),
                Err(failure) => {
                    made.findings.push(self.stopped(failure, run));
                    made.gaps.push(FAILS);
                    return Vec::new();
                }
            }
        }
        outputs.sort_by_key(|(position, _)| *position);
        outputs
    }

    fn stopped(&self, failure: Failure, run: &Run) -> Finding {
        let mut finding = match failure {
            Failure::Stops(words) if run.work.was_refused => {
                let fault = format!("the chart refuses these values: {words}");
                let message =
                    Message::of_fault("refused", fault, "give the values that the chart asks for");
                Finding::at_span(
                    RuleId::HELM_TEMPLATE,
                    Severity::Error,
                    run.action,
                    message.so(NOT_INSTALLED),
                )
            }
            failure => failed(failure, run.action),
        };
        let caller = run.outermost_action().filter(|it| *it != run.action);
        finding
            .related
            .extend(caller.map(|it| (it, "called from here".to_owned())));
        finding
    }

    fn render(&self, inputs: &dyn Inputs, made: &mut Made) -> Traced {
        let compiled = self.bundle.compiled();
        let (defaults, layers) = self.layers.split_at(self.replaces_defaults);
        let defaults = (!defaults.is_empty()).then(|| self.given(defaults, inputs, made).values);
        let defaults = defaults.and_then(|it| Some(it.as_map()?.take()));
        let given = self.given(layers, inputs, made);
        made.findings
            .extend(self.bundle.problems.iter().map(unreadable));
        let faults = compiled.faults.iter();
        made.findings
            .extend(faults.map(|(_, it, span)| failed(it.clone(), *span)));
        let scoped = Scoped::new(&self.bundle.root, given.values, defaults);
        if !self.is_preview && made.findings.is_empty() {
            self.check_schemas(&scoped, made);
        }
        if !made.findings.is_empty() {
            made.gaps.push(FAILS);
            return Traced::default();
        }
        let dialect = Dialect::Helm {
            sees_cluster: self.cluster == Cluster::Asked,
            lacks_values: self.is_preview,
        };
        let mut run = Run::new(&compiled.library, dialect);
        run.lacks_templates = scoped.is_partial;
        let mut text = Traced::default();
        for (position, output) in self.run_templates(&scoped, &mut run, made) {
            add_documents(
                &self.bundle.templates[position].name,
                &output.without(NO_VALUE),
                &mut text,
            );
        }
        if made.gaps.is_empty() && !scoped.is_partial && !self.is_preview {
            let mut unread = unread::keys(
                &given.written,
                &scoped,
                &compiled.mentions,
                self.other_reader.as_deref(),
            );
            // A chart that makes releases may give them all the same values.
            let is_own = |id| inputs.parsed(id).is_ok_and(|it| it.made.is_none());
            unread.retain(|it| !self.shared_files.contains(&it.span.file) && is_own(it.span.file));
            made.findings.extend(unread);
        }
        made.gaps
            .extend(scoped.is_partial.then_some("subchart that is not at hand"));
        made.gaps.extend(
            run.hides_documents
                .then_some("objects that depend on what is not known"),
        );
        text
    }

    fn check_schemas(&self, scoped: &Scoped, made: &mut Made) {
        // A missing subchart may bring defaults.
        for scoped in scoped.all().into_iter().filter(|it| !it.is_partial) {
            if let Some(schema) = &scoped.chart.schema {
                match schema.faults(&scoped.values, self.request) {
                    Some(faults) => made.findings.extend(faults),
                    None => made.gaps.push("values schema that cannot be followed"),
                }
            }
        }
    }
}

impl Maker for Release {
    fn make(&self, inputs: &dyn Inputs) -> (String, Made) {
        let mut made = Made {
            request: Some(self.request),
            findings: self.faults.clone(),
            foreign: self.bundle.foreign.clone(),
            is_preview: self.is_preview,
            doubt: self.doubt.clone(),
            ..Made::default()
        };
        let text;
        (text, made.map) = self.render(inputs, &mut made).into_parts();
        for finding in &mut made.findings {
            self.bring_home(finding, inputs);
        }
        (text, made)
    }
}

impl Release {
    /// Moves a finding out of a chart that the user cannot open, and says which release it is about.
    fn bring_home(&self, finding: &mut Finding, inputs: &dyn Inputs) {
        let is_shown = |id: FileId| {
            let is_foreign = |file: &File| {
                self.bundle
                    .foreign
                    .iter()
                    .any(|it| file.path.starts_with(it))
            };
            inputs.parsed(id).is_ok_and(|file| !is_foreign(&file))
        };
        finding.related.retain(|(span, _)| is_shown(span.file));
        if finding.severity == Severity::Error {
            finding.with_doubt(self.doubt.clone());
        }
        if !is_shown(finding.span.file) {
            if let Some(source) = self
                .bundle
                .templates
                .iter()
                .find(|it| it.file == finding.span.file)
            {
                let before = source
                    .text
                    .get(..finding.span.start as usize)
                    .unwrap_or_default();
                let line = before.matches('\n').count() + 1;
                finding.message.fault += &format!(" (in {}:{line})", source.name);
            }
            finding.span = self.request;
        } else if self.bundle.files.contains(&finding.span.file) && !self.request.range().is_empty()
        {
            finding
                .related
                .push((self.request, IN_THIS_RELEASE.to_owned()));
        }
    }
}

pub fn missing_values_file(entry: Span) -> Finding {
    let help = "correct the path, or let the release pass over missing files";
    let message = Message::of_fault("missing-file", "there is no such file of values", help);
    Finding::at_span(
        RuleId::HELM_VALUES,
        Severity::Error,
        entry,
        message.so(NOT_INSTALLED),
    )
}

const NOT_INSTALLED: &str = "Helm cannot render the release";

fn failed(failure: Failure, span: Span) -> Finding {
    let (rule, message) = match failure {
        Failure::Syntax(fault) => (
            RuleId::HELM_TEMPLATE,
            Message::of_fault(
                "syntax",
                format!("this template does not parse: {fault}"),
                "correct the action",
            )
            .so(NOT_INSTALLED),
        ),
        Failure::Stops(fault) | Failure::Unknown(fault) => (
            RuleId::HELM_TEMPLATE,
            Message::of_fault(
                "stops",
                format!("this template stops: {fault}"),
                "give the value that it expects, or guard the action",
            )
            .so(NOT_INSTALLED),
        ),
        Failure::Limit(excess) => (
            RuleId::INPUT_LIMIT,
            Message::of_fault(
                "chart-work",
                format!("this template {excess}"),
                "end the loop or the recursion, or exclude the chart",
            )
            .so("the release was not checked"),
        ),
    };
    Finding::at_span(rule, Severity::Error, span, message)
}

fn unreadable(problem: &Problem) -> Finding {
    let rule = match problem.kind {
        ProblemKind::Limit => RuleId::INPUT_LIMIT,
        _ => RuleId::YAML_SYNTAX,
    };
    Finding::at_span(rule, Severity::Error, problem.span, problem.message.clone())
}

/// Helm cuts a file wherever a line starts with `---`, and drops the blanks that start each piece.
fn add_documents(name: &str, output: &Traced, text: &mut Traced) {
    let whole = output.as_str();
    let first = whole.len() - whole.trim_start().len();
    let separators = whole[first..]
        .match_indices("---")
        .map(|(at, _)| first + at);
    let separators = separators.filter(|&at| at == first || whole[..at].ends_with('\n'));
    let mut start = 0;
    for end in separators.chain([whole.len()]) {
        let piece = whole[start..end].trim_start();
        if !piece.is_empty() {
            text.push_added("---\n# Source: ");
            text.push_added(&name.replace(['\n', '\r'], " "));
            text.push_added("\n");
            text.push_part((whole, output.map()), end - piece.len()..end, None);
            text.push_added(if piece.ends_with('\n') { "" } else { "\n" });
        }
        start = whole.len().min(end + "---".len());
    }
}
