//! The role of a file, and every guess about one. A guess lowers findings with its reason, or is counted.

use std::path::Path;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::files::Files;
use super::form;
use super::request::Request;

use crate::expand::kustomize::{self, FILE_NAMES, Graph, Use};

use crate::model::{File, Kind, Object, Unchecked, is_cluster_api_group};
use crate::source::{Marker, paths};
use crate::yaml::{ProblemKind, Stream, templates};

/// They mark a template or an example, which may hold manifests once it is rendered or copied.
pub const TEMPLATE_ENDINGS: [&str; 16] = [
    "dist", "envsubst", "erb", "example", "gotmpl", "in", "j2", "jinja", "jinja2", "mustache",
    "sample", "template", "tftpl", "tmpl", "tpl", "tt",
];

const ERRORS_TRIED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    /// Applied as it is written.
    Manifest,
    /// A kustomize resource. Overlays may fill in anything, so it is checked in their builds.
    Base,
    /// A kustomize patch: partial, and never a reference's target.
    Patch,
    /// Seems to be a patch, or a test's assertion, that no kustomization uses.
    Fragment,
    /// A top-level kustomization.
    Build,
    /// What templates make where nothing deploys them, such as a chart on its defaults.
    Preview,
    /// Nobody applies it, and nobody asked for it by name.
    Unapplied(&'static str),
}

impl FileRole {
    /// The role that a file's place gives it. Only its content can show a manifest to be a fragment.
    pub fn of(path: &Path, graph: &Graph, request: &Request, files: &dyn Files) -> Self {
        if let Some(what) = unapplied(path, request, files) {
            return Self::Unapplied(what);
        }
        match graph.use_of(path) {
            _ if kustomize::is_kustomization(path) => Self::Build,
            None => Self::Manifest,
            Some(Use::Resource) => Self::Base,
            Some(Use::Patch) => Self::Patch,
        }
    }

    /// Whether its objects reach a cluster as they are.
    pub fn is_applied(self) -> bool {
        matches!(self, Self::Manifest | Self::Build)
    }

    pub fn is_partial(self) -> bool {
        matches!(self, Self::Patch | Self::Fragment)
    }
}

pub fn unapplied(path: &Path, request: &Request, files: &dyn Files) -> Option<&'static str> {
    static FOLDERS: [Marker; 3] = [
        Marker::new("testdata"),
        Marker::new("samples"),
        Marker::new("vendor"),
    ];
    if !FOLDERS.iter().any(|name| name.is_in_path(path)) {
        return None;
    }
    // To name a file, or a folder of such files, is to ask for it.
    let is_asked_for = |folder: &Path| {
        request.named.contains(path)
            || request.builds.iter().any(|build| build.starts_with(folder))
            || request
                .folders
                .iter()
                .any(|walked| walked.starts_with(folder))
    };
    let folder = path.parent()?;
    if folder.ends_with("config/samples") && is_named_like_a_stub(path) && !is_asked_for(folder) {
        return Some("kubebuilder sample");
    }
    let is_vendored = |folder: &Path| {
        folder.ends_with("vendor")
            && files.is_file(&folder.with_file_name("go.mod"))
            && !is_asked_for(folder)
    };
    if folders_in_repository(folder, files).any(is_vendored) {
        return Some("vendored Go module");
    }
    let testdata =
        folders_in_repository(folder, files).find(|folder| folder.ends_with("testdata"))?;
    let is_in_module = testdata
        .ancestors()
        .any(|folder| files.is_file(&folder.join("go.mod")));
    (is_in_module && !is_asked_for(testdata)).then_some("data of a Go test")
}

/// kubebuilder writes `group_version_kind.yaml`, and a kustomization that lists those.
fn is_named_like_a_stub(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let version = stem
        .rsplit('_')
        .nth(1)
        .and_then(|part| part.strip_prefix('v'));
    version.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        || kustomize::is_kustomization(path)
}

/// Whether a file that no kustomization names holds fragments: patches that are left over or that
/// a script applies, or a test's assertions.
pub fn is_fragment(
    file: &File,
    objects: &[Object],
    is_placed_like_a_patch: bool,
    lacks_fields: &dyn Fn(&Object) -> bool,
) -> bool {
    static DIRECTIVE: Marker = Marker::new("$patch");
    if file.has(&DIRECTIVE)
        && objects
            .iter()
            .any(|object| kustomize::has_directive(&object.root))
    {
        return true;
    }
    // A provider's schema requires so little that it cannot tell a patch from the whole.
    let is_a_providers =
        |object: &Object| object.kind == Kind::Other && is_cluster_api_group(&object.group);
    !objects.is_empty()
        && is_placed_like_a_patch
        && (is_assertion(&file.path) || !holds_a_cluster(objects))
        && (objects.iter().all(is_a_providers) || objects.iter().any(lacks_fields))
}

