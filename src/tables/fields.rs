//! The built-in field tables. `docs/contributing.md` describes their notation.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::releases::Releases;
use super::shape::{Bound, Format, Pattern, Property, Shape, Type};
use crate::grammar::version::Release;
use crate::model::{Kind, is_provider_group};
use crate::source::Span;
use crate::yaml::Node;

/// By type name and release.
type Shapes = FxHashMap<(&'static str, Release), Arc<Shape>>;

pub struct Table {
    pub version: &'static str,
    text: &'static str,
    index: OnceLock<Index>,
    built: Mutex<Option<Shapes>>,
}

#[derive(Default)]
struct Index {
    /// From the first final release to the last.
    releases: Releases,
    /// Each release, the oldest first. The last may be a preview.
    each_release: Vec<Release>,
    has_only_preview: bool,
    cluster_scoped: Vec<&'static str>,
    kinds: Vec<KindRow>,
    patterns: FxHashMap<&'static str, Arc<Pattern>>,
    /// The text of the types, which is split when a shape is first needed.
    rest: &'static str,
    types: OnceLock<FxHashMap<&'static str, &'static str>>,
}

const TYPE_MARK: &str = "\n\ntype ";

impl Index {
    fn read(text: &'static str, version: &'static str) -> Self {
        let (head, rest) = text.split_once(TYPE_MARK).unwrap_or((text, ""));
        let mut index = Self {
            rest,
            ..Self::default()
        };
        let mut has_preview = false;
        // A provider's hand-kept rows come before its `releases`.
        for row in super::rows(head).skip_while(|row| !row.starts_with("releases ")) {
            match row.split_once(' ').unwrap_or_default() {
                ("releases", spans) => {
                    let spans = spans.split(' ').map(Releases::parse);
                    index.each_release = spans.flat_map(Releases::each).collect();
                }
                ("pattern", named) => {
                    let (name, source) = named.split_once(' ').unwrap_or_default();
                    index.patterns.insert(name, Pattern::new(source));
                }
                ("kind" | "retired", _) => index.kinds.push(KindRow::parse(row, version)),
                ("cluster-scoped", kind) => index.cluster_scoped.push(kind),
                ("preview", _) => has_preview = true,
                _ => unreachable!("bad table row: {row}"),
            }
        }
        index.has_only_preview = has_preview && index.each_release.len() == 1;
        // A provider with no final release has only its pre-release to go by.
        let finals = match &index.each_release[..] {
            [finals @ .., _] if has_preview && !finals.is_empty() => finals,
            all => all,
        };
        index.releases = Releases {
            first: finals.first().copied(),
            last: finals.last().copied(),
        };
        index
    }

    fn type_rows(&self, name: &str) -> &'static str {
        let types = self.types.get_or_init(|| {
            let blocks = self.rest.split(TYPE_MARK);
            let named = blocks.map(|block| block.split_once('\n').unwrap_or((block, "")));
            named.collect()
        });
        types[name]
    }
}

/// One group, kind and version.
pub struct KindRow {
    pub group: &'static str,
    pub version: &'static str,
    pub name: &'static str,
    /// `None` if no release of the table serves it any more.
    pub type_name: Option<&'static str>,
    pub releases: Releases,
    /// The row's text, which keeps a whole object apart from every type in the cache.
    key: &'static str,
}

impl KindRow {
    /// Reads `kind group/Kind Type` in a table of one version, or `kind group/version/Kind Type`.
    fn parse(row: &'static str, table_version: &'static str) -> Self {
        let mut words = row.split(' ').skip(1);
        let kind = words.next().unwrap_or_default();
        let (api, name) = kind.rsplit_once('/').unwrap_or(("", kind));
        let (group, version) = api.split_once('/').unwrap_or((api, table_version));
        Self {
            group,
            version,
            name,
            type_name: words.next(),
            releases: Releases::of_row(row),
            key: row,
        }
    }
}

macro_rules! table {
    ($version:literal, $file:literal) => {
        Table::new(
            $version,
            include_str!(concat!("../../rules/tables/", $file, ".txt")),
        )
    };
}

// Each list has the newest API version first.
static CLUSTER_API: [Table; 3] = [
    table!("v1beta2", "cluster-api-v1beta2"),
    table!("v1beta1", "cluster-api-v1beta1"),
    table!("v1alpha1", "cluster-api-v1alpha1"),
];
static KUBEADM: [Table; 2] = [
    table!("v1beta4", "kubeadm-v1beta4"),
    table!("v1beta3", "kubeadm-v1beta3"),
];
static KUBELET: [Table; 1] = [table!("v1beta1", "kubelet-v1beta1")];
static KUBE_PROXY: [Table; 1] = [table!("v1alpha1", "kube-proxy-v1alpha1")];
static NODE_FILES: Table = table!("v1", "node-files");
static TALOS: Table = table!("v1alpha1", "talos");
static METADATA: Table = table!("v1", "metadata");

