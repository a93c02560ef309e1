//! HelmChartProxies, ClusterResourceSets, and what the latter's resources install.

use crate::contents::Content;
use crate::contents::add_ons::Supplies;
use crate::grammar::selector::Requirement;
use crate::grammar::stand_in;
use crate::model::{Field, Kind, Object, OrDefault, Read, Skip};
use crate::rules::repository::spot::{Held, Spot};
use crate::source::FileId;
use crate::view::Machines;
use smol_str::SmolStr;

const TOPOLOGY_LABEL: &str = "topology.cluster.x-k8s.io/owned";

pub struct AddOn {
    pub held: Held,
    pub selector: Read<Vec<Requirement>>,
}

impl AddOn {
    pub const CHART_PROXY: &str = "HelmChartProxy";

    pub fn of(unit: FileId, object: &Object) -> Option<Self> {
        let is_chart = object.kind_name == Self::CHART_PROXY;
        (is_chart || object.kind == Kind::ClusterResourceSet).then(|| Self {
            selector: requirements(object.spec().get("clusterSelector"))
                // A ClusterResourceSet with an empty selector is refused.
                .and_then(|all| {
                    (is_chart || !all.is_empty())
                        .then_some(all)
                        .ok_or(Skip::Unknown)
                }),
            held: Held {
                unit,
                object: object.clone(),
            },
        })
    }

    pub fn is_chart(&self) -> bool {
        self.held.object.kind != Kind::ClusterResourceSet
    }

    pub fn spec(&self) -> Field<'_> {
        self.held.object.spec()
    }

    pub fn selector_field(&self) -> Field<'_> {
        self.spec().get("clusterSelector")
    }

    pub fn title(&self) -> String {
        let object = &self.held.object;
        format!("{} `{}`", object.kind_name, object.name)
    }

    /// Whether a Cluster has the labels, in whichever namespace.
    pub fn matches_labels(&self, cluster: &Object) -> Read<bool> {
        let mut verdict = Ok(true);
        for requirement in self.selector.as_ref().map_err(|skip| *skip)? {
            match holds(requirement, cluster) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(skip) => verdict = Err(skip),
            }
        }
        verdict
    }

    pub fn selects(&self, cluster: &Object) -> Read<bool> {
        let own = &self.held.object;
        if !own.shares_namespace(cluster.namespace.as_deref()) {
            return Ok(false);
        }
        match self.matches_labels(cluster)? {
            true if own.namespace != cluster.namespace => Err(Skip::Unknown),
            verdict => Ok(verdict),
        }
    }
}

fn requirements(selector: Field) -> Read<Vec<Requirement>> {
    let (labels, expressions) = (
        selector.get("matchLabels"),
        selector.get("matchExpressions"),
    );
    selector.closed()?;
    labels.closed()?;
    expressions.closed()?;
    let text = |field: Field| field.text().map(Object::comparable);
    let mut all = Vec::new();
    for label in labels.entries() {
        all.push(Requirement::pair(label.key().str()?, &text(label)?));
    }
    for expression in expressions.items() {
        expression.get("values").closed()?;
        let values = expression.get("values").items();
        let values = values.map(|value| text(value).map(String::from));
        let [key, operator] = ["key", "operator"].map(|key| expression.get(key).str());
        let requirement = Requirement::expression(key?, operator?, values.collect::<Read<_>>()?);
        all.push(requirement.ok_or(Skip::Unknown)?);
    }
    Ok(all)
}

/// The keys of all the labels that the live Cluster may have.
pub fn label_keys(cluster: &Object) -> Read<Vec<&str>> {
    let labels = cluster.metadata().get("labels");
    labels.closed()?;
    let written = labels.entries().map(|label| label.key().str());
    written
        .chain([Machines::CLUSTER_LABEL, TOPOLOGY_LABEL].map(Ok))
        .collect()
}

/// A label as the live Cluster has it.
pub fn label(cluster: &Object, key: &str) -> Read<Option<SmolStr>> {
    if cluster.spec().get("topology").is_set() == Ok(true) {
        match key {
            Machines::CLUSTER_LABEL => return Ok(Some(cluster.name.clone())),
            TOPOLOGY_LABEL => return Ok(Some(SmolStr::default())),
            _ => {}
        }
    }
    let labels = cluster.metadata().get("labels");
    if labels.entries().any(|label| label.key().str().is_err()) {
        return Err(Skip::Unknown);
    }
    labels.get(key).text().map(Object::comparable).optional()
}

pub fn holds(requirement: &Requirement, cluster: &Object) -> Read<bool> {
    let label = label(cluster, &requirement.key)?;
    let values = requirement.values();
    // One variable has one value, so equal texts match whatever that is.
    if let Some(label) = &label
        && !values.is_empty()
        && values.iter().all(|value| value != label)
        && (stand_in::has_placeholder(label)
            || values.iter().any(|it| stand_in::has_placeholder(it)))
    {
        return Err(Skip::Unknown);
    }
    Ok(requirement.holds(label.as_deref()))
}

/// A ConfigMap or a Secret, which a ClusterResourceSet may apply.
pub struct Resource {
    pub kind: SmolStr,
    pub name: SmolStr,
    pub namespace: Option<SmolStr>,
    /// Its data.
    pub spot: Spot,
    /// `None` if it is not all known.
    pub content: Option<u64>,
    pub supplies: Supplies,
}

impl Resource {
    pub fn of(unit: FileId, object: &Object) -> Self {
        let maps = ["data", "stringData"].map(|key| object.root().get(key));
        let mut supplies = Supplies::default();
        for value in maps.into_iter().flat_map(Field::entries) {
            let content = match object.kind {
                Kind::Secret => Content::of_secret(object, value.name()),
                _ => Content::of_string(value),
            };
            if let Ok(content) = content {
                supplies.add_manifests(&content.text);
            }
        }
        let written = maps.into_iter().filter_map(Field::written);
        let content = written.fold(0, |sum, map| sum ^ map.content_hash());
        let is_known = maps.iter().all(|map| map.closed() == Ok(()));
        let shown = maps.into_iter().find(|map| map.written().is_some());
        Self {
            kind: object.kind_name.clone(),
            name: object.name.clone(),
            namespace: object.namespace.clone(),
            // A finding must not show what a Secret holds, so it points at the key.
            spot: Spot::brief(
                unit,
                shown.map_or(object.metadata().get("name"), Field::key),
            ),
            content: is_known.then_some(content),
            supplies,
        }
    }
}
