//! The names that a component has in the release that runs.

use crate::grammar::spelling;
use crate::grammar::version::Release;
use crate::model::{Doubt, Field, Finding};
use crate::rules::Context;
use crate::rules::context::Consumer;
use crate::tables::components::{self, Row, Section};
use crate::tables::support;
use crate::view::{self, Args, Component, Target};

const FIRST_WITH_V1BETA2: Release = Release::v1(11);

/// One section of the component tables, seen from one release.
#[derive(Clone, Copy)]
pub struct ReleaseTable<'a> {
    pub section: &'static Section,
    pub release: Option<Release>,
    /// Where that release is written.
    pub source: Option<Field<'a>>,
}

/// What follows when a program refuses to start, as the end of a message.
pub fn exit_of(program: &str) -> String {
    match program {
        "kubelet" => "the kubelet exits and the node never joins".to_owned(),
        "kube-proxy" => "kube-proxy exits and Services do not work".to_owned(),
        _ => format!("{program} exits and the control plane never comes up"),
    }
}

impl<'a> ReleaseTable<'a> {
    pub fn new(section: &'static Section, target: Option<Target<'a>>) -> Self {
        Self {
            section,
            release: target.map(|target| target.release),
            source: target.and_then(|target| target.field),
        }
    }

    /// A component's flags. etcd has versions of its own: the image tag's, or else the one that kubeadm installs.
    pub fn of_flags(args: Args<'a>) -> Self {
        let mut table = Self::new(args.component.flags(), args.target);
        if args.component != Component::Etcd {
            return table;
        }
        let tag = args.owner.get("imageTag");
        if tag.has_content() == Ok(false) {
            let default = table.release.and_then(components::default_etcd);
            table.release = default.and_then(Release::parse);
        } else {
            table.release = view::release(tag).into_iter().next();
            table.source = Some(tag);
        }
        table
    }

    /// Only a known release within the tables proves anything.
    pub fn is_certain(self) -> bool {
        self.release
            .is_some_and(|release| self.section.releases().contains(release))
    }

    /// Why a name that the table lacks may exist all the same.
    pub fn doubt(self) -> Option<Doubt> {
        match self.release {
            None => Some(Doubt::UnknownRelease),
            Some(_) if self.is_certain() => None,
            Some(release) => Some(Doubt::ReleaseOutsideTables(release)),
        }
    }

    /// The nearest release that the tables have.
    pub fn table_release(self) -> Option<Release> {
        self.release
            .map(|release| self.section.releases().clamp(release))
    }

    pub fn row(self, name: &str) -> Option<Row> {
        self.section.row(name, self.table_release())
    }

    pub fn nearest(self, name: &str) -> Option<&'static str> {
        spelling::nearest(name, self.section.names(self.table_release()))
    }

    /// Says that `owner` lacks a name, and since or until when; `None` if it is not worth saying.
    pub fn absence(self, owner: &str, noun: &str, name: &str) -> Option<String> {
        let rows = self.section.rows(name);
        let is_older = self.release < self.table_release();
        let owner = self
            .release
            .map_or(owner.to_owned(), |release| format!("{owner} {release}"));
        match (rows.first(), rows.last(), self.table_release()) {
            (Some(first), Some(last), Some(release)) => {
                let releases = if first.releases().first > Some(release) {
                    first.releases()
                } else {
                    last.releases()
                };
                Some(format!(
                    "{owner} has no {noun} `{name}`: it {}",
                    releases.explain(release)
                ))
            }
            // A release before the tables had many names that are gone since.
            _ if is_older && self.nearest(name).is_none() => None,
            _ => Some(format!("{owner} has no {noun} `{name}`")),
        }
    }

    /// Where the release is not known: says that a name went before the oldest Kubernetes that
    /// the Cluster API release of `field`'s object supports.
    pub fn long_gone(
        self,
        owner: &str,
        noun: &str,
        field: Field,
        name: &str,
        cx: &Context,
    ) -> Option<String> {
        if self.release.is_some() || owner == "etcd" || !field.object.kind.is_cluster_api() {
            return None;
        }
        let capi = match cx.versions.named_capi {
            Some(named) => named,
            None if field.dialect().is_older() => return None,
            None => FIRST_WITH_V1BETA2,
        };
        let last = self.section.rows(name).last()?.releases().last?;
        let oldest = support::kubernetes_for(capi)?.first?;
        (last < oldest).then(|| {
            format!("{owner} has had no {noun} `{name}` since {}, and Cluster API {capi} runs nothing before {oldest}", last.next())
        })
    }

    /// Help for a name that the release lacks.
    pub fn advice(self, name: &str) -> String {
        match self
            .nearest(name)
            .filter(|_| self.section.rows(name).is_empty())
        {
            Some(meant) => format!("write `{meant}`"),
            None => "delete it, or use a release that has it".to_owned(),
        }
    }

    /// For something that stops `program` in this release.
    pub fn of(self, program: &'a str) -> impl Consumer {
        Program {
            name: program,
            table: self,
        }
    }
}

struct Program<'a> {
    name: &'a str,
    table: ReleaseTable<'a>,
}

impl Consumer for Program<'_> {
    fn react(&self, finding: &mut Finding, _: Field, _: &Context) {
        finding.message.effect = Some(exit_of(self.name));
        finding
            .with_doubt(self.table.doubt())
            .related_if(self.table.source, "the version that runs");
    }
}
