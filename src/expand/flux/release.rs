//! A HelmRelease: its name, its values and its post-renderers.

use base64::Engine;

use crate::expand::helm::Layer;
use crate::expand::places::{Places, only_document};
use crate::model::Object;
use crate::source::FileId;
use crate::template::{Hole, Placeholders};
use crate::yaml::{self, Node, OffsetMap};

pub const HELM_GROUP: &str = "helm.toolkit.fluxcd.io";

/// What lies under one key of a ConfigMap or a Secret.
pub enum Supplied {
    Object(Object),
    /// A file that a kustomization's generator puts there.
    File(FileId),
}

/// Finds a ConfigMap or a Secret by its kind, its name and the key that is wanted.
pub type Find<'a> = &'a mut dyn FnMut(&str, &str, &str) -> Option<Supplied>;

pub struct HelmRelease<'a>(pub &'a Object);

impl<'a> HelmRelease<'a> {
    /// One with no chart is a patch for another.
    pub fn of(object: &'a Object) -> Option<Self> {
        let has = |path| object.root.at(path).is_some();
        let is_one = object.group == HELM_GROUP && object.kind_name == "HelmRelease";
        (is_one && (has("spec.chart.spec.chart") || has("spec.chartRef"))).then_some(Self(object))
    }

    pub fn setting(&self, path: &str) -> Option<&'a Node> {
        self.0.root.get("spec")?.at(path)
    }

    pub fn name(&self) -> Node {
        let root = &self.0.root;
        let own = root.at("metadata.name").unwrap_or(root);
        match (self.setting("releaseName"), self.setting("targetNamespace")) {
            (Some(given), _) => given.clone(),
            (None, Some(target)) => {
                let [target, name] = [target, own].map(|it| it.text().unwrap_or_default());
                Node::string(&format!("{target}-{name}"), own.span)
            }
            (None, None) => own.clone(),
        }
    }

    pub fn namespace(&self) -> Option<&'a Node> {
        self.setting("targetNamespace")
            .or(self.0.root.at("metadata.namespace"))
    }

    /// The settings of a kustomization that does what its post-renderers do.
    pub fn post_rendering(&self) -> Option<Node> {
        let renderers = self.setting("postRenderers")?;
        let mut settings = Node::map(Vec::new(), renderers.span);
        for key in [
            "patches",
            "patchesStrategicMerge",
            "patchesJson6902",
            "images",
        ] {
            let lists = renderers.items().iter();
            let lists = lists.filter_map(|renderer| renderer.get("kustomize")?.get(key));
            let mut items: Vec<Node> = lists.flat_map(Node::items).cloned().collect();
            items.extend(renderers.is_unknown().then(|| renderers.clone()));
            settings.set(key, Node::list(items, renderers.span));
        }
        Some(settings)
    }

    /// Each of `valuesFrom`, and then `values`.
    pub fn layers(&self, places: &Places, find: Find) -> Vec<Layer> {
        let inline = self.setting("values");
        let references = self.setting("valuesFrom");
        let (mut layers, mut last) = (Vec::new(), Vec::new());
        // Something that cannot be followed may have changed any of it.
        if self.0.partial {
            return vec![Layer::Unseen(Hole::of(self.0.root.to_json().to_string()))];
        }
        layers.extend(
            references
                .filter(|it| it.is_unknown())
                .map(|it| Layer::Unseen(Hole::of(it.text()))),
        );
        for (position, reference) in references.map_or(&[][..], Node::items).iter().enumerate() {
            let [kind, name] = ["kind", "name"].map(|key| reference.text_at(key).unwrap_or("?"));
            let key = reference.text_at("valuesKey").unwrap_or("values.yaml");
            let content = content(find(kind, name, key), kind, key, places);
            let cause = Hole::of((kind, name, key));
            let Some(target) = reference.get("targetPath") else {
                layers.push(content.as_layer(cause, places));
                continue;
            };
            layers.push(content.as_assignment(target, cause));
            // It wins over an inline value only through a parent map that the two happen to share.
            let path = target.text().unwrap_or_default();
            if inline.is_some_and(|inline| inline.at(path).is_some()) {
                let wins = position == 0 && path.contains('.');
                let content = if wins { content } else { Content::Unseen };
                last.push(content.as_assignment(target, cause));
            }
        }
        layers.extend(inline.map(|values| Layer::Inline(values.clone(), Placeholders::Holes)));
        layers.append(&mut last);
        layers
    }
}

