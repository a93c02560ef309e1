//! The command line. Scripts depend on these names: add to them, and never rename or remove one.

use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum, ValueHint};
use clap_complete::Shell;

use crate::grammar::version::Release;
use crate::input::{FailOn, variables};
use crate::migrate::Target;
use crate::model::RuleId;
use crate::report::Format;
use crate::rules;

/// An offline linter for Cluster API and kubeadm manifests
#[derive(Parser)]
#[command(
    name = "capilint",
    version,
    max_term_width = 110,
    args_override_self = true,
    disable_help_subcommand = true
)]
#[command(after_help = "Exit codes: 0 nothing at or above --fail-on, 1 findings, 2 could not run.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub lint: Lint,
}

#[derive(Subcommand)]
pub enum Command {
    /// List every rule with its severity and summary
    Rules,
    /// Show a rule's page
    Explain {
        #[arg(value_parser = rule_id)]
        rule: RuleId,
    },
    /// Print the objects that each topology Cluster expands to
    Render {
        #[command(flatten)]
        inputs: Box<Inputs>,
        /// Print what each kustomization builds instead, before any class is expanded
        #[arg(long)]
        builds: bool,
    },
    /// List the machines that a change creates, deletes, replaces or scales
    Plan(Box<Plan>),
    /// List what the repository applies
    Get(Box<Get>),
    /// List what stands in the way of a release of Kubernetes, Cluster API or a provider
    Upgrade(Box<Upgrade>),
    /// Rewrite manifests for Cluster API v1beta2 or kubeadm v1beta4
    Migrate(Box<Migrate>),
    /// Serve an editor, over the Language Server Protocol on stdin and stdout
    Lsp {
        /// Accepted, since some editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a completion script
    Completions { shell: Shell },
}

/// What to read, and what it is meant for.
#[derive(Args, Default, PartialEq)]
pub struct Inputs {
    /// Files, folders, or - for stdin; with none, stdin if it is a pipe or a file, else the working folder
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// Files or folders, joined by commas, as in kubectl
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::AnyPath, help_heading = "Input")]
    pub filename: Vec<PathBuf>,
    /// Accepted as in kubectl; folders are always walked whole
    #[arg(short = 'R', long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true, help_heading = "Input")]
    pub recursive: Option<bool>,
    /// Lint what this kustomization builds
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = "Input")]
    pub kustomize: Vec<PathBuf>,
    /// Lint one release of this chart, a folder or an archive
    #[arg(long, value_name = "CHART", value_hint = ValueHint::AnyPath, conflicts_with_all = ["paths", "filename", "kustomize"], help_heading = "Helm")]
    pub helm: Option<PathBuf>,
    /// A file of values for --helm
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, requires = "helm", help_heading = "Helm")]
    pub values: Vec<PathBuf>,
    /// Values for --helm, as in Helm
    #[arg(
        long,
        value_name = "KEY=VALUE",
        requires = "helm",
        help_heading = "Helm"
    )]
    pub set: Vec<String>,
    /// The same, but each stays a string
    #[arg(
        long,
        value_name = "KEY=VALUE",
        requires = "helm",
        help_heading = "Helm"
    )]
    pub set_string: Vec<String>,
    /// The name of the release of --helm [default: release-name]
    #[arg(long, value_name = "NAME", requires = "helm", help_heading = "Helm")]
    pub release_name: Option<String>,
    /// Its namespace [default: default]
    #[arg(long, value_name = "NAME", requires = "helm", help_heading = "Helm")]
    pub namespace: Option<String>,
    /// Charts that come from a registry: a chart, or a folder of them as `helm pull` writes them
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath, help_heading = "Helm")]
    pub charts: Vec<PathBuf>,
    /// Leave out the files and folders that match
    #[arg(long, value_name = "GLOB", help_heading = "Input")]
    pub exclude: Vec<String>,
    /// The path that stdin stands for
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "Input")]
    pub stdin_filename: Option<PathBuf>,
    /// Succeed even if there is nothing to check
    #[arg(long, help_heading = "Input")]
    pub allow_empty: bool,
    /// Use this file instead of the nearest .capilint.yaml
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "Input")]
    pub config: Option<PathBuf>,
    /// The management cluster's Cluster API release [default: the pinned one, else all that the manifests allow]
    #[arg(long, value_name = "1.N", help_heading = "Target")]
    pub capi_version: Option<Release>,
    /// The Kubernetes release, where a manifest names none
    #[arg(long, value_name = "1.N", help_heading = "Target")]
    pub kubernetes_version: Option<Release>,
    /// A built-in provider's release [default: the pinned one, else any that is known]
    #[arg(long, value_name = "NAME=X.Y", value_parser = provider_version, help_heading = "Target")]
    pub provider_version: Vec<(String, Release)>,
    /// The manifests go through server-side apply, as in kubectl
    #[arg(long, help_heading = "Target")]
    pub server_side: bool,
    /// Provider CRDs, as a file or a folder
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath, help_heading = "Target")]
    pub crds: Vec<PathBuf>,
    /// A value for a variable in the manifests
    #[arg(long, value_name = "NAME=VALUE", value_parser = variables::assignment, help_heading = "Target")]
    pub var: Vec<(String, String)>,
    /// Values for variables, as a .env file or clusterctl's YAML
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "Target")]
    pub var_file: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Lint {
    /// Judge changes against these old manifests, or a kubectl dump
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath, conflicts_with = "base", help_heading = "Rules")]
    pub previous: Vec<PathBuf>,
    /// Judge changes against this Git revision; REF... means its merge base with HEAD
    #[arg(long, value_name = "GIT_REF", help_heading = "Rules")]
    pub base: Option<String>,
    /// For pre-commit: also take in what the commit deletes, and its variable files; PATH may be left out
    #[arg(long, help_heading = "Input")]
    pub hook: bool,
    /// The team's ValidatingAdmissionPolicies and their bindings, as a file or a folder
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath, help_heading = "Rules")]
    pub policies: Vec<PathBuf>,
    #[command(flatten)]
    pub rules: Selection,
    /// Leave out the findings that this file records
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "Rules")]
    pub baseline: Option<PathBuf>,
    /// Record today's findings in this file, and succeed
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, conflicts_with = "diff", help_heading = "Rules")]
    pub write_baseline: Option<PathBuf>,
    /// Do not use the baseline that the configuration names
    #[arg(long, conflicts_with = "baseline", help_heading = "Rules")]
    pub no_baseline: bool,
    /// Print a count for each rule and cause, in place of the findings
    #[arg(long, conflicts_with = "diff", help_heading = "Output")]
    pub statistics: bool,
    /// Apply the safe fixes, and report what is left; stdin is written to stdout
    #[arg(long, help_heading = "Output")]
    pub fix: bool,
    /// Show the safe fixes as a diff, and change nothing
    #[arg(long, conflicts_with = "fix", help_heading = "Output")]
    pub diff: bool,
    /// The format of the report on stdout
    #[arg(
        short = 'o',
        long,
        alias = "output",
        value_enum,
        default_value_t,
        global = true,
        help_heading = "Output"
    )]
    pub format: Format,
    /// Also write the report to a file, as in sarif=capilint.sarif
    #[arg(long, value_name = "FORMAT=PATH", value_parser = report_file, help_heading = "Output")]
    pub report: Vec<(Format, PathBuf)>,
    /// When to use colour
    #[arg(
        long,
        value_name = "WHEN",
        default_value_t,
        global = true,
        help_heading = "Output"
    )]
    pub color: ColorChoice,
    /// Print the findings and no summary
    #[arg(short, long, global = true, help_heading = "Output")]
    pub quiet: bool,
    /// List what was skipped, and why
    #[arg(short, long, global = true, help_heading = "Output")]
    pub verbose: bool,
}

