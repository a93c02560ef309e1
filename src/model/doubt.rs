//! Every reason for which a finding may not hold. `check::doubt` decides what each one does to it.

use std::fmt;

use smol_str::SmolStr;

use crate::grammar::version::Release;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    // What fills in or changes the text before it is applied.
    StandIn,
    MayBeStandIn,
    BlankWithNote,
    UnusedPatch,
    GeneratedFile,
    PartOfObject,
    QuotesMayBeDropped,
    VariableMayBeSet,
    VariableMayBeEmpty,
    FilledBeforeKustomize,
    TemplateEngine,
    PatchMayAddField,
    UnreadableVariables(SmolStr),
    FluxSourceIsNotGit,
    SourceMayDiffer,
    AppliedFromElsewhere,
    NeverUpdated,
    CreatedAnew,
    Withheld,
    OtherRevision,
    OnlyDefaults,
    LeftForRelease,
    ExtraVariables,
    LeftForRunTime,
    ForAnotherRelease,
    OneOutcome,
    OutcomesMayNotMeet,
    ValueMayMendSyntax,
    ScriptEditsText,
    MayBeMeantToFail,

    // Which release runs.
    UnknownRelease,
    FileNamesNoRelease,
    /// With the file that names it.
    NearbyReleaseAccepts(SmolStr, Release),
    OutsideTables,
    ReleaseOutsideTables(Release),
    NewerThanTables,
    PinOlderThanTables(SmolStr, Release),
    OlderReleaseMayRun,
    /// The first and the last of them.
    OlderReleasesAccept(Release, Release),
    PrivateBuild,
    OnlyFoundCrdRefuses,
    OnlyPreviewKnown(&'static str),
    OlderCluster,
    OnlyOlderClusterKnown,
    UpstreamPlan,
    LaterPatchRelease,
    AdmittedByOlderReleases,
    LostInRoundTrip,
    CreatedAsV1beta1,

    // Providers.
    ProviderMayHaveField(&'static str),
    ProviderOlderThanTable(&'static str),
    ProviderReleaseAccepts(&'static str, Release),
    ProviderMayDefault,
    MayBeOwnBuild,
    CheckedOnCreate,
    WebhookMayFill,
    WebhookMayFillEmpty,
    WebhookMayDrop,
    WebhookMayDropEmpty,
    KindOfAProvider,
    KindOfAnotherProvider,
    KindShowsNoRole,
    TemplateByName,
    ControlPlaneAddsFlags,
    DistributionConfiguresKubelet,
    TalosProviderMayBeOlder,

    // Objects that are not among the inputs.
    ClassMayPatch,
    ClassMayMount,
    ClassMayAllowJump,
    ClassMaySetEtcd,
    ExtensionMayDefine,
    MayServeOneMachine,
    InheritedKubeletSettings,
    NamespaceNotGiven,

    // What happens on the node.
    CommandReplacesMarker,
    CommandNamesValue,
    CommandEditsKubeadmFile,
    HiddenCommand,
    CommandEditsFile,
    CommandMayMount,
    CommandMaySetFlags,
    CommandMaySet,
    KubeadmPatchMayMount,
    KubeadmPatchMaySetFlags,
    OtherFileMaySet,
    NodeMayAddDropIn,
    NodeMayAddPatch,
    ImageMayHaveFile,
    ImageMayHaveFolder,
    GateSetElsewhere,
    LoopbackMayHaveAddress,
    UnusedJoin,
    OnlyLogged,
    CertificatesPutOnNodes,
    OneFileMayHoldBoth,
    EtcdMayNotCheckClients,
    EtcdMayTrustAnother,
    EtcdMayUseAnyPort,
}

/// A clause that follows "only a warning, since".
impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let reason = match self {
            Self::StandIn => "the value seems to be a word that a script or a pipeline replaces",
            Self::MayBeStandIn => "a script or a pipeline may replace the word in capitals",
            Self::BlankWithNote => "a blank with a note beside it may be filled in later",
            Self::UnusedPatch => "this seems to be a patch that no kustomization uses",
            Self::PartOfObject => "this is only a part of an object",
            Self::QuotesMayBeDropped => "whatever fills the value in may drop the quotes",
            Self::VariableMayBeSet => "the variable may always be set",
            Self::VariableMayBeEmpty => "the variable may be left empty",
            Self::FilledBeforeKustomize => "the variable may be filled in before kustomize runs",
            Self::TemplateEngine => "a template engine may rewrite this value",
            Self::PatchMayAddField => "a patch may or may not add this field",
            Self::UnreadableVariables(what) => {
                return write!(
                    out,
                    "{what} cannot be read here, and may give the variable another value"
                );
            }
            Self::FluxSourceIsNotGit => {
                "Flux's source is not Git, and may not be made from this repository"
            }
            Self::SourceMayDiffer => "its source may be another branch, or be made by a pipeline",
            Self::AppliedFromElsewhere => "it may be applied from outside this repository",
            Self::NeverUpdated => "the object is marked as one that is never updated",
            Self::CreatedAnew => "with `force` the object is then deleted and created anew",
            Self::Withheld => "the rule is not certain of it",
            Self::UnknownRelease => "the release that runs is not known",
            Self::FileNamesNoRelease => "the file does not say which release reads it",
            Self::NearbyReleaseAccepts(file, release) => {
                return write!(out, "{file} names Kubernetes {release}, which accepts this");
            }
            Self::OutsideTables => "the release is outside the built-in tables",
            Self::ReleaseOutsideTables(release) => {
                return write!(out, "release {release} is outside the built-in tables");
            }
            Self::NewerThanTables => "the release is newer than the built-in tables",
            Self::PinOlderThanTables(file, release) => {
                return write!(
                    out,
                    "{file} pins Cluster API {release}, which is older than the built-in tables"
                );
            }
            Self::GeneratedFile => "Git ignores the file, so a build step seems to make it",
            Self::OlderReleaseMayRun => {
                "no release is given or pinned, and an older one may serve it"
            }
            Self::OlderReleasesAccept(first, last) => {
                let releases = if first == last {
                    format!("{first} accepts")
                } else {
                    format!("{first} to {last} accept")
                };
                return write!(
                    out,
                    "Cluster API {releases} this (name your release with --capi-version)"
                );
            }
            Self::PrivateBuild => "the pinned release is a private build, which may have any field",
            Self::OnlyFoundCrdRefuses => {
                "only a CRD in the repository refuses this (name it with --crds if it is yours)"
            }
            Self::OnlyPreviewKnown(provider) => {
                return write!(
                    out,
                    "only a pre-release of the {provider} provider is known, and yours may differ"
                );
            }
            Self::OlderCluster => "the Cluster's Kubernetes version suggests an older Cluster API",
            Self::OnlyOlderClusterKnown => {
                "no release is named, and the Cluster's Kubernetes version suggests one that accepts this"
            }
            Self::UpstreamPlan => {
                "that is upstream's plan for a release that is newer than the built-in tables"
            }
            Self::LaterPatchRelease => "a later patch release of Cluster API may know this version",
            Self::AdmittedByOlderReleases => {
                "releases before 1.11 admit the pool, which then makes no machine"
            }
            Self::LostInRoundTrip => {
                "v1beta1's defaulting may let that through, and v1beta2 will not"
            }
            Self::CreatedAsV1beta1 => "the template may have been created as v1beta1",
            Self::ProviderMayHaveField(provider) => {
                return write!(
                    out,
                    "an unknown release of the {provider} provider may have this field (name yours with --provider-version)"
                );
            }
            Self::ProviderOlderThanTable(provider) => {
                return write!(
                    out,
                    "your release of the {provider} provider is older than the built-in table"
                );
            }
            Self::ProviderReleaseAccepts(provider, release) => {
                return write!(
                    out,
                    "{provider} {release} accepts this (name your release with --provider-version)"
                );
            }
            Self::CheckedOnCreate => {
                "the object exists already, and this is checked only on create"
            }
            Self::MayBeOwnBuild => "`fetchConfig` may name a build of your own",
            Self::ProviderMayDefault => "another release of the provider may give it a default",
            Self::WebhookMayFill => "a webhook of its provider may fill it in",
            Self::WebhookMayFillEmpty => "the provider's webhook may fill it with an empty value",
            Self::WebhookMayDrop => "a webhook of its provider may drop it",
            Self::WebhookMayDropEmpty => "its webhook may drop the empty value",
            Self::KindOfAProvider => "a provider may have a kind of this name",
            Self::KindOfAnotherProvider => "another provider may have a kind of the same name",
            Self::KindShowsNoRole => "this kind's name does not show what it is",
            Self::TemplateByName => "only its name says that this kind is a template",
            Self::ControlPlaneAddsFlags => "the control plane may add flags of its own",
            Self::DistributionConfiguresKubelet => {
                "the distribution has a kubelet configuration of its own"
            }
            Self::TalosProviderMayBeOlder => {
                "a bootstrap provider from before Talos 1.12 generates one document"
            }
            Self::ClassMayPatch => "a ClusterClass may patch the template",
            Self::ClassMayMount => "a class's patch may add the mount",
            Self::ClassMayAllowJump => "the class is not among the inputs, and may allow the jump",
            Self::ClassMaySetEtcd => {
                "the class's template, which is not among the inputs, may set an external etcd"
            }
            Self::ExtensionMayDefine => "an extension may define it",
            Self::MayServeOneMachine => "the template may never serve more than one machine",
            Self::InheritedKubeletSettings => {
                "the cluster's kubelet configuration, which is not among the inputs, may set it"
            }
            Self::NamespaceNotGiven => {
                "the policy selects namespaces by their labels, and this object's Namespace is not among the policy files"
            }
            Self::CommandReplacesMarker => {
                "a command that edits the kubeadm file replaces this word"
            }
            Self::CommandNamesValue => "a command that edits the kubeadm file names this value",
            Self::CommandEditsKubeadmFile => "a command edits the kubeadm file on the node",
            Self::HiddenCommand => {
                "a variable or a patch may add a command that edits the kubeadm file"
            }
            Self::CommandEditsFile => "a command may change the file on the node",
            Self::CommandMayMount => "a command may add the mount to the pod's manifest",
            Self::CommandMaySetFlags => "a command or a file may set other flags",
            Self::CommandMaySet => "a command or a file may set it",
            Self::KubeadmPatchMayMount => "a kubeadm patch may add the mount",
            Self::KubeadmPatchMaySetFlags => "a kubeadm patch may set other flags",
            Self::OtherFileMaySet => "a patch or another file on the node may set it",
            Self::NodeMayAddDropIn => "the image or a command may add a drop-in",
            Self::NodeMayAddPatch => "the image or a command may add a patch",
            Self::ImageMayHaveFile => "the image may have the file",
            Self::ImageMayHaveFolder => "the image may have the folder",
            Self::GateSetElsewhere => "the gate that turns them on may be set elsewhere",
            Self::LoopbackMayHaveAddress => {
                "kubeadm takes the global address of `lo`, where it has one"
            }
            Self::OtherRevision => {
                "the release takes its chart from a tag or a commit, which may differ from these files"
            }
            Self::OnlyDefaults => {
                "nothing deploys this chart here, and a release may give other values"
            }
            Self::LeftForRelease => {
                "nothing deploys this chart here, and the value is left for a release to give"
            }
            Self::ExtraVariables => {
                "a variable can be given another value when the template is rendered"
            }
            Self::LeftForRunTime => {
                "the variable is blank, and seems to be given when the template is rendered"
            }
            Self::ForAnotherRelease => {
                "the template is chosen by the release, and this one is for another"
            }
            Self::OneOutcome => "it depends on a condition of the template that is not known here",
            Self::OutcomesMayNotMeet => {
                "it depends on conditions of the template that may never hold together"
            }
            Self::ValueMayMendSyntax => "a value that is not known here may bring its own line end",
            Self::ScriptEditsText => "the script edits the text afterwards",
            Self::MayBeMeantToFail => "the script allows for a refusal, and may be a test",
            Self::UnusedJoin => "the file is for `kubeadm init`, which ignores a JoinConfiguration",
            Self::OnlyLogged => "the component itself only logs an unknown field",
            Self::CertificatesPutOnNodes => {
                "something else may put every signed certificate on the nodes"
            }
            Self::OneFileMayHoldBoth => "on a hand-made node one file may hold both",
            Self::EtcdMayNotCheckClients => "etcd may not check its clients",
            Self::EtcdMayTrustAnother => "etcd may trust another CA for its clients",
            Self::EtcdMayUseAnyPort => "etcd may serve its clients on any port",
        };
        out.write_str(reason)
    }
}
