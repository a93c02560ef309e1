//! What kustomize would fetch or run, in the builds that have to do with Cluster API.

use std::collections::BTreeSet;
use std::path::Path;

use smol_str::SmolStr;

use crate::diagnostics::Locator;
use crate::expand::kustomize::{Kustomization, Outside, Reader, Round, is_kustomization};
use crate::grammar::spelling;
use crate::model::{Kind, Skipped, Unchecked, is_cluster_api_group};
use crate::project::{FileRole, Project};
use crate::yaml::Node;

/// Each entry once, however many builds take it in.
pub fn skipped(project: &Project) -> Vec<Skipped> {
    let (store, graph) = (&project.store, &project.graph);
    let all = graph.kustomizations();
    let holders: Vec<Kustomization> = all
        .filter_map(|path| Kustomization::read(path, store))
        .filter(|own| project.is_requested(own.file.id) && !own.unread_entries(store).is_empty())
        .collect();
    if holders.is_empty() {
        return Vec::new();
    }
    let builds = graph.roots(holders.iter().map(|own| &*own.file.path));
    let mut our_files = graph.reach(builds);
    our_files.retain(|path| is_ours(path, project));
    let in_our_builds = graph.reach(graph.roots(our_files));
    let sources = project.sources().iter();
    let our_charts = sources.filter(|source| source.role == FileRole::Preview);
    let our_charts: BTreeSet<&Path> = our_charts.flat_map(|it| it.path.ancestors()).collect();

    let mut locator = Locator::new(project);
    let mut skipped = Vec::new();
    for own in &holders {
        for (outside, entry) in own.unread_entries(store) {
            let is_ours = in_our_builds.contains(&*own.file.path)
                || is_named_for_us(entry)
                || own
                    .chart_folder(entry)
                    .is_some_and(|it| our_charts.contains(&*it));
            let Some(at) = locator.location(entry.span).filter(|_| is_ours) else {
                continue;
            };
            let (why, what) = match outside {
                Outside::Remote => ("remote base of a kustomization", address(entry)),
                Outside::Chart => ("chart in a kustomization", chart(entry)),
                Outside::Generator => ("generator plugin of a kustomization", None),
            };
            skipped.push(Skipped {
                why: Unchecked::Outside(why),
                file: Some(at.file.into()),
                what,
                line: Some(at.start.line),
            });
        }
    }
    skipped
}

/// A URL without its user and its query, either of which may hold a credential.
fn address(entry: &Node) -> Option<(SmolStr, SmolStr)> {
    let text = entry.text()?;
    let (url, query) = text.split_once('?').unwrap_or((text, ""));
    let address = url.rsplit('@').next()?.rsplit("://").next()?;
    // With an `@` behind the `?`, that may lie in a password.
    (!query.contains('@')).then(|| ("base".into(), address.into()))
}

fn chart(entry: &Node) -> Option<(SmolStr, SmolStr)> {
    let name = entry.text_at("name").or(entry.text_at("chartName"))?;
    Some(("chart".into(), name.into()))
}

/// Whether an entry's URL, or its chart's name or repository, speaks of Cluster API.
fn is_named_for_us(entry: &Node) -> bool {
    let texts = [entry.text(), entry.text_at("name"), entry.text_at("repo")];
    texts.into_iter().flatten().any(|text| {
        let words = spelling::words(text);
        words.windows(2).any(|pair| pair == ["cluster", "api"])
            || words.iter().any(|it| it == "capi" || it == "clusterapi")
    })
}

/// Whether a file holds or patches an object of ours.
fn is_ours(path: &Path, project: &Project) -> bool {
    let store = &project.store;
    let patches_ours = |own: Kustomization| {
        let rounds = [Round::First, Round::AfterRenaming, Round::Last].into_iter();
        let mut patches = rounds.flat_map(|round| own.patches(round, store));
        patches.any(|patch| patch.target.as_ref().is_some_and(selects_ours))
    };
    store.file(path).is_some_and(|file| file.names_our_api())
        || (is_kustomization(path) && Kustomization::read(path, store).is_some_and(patches_ours))
}

fn selects_ours(target: &Node) -> bool {
    match (target.text_at("group"), target.text_at("kind")) {
        (Some(group), _) => is_cluster_api_group(group),
        (None, Some(name)) => {
            let mut kinds = Kind::ALL.iter();
            kinds.any(|(_, known, kind)| *known == name && kind.is_cluster_api())
        }
        (None, None) => false,
    }
}
