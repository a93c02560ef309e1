//! The `valuesTemplate` of a HelmChartProxy: sprig's functions, on the live objects of a Cluster.

use super::convert::{Conversion, Placeholders};
use super::function::Function;
use super::run::{Library, Run};
use super::traced::Traced;
use super::tree::Tree;
use super::value::{Failure, Trace};
use super::work::Dialect;
use super::{builtins, helm, sprig};
use crate::grammar::placeholder;
use crate::grammar::version::Release;
use crate::model::Object;
use crate::source::FileId;
use crate::yaml::Node;

/// Controllers and the API server fill these in, in one API version of the Cluster or the other.
const FILLED_TEXTS: &str = "\
    metadata.creationTimestamp metadata.namespace metadata.resourceVersion metadata.uid \
    spec.controlPlaneEndpoint.host spec.controlPlaneRef.apiGroup spec.controlPlaneRef.apiVersion \
    spec.controlPlaneRef.kind spec.controlPlaneRef.name spec.controlPlaneRef.namespace \
    spec.infrastructureRef.apiGroup spec.infrastructureRef.apiVersion spec.infrastructureRef.kind \
    spec.infrastructureRef.name spec.infrastructureRef.namespace";
const FILLED_OTHERS: &str =
    "metadata.finalizers metadata.generation spec.controlPlaneEndpoint.port status";

/// Helm's own functions that sprig lacks.
const OF_HELM: &str = "\
    fromJsonArray fromToml fromYaml fromYamlArray include lookup mustToToml mustToYaml required toToml \
    toYaml toYamlPretty tpl";

pub struct Values {
    tree: Tree,
    pub has_actions: bool,
}

pub fn parse(text: &str) -> Result<Values, Failure> {
    match super::parse::parse(text, FileId::default(), &find) {
        Ok(tree) => Ok(Values {
            tree,
            has_actions: text.contains("{{"),
        }),
        // A variable inside an action is filled in before Go reads it.
        Err((Failure::Syntax(_), _)) if has_variable_in_action(text) => {
            Err(Failure::Unknown(super::NEEDS_VARIABLE.to_owned()))
        }
        Err((failure, _)) => Err(failure),
    }
}

fn has_variable_in_action(text: &str) -> bool {
    let mut actions = text
        .split("{{")
        .skip(1)
        .filter_map(|rest| rest.split("}}").next());
    actions.any(|action| placeholder::is_in(action) || action.contains("$$"))
}

/// All of sprig, also what reads the clock or the environment.
fn find(name: &str) -> Option<&'static Function> {
    match name {
        "env" | "expandenv" => helm::find("getHostByName"),
        _ if OF_HELM.split(' ').any(|own| own == name) => None,
        _ => sprig::find(name)
            .or_else(|| builtins::find(name))
            .or_else(|| helm::find(name)),
    }
}

impl Values {
    /// The output as far as the run got. What is not known is printed as a variable.
    pub fn render(&self, cluster: &Object) -> (String, Result<(), Failure>) {
        let conversion = Conversion {
            placeholders: Placeholders::Kept { may_be_empty: true },
            trace: &|_| Trace::None,
        };
        let (mut library, mut output) = (Library::default(), Traced::default());
        library.add(&self.tree);
        let mut run = Run::new(&library, Dialect::ClusterApi(Release::v1(12)));
        run.work.prints_holes = true;
        let outcome = run.render(&self.tree, &conversion.value(&roots(cluster)), &mut output);
        (output.into_parts().0, outcome)
    }
}

fn roots(cluster: &Object) -> Node {
    let span = cluster.root.span;
    let mut roots = Node::map(Vec::new(), span);
    roots.set("Cluster", live(cluster));
    for part in ["ControlPlane", "InfraCluster"] {
        for key in ["apiVersion", "kind", "metadata", "spec", "status"] {
            roots.set_keys(&[part, key], Node::unknown(span));
        }
    }
    roots
}

fn live(cluster: &Object) -> Node {
    let (mut root, unknown) = (cluster.root.clone(), Node::unknown(cluster.root.span));
    if cluster.partial || has_open_map(&root) {
        return unknown;
    }
    for path in FILLED_TEXTS.split(' ').chain(FILLED_OTHERS.split(' ')) {
        if root
            .at(path)
            .is_none_or(|node| node.is_null() || node.text() == Some(""))
        {
            root.set(path, unknown.clone());
        }
    }
    // Whatever applies the Cluster adds some of these.
    for path in ["metadata.annotations", "metadata.labels"] {
        if root.at(path).is_none_or(Node::is_null) {
            root.set(path, unknown.clone());
        }
    }
    if root.at("spec.topology").is_some() {
        let name = Node::string(&cluster.name, unknown.span);
        root.set_keys(
            &["metadata", "labels", "cluster.x-k8s.io/cluster-name"],
            name,
        );
        // The class gives variables their defaults, and the two API versions name the class differently.
        for key in ["variables", "class", "classRef", "classNamespace"] {
            root.set_keys(&["spec", "topology", key], unknown.clone());
        }
    }
    root
}

/// A run takes a key that is not written for missing, which in such a map it need not be.
fn has_open_map(node: &Node) -> bool {
    (node.is_map() && (node.is_open() || node.entries().any(|entry| entry.key_is_unknown())))
        || node.children().any(has_open_map)
}