pub fn tables_of(kind: Kind) -> &'static [Table] {
    match kind {
        Kind::KubeletConfiguration => &KUBELET,
        Kind::KubeProxyConfiguration => &KUBE_PROXY,
        _ if kind.is_node_file() => &KUBEADM,
        _ if kind.is_cluster_api() => &CLUSTER_API,
        _ => &[],
    }
}

/// The oldest Cluster API release that the tables cover.
pub fn oldest_cluster_api() -> Release {
    CLUSTER_API[1].releases().first.unwrap_or(Release::v1(0))
}

/// The newest release that the tables of a kind cover: of Cluster API, or of Kubernetes.
pub fn newest_release(kind: Kind) -> Release {
    tables_of(kind)
        .first()
        .and_then(|table| table.releases().last)
        .unwrap_or(Release::v1(0))
}

/// The shape of a kind in its newest API version and release.
pub fn newest_shape(kind: Kind) -> Option<Arc<Shape>> {
    tables_of(kind).first()?.shape(kind, newest_release(kind))
}

/// The releases that the table of node files covers.
pub fn node_file_releases() -> Releases {
    NODE_FILES.releases()
}

/// A type of that table, in a release or else in the newest.
pub fn node_file_shape(name: &'static str, release: Option<Release>) -> Arc<Shape> {
    let release = release.unwrap_or(Release::v1(u32::MAX));
    NODE_FILES.named(name, node_file_releases().clamp(release))
}

/// A document of kubeadm, the kubelet or kube-proxy, in a release or else in the newest.
pub fn node_document_shape(
    kind: Kind,
    version: &str,
    release: Option<Release>,
) -> Option<Arc<Shape>> {
    let table = tables_of(kind).iter().find(|it| it.version == version)?;
    table.shape(kind, release.unwrap_or(Release::v1(u32::MAX)))
}

/// The first document of a Talos configuration, with the fields of every release.
pub fn talos_shape() -> Arc<Shape> {
    TALOS.named("Config", Release::v1(0))
}

pub fn metadata_shape() -> Arc<Shape> {
    METADATA.named("ObjectMeta", Release::v1(0))
}

impl Table {
    pub const fn new(version: &'static str, text: &'static str) -> Self {
        Self {
            version,
            text,
            index: OnceLock::new(),
            built: Mutex::new(None),
        }
    }

