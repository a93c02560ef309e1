//! How the commands and files of a bootstrap configuration may change what a node was given.

use super::commands::{Line, Phase};
use super::kubeadm::Kubeadm;
use crate::grammar::shell;
use crate::model::{Doubt, Field, Read};

/// Where the bootstrap provider puts kubeadm's configuration: for init, for join, and under Ignition.
const KUBEADM_FILES: [&str; 3] = [
    "/run/kubeadm/kubeadm.yaml",
    "/run/kubeadm/kubeadm-join-config.yaml",
    "/etc/kubeadm.yml",
];

impl Kubeadm<'_> {
    /// Whether a command, or a file of any kind, has a use for a path or a name, at any time.
    pub fn refers_to(&self, name: &str) -> Read<bool> {
        let mut contents = self
            .files()
            .filter_map(|file| file.get("content").text().ok());
        if contents.any(|content| shell::lines(content).any(|line| line.contains(name))) {
            return Ok(true);
        }
        self.commands()
            .any(Phase::AfterKubeadm, |command| command.names(name))
    }

    /// The script lines that may change the file at `path` before kubeadm runs.
    pub fn edits_of(&self, path: &str) -> Vec<&Line> {
        let lines = self.commands().lines(Phase::BeforeKubeadm);
        lines.filter(|line| line.writes(path)).collect()
    }

    fn rewrites(&self) -> impl Iterator<Item = &Line> {
        let lines = self.commands().lines(Phase::BeforeKubeadm);
        lines.filter(|line| {
            line.names("kubeadm") && KUBEADM_FILES.iter().any(|path| line.writes(path))
        })
    }

    /// Whether a script that changes the kubeadm configuration on the node has this text, and so may replace it.
    pub fn rewrite_names(&self, text: &str) -> bool {
        let mut lines = self
            .rewrites()
            .flat_map(|line| self.commands().script_of(line));
        lines.any(|line| line.names_literally(text))
    }

    /// Whether a variable or a patch may add commands that are not written here.
    pub fn has_hidden_commands(&self) -> bool {
        let commands = self.spec.get("preKubeadmCommands");
        let is_hidden = |command: Field| command.text().map_or(true, |text| text.starts_with("${"));
        commands.closed().is_err() || commands.items().any(is_hidden)
    }

    /// Whether a command could change the configuration before kubeadm reads it.
    pub fn may_be_rewritten(&self) -> bool {
        self.rewrites().next().is_some() || self.has_hidden_commands()
    }

    /// Why kubeadm may not read the configuration as it is written.
    pub fn rewrite_doubt(&self) -> Option<Doubt> {
        if self.rewrites().next().is_some() {
            Some(Doubt::CommandEditsKubeadmFile)
        } else if self.has_hidden_commands() {
            Some(Doubt::HiddenCommand)
        } else {
            None
        }
    }

    /// The same for what kubeadm makes its static pods from, which no other component's document changes.
    pub fn pod_rewrite_doubt(&self) -> Option<Doubt> {
        if self.rewrites().all(|line| line.appends_foreign_document) {
            self.has_hidden_commands().then_some(Doubt::HiddenCommand)
        } else {
            self.rewrite_doubt()
        }
    }
}
