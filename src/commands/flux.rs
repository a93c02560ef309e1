//! Ties the findings of a Flux build to the variables behind them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::Checked;
use crate::expand::flux::Deployment;
use crate::expand::kustomize::Filled;
use crate::model::{Doubt, Finding, Message, RuleId, Segment};
use crate::project::{Build, Project, Recipe, Visit};
use crate::source::Span;

/// A script may use dozens of variables. This many are pointed at.
const MOST_SHOWN: usize = 3;

/// `check` gives the findings of whichever reading of the unit it is visited with.
pub fn trace(
    checked: &mut Checked,
    visit: &Visit,
    project: &Project,
    check: &dyn Fn(&Visit) -> Checked,
) {
    // The findings in a made text are tied to the request once they have their places.
    let Some(build) = visit
        .source
        .build
        .as_ref()
        .filter(|it| it.rendering().is_none())
    else {
        return;
    };
    let uses = Uses::new(&visit.loaded.filled);
    for found in &mut checked.found {
        uses.trace(&mut found.finding);
    }
    if let Some(mut with_secrets) =
        visit.with_secrets(&|revealed| secret_findings(checked, revealed, check))
    {
        checked.found.append(&mut with_secrets.found);
    }
    for found in &mut checked.found {
        if let Recipe::Flux(deployment) = &build.recipe
            && deployment.target.is_guessed
        {
            doubt_the_source(&mut found.finding, deployment);
        }
        tie_to_request(&mut found.finding, build, project);
    }
}

/// The uses of variables, by the place of the use and by the place of the value.
struct Uses<'a>(FxHashMap<Span, Vec<&'a Filled>>);

impl<'a> Uses<'a> {
    fn new(filled: &'a [Filled]) -> Self {
        let mut uses: FxHashMap<Span, Vec<&Filled>> = FxHashMap::default();
        for one in filled {
            uses.entry(one.used_at).or_default().push(one);
            uses.entry(one.set_at).or_default().push(one);
        }
        Self(uses)
    }

    fn at(&self, span: Span) -> &[&'a Filled] {
        self.0.get(&span).map_or(&[], Vec::as_slice)
    }

    fn trace(&self, finding: &mut Finding) {
        let places = finding
            .related
            .iter()
            .map(|(span, _)| *span)
            .chain([finding.span]);
        let doubt = places
            .flat_map(|span| self.at(span))
            .find_map(|filled| filled.doubt.clone());
        finding.with_doubt(doubt);
        let uses = self.at(finding.span);
        let Some(likeliest) = uses
            .iter()
            .rev()
            .max_by_key(|filled| likelihood(filled, finding))
        else {
            return;
        };
        if likeliest.set_at != finding.span {
            for filled in uses.iter().take(MOST_SHOWN) {
                finding
                    .related
                    .push((filled.set_at, format!("`{}` is set here", filled.variable)));
            }
            return;
        }
        let name = &likeliest.variable;
        finding.related.insert(
            0,
            (likeliest.used_at, format!("Flux fills `{name}` in here")),
        );
        if finding.rule == RuleId::WRONG_TYPE && finding.message.code == "unquoted" {
            finding.message.help = format!(
                "kustomize drops the quotes around a variable, so set `quote: '\"'` and write `${{quote}}${{{name}}}${{quote}}`"
            );
        }
    }
}

/// How well a use of a variable fits the object and the field that a finding is about.
fn likelihood(filled: &Filled, finding: &Finding) -> usize {
    let name = finding
        .object
        .as_ref()
        .and_then(|object| object.name.as_ref());
    let mut segments = finding.path.iter().flat_map(|path| path.0.iter().rev());
    let key = segments.find_map(|segment| match segment {
        Segment::Key(key) => Some(key),
        Segment::Index(_) => None,
    });
    usize::from(name == Some(&filled.object)) + usize::from(key == Some(&filled.key))
}

/// What only the values of Secrets bring to light. A rule may quote a value in any form, so none of its words is kept.
fn secret_findings(
    known: &Checked,
    revealed: &Visit,
    check: &dyn Fn(&Visit) -> Checked,
) -> Checked {
    let uses = Uses::new(&revealed.loaded.filled);
    let places: FxHashSet<(RuleId, Span)> = known
        .found
        .iter()
        .map(|found| (found.finding.rule, found.finding.span))
        .collect();
    let mut checked = check(revealed);
    checked.found.retain(|found| {
        let finding = &found.finding;
        !places.contains(&(finding.rule, finding.span))
    });
    for found in &mut checked.found {
        let told = &found.finding;
        let mut finding = Finding::at_span(
            told.rule,
            told.severity,
            told.span,
            Message::new(
                "secret-value",
                "a value that Flux takes from a Secret breaks this rule; it is not shown",
                format!(
                    "see `capilint explain {}`, or give the variable with --var for the details",
                    told.rule
                ),
            ),
        );
        finding.doubt_if(told.doubt.is_some(), Doubt::Withheld);
        // The object and the path are then read from the file.
        finding.written_at = Some((told.span, None));
        finding.basis = told.basis;
        finding.value = told.value.clone();
        finding.setting = told.setting.clone();
        finding.related = told
            .related
            .iter()
            .map(|(span, _)| (*span, "also involved".to_owned()))
            .collect();
        uses.trace(&mut finding);
        found.finding = finding;
    }
    checked
}

/// What the files hold is at fault wherever they are applied. What Flux adds may be meant for other files.
fn doubt_the_source(finding: &mut Finding, deployment: &Deployment) {
    let is_added = |span: Span| {
        span != deployment.name_span()
            && (span.file == deployment.file.id || deployment.values.spans().any(|set| set == span))
    };
    let rests_on_flux =
        is_added(finding.span) || finding.related.iter().any(|(span, _)| is_added(*span));
    finding.doubt_if(rests_on_flux, Doubt::FluxSourceIsNotGit);
}

/// A finding is reported only if it touches a given file, which may be just one that sets variables.
fn tie_to_request(finding: &mut Finding, build: &Build, project: &Project) {
    let is_given = |span: &Span| project.is_requested(span.file);
    if is_given(&finding.span) || finding.related.iter().any(|(span, _)| is_given(span)) {
        return;
    }
    if let Some(input) = build.inputs().iter().find(|input| is_given(input)) {
        let label = match &build.deployer {
            Some(deployer) => format!("{} builds it with this", deployer.tool.name),
            None => "it is built with this".to_owned(),
        };
        finding.related.push((*input, label));
    }
}
