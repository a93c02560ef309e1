//! What a template sees besides its values: `.Chart`, `.Files`, `.Capabilities` and the rest.

use super::chart::Chart;
use super::values::Scoped;
use crate::template::{Conversion, Form, Map, Placeholders, Value};
use crate::yaml::Node;

/// What `helm template` takes a cluster to be.
const KUBERNETES_MINOR: &str = "36";
const HELM_VERSION: &str = "v4.2.0";
const API_VERSIONS: &str = "\
    v1 admissionregistration.k8s.io/v1 apiextensions.k8s.io/v1 apiextensions.k8s.io/v1beta1 apps/v1 \
    authentication.k8s.io/v1 authorization.k8s.io/v1 autoscaling/v1 autoscaling/v2 batch/v1 batch/v1beta1 \
    certificates.k8s.io/v1 coordination.k8s.io/v1 discovery.k8s.io/v1 events.k8s.io/v1 extensions/v1beta1 \
    flowcontrol.apiserver.k8s.io/v1 networking.k8s.io/v1 networking.k8s.io/v1beta1 node.k8s.io/v1 policy/v1 \
    policy/v1beta1 rbac.authorization.k8s.io/v1 rbac.authorization.k8s.io/v1beta1 resource.k8s.io/v1 \
    scheduling.k8s.io/v1 storage.k8s.io/v1 storage.k8s.io/v1beta1";

pub fn map_of<const N: usize>(pairs: [(&str, Value); N]) -> Value {
    let mut map = Map::default();
    for (key, value) in pairs {
        map.insert(key, value);
    }
    map.into()
}

pub fn default_capabilities() -> Value {
    let version = Value::from(format!("v1.{KUBERNETES_MINOR}.0"));
    let kubernetes = map_of([
        ("Version", version.clone()),
        ("GitVersion", version),
        ("Major", "1".into()),
        ("Minor", KUBERNETES_MINOR.into()),
    ]);
    map_of([
        ("KubeVersion", kubernetes),
        (
            "APIVersions",
            API_VERSIONS.split(' ').map(Value::from).collect(),
        ),
        ("HelmVersion", map_of([("Version", HELM_VERSION.into())])),
    ])
}

/// The dot of a chart's templates, and of each chart below it. `shared` is the same for all.
pub fn roots<'a>(
    scoped: &Scoped<'a>,
    shared: &[(&str, Value)],
    all: &mut Vec<(&'a Chart, Value)>,
) -> Value {
    let chart = scoped.chart;
    let mut subcharts = Map::default();
    for subchart in &scoped.subcharts {
        subcharts.insert(&subchart.chart.name, roots(subchart, shared, all));
    }
    let mut root = Map::default();
    for (key, value) in shared {
        root.insert(key, value.clone());
    }
    root.insert("Values", scoped.values.clone());
    root.insert("Chart", metadata(chart));
    root.insert("Files", Form::Files(chart.attachments.clone()));
    root.insert("Subcharts", subcharts);
    let root = Value::from(root);
    all.push((chart, root.clone()));
    root
}

fn metadata(chart: &Chart) -> Map {
    let mut map = as_struct(&chart.metadata);
    for key in [
        "AppVersion",
        "Description",
        "Home",
        "Icon",
        "KubeVersion",
        "Type",
    ] {
        if !map.entries.contains_key(key) {
            map.insert(key, "");
        }
    }
    for key in ["Dependencies", "Keywords", "Maintainers", "Sources"] {
        if !map.entries.contains_key(key) {
            map.insert(key, Value::from_iter([]));
        }
    }
    let annotations = chart.metadata.get("annotations");
    let conversion = Conversion::of_file(Placeholders::Text);
    let annotations = Map {
        holds_strings: true,
        ..annotations.map(|it| conversion.map(it)).unwrap_or_default()
    };
    map.insert("Annotations", annotations);
    map.insert("Name", chart.name.as_str());
    map.insert("IsRoot", !chart.path.contains('/'));
    map
}

/// Go's fields start with a capital, and hold a version such as `1.0` as text.
fn as_struct(node: &Node) -> Map {
    let mut map = Map::default();
    for entry in node.entries().filter(|entry| !entry.value.is_null()) {
        let name = match entry.key.split_at_checked(1) {
            _ if entry.key == "apiVersion" => "APIVersion".to_owned(),
            _ if entry.key == "url" => "URL".to_owned(),
            Some((first, rest)) => first.to_uppercase() + rest,
            None => continue,
        };
        map.insert(&name, field(&entry.value));
    }
    map
}

fn field(node: &Node) -> Value {
    let value = Conversion::of_file(Placeholders::Text).value(node);
    match &value.form {
        Form::Float(_) => Value::from(crate::template::plain(&value)).with_trace(value.trace),
        Form::List(_) => node.items().iter().map(field).collect(),
        Form::Map(_) => as_struct(node).into(),
        _ => value,
    }
}
