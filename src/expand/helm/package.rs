//! The files of one chart, from a folder or an archive.

use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use flate2::read::MultiGzDecoder;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::grammar::placeholder::Variables;
use crate::grammar::version::Version;
use crate::limits;
use crate::source::{FileId, Text};
use crate::{template, yaml};

/// A link that leads to a folder above it makes folders without end.
const FOLDER_DEPTH: usize = 32;

#[derive(Clone, Debug)]
pub enum Fault {
    /// What it has too much of.
    Limit(String),
    Unreadable,
}

/// What is left for a chart and its subcharts.
pub struct Budget {
    bytes: usize,
    files: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            bytes: limits::CHART_BYTES,
            files: limits::CHART_FILES,
        }
    }
}

impl Budget {
    pub fn spend(&mut self, files: usize, bytes: usize) -> Result<(), Fault> {
        let too_many = || Fault::Limit(format!("more than {} files", limits::CHART_FILES));
        self.files = self.files.checked_sub(files).ok_or_else(too_many)?;
        self.bytes = self.bytes.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }
}

fn too_large() -> Fault {
    Fault::Limit(format!("more than {} MiB", limits::CHART_BYTES >> 20))
}

#[derive(Clone)]
pub struct Package {
    /// The folder, or the archive as if it were one.
    pub path: PathBuf,
    /// Sorted by name, which has `/` between its parts.
    pub files: Vec<(String, Arc<[u8]>)>,
}

pub fn is_archive(path: &Path) -> bool {
    let name = path.as_os_str().as_encoded_bytes();
    name.ends_with(b".tgz") || name.ends_with(b".tar.gz")
}

type List<'a> = &'a dyn Fn(&Path) -> Vec<(String, bool)>;
type ReadFile<'a> = &'a dyn Fn(&Path) -> std::io::Result<Vec<u8>>;

impl Package {
    /// Only a chart that mentions `.Files` has its other files read, since it may be a whole repository.
    pub fn from_folder(path: &Path, list: List, read: ReadFile) -> Result<Self, Fault> {
        let mut walk = Walk {
            root: path,
            list,
            read,
            ignored: ignored_in(path, read),
            budget: Budget::default(),
            files: Vec::new(),
        };
        walk.folder("", &is_read_by_helm)?;
        let mentions_files = |text: &[u8]| memchr::memmem::find(text, b".Files").is_some();
        if walk.files.iter().any(|(_, text)| mentions_files(text)) {
            walk.folder("", &|name| !is_read_by_helm(name))?;
        }
        Ok(Self::new(path, walk.files))
    }

    /// Links, and names that lead out of the archive, are left out.
    pub fn from_archive(path: &Path, packed: &[u8]) -> Result<Self, Fault> {
        // Headers and long names are unpacked too, and may be all that an archive holds.
        let most = (limits::CHART_BYTES + 2048 * limits::CHART_FILES) as u64;
        let mut archive = tar::Archive::new(MultiGzDecoder::new(packed).take(most));
        match unpacked(&mut archive) {
            _ if archive.into_inner().limit() == 0 => Err(too_large()),
            files => Ok(Self::new(path, files?)),
        }
    }

    fn new(path: &Path, mut files: Vec<(String, Arc<[u8]>)>) -> Self {
        files.sort_by(|a, b| a.0.cmp(&b.0));
        files.dedup_by(|a, b| a.0 == b.0);
        let path = path.to_owned();
        Self { path, files }
    }

    pub fn file(&self, name: &str) -> Option<&[u8]> {
        let position = self.files.binary_search_by(|(own, _)| (**own).cmp(name));
        Some(&self.files[position.ok()?].1)
    }

    /// The chart in one of its folders, such as `charts/common/`.
    pub fn below(&self, folder: &str) -> Self {
        let inside = |(name, bytes): &(String, Arc<[u8]>)| {
            Some((name.strip_prefix(folder)?.to_owned(), bytes.clone()))
        };
        Self {
            path: self.path.join(folder.trim_end_matches('/')),
            files: self.files.iter().filter_map(inside).collect(),
        }
    }

    pub fn size(&self) -> usize {
        self.files.iter().map(|(_, bytes)| bytes.len()).sum()
    }
}

