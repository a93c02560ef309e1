//! One group, kind and version of a built-in provider.

use std::sync::{Arc, OnceLock};

use super::rows::{self, Row, Verb};
use crate::grammar::version::Release;
use crate::model::Part;
use crate::source::Span;
use crate::tables::fields::{KindRow, Table};
use crate::tables::releases::Releases;
use crate::tables::shape::{Property, Shape};
use crate::yaml::Node;

pub struct ProviderKind {
    pub provider: &'static str,
    /// Its provider's place in the list of all.
    pub(super) provider_index: usize,
    table: &'static Table,
    row: &'static KindRow,
    rows: OnceLock<Vec<Row>>,
    /// One for each release that serves it, the newest first.
    shapes: Vec<(Release, OnceLock<Arc<Shape>>)>,
}

impl ProviderKind {
    pub(super) fn new(
        provider: &'static str,
        provider_index: usize,
        table: &'static Table,
        row: &'static KindRow,
    ) -> Self {
        let mut shapes = Vec::new();
        for release in table.each_release().rev() {
            if row.type_name.is_some() && row.releases.contains(release) {
                shapes.push((release, OnceLock::new()));
            }
        }
        Self {
            provider,
            provider_index,
            table,
            row,
            rows: OnceLock::new(),
            shapes,
        }
    }

    pub fn group(&self) -> &'static str {
        self.row.group
    }

    pub fn version(&self) -> &'static str {
        self.row.version
    }

    pub fn name(&self) -> &'static str {
        self.row.name
    }

    pub fn is_namespaced(&self) -> bool {
        self.table.is_namespaced(self.name())
    }

    /// The provider's final releases that the table covers.
    pub fn known_releases(&self) -> Releases {
        self.table.releases()
    }

    /// Those of them that serve this kind, the newest first.
    pub fn releases(&self) -> impl DoubleEndedIterator<Item = Release> + Clone {
        let finals = &self.shapes[usize::from(self.preview().is_some())..];
        finals.iter().map(|(release, _)| *release)
    }

    /// The release after those, if only its pre-release is known and serves this kind.
    /// It may accept more, but is never assumed to run.
    pub fn preview(&self) -> Option<Release> {
        let (newest, _) = self.shapes.first()?;
        Some(*newest).filter(|&release| Some(release) > self.known_releases().last)
    }

    /// Whether the provider has no final release yet, so that its pre-release stands for one.
    pub fn has_only_preview(&self) -> bool {
        self.table.has_only_preview()
    }

    /// Whether any release in the table serves it, or the preview does.
    pub fn is_served(&self) -> bool {
        !self.shapes.is_empty()
    }

    /// Where a provider's numbers jump, as from 1.10 to 2.0, one in between stands for the next.
    pub(super) fn skip_gap(&self, release: Release) -> Release {
        if !self.known_releases().contains(release) {
            return release;
        }
        let mut known = self.table.each_release();
        known.find(|&next| next >= release).unwrap_or(release)
    }

    /// The shape in the serving release nearest to this one, with the webhook's defaults.
    pub fn shape(&self, release: Release) -> &Shape {
        let nearest = self.shapes.iter().find(|(known, _)| *known <= release);
        let (release, shape) = nearest.or(self.shapes.last()).expect("the kind is served");
        shape.get_or_init(|| self.amend(self.table.object_shape(self.row, *release), *release))
    }

    pub fn rows(&self) -> &[Row] {
        self.rows.get_or_init(|| {
            let mut blocks = rows::blocks(self.table.text());
            blocks.retain(|block| block.covers(self.group(), self.name(), self.version()));
            let texts = blocks.iter().flat_map(|block| &block.rows);
            texts.map(|text| Row::parse(text, self.table)).collect()
        })
    }

    pub fn has(&self, verb: Verb) -> bool {
        self.rows().iter().any(|row| row.verb == verb)
    }

    /// The keys from an object's root to a row's place. `[]` is each item of a list.
    pub fn keys<'p>(&self, place: &'p str) -> impl Iterator<Item = &'p str> + Clone + use<'p> {
        let (base, rest) = match place.strip_prefix('/') {
            Some(from_root) => ("", from_root),
            None if Part::is_template(self.name()) => ("spec.template.spec", place),
            None => ("spec", place),
        };
        Self::split(base).chain(Self::split(rest))
    }

    /// The keys of a path such as `disks[].size`.
    pub fn split(path: &str) -> impl Iterator<Item = &str> + Clone {
        let parts = path
            .split('.')
            .flat_map(|part| match part.strip_suffix("[]") {
                Some(list) => [list, "[]"],
                None => [part, ""],
            });
        parts.filter(|key| !key.is_empty())
    }

    /// A CRD's shape as it is in effect: the mutating webhook runs before the schema is applied.
    pub fn amend(&self, mut shape: Arc<Shape>, release: Release) -> Arc<Shape> {
        for row in self.rows() {
            let amends = [
                Verb::Default,
                Verb::Filled,
                Verb::Derived,
                Verb::Zeroed,
                Verb::Mended,
            ];
            if !amends.contains(&row.verb) || !row.releases.contains(release) {
                continue;
            }
            for place in &row.places {
                let keys: Vec<&str> = self.keys(place).collect();
                if let Some(property) = property_mut(&mut shape, &keys) {
                    apply(row, property);
                }
            }
        }
        shape
    }

    #[cfg(test)]
    pub(super) fn has_path(&self, path: &str) -> bool {
        self.releases().chain(self.preview()).any(|release| {
            let mut keys = self.keys(path);
            keys.try_fold(self.shape(release), Shape::step).is_some()
        })
    }
}

fn property_mut<'s>(shape: &'s mut Arc<Shape>, keys: &[&str]) -> Option<&'s mut Property> {
    let shape = Arc::make_mut(shape);
    let (key, rest) = keys.split_first()?;
    if *key == "[]" {
        return property_mut(shape.element.as_mut()?, rest);
    }
    let property = shape.properties.iter_mut().find(|at| at.name == *key)?;
    if rest.is_empty() {
        Some(property)
    } else {
        property_mut(&mut property.shape, rest)
    }
}

fn apply(row: &Row, property: &mut Property) {
    let shape = Arc::make_mut(&mut property.shape);
    let value = match row.verb {
        Verb::Mended => return shape.pattern = None,
        Verb::Zeroed => return property.required = false,
        Verb::Default => {
            let json = serde_json::from_str(row.operands[0]).expect("a default is JSON");
            Node::from_json(&json, Span::default())
        }
        _ => Node::unknown(Span::default()),
    };
    // The CRD's own default comes first.
    shape.default.get_or_insert(value);
}