impl Lint {
    /// Whether an option is given that a command would pass over in silence.
    pub fn is_for_the_lint(&self) -> bool {
        let has_rules = !self.rules.select.is_empty()
            || !self.rules.ignore.is_empty()
            || self.rules.fail_on.is_some();
        let has_baseline = self.baseline.is_some() || self.write_baseline.is_some();
        has_baseline
            || self.hook
            || self.statistics
            || self.fix
            || self.diff
            || self.base.is_some()
            || !self.previous.is_empty()
            || has_rules
    }
}

#[derive(Args)]
#[command(
    after_help = "Exit codes: 0 whatever is listed, 1 a file cannot be read, 2 could not run."
)]
pub struct Get {
    pub what: Listing,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Listing {
    /// Each cluster with its versions, its machines, its class and what applies it
    #[value(alias = "cluster")]
    Clusters,
    /// Each chart from a registry that a release needs, and that --charts does not supply
    #[value(alias = "chart")]
    Charts,
}

#[derive(Args)]
#[command(
    after_help = "Exit codes: 0 whatever the plan says, 1 a file cannot be read, 2 could not run."
)]
pub struct Plan {
    #[command(flatten)]
    pub inputs: Inputs,
    /// The old manifests, or a kubectl dump
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath, conflicts_with = "base", help_heading = "Old state")]
    pub previous: Vec<PathBuf>,
    /// The old Git revision; REF... is its merge base with HEAD
    #[arg(long, value_name = "GIT_REF", help_heading = "Old state")]
    pub base: Option<String>,
}

#[derive(Args)]
pub struct Upgrade {
    #[command(flatten)]
    pub inputs: Inputs,
    /// The release to get to: 1.N of Kubernetes, cluster-api:1.N, or a provider's such as aws:2.11
    #[arg(long, value_name = "RELEASE")]
    pub to: String,
    #[command(flatten)]
    pub rules: Selection,
}

#[derive(Args)]
#[command(
    after_help = "Exit codes: 0 nothing is left to move, 1 something needs a person, 2 could not run."
)]
pub struct Migrate {
    #[command(flatten)]
    pub inputs: Inputs,
    /// The API version to move to
    #[arg(long, value_name = "VERSION")]
    pub to: Target,
    /// Show the changes as a diff, and change nothing
    #[arg(long)]
    pub diff: bool,
}

fn rule_id(id: &str) -> Result<RuleId, String> {
    rules::id(id.trim())
}

fn report_file(text: &str) -> Result<(Format, PathBuf), String> {
    let (format, path) = text
        .split_once('=')
        .filter(|(_, path)| !path.is_empty())
        .ok_or("write it as FORMAT=PATH")?;
    Ok((
        Format::from_str(format, false).map_err(|_| format!("`{format}` is not a format"))?,
        path.into(),
    ))
}

fn provider_version(text: &str) -> Result<(String, Release), String> {
    let (name, release) = text.split_once('=').ok_or("write it like aws=2.11")?;
    Ok((name.to_owned(), release.parse()?))
}

#[derive(Args)]
pub struct Selection {
    /// Run only these rules
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = rule_id, help_heading = "Rules")]
    pub select: Vec<RuleId>,
    /// Do not run these rules
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = rule_id, help_heading = "Rules")]
    pub ignore: Vec<RuleId>,
    /// The lowest severity that makes the exit code 1 [default: error]
    #[arg(long, value_name = "SEVERITY", help_heading = "Rules")]
    pub fail_on: Option<FailOn>,
}
