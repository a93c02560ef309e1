//! The commands and files of a bootstrap configuration, which may change what a node was given.

use super::kubeadm::Kubeadm;
use crate::grammar::shell;
use crate::model::{Doubt, Field, Read};

/// Where the bootstrap provider puts kubeadm's configuration: for init, for join, and under Ignition.
const KUBEADM_FILES: [&str; 3] = [
    "/run/kubeadm/kubeadm.yaml",
    "/run/kubeadm/kubeadm-join-config.yaml",
    "/etc/kubeadm.yml",
];
/// Files with these endings are read, not run.
const DATA_ENDINGS: [&str; 7] = [".yaml", ".yml", ".json", ".toml", ".crt", ".key", ".pem"];

impl<'a> Kubeadm<'a> {
    fn commands(&self, keys: &'static [&str]) -> impl Iterator<Item = Field<'a>> + Clone + use<'a> {
        let spec = self.spec;
        let ignition = spec.at("ignition.containerLinuxConfig.additionalConfig");
        let commands = keys.iter().flat_map(move |key| spec.get(key).items());
        commands.chain([ignition])
    }

    /// The text of every command and file, which may do anything to the node.
    pub fn scripts(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.commands(&["bootCommands", "preKubeadmCommands", "postKubeadmCommands"])
            .chain(self.files().map(|file| file.get("content")))
            .filter_map(|script| script.text().ok())
    }

    /// The commands and scripts that can run before kubeadm does.
    fn early_scripts(&self) -> impl Iterator<Item = &'a str> + Clone {
        let is_script = |file: &Field| {
            let path = file.get("path").text().unwrap_or_default();
            !DATA_ENDINGS.iter().any(|ending| path.ends_with(ending))
        };
        self.commands(&["bootCommands", "preKubeadmCommands"])
            .chain(self.files().filter(is_script).map(|it| it.get("content")))
            .filter_map(|script| script.text().ok())
    }

    /// Whether any command or file holds `text`. Unknown if some of them cannot be seen.
    pub fn mentions(&self, text: &str) -> Read<bool> {
        if self.scripts().any(|script| script.contains(text)) {
            return Ok(true);
        }
        self.spec.get("preKubeadmCommands").closed()?;
        self.spec.get("files").closed()?;
        Ok(false)
    }

    /// The script lines that may change the file at `path` before kubeadm runs.
    pub fn edits_of(&self, path: &str) -> Vec<&'a str> {
        let lines = self.early_scripts().flat_map(shell::lines);
        lines
            .filter_map(|line| shell::line_that_edits(line, path))
            .collect()
    }

    /// The scripts that may change the kubeadm configuration on the node.
    pub fn rewriting_scripts(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.early_scripts().filter(|script| {
            let edits = |path: &&str| shell::line_that_edits(script, path).is_some();
            script.contains("kubeadm") && KUBEADM_FILES.iter().any(edits)
        })
    }

    /// Whether a variable or a patch may add commands that are not written here.
    pub fn has_hidden_commands(&self) -> bool {
        let commands = self.spec.get("preKubeadmCommands");
        let is_hidden = |command: Field| command.text().map_or(true, |text| text.starts_with("${"));
        commands.closed().is_err() || commands.items().any(is_hidden)
    }

    /// Whether a command could change the configuration before kubeadm reads it.
    pub fn may_be_rewritten(&self) -> bool {
        self.rewriting_scripts().next().is_some() || self.has_hidden_commands()
    }

    /// Why kubeadm may not read the configuration as it is written.
    pub fn rewrite_doubt(&self) -> Option<Doubt> {
        if self.rewriting_scripts().next().is_some() {
            Some(Doubt::CommandEditsKubeadmFile)
        } else if self.has_hidden_commands() {
            Some(Doubt::HiddenCommand)
        } else {
            None
        }
    }
}
