//! A plan as text, as Markdown for a pull request, or as JSON.

use std::io::{self, Write};

use serde_json::json;

use super::plan_rows::{Row, rows};
use super::table::code;
use crate::commands::{LocatedReason, PlanReport, PlannedChange, PlannedUninstall};
use crate::diagnostics::printable;
use crate::grammar::spelling::counted;
use crate::plan::{Action, Group};

/// GitHub refuses a comment of more than 65,536 characters.
const MARKDOWN_BYTES: usize = 60_000;
const SECTION_BYTES: usize = 5000;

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
    let uninstalled = report.uninstalled.iter().map(|it| it.clusters.len());
    let is_whole = report.refused.is_empty() && report.not_compared.is_empty();
    if parts.is_empty() && is_whole {
        parts.push("no machine changes".to_owned());
    }
    for (count, noun, verb) in [
        (uninstalled.sum(), "add-on release", "uninstalled"),
        (report.refused.len(), "new error", "to fix first"),
        (report.not_compared.len(), "changed file", "not compared"),
        (report.held.len(), "change", "held back"),
    ] {
        if count > 0 {
            parts.push(format!("{} {verb}", counted(count, noun)));
        }
    }
    let untouched = counted(report.untouched_clusters, "cluster");
    parts.push(format!(
        "{untouched} {}",
        if is_whole {
            "untouched"
        } else {
            "with no change in sight"
        }
    ));
    parts.join(", ")
}

const UNINSTALLED: &str = "Uninstalled";
const HELD: &str = "Held back";
const REFUSED: &str = "Refused, or certain to fail";
const NOT_COMPARED: &str = "Not compared";

pub fn write_text(out: &mut dyn Write, report: &PlanReport, is_quiet: bool) -> io::Result<()> {
    write_rows(out, &rows(&report.changes), "")?;
    if !report.uninstalled.is_empty() {
        writeln!(out, "{UNINSTALLED}:")?;
    }
    for lost in &report.uninstalled {
        writeln!(out, "  {} ({})", lost.reason.message, place(&lost.reason))?;
    }
    if !report.refused.is_empty() {
        writeln!(out, "{REFUSED}:")?;
    }
    for error in &report.refused {
        writeln!(
            out,
            "  {}: error[{}]: {}",
            super::place(&error.location),
            error.rule,
            error.message
        )?;
    }
    if !report.not_compared.is_empty() {
        writeln!(out, "{NOT_COMPARED}:")?;
    }
    for (file, why) in &report.not_compared {
        writeln!(out, "  {file}: {why}")?;
    }
    if !report.held.is_empty() {
        writeln!(out, "{HELD}:")?;
    }
    write_rows(out, &rows(&report.held), "  ")?;
    if !is_quiet {
        writeln!(out, "{}", summary(report))?;
    }
    Ok(())
}

fn write_rows(out: &mut dyn Write, rows: &[Row], indent: &str) -> io::Result<()> {
    let widths = rows.iter().map(|row| row.title().chars().count());
    let width = widths.max().unwrap_or(0);
    for row in rows {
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
            "{indent}{:width$}  {action:7}  {}: {}",
            row.title(),
            row.what(),
            lines.next().map_or("", |line| line)
        )?;
        for line in lines {
            writeln!(out, "{indent}{:width$}  {:7}    {line}", "", "")?;
        }
    }
    Ok(())
}

fn table_row(row: &Row, is_held: bool) -> String {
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
        Action::Delete if !is_held => "**delete**",
        action => action.name(),
    };
    format!(
        "| {action} | {clusters} | {} | {} |\n",
        code(&row.what()),
        why.join("<br>")
    )
}

pub fn write_markdown(out: &mut dyn Write, report: &PlanReport) -> io::Result<()> {
    const TABLE: &str = "| Action | Cluster | Machines | Why |\n|---|---|---|---|\n";
    let table =
        |changes, is_held| Vec::from_iter(rows(changes).iter().map(|row| table_row(row, is_held)));
    let refused = report.refused.iter().map(|error| {
        let place = super::place(&error.location);
        format!(
            "- {} at {}: {}\n",
            code(error.rule.as_str()),
            code(&place),
            code(&error.message)
        )
    });
    let not_compared = report.not_compared.iter();
    let not_compared = not_compared.map(|(file, why)| format!("- {}: {}\n", code(file), code(why)));
    let reasons = report.uninstalled.iter().map(|lost| &lost.reason);
    let uninstalled =
        reasons.map(|it| format!("- {} at {}\n", code(&it.message), code(&place(it))));
    let sections = [
        (TABLE.to_owned(), table(&report.changes, false)),
        (format!("#### {UNINSTALLED}\n\n"), uninstalled.collect()),
        (format!("#### {REFUSED}\n\n"), refused.collect()),
        (format!("#### {NOT_COMPARED}\n\n"), not_compared.collect()),
        (format!("#### {HELD}\n\n{TABLE}"), table(&report.held, true)),
    ];
    let mut text = format!("### Cluster API plan\n\n**{}**\n", summary(report));
    let shown = sections.iter().filter(|(_, lines)| !lines.is_empty());
    let mut sections_left = shown.clone().count();
    for (heading, lines) in shown {
        // A long section leaves room for those after it.
        sections_left -= 1;
        let room = MARKDOWN_BYTES - sections_left * SECTION_BYTES;
        text += &format!("\n{heading}");
        for (position, line) in lines.iter().enumerate() {
            if text.len() + line.len() > room {
                let rest = counted(lines.len() - position, "more row");
                text += &format!("\n{rest} not shown; `capilint plan` lists all.\n");
                break;
            }
            text += line;
        }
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
            "management": change.management,
            "part": part,
            "name": name,
            "action": change.action.name(),
            "machines": change.machines,
            "reasons": change.reasons.iter().map(reason).collect::<Vec<_>>(),
        })
    };
    let uninstalls = |lost: &PlannedUninstall| {
        let entry = |(cluster, namespace): &(String, Option<String>)| json!({"cluster": cluster, "namespace": namespace, "add_on": lost.add_on, "reasons": [reason(&lost.reason)]});
        Vec::from_iter(lost.clusters.iter().map(entry))
    };
    let unknown = report
        .changes
        .iter()
        .filter(|change| change.action == Action::Unknown);
    let document = json!({
        "version": 1,
        "changes": report.changes.iter().map(change).collect::<Vec<_>>(),
        "refused": Vec::from_iter(report.refused.iter().map(super::json::finding)),
        "not_compared": Vec::from_iter(report.not_compared.iter().map(|(file, why)| json!({"file": file, "reason": why}))),
        "held": Vec::from_iter(report.held.iter().map(change)),
        "uninstalled": Vec::from_iter(report.uninstalled.iter().flat_map(uninstalls)),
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