enum Content {
    Text(Node),
    File(FileId),
    /// A Secret's text. Its keys are used, and its values only to tell whether they have changed.
    Secret(Node),
    /// Encrypted, with its text.
    Sealed(Hole),
    Unseen,
}

fn content(supplied: Option<Supplied>, kind: &str, key: &str, places: &Places) -> Content {
    let object = match supplied {
        Some(Supplied::Object(object)) if !object.partial => object,
        Some(Supplied::File(id)) if kind == "ConfigMap" => return Content::File(id),
        Some(Supplied::File(id)) => {
            let file = places.inputs.parsed(id).ok();
            return Content::Sealed(Hole::of(file.as_ref().map(|it| it.text.as_str())));
        }
        _ => return Content::Unseen,
    };
    let under = |field| object.root.get(field).and_then(|map| map.get(key));
    let Some(value) = under("stringData").or(under("data")) else {
        return Content::Unseen;
    };
    let text = value.text().unwrap_or_default();
    match (kind, under("stringData")) {
        _ if object.root.get("sops").is_some() => Content::Sealed(Hole::of(text)),
        ("ConfigMap", _) => Content::Text(value.clone()),
        (_, Some(_)) => Content::Secret(value.clone()),
        (_, None) => match base64::engine::general_purpose::STANDARD.decode(text) {
            Ok(bytes) => {
                Content::Secret(Node::string(&String::from_utf8_lossy(&bytes), value.span))
            }
            Err(_) => Content::Sealed(Hole::of(text)),
        },
    }
}

impl Content {
    fn as_layer(&self, cause: Hole, places: &Places) -> Layer {
        match self {
            Self::Text(text) => Layer::Inline(places.embedded(text), Placeholders::Holes),
            Self::File(id) => Layer::File(*id),
            Self::Secret(text) => {
                let stream = OffsetMap::at(text.span).parse(text.text().unwrap_or_default());
                Layer::Inline(blurred(&only_document(stream, text)), Placeholders::Holes)
            }
            Self::Sealed(hole) => Layer::Unseen(*hole),
            Self::Unseen => Layer::Unseen(cause),
        }
    }

    /// As `--set` reads it, or `--set-string` if it is in quotes.
    fn as_assignment(&self, target: &Node, cause: Hole) -> Layer {
        let (text, span) = match self {
            Self::Text(text) if !text.is_unknown() => {
                (text.text().unwrap_or_default().to_owned(), text.span)
            }
            Self::Text(text) | Self::Secret(text) => {
                (Hole::of(text.text()).to_string(), target.span)
            }
            Self::Sealed(hole) => (hole.to_string(), target.span),
            Self::File(_) | Self::Unseen => (cause.to_string(), target.span),
        };
        let unquoted = |mark| text.strip_prefix(mark)?.strip_suffix(mark);
        let quoted = unquoted('"').or(unquoted('\''));
        Layer::Set {
            text: format!(
                "{}={}",
                target.text().unwrap_or_default(),
                quoted.unwrap_or(&text)
            ),
            keeps_text: quoted.is_some(),
            spans: [target.span, span],
        }
    }
}

/// The same keys, with every value unknown.
fn blurred(node: &Node) -> Node {
    if !node.is_map() {
        let hole = Hole::of(node.to_json().to_string()).to_string();
        return Node::new(yaml::Value::Unknown(hole.into()), node.span);
    }
    let entries = node.entries().map(|it| it.with_value(blurred(&it.value)));
    Node::map(entries.collect(), node.span)
}