/// Whether a Cluster comes with the control plane that it names. A patch has no need of both.
fn holds_a_cluster(objects: &[Object]) -> bool {
    let names: FxHashSet<(&str, &str)> = objects
        .iter()
        .map(|object| (&*object.kind_name, &*object.name))
        .collect();
    let mut clusters = objects.iter().filter(|object| object.kind == Kind::Cluster);
    clusters.any(|cluster| {
        let [kind, name] = ["spec.controlPlaneRef.kind", "spec.controlPlaneRef.name"]
            .map(|path| cluster.root.text_at(path).unwrap_or_default());
        names.contains(&(kind, &Object::comparable(name)))
    })
}

/// A folder and those above it, as far as they lie below the repository's root. Where the checkout lies says nothing.
fn folders_in_repository<'a>(
    folder: &'a Path,
    files: &'a dyn Files,
) -> impl Iterator<Item = &'a Path> {
    let is_below_root = |folder: &&Path| {
        folder
            .parent()
            .is_some_and(|parent| files.is_in_repository(parent))
    };
    folder.ancestors().take_while(is_below_root)
}

/// Whether a folder is kept for patches, or has a kustomization that is only built after it is rendered.
pub fn is_folder_of_patches(folder: &Path, files: &dyn Files) -> bool {
    static TEMPLATES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let name = |ending| format!("kustomization.yaml.{ending}");
        TEMPLATE_ENDINGS.iter().map(name).collect()
    });
    let may_be_one = folder.iter().rev().take(2).any(|name| name == "patches");
    (may_be_one
        && folders_in_repository(folder, files)
            .take(2)
            .any(|folder| folder.ends_with("patches")))
        || files.holds_any(folder, &TEMPLATES)
}

pub fn has_word(path: &Path, wanted: &[&str]) -> bool {
    let mut words = paths::file_name(path).split(|byte| !byte.is_ascii_alphabetic());
    words.any(|word| wanted.iter().any(|it| it.as_bytes() == word))
}

fn is_assertion(path: &Path) -> bool {
    has_word(path, &["assert", "assertion", "assertions"])
}

pub fn is_named_like_a_patch(path: &Path, files: &dyn Files) -> bool {
    let name = String::from_utf8_lossy(paths::file_name(path));
    let has_kustomization = |folder: &Path| {
        FILE_NAMES
            .iter()
            .any(|name| files.is_file(&folder.join(name)))
    };
    name.contains("kustomiz")
        || is_assertion(path)
        || (has_word(path, &["patch", "patches"])
            && path.ancestors().skip(1).take(2).any(has_kustomization))
}

/// A template is not YAML until it is rendered, or parses and means something else.
pub fn parse_unless_template(file: &File, files: &dyn Files) -> Result<Stream, Unchecked> {
    let text = file.text.as_str();
    let is_chart_folder = |folder: &Path| {
        folder.ends_with("templates") && files.is_file(&folder.with_file_name("Chart.yaml"))
    };
    if form::may_lie_with_templates(&file.path)
        && file.contains("{{")
        && file.path.ancestors().skip(1).any(is_chart_folder)
    {
        return Err(Unchecked::Template("Helm"));
    }
    if let Some(language) = form::unread_language(&file.path) {
        return Err(Unchecked::Template(language));
    }
    if form::is_program(&file.path) {
        return Err(Unchecked::Template("shell or Terraform"));
    }
    if templates::is_ytt(text) {
        return Err(Unchecked::Template("ytt"));
    }
    let stream = file.parse();
    let mut roots = stream.documents.iter().map(|document| &document.root);
    static BINDING: Marker = Marker::new("($");
    if file.has(&BINDING) && roots.any(templates::has_chainsaw_binding) {
        return Err(Unchecked::Template("Chainsaw"));
    }
    let errors = stream
        .problems
        .iter()
        .filter(|problem| problem.kind == ProblemKind::Syntax);
    // Each look reads the whole text, and a template has an error to show for it early on.
    if errors
        .take(ERRORS_TRIED)
        .any(|error| templates::explains_error(text, error.span.start as usize))
    {
        return Err(Unchecked::Template(if file.contains(".Values") {
            "Helm"
        } else {
            "Jinja or Go"
        }));
    }
    Ok(stream)
}
