//! The kubeadm settings of each node of a kind cluster.

use super::run::Checker;
use crate::contents::kind::{self, KindNode};
use crate::model::Object;
use crate::rules::Stage;
use crate::view::{Kubeadm, NodeContext};
use crate::{schema, tables};

impl Checker<'_> {
    pub(super) fn boot_kind(&mut self, cluster: &Object) {
        let source = self.cx.source(cluster.root.span.file);
        let Some(shared) = kind::patches_of(cluster.root(), &source) else {
            return;
        };
        for node in kind::nodes(cluster, self.cx.versions.kubernetes) {
            let Some(own) = kind::patches_of(node.field, &source) else {
                continue;
            };
            let patches: Vec<&Object> = shared.iter().chain(&own).collect();
            // With no release to go by, each API that a patch is written for gets its turn.
            let is_used = |version: &&str| match node.target {
                Some(target) => kind::kubeadm_version(target.release) == *version,
                None => patches.iter().any(|it| kind::version_meant(it) == *version),
            };
            for version in ["v1beta3", "v1beta4"].into_iter().filter(is_used) {
                self.boot_kind_node(node, &patches, version);
            }
        }
    }

    fn boot_kind_node(&mut self, node: KindNode, patches: &[&Object], version: &str) {
        let release = node.target.map(|target| target.release);
        let mut documents = kind::documents(node, patches, version);
        // The rule on kind's patches reports these faults, where they are written.
        for document in &mut documents {
            if let Some(shape) =
                tables::node_document_shape(document.kind, &document.version, release)
            {
                *document = schema::without_doubts(
                    document,
                    &schema::check(document.root(), &shape, release),
                );
            }
        }
        let documents: Vec<&Object> = documents.iter().collect();
        let context = NodeContext {
            target: node.target,
            ..NodeContext::default()
        };
        if let Some(file) = Kubeadm::file(&documents) {
            let file = file.used_in(context);
            self.settings(&file, Stage::Admission, None);
            self.settings(&file, Stage::Boot, None);
        }
    }
}