pub fn is_read_by_helm(name: &str) -> bool {
    let top = name.split('/').next().unwrap_or_default();
    matches!(
        top,
        "Chart.yaml"
            | "Chart.lock"
            | "values.yaml"
            | "values.schema.json"
            | "requirements.yaml"
            | "templates"
            | "charts"
    )
}

/// A file's name and content.
type Member = (String, Arc<[u8]>);

fn unpacked(archive: &mut tar::Archive<impl Read>) -> Result<Vec<Member>, Fault> {
    let (mut files, mut budget) = (Vec::new(), Budget::default());
    for entry in archive.entries().map_err(|_| Fault::Unreadable)? {
        let mut entry = entry.map_err(|_| Fault::Unreadable)?;
        budget.spend(1, entry.size().try_into().unwrap_or(usize::MAX))?;
        let path = String::from_utf8_lossy(&entry.path_bytes()).replace('\\', "/");
        let mut parts = Path::new(&path).components();
        let stays_inside = parts.all(|part| matches!(part, Component::Normal(_)));
        let is_file = entry.header().entry_type().is_file();
        if let Some((_, name)) = path.split_once('/').filter(|_| stays_inside && is_file) {
            let mut bytes = Vec::new();
            entry
                .read_to_end(&mut bytes)
                .map_err(|_| Fault::Unreadable)?;
            files.push((name.to_owned(), bytes.into()));
        }
    }
    Ok(files)
}

fn ignored_in(folder: &Path, read: ReadFile) -> Gitignore {
    let text = Text::decode(read(&folder.join(".helmignore")).unwrap_or_default());
    let mut rules = GitignoreBuilder::new("");
    for line in text.as_str().lines().chain(["templates/.?*", ".git/"]) {
        // Go by the lines that can be read.
        let _ = rules.add_line(None, line.trim());
    }
    rules.build().unwrap_or_else(|_| Gitignore::empty())
}

struct Walk<'a> {
    root: &'a Path,
    list: List<'a>,
    read: ReadFile<'a>,
    ignored: Gitignore,
    budget: Budget,
    files: Vec<(String, Arc<[u8]>)>,
}

impl Walk<'_> {
    fn folder(&mut self, folder: &str, wants: &dyn Fn(&str) -> bool) -> Result<(), Fault> {
        if folder.matches('/').count() > FOLDER_DEPTH {
            return Err(Fault::Limit(format!(
                "more than {FOLDER_DEPTH} levels of folders"
            )));
        }
        for (name, is_folder) in (self.list)(&self.root.join(folder.trim_end_matches('/'))) {
            let name = format!("{folder}{name}");
            if !wants(&name) || self.ignored.matched(&name, is_folder).is_ignore() {
                continue;
            }
            self.budget.spend(1, 0)?;
            if is_folder {
                self.folder(&format!("{name}/"), wants)?;
                continue;
            }
            match (self.read)(&self.root.join(&name)) {
                Ok(bytes) => {
                    self.budget.spend(0, bytes.len())?;
                    self.files.push((name, bytes.into()));
                }
                Err(error) if error.kind() == std::io::ErrorKind::FileTooLarge => {
                    return Err(too_large());
                }
                Err(_) => return Err(Fault::Unreadable),
            }
        }
        Ok(())
    }
}

/// A chart that stands in for one from a registry.
pub struct Offer {
    pub name: String,
    pub version: Version,
    pub package: Package,
}

impl Offer {
    /// `None` if it has no `Chart.yaml` with a name and a version.
    pub fn of(package: Package) -> Option<Self> {
        let text = Text::decode(package.file("Chart.yaml")?.to_vec());
        let stream = yaml::parse(text.as_str(), FileId::default(), 0, &Variables::new());
        let root = &stream.documents.first()?.root;
        Some(Self {
            name: root.text_at("name")?.to_owned(),
            version: template::chart_version(root.text_at("version")?)?,
            package,
        })
    }

    /// The highest that has the name and meets the constraint, which may be empty.
    pub fn best<'a>(offers: &'a [Self], name: &str, constraint: &str) -> Option<&'a Self> {
        let constraint = Some(constraint).filter(|it| !it.is_empty()).unwrap_or("*");
        let fits =
            |offer: &&Self| offer.name == name && template::meets(&offer.version, constraint);
        offers
            .iter()
            .filter(fits)
            .max_by(|a, b| a.version.cmp_precedence(&b.version))
    }
}