    pub fn text(&self) -> &'static str {
        self.text
    }

    pub fn kinds(&self) -> &[KindRow] {
        &self.index().kinds
    }

    fn row(&self, kind: Kind) -> Option<&KindRow> {
        let mut rows = self.kinds().iter();
        rows.find(|row| row.name == kind.name() && row.group == kind.group())
    }

    fn index(&self) -> &Index {
        self.index
            .get_or_init(|| Index::read(self.text, self.version))
    }

    /// The final releases that the table covers.
    pub fn releases(&self) -> Releases {
        self.index().releases
    }

    /// Each release that it describes, a preview included, the oldest first.
    pub fn each_release(&self) -> impl DoubleEndedIterator<Item = Release> {
        self.index().each_release.iter().copied()
    }

    pub fn has_only_preview(&self) -> bool {
        self.index().has_only_preview
    }

    pub fn is_namespaced(&self, kind: &str) -> bool {
        !self.index().cluster_scoped.contains(&kind)
    }

    /// The releases that serve `kind` in this API version. The end is open if the newest still does.
    pub fn serves(&self, kind: Kind) -> Option<Releases> {
        let own = self.row(kind)?.releases;
        Some(Releases {
            first: own.first.or(self.releases().first),
            last: own.last,
        })
    }

    /// The shape of a whole object of a kind that the table serves.
    pub fn shape(&self, kind: Kind, release: Release) -> Option<Arc<Shape>> {
        Some(self.object_shape(self.row(kind)?, self.releases().clamp(release)))
    }

    pub fn object_shape(&self, row: &KindRow, release: Release) -> Arc<Shape> {
        self.cached(row.key, release, || {
            let content = self.named(row.type_name.expect("the kind is served"), release);
            let metadata = is_provider_group(row.group).then(metadata_shape);
            Shape::clone(&content).with_envelope(metadata)
        })
    }

    fn cached(
        &self,
        name: &'static str,
        release: Release,
        build: impl FnOnce() -> Shape,
    ) -> Arc<Shape> {
        let built = || self.built.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shape) = built().get_or_insert_default().get(&(name, release)) {
            return shape.clone();
        }
        let shape = Arc::new(build());
        built()
            .get_or_insert_default()
            .insert((name, release), shape.clone());
        shape
    }

    fn named(&self, name: &'static str, release: Release) -> Arc<Shape> {
        self.cached(name, release, || {
            let mut shape = Shape::of(Type::Map);
            for row in self.index().type_rows(name).lines() {
                let mut words = row.split_ascii_whitespace().peekable();
                let Some(name) = words.next() else { continue };
                let releases = Releases::of_row(row);
                if releases.contains(release) {
                    let required = words.next_if_eq(&"required").is_some();
                    let value = self.value(&mut words, release);
                    shape.properties.push(Property::new(name, required, value));
                } else {
                    shape.elsewhen.push((name.into(), releases));
                }
            }
            shape
        })
    }

    /// Reads a type and its facts.
    pub fn value(
        &self,
        words: &mut impl Iterator<Item = &'static str>,
        release: Release,
    ) -> Arc<Shape> {
        let formatted = |kind, format| Shape {
            format: Some(format),
            ..Shape::of(kind)
        };
        let mut shared = Arc::new(match words.next().unwrap_or("any") {
            "any" => Shape::of(Type::Any),
            "boolean" => Shape::of(Type::Boolean),
            "integer" | "int64" => Shape::of(Type::Integer),
            "int32" => formatted(Type::Integer, Format::Int32),
            "number" => Shape::of(Type::Number),
            "string" => Shape::of(Type::String),
            "time" => formatted(Type::String, Format::Timestamp),
            "bytes" => formatted(Type::String, Format::Base64),
            "duration" => formatted(Type::String, Format::Duration),
            "int-or-string" => Shape::of(Type::IntOrString),
            "list" => Shape::of(Type::List),
            "map" => Shape::of(Type::Map),
            name => Shape::clone(&self.named(name, release)),
        });
        let shape = Arc::make_mut(&mut shared);
        while let Some(word) = words.next() {
            let (fact, value) = word.split_once('=').unwrap_or((word, ""));
            let (low, high) = value.split_once("..").unwrap_or_default();
            let bound = |text: &str| {
                text.parse().ok().map(|value| Bound {
                    value,
                    exclusive: false,
                })
            };
            match fact {
                "of" => shape.element = Some(self.value(words, release)),
                "size" => (shape.min_size, shape.max_size) = (low.parse().ok(), high.parse().ok()),
                "range" => (shape.minimum, shape.maximum) = (bound(low), bound(high)),
                "enum" => {
                    let kind = shape.kind;
                    shape.choices = value.split('|').map(|text| choice(text, kind)).collect();
                }
                "match" => {
                    let named = self.index().patterns.get(value).cloned();
                    shape.pattern = Some(named.unwrap_or_else(|| Pattern::new(value)));
                }
                "format" if value == "host" => shape.format = Some(Format::Host),
                "format" => shape.format = Format::named(value),
                "step" => shape.multiple_of = value.parse().ok(),
                "nullable" => shape.nullable = true,
                "keys" => shape.list_keys = value.split(',').map(Into::into).collect(),
                "set" => shape.unique_items = true,
                "default" => {
                    shape.default = serde_json::from_str(value)
                        .ok()
                        .map(|json| Node::from_json(&json, Span::default()))
                }
                _ => assert!(fact.starts_with('@'), "bad table fact: {word}"),
            }
        }
        shared
    }
}

fn choice(text: &str, kind: Type) -> Node {
    match kind {
        Type::Integer | Type::Number | Type::Boolean => {
            let json = serde_json::from_str(text).expect("such a choice is JSON");
            Node::from_json(&json, Span::default())
        }
        _ if text.contains('\\') => {
            let text = text.replace(r"\x20", " ").replace(r"\x7c", "|");
            Node::string(&text, Span::default())
        }
        _ => Node::string(text, Span::default()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_every_table_loads_for_every_release() {
        for &(_, name, kind) in Kind::ALL
            .iter()
            .filter(|known| known.2.is_cluster_api() || known.2.is_node_file())
        {
            let shapes = tables_of(kind).iter().flat_map(|table| {
                (0..50).filter_map(move |minor| table.shape(kind, Release::v1(minor)))
            });
            assert!(
                shapes.filter(|shape| shape.properties.len() > 2).count() >= 50,
                "{name}"
            );
        }
    }
}
