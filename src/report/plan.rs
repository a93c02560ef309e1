//! A plan as text, as Markdown for a pull request, or as JSON.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde_json::json;

use crate::commands::{LocatedReason, PlanReport, PlannedChange};
use crate::diagnostics::printable;
use crate::grammar::spelling::counted;
use crate::plan::{Action, Group};

/// With more Clusters than this for one reason, they share a row.
const MOST_UNGROUPED: usize = 3;
/// What one row shows of its Clusters and its reasons. The JSON has them all.
const MOST_NAMES: usize = 10;
const MOST_REASONS: usize = 5;
/// GitHub refuses a comment of more than 65,536 characters.
const MARKDOWN_BYTES: usize = 60_000;

/// Changes that are alike in all but their Cluster.
struct Row<'a> {
    changes: Vec<&'a PlannedChange>,
    names: Vec<String>,
}

fn rows(report: &PlanReport) -> Vec<Row<'_>> {
    let mut rows: Vec<Row> = Vec::new();
    let mut positions = FxHashMap::default();
    for (change, name) in report.changes.iter().zip(names(report)) {
        let messages: Vec<&str> = change
            .reasons
            .iter()
            .map(|reason| reason.message.as_str())
            .collect();
        // A Cluster that is deleted is never hidden in a group, and pools go by their reason, not their name.
        let apart = (change.action == Action::Delete).then_some(rows.len());
        let key = (
            change.action,
            std::mem::discriminant(&change.group),
            messages,
            apart,
        );
        let position = *positions.entry(key).or_insert(rows.len());
        if position == rows.len() {
            rows.push(Row {
                changes: Vec::new(),
                names: Vec::new(),
            });
        }
        rows[position].changes.push(change);
        rows[position].names.push(name);
    }
    let mut split = Vec::new();
    for mut row in rows {
        let mut distinct = row.names.clone();
        distinct.dedup();
        if distinct.len() > MOST_UNGROUPED {
            row.names = distinct;
            split.push(row);
            continue;
        }
        split.extend(
            row.changes
                .into_iter()
                .zip(row.names)
                .map(|(change, name)| Row {
                    changes: vec![change],
                    names: vec![name],
                }),
        );
    }
    split.sort_by(|a, b| {
        (a.changes[0].action, &a.names[0]).cmp(&(b.changes[0].action, &b.names[0]))
    });
    split
}

/// Each change's Cluster, with its namespace or its file where two share a name.
fn names(report: &PlanReport) -> Vec<String> {
    let mut first: FxHashMap<&str, &PlannedChange> = FxHashMap::default();
    let mut parts = rustc_hash::FxHashSet::default();
    let mut clashes: FxHashMap<&str, [bool; 2]> = FxHashMap::default();
    for change in &report.changes {
        let [namespace, unit] = clashes.entry(&change.cluster).or_default();
        *namespace |= first.entry(&change.cluster).or_insert(change).namespace != change.namespace;
        *unit |= !parts.insert((
            &change.cluster,
            &change.namespace,
            &change.group,
            change.action,
        ));
    }
    let name = |change: &PlannedChange| match (clashes[change.cluster.as_str()], &change.namespace)
    {
        ([_, true], _) => format!("{} ({})", change.cluster, change.unit),
        ([true, _], Some(namespace)) => format!("{namespace}/{}", change.cluster),
        _ => change.cluster.clone(),
    };
    report.changes.iter().map(name).collect()
}

impl Row<'_> {
    fn title(&self) -> String {
        match &self.names[..] {
            [only] => only.clone(),
            names => counted(names.len(), "cluster"),
        }
    }

    fn what(&self) -> String {
        let first = self.changes[0];
        let machines: Option<u64> = self
            .changes
            .iter()
            .try_fold(0_u64, |sum, change| sum.checked_add(change.machines?));
        let part = match (&first.group, self.changes.len()) {
            (Group::Cluster, _) => "the whole Cluster".to_owned(),
            (Group::ControlPlane, _) => "control plane".to_owned(),
            (Group::Pool(name), 1) => format!("pool {name}"),
            (Group::Pool(_), count) => counted(count, "pool"),
        };
        match machines.map(|count| count as usize) {
            Some(count) if first.group == Group::ControlPlane && first.action != Action::Scale => {
                counted(count, "control plane machine")
            }
            Some(count) if first.action != Action::Scale => {
                format!("{part}, {}", counted(count, "machine"))
            }
            _ => part,
        }
    }

    fn reasons(&self) -> (&[LocatedReason], Option<String>) {
        let all = &self.changes[0].reasons;
        let (shown, rest) = all.split_at(all.len().min(MOST_REASONS));
        (
            shown,
            (!rest.is_empty()).then(|| format!("and {}", counted(rest.len(), "more reason"))),
        )
    }

    fn members(&self) -> Option<String> {
        let (shown, rest) = self.names.split_at(self.names.len().min(MOST_NAMES));
        match rest.len() {
            _ if shown.len() == 1 => None,
            0 => Some(shown.join(", ")),
            more => Some(format!("{} and {more} more", shown.join(", "))),
        }
    }
}

fn place(reason: &LocatedReason) -> String {
    format!(
        "{}:{}",
        printable(&reason.location.file),
        reason.location.start.line
    )
}

fn machines(report: &PlanReport, action: Action) -> u64 {
    let changes = report
        .changes
        .iter()
        .filter(|change| change.action == action);
    changes
        .filter_map(|change| change.machines)
        .fold(0, u64::saturating_add)
}

