//! Where the object or the variable that a place names is written.

use std::collections::BTreeSet;
use std::path::Path;

use super::state::State;
use crate::diagnostics::{Location, Locator};
use crate::model::{Field, Kind, Object};
use crate::project::Visit;
use crate::scope::Link;
use crate::source::Span;
use crate::view::{Class, ObjectRef, Reference, Topology};

/// A base may lead to another place in each of its builds.
pub fn definitions(state: State, path: &Path, text: &str, offset: usize) -> Vec<Location> {
    let Some((before, after)) = text.split_at_checked(offset) else {
        return Vec::new();
    };
    let is_part = |c: char| c.is_alphanumeric() || "-_".contains(c);
    let word = &text[before.trim_end_matches(is_part).len()
        ..text.len() - after.trim_start_matches(is_part).len()];
    let project = state.project();
    let place = Span::new(project.store.id(path), offset, offset);
    let found = project.visit(&|visit| in_unit(visit, place, word));
    let spans: BTreeSet<Span> = found.into_iter().flatten().collect();
    let mut locator = Locator::new(&project);
    spans
        .into_iter()
        .filter_map(|span| locator.location(span))
        .collect()
}

fn in_unit(visit: &Visit, place: Span, word: &str) -> Option<Span> {
    let mut filled = visit.loaded.filled.iter();
    if let Some(variable) =
        filled.find(|filled| filled.used_at.contains(place) && filled.variable == word)
    {
        return Some(variable.set_at);
    }
    let mut objects = visit.loaded.unit.objects.iter();
    objects.find_map(|object| in_object(object, visit, place, word))
}

fn in_object(object: &Object, visit: &Visit, place: Span, word: &str) -> Option<Span> {
    let name = |target: &Object| target.metadata().get("name").span();
    let is_here = |field: Field| field.written().is_some() && field.whole_span().contains(place);
    if let Some(reference) = Reference::all_in(object).find(|reference| is_here(reference.0)) {
        return visit.scope.target(reference).ok().map(name);
    }
    let scalar = scalar_at(object.root(), place)?;
    let variable = |class: Class, word: &str| {
        Some(
            class
                .variables()
                .item_named("name", word)
                .ok()?
                .get("name")
                .span(),
        )
    };
    if object.kind == Kind::ClusterClass && is_here(Class(object).patches()) {
        return variable(Class(object), word);
    }
    if let Ok(topology) = Topology::of(object)
        && let Ok(class) = visit.scope.class(topology)
    {
        if let Some(worker) = topology
            .workers()
            .find(|worker| is_here(worker.class_name()))
        {
            return Some(class.worker_for(worker).ok()?.class_name().span());
        }
        let path = scalar.path().to_string();
        if scalar.name() == "name" && path.contains("variables") {
            return variable(class, scalar.text().ok()?);
        }
    }
    // Any other link is known by the name that it asks for.
    let wanted = Object::comparable(scalar.text().ok()?);
    let mut links = Link::all_in(object)
        .into_iter()
        .filter(|link| link.is_by_name() && link.name == wanted);
    let link = links
        .find(|link| (link.kind == Kind::Cluster.name()) == (scalar.name() == "clusterName"))?;
    let target = ObjectRef {
        group: None,
        kind: &link.kind,
        name: wanted,
        namespace: link.namespace.as_deref(),
    };
    let is_own_name = is_here(object.metadata());
    visit
        .scope
        .find(object, &target)
        .ok()
        .filter(|_| !is_own_name)
        .map(name)
}

/// A patched object has values from several files, so every value is looked at.
fn scalar_at(field: Field, place: Span) -> Option<Field> {
    if field.text().is_ok() {
        return field.value_span().contains(place).then_some(field);
    }
    field
        .entries()
        .chain(field.items())
        .find_map(|child| scalar_at(child, place))
}
