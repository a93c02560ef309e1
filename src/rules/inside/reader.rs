//! A program that reads a file, and what happens when it refuses it.

use std::borrow::Cow;

use crate::contents::Content;
use crate::grammar::version::Release;
use crate::model::{Doubt, Field, Finding, Read, Severity};
use crate::rules::Context;
use crate::rules::context::Consumer;
use crate::rules::node::release_table::exit_of;
use crate::view::{Args, Kubeadm};

#[derive(Clone)]
pub struct Reader<'a> {
    /// The end of each message, such as "kubeadm stops".
    pub effect: Cow<'static, str>,
    /// False if the node comes up all the same.
    pub is_fatal: bool,
    pub release: Option<Release>,
    /// The flag or field that makes the program read the file.
    pub named_by: Option<Field<'a>>,
    /// The file's path on the node, with the settings whose commands may change it.
    pub on_node: Option<(String, &'a Kubeadm<'a>)>,
}

impl<'a> Reader<'a> {
    pub fn new(effect: impl Into<Cow<'static, str>>, release: Option<Release>) -> Self {
        Self {
            effect: effect.into(),
            is_fatal: true,
            release,
            named_by: None,
            on_node: None,
        }
    }

    pub fn of_path(effect: impl Into<Cow<'static, str>>, path: &str, kubeadm: &'a Kubeadm) -> Self {
        Self {
            on_node: Some((path.to_owned(), kubeadm)),
            ..Self::new(effect, kubeadm.release())
        }
    }

    /// The component that reads the file which a flag names, and that file.
    pub fn open<'s: 'a>(
        flag: &str,
        args: Args<'a>,
        kubeadm: &'a Kubeadm,
        cx: &Context<'s>,
    ) -> Read<(Self, Content<'a>)> {
        let arg = args.only(flag)?;
        Self::open_path(&arg.str()?, arg.value, args, kubeadm, cx)
    }

    /// The same for a path as the component sees it, which `named_by` gives.
    pub fn open_path<'s: 'a>(
        path: &str,
        named_by: Field<'a>,
        args: Args,
        kubeadm: &'a Kubeadm,
        cx: &Context<'s>,
    ) -> Read<(Self, Content<'a>)> {
        let path = args.host_path(path)?;
        let content = Content::of_file(kubeadm.file_at(&path)?, cx.scope)?;
        let reader = Self {
            named_by: Some(named_by),
            ..Self::of_path(exit_of(args.component.name()), &path, kubeadm)
        };
        Ok((reader, content))
    }

    /// Whether the release is at least 1.`minor`. One that is not known counts as the newest.
    pub fn is_from(&self, minor: u32) -> bool {
        self.release.is_none_or(|it| it >= Release::v1(minor))
    }

    /// The doubt of a finding that holds only in some releases.
    pub fn release_doubt(&self) -> Option<Doubt> {
        match self.release {
            None => Some(Doubt::UnknownRelease),
            Some(release) if !crate::tables::node_file_releases().contains(release) => {
                Some(Doubt::OutsideTables)
            }
            Some(_) => None,
        }
    }

    /// Why the program may not get the file as it is written.
    pub fn doubt(&self) -> Option<Doubt> {
        let (path, kubeadm) = self.on_node.as_ref()?;
        // Most kube-vip manifests have their kubeconfig switched by a command, which mends nothing else.
        let edits = kubeadm.edits_of(path);
        if edits.iter().any(|line| !line.names("super-admin")) {
            return Some(Doubt::CommandEditsFile);
        }
        self.named_by.and(kubeadm.rewrite_doubt())
    }
}

impl Consumer for Reader<'_> {
    fn react(&self, finding: &mut Finding, _: Field, _: &Context) {
        finding.message.effect = Some(self.effect.to_string());
        if self.is_fatal {
            finding.with_doubt(self.doubt());
        } else {
            finding.severity = Severity::Warning;
        }
        finding.related_if(self.named_by, "the file is read because of this");
    }
}