fn summary(report: &PlanReport) -> String {
    let count = |action, is_whole| {
        let changes = report
            .changes
            .iter()
            .filter(|change| change.action == action);
        changes
            .filter(|change| (change.group == Group::Cluster) == is_whole)
            .count()
    };
    let mut replacing = report
        .changes
        .iter()
        .filter(|change| change.action == Action::Replace);
    let replaced = machines(report, Action::Replace) as usize;
    let mut parts = Vec::new();
    for (count, noun, verb) in [
        (count(Action::Delete, true), "cluster", "deleted"),
        (count(Action::Delete, false), "machine group", "deleted"),
        (replaced, "machine", "replaced"),
        (
            replacing
                .by_ref()
                .filter(|change| change.machines.is_none())
                .count(),
            "machine group",
            "of unknown size replaced",
        ),
        (count(Action::Scale, false), "machine group", "scaled"),
        (count(Action::Create, true), "cluster", "created"),
        (count(Action::Create, false), "machine group", "created"),
        (
            count(Action::Unknown, false) + count(Action::Unknown, true),
            "effect",
            "unknown",
        ),
    ] {
        if count > 0 {
            parts.push(format!("{} {verb}", counted(count, noun)));
        }
    }
    if parts.is_empty() {
        parts.push("no machine changes".to_owned());
    }
    parts.push(format!(
        "{} untouched",
        counted(report.untouched_clusters, "cluster")
    ));
    if report.templates > 0 {
        parts.push(format!(
            "{} not compared (plan their output instead)",
            counted(report.templates, "template file")
        ));
    }
    parts.join(", ")
}

pub fn write_text(out: &mut dyn Write, report: &PlanReport, is_quiet: bool) -> io::Result<()> {
    let rows = rows(report);
    let width = rows
        .iter()
        .map(|row| row.title().chars().count())
        .max()
        .unwrap_or(0);
    for row in &rows {
        let (reasons, more) = row.reasons();
        let mut lines: Vec<String> = reasons
            .iter()
            .map(|reason| format!("{} ({})", reason.message, place(reason)))
            .collect();
        lines.extend(more);
        lines.extend(row.members().map(|names| format!("in {names}")));
        let action = row.changes[0].action.name();
        let mut lines = lines.iter();
        writeln!(
            out,
            "{:width$}  {action:7}  {}: {}",
            row.title(),
            row.what(),
            lines.next().map_or("", |line| line)
        )?;
        for line in lines {
            writeln!(out, "{:width$}  {:7}    {line}", "", "")?;
        }
    }
    if !is_quiet {
        writeln!(out, "{}", summary(report))?;
    }
    Ok(())
}

/// A code span, in which no markup, mention or link works. Only a table's `|` still does.
fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    let text = text.replace("\\|", "\\ |").replace('|', "\\|");
    format!("{fence}{padding}{text}{padding}{fence}")
}

pub fn write_markdown(out: &mut dyn Write, report: &PlanReport) -> io::Result<()> {
    let rows = rows(report);
    let mut text = format!("### Cluster API plan\n\n**{}**\n", summary(report));
    if !rows.is_empty() {
        text += "\n| Action | Cluster | Machines | Why |\n|---|---|---|---|\n";
    }
    for (position, row) in rows.iter().enumerate() {
        let (reasons, more) = row.reasons();
        let mut why: Vec<String> = reasons
            .iter()
            .map(|reason| format!("{} at {}", code(&reason.message), code(&place(reason))))
            .collect();
        why.extend(more);
        let clusters = match row.members() {
            Some(names) => format!("{}: {}", row.title(), code(&names)),
            None => code(&row.title()),
        };
        let action = match row.changes[0].action {
            Action::Delete => "**delete**",
            action => action.name(),
        };
        let line = format!(
            "| {action} | {clusters} | {} | {} |\n",
            code(&row.what()),
            why.join("<br>")
        );
        if text.len() + line.len() > MARKDOWN_BYTES {
            text += &format!(
                "\n{} not shown; `capilint plan` lists all.\n",
                counted(rows.len() - position, "more row")
            );
            break;
        }
        text += &line;
    }
    if !report.unreadable.is_empty() {
        text += &format!(
            "\n**This plan is not whole: {} could not be read.**\n",
            counted(report.unreadable.len(), "file")
        );
    }
    out.write_all(text.as_bytes())
}

/// Scripts depend on these fields: add to them, and never rename or remove one.
pub fn write_json(out: &mut dyn Write, report: &PlanReport) -> io::Result<()> {
    let reason = |reason: &LocatedReason| {
        json!({
            "file": reason.location.file,
            "line": reason.location.start.line,
            "column": reason.location.start.column,
            "path": reason.path,
            "message": reason.message,
        })
    };
    let change = |change: &PlannedChange| {
        let (part, name) = match &change.group {
            Group::Cluster => ("cluster", None),
            Group::ControlPlane => ("control-plane", None),
            Group::Pool(name) => ("pool", Some(name.as_str())),
        };
        json!({
            "cluster": change.cluster,
            "namespace": change.namespace,
            "part": part,
            "name": name,
            "action": change.action.name(),
            "machines": change.machines,
            "reasons": change.reasons.iter().map(reason).collect::<Vec<_>>(),
        })
    };
    let unknown = report
        .changes
        .iter()
        .filter(|change| change.action == Action::Unknown);
    let document = json!({
        "version": 1,
        "changes": report.changes.iter().map(change).collect::<Vec<_>>(),
        "summary": {
            "created": machines(report, Action::Create),
            "deleted": machines(report, Action::Delete),
            "replaced": machines(report, Action::Replace),
            "unknown": unknown.count(),
            "untouched_clusters": report.untouched_clusters,
            "skipped_templates": report.templates,
        },
    });
    super::write_json(out, &document)
}
