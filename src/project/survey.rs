//! One look through the text of every file, for what bears on all the others: CRDs, pinned releases,
//! and which kinds exist at all. Only the few files with a CRD or a pin are parsed.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::discovery::Clues;
use super::form;
use super::pins::{self, Pin};
use super::store::Store;
use crate::check::clusterctl;
use crate::model::{File, Finding, Kind, Object, is_cluster_api_group};
use crate::parallel;
use crate::source::{FileId, Marker, Text};
use crate::tables::Crd;
use crate::yaml::templates;

/// So many files are one job for a thread.
const FILES_IN_A_RUN: usize = 32;
/// The kinds that may hold a chart's values or a script.
const INSTALLERS: [&str; 7] = [
    "Application",
    "ApplicationSet",
    "ConfigMap",
    "HelmChart",
    "HelmChartProxy",
    "HelmRelease",
    "Job",
];

#[derive(Clone, Default)]
pub struct Survey {
    pub crds: Vec<Crd>,
    pub pins: Vec<Pin>,
    /// Each kind that a ytt overlay matches, with the overlay's file.
    pub overlaid: Vec<(SmolStr, Arc<Path>)>,
    pub clues: Clues,
    /// What is wrong in clusterctl's configuration, which is no unit.
    pub faults: Vec<Finding>,
    /// The files that may hold a CRD or a pin.
    pub bearing: Vec<FileId>,
    /// The files that may be templates or scripts with manifests in them.
    pub templates: Vec<FileId>,
    /// Every kind that some document may have. A link to any other leads nowhere.
    pub kinds: FxHashSet<SmolStr>,
}

impl Survey {
    pub fn of(files: &[FileId], store: &Store) -> Self {
        let runs: Vec<&[FileId]> = files.chunks(FILES_IN_A_RUN).collect();
        let surveys = parallel::map(&runs, |&run| {
            let mut survey = Self::default();
            // A file that cannot be read is reported when its unit is loaded.
            for file in run.iter().flat_map(|&id| store.open(id)) {
                survey.look_at(file, store);
            }
            survey
        });
        surveys.into_iter().fold(Self::default(), Self::join)
    }

    pub fn join(mut self, other: Self) -> Self {
        self.crds.extend(other.crds);
        self.pins.extend(other.pins);
        self.overlaid.extend(other.overlaid);
        self.clues.join(other.clues);
        self.faults.extend(other.faults);
        self.bearing.extend(other.bearing);
        self.templates.extend(other.templates);
        self.kinds.extend(other.kinds);
        self
    }

    fn look_at(&mut self, file: Arc<File>, store: &Store) {
        let (mut has_crd, mut has_provider, mut has_deployment) = (false, false, false);
        let kinds = kinds_in(file.text.as_str());
        // A plain manifest is spared the searches for what installs Cluster API.
        let may_install = kinds.is_empty() || kinds.iter().any(|kind| INSTALLERS.contains(kind));
        self.clues.note_file(&file);
        if form::may_be_a_template(&file) {
            self.templates.push(file.id);
        }
        for kind in kinds {
            has_crd |= kind == Kind::CustomResourceDefinition.name();
            has_provider |= kind.ends_with("Provider");
            has_deployment |= kind == "Deployment";
            self.clues.note(kind, &file);
            if !self.kinds.contains(kind) {
                self.kinds.insert(kind.into());
            }
        }
        let overlaid = templates::kinds_of_ytt_overlays(file.text.as_str());
        self.overlaid
            .extend(overlaid.map(|kind| (kind.into(), file.path.clone())));
        if may_install && pins::may_run_clusterctl(&file) {
            self.bearing.push(file.id);
            self.pins
                .extend(pins::in_script(file.text.as_str(), &file.path, store.files));
        }
        let may_hold_values = may_install && pins::may_hold_values(&file);
        let may_pin = has_provider
            || may_hold_values
            || (has_deployment && file.contains(pins::PROVIDER_LABEL))
            || pins::may_be_clusterctl_config(&file);
        let may_define = has_crd && file.may_matter();
        if !may_pin && !may_define {
            return store.hold(file);
        }
        self.bearing.push(file.id);
        store.parse(&file);
        store.keep(&file);
        let objects = file.objects();
        for object in &objects {
            if is_provider_crd(object, &objects) {
                self.crds.extend(Crd::all_in(object));
            }
            self.pins.extend(pins::in_object(object, &file.path));
            self.faults.extend(clusterctl::faults(object));
            if may_hold_values && object.kind != Kind::CustomResourceDefinition {
                self.pins.extend(pins::in_values(&object.root, &file));
            }
        }
    }
}

/// The kinds of a text's documents, and perhaps more.
fn kinds_in(text: &str) -> Vec<&str> {
    static KIND: Marker = Marker::new("kind");
    let (mut top, mut nested) = (Vec::new(), Vec::new());
    for at in KIND.places_in(text) {
        let after_key = text[at + "kind".len()..].trim_start_matches(['"', '\'', ' ']);
        let Some(value) = after_key.strip_prefix(':') else {
            continue;
        };
        let value = value.trim_start_matches(['"', '\'', ' ', '\t', '\r', '\n']);
        let kind = &value[..value.bytes().take_while(u8::is_ascii_alphanumeric).count()];
        if at == 0 || text.as_bytes()[at - 1] == b'\n' {
            top.push(kind);
        } else {
            nested.push(kind);
        }
    }
    // An indented `kind` is a reference's, unless the file is JSON, a List, or indented as a whole.
    if top.is_empty() || top.iter().any(|kind| kind.ends_with("List")) {
        top.append(&mut nested);
    }
    top
}

/// A repository may keep CRDs of all sorts, with samples that are never applied.
fn is_provider_crd(object: &Object, beside: &[Object]) -> bool {
    if object.kind != Kind::CustomResourceDefinition {
        return false;
    }
    let Some(group) = object.root.text_at("spec.group") else {
        return false;
    };
    (is_cluster_api_group(group) && !group.starts_with("clusterctl."))
        || beside.iter().any(|other| other.group == group)
}

fn objects_in(bytes: Vec<u8>) -> Vec<Object> {
    File::new(
        FileId(u32::MAX),
        Path::new("").into(),
        Text::decode(bytes),
        Arc::default(),
    )
    .objects()
}

/// The CustomResourceDefinitions in one file.
pub fn definitions(bytes: Vec<u8>) -> Vec<Crd> {
    objects_in(bytes).iter().flat_map(Crd::all_in).collect()
}

/// Whether a file holds a Kubernetes object of any kind.
pub fn holds_objects(bytes: Vec<u8>) -> bool {
    objects_in(bytes)
        .iter()
        .any(|object| !object.kind_name.is_empty() && !object.version.is_empty())
}
