//! What a chart holds, and how a release or another chart names it.

use std::path::PathBuf;
use std::sync::Arc;

use smol_str::SmolStr;

use super::schema::Schema;
use crate::source::Span;
use crate::template::Attachment;
use crate::yaml::Node;

pub const CHART_FILE: &str = "Chart.yaml";

/// A chart from a registry that was not given.
#[derive(Clone)]
pub struct Wanted {
    pub name: SmolStr,
    pub version: Option<SmolStr>,
    pub repository: Option<SmolStr>,
    pub span: Span,
}

impl Wanted {
    pub fn new(name: &str, version: Option<&str>, repository: Option<&str>, span: Span) -> Self {
        let given = |text: Option<&str>| text.filter(|it| !it.is_empty()).map(SmolStr::from);
        // A registry's chart may be named with a path.
        let (folder, name) = name.rsplit_once('/').unwrap_or(("", name));
        let repository = repository.filter(|it| !it.is_empty() && !it.starts_with("file:"));
        let repository =
            repository.map(|it| format!("{}/{folder}", without_user(it).trim_end_matches('/')));
        Self {
            name: name.into(),
            version: given(version),
            repository: given(repository.as_deref().map(|it| it.trim_end_matches('/'))),
            span,
        }
    }
}

/// A URL without the name and the password before its host.
fn without_user(url: &str) -> String {
    let (scheme, rest) = url.split_at(url.find("://").map_or(0, |at| at + "://".len()));
    let authority = rest.split('/').next().unwrap_or_default();
    format!(
        "{scheme}{}",
        &rest[authority.rfind('@').map_or(0, |at| at + 1)..]
    )
}

/// How a release names its chart.
pub enum ChartName {
    /// A folder or an archive of the repository.
    Local(PathBuf),
    Remote(Wanted),
}

pub struct Chart {
    /// Its alias, if it has one.
    pub name: SmolStr,
    /// As its templates are named, such as `cluster/charts/pools`.
    pub path: String,
    pub metadata: Node,
    pub defaults: Vec<Node>,
    pub schema: Option<Arc<Schema>>,
    /// Positions among the bundle's templates, of those that give objects.
    pub templates: Vec<usize>,
    pub attachments: Arc<[Attachment]>,
    pub dependencies: Vec<Dependency>,
}

pub struct Dependency {
    /// Where its values lie in its parent's.
    pub key: SmolStr,
    /// Its entry in `dependencies`, or null.
    pub entry: Node,
    /// `None` if it is not at hand.
    pub chart: Option<Chart>,
}

impl Chart {
    pub fn is_library(&self) -> bool {
        self.metadata.text_at("type") == Some("library")
    }
}
