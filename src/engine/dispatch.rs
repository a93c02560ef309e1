//! Runs the rules on one unit: on each object, and on kubeadm settings as each of their users sees them.

use rustc_hash::FxHashSet;

use super::prepare::Prepared;
use super::suppress;
use crate::expand::topology;
use crate::limits;
use crate::model::{Field, Finding, Kind, Object, Severity};
use crate::rules::{self, Context, Stage};
use crate::source::Span;
use crate::tables::Catalog;
use crate::view::{self, Class, Kubeadm, Machines, Role, Setting, Target, Topology};

/// How much is known of the nodes that use a template. The best-informed judgement stands.
pub const ALONE: u8 = 0;
const IN_CLASS: u8 = 1;
pub const IN_USE: u8 = 2;

#[derive(Clone, Debug)]
pub struct Found {
    pub finding: Finding,
    /// The template or patch that it judges, and how well informed it is.
    pub stands_for: Option<(Span, u8)>,
    /// Tells the findings of one judgement from those of another on the same place.
    pub judgement: u32,
    /// The annotation that waives it.
    pub waived_by: Option<Span>,
}

impl From<Finding> for Found {
    fn from(finding: Finding) -> Self {
        Self {
            finding,
            stands_for: None,
            judgement: 0,
            waived_by: None,
        }
    }
}

impl Found {
    pub fn new(finding: Finding, about: &Object) -> Self {
        Self {
            waived_by: suppress::waiver(&about.root, finding.rule),
            ..finding.into()
        }
    }

    pub fn standing_for(self, subject: Option<Span>, insight: u8) -> Self {
        Self {
            stands_for: subject.map(|subject| (subject, insight)),
            ..self
        }
    }
}

#[derive(Default)]
pub struct Judged {
    pub found: Vec<Found>,
    /// The templates and patches that were judged with more than themselves in view.
    pub covered: Vec<(Span, u8)>,
}

pub struct Dispatcher<'a> {
    pub cx: Context<'a>,
    pub catalog: &'a Catalog,
    pub judged: Judged,
    pub judgements: u32,
}

impl<'a> Dispatcher<'a> {
    pub fn run(&mut self, prepared: &'a Prepared, is_patch: bool) {
        let all = prepared.unit.objects.iter().zip(&prepared.is_checked);
        let objects = all
            .filter(|(object, is_checked)| **is_checked || object.kind == Kind::Secret)
            .map(|(object, _)| object);
        for object in objects.clone() {
            let admitted = self.judged.found.len();
            self.judge(object, |cx, judged| admit(object, cx, judged));
            if object.kind == Kind::Cluster {
                // Pools elsewhere reach the control plane through its Cluster, so a miss must bring its file in.
                let _ = self.cx.scope.control_plane(object);
            }
            match object.kind {
                Kind::KubeadmControlPlane => {
                    self.judge(object, |cx, judged| boot_control_plane(object, cx, judged))
                }
                Kind::Cluster | Kind::ClusterClass if !object.is_retired => {
                    let (catalog, expanded) = (self.catalog, self.judged.found.len());
                    self.judge(object, |cx, judged| {
                        boot_topology(object, catalog, cx, judged)
                    });
                    // A variable that admission refuses never reaches a template.
                    let refused: FxHashSet<Span> = self.judged.found[admitted..expanded]
                        .iter()
                        .map(|found| found.finding.span)
                        .collect();
                    let new = self.judged.found.split_off(expanded);
                    self.judged.found.extend(
                        new.into_iter()
                            .filter(|found| !refused.contains(&found.finding.span)),
                    );
                }
                kind if Machines::KINDS.contains(&kind) => self.judge(object, |cx, judged| {
                    boot_machines(Machines(object), cx, judged)
                }),
                _ => {}
            }
        }
        let covered: FxHashSet<Span> = self
            .judged
            .covered
            .iter()
            .map(|(subject, _)| *subject)
            .collect();
        for object in objects.clone().filter(|object| {
            object.kind != Kind::KubeadmControlPlane && !covered.contains(&object.root.span)
        }) {
            self.judge(object, |cx, judged| boot_alone(object, cx, judged));
        }
        let documents: Vec<&Object> = objects
            .filter(|object| object.kind.is_node_file())
            .collect();
        for documents in documents.chunk_by(|a, b| a.root.span.file == b.root.span.file) {
            self.judge(documents[0], |cx, judged| boot_file(documents, cx, judged));
        }
        if is_patch {
            let patch_at = |span| {
                prepared
                    .unit
                    .objects
                    .iter()
                    .map(|object| object.root.span)
                    .find(|root| root.contains(span))
            };
            for found in self
                .judged
                .found
                .iter_mut()
                .filter(|found| found.judgement > 0)
            {
                found.stands_for = patch_at(found.finding.span).map(|patch| (patch, ALONE));
            }
        }
    }

    /// Where a reference has several candidates, only what is wrong against every one is kept.
    fn judge(&mut self, about: &Object, check: impl Fn(&mut Context<'a>, &mut Judged)) {
        if self.judged.found.len() > limits::FINDINGS_PER_FILE {
            return;
        }
        let scope = self.cx.scope;
        let (mut first, others) = scope.for_each_choice(|| {
            let mut judged = Judged::default();
            check(&mut self.cx, &mut judged);
            judged
        });
        for other in others {
            let places: FxHashSet<_> = other
                .found
                .iter()
                .map(|found| {
                    (
                        found.finding.rule,
                        found.finding.span,
                        found.finding.severity,
                    )
                })
                .collect();
            first.found.retain(|found| {
                places.contains(&(
                    found.finding.rule,
                    found.finding.span,
                    found.finding.severity,
                ))
            });
            first
                .covered
                .retain(|subject| other.covered.contains(subject));
        }
        self.judgements += 1;
        for found in first.found {
            let waived_by = found
                .waived_by
                .or_else(|| suppress::waiver(&about.root, found.finding.rule));
            self.judged.found.push(Found {
                judgement: self.judgements,
                waived_by,
                ..found
            });
        }
        self.judged.covered.append(&mut first.covered);
    }
}

impl Judged {
    /// Replaces the findings past the limit with one that says so.
    pub fn cap(&mut self) {
        if let Some(first_over) = self
            .found
            .get(limits::FINDINGS_PER_FILE)
            .map(|found| found.finding.span)
        {
            self.found.truncate(limits::FINDINGS_PER_FILE);
            let message = format!(
                "this file has more than {} findings, so the rest was not checked",
                limits::FINDINGS_PER_FILE
            );
            self.found.push(
                Finding::at_span(
                    "input-limit",
                    Severity::Error,
                    first_over,
                    message,
                    "mend these first",
                )
                .into(),
            );
        }
    }

    fn collect(&mut self, cx: &mut Context, about: &Object, insight: Option<u8>) {
        let subject = insight.map(|_| about.root.span);
        let found = cx.take_findings().into_iter().map(|finding| {
            Found::new(finding, about).standing_for(subject, insight.unwrap_or(ALONE))
        });
        self.found.extend(found);
        self.covered
            .extend(subject.zip(insight).filter(|(_, insight)| *insight > ALONE));
    }
}

fn target<'a>(version: Option<Field<'a>>, cx: &Context) -> Option<Target<'a>> {
    let written = version.and_then(|field| {
        Some(Target {
            release: view::release(field).ok()?,
            field: Some(field),
        })
    });
    written.or(cx.versions.kubernetes.map(|release| Target {
        release,
        field: None,
    }))
}

fn admit(object: &Object, cx: &mut Context, judged: &mut Judged) {
    cx.check_object(object);
    if let Some(kubeadm) = Kubeadm::inside(object) {
        cx.check_kubeadm(&kubeadm, Stage::Admission);
    }
    judged.collect(cx, object, None);
}

fn boot(
    host: &Object,
    setting: Setting,
    insight: Option<u8>,
    cx: &mut Context,
    judged: &mut Judged,
) {
    if let Some(kubeadm) = Kubeadm::inside(host) {
        // A MachinePool's configuration is no template, but serves workers all the same.
        let is_for_pool = host.kind == Kind::KubeadmConfig && setting.replicas.is_some();
        let kubeadm = if is_for_pool {
            Kubeadm {
                role: Role::Worker,
                ..kubeadm
            }
        } else {
            kubeadm
        };
        let setting = Setting {
            drops_networking: cx.versions.capi.minor >= 11,
            ..setting
        };
        cx.check_kubeadm(&kubeadm.used_in(setting), Stage::Boot);
        judged.collect(cx, host, insight);
    }
}

fn boot_control_plane(control_plane: &Object, cx: &mut Context, judged: &mut Judged) {
    let spec = control_plane.spec();
    let cluster = cx.scope.owner(control_plane).ok();
    let setting = Setting {
        target: target(Some(spec.get("version")), cx),
        replicas: Some(spec.get("replicas")),
        cluster,
        ..Setting::default()
    };
    boot(control_plane, setting, None, cx, judged);
}

fn boot_machines(machines: Machines, cx: &mut Context, judged: &mut Judged) {
    let is_kubeadm = machines
        .bootstrap()
        .kind()
        .str()
        .is_ok_and(|kind| kind.starts_with("KubeadmConfig"));
    let Some(config) = is_kubeadm
        .then(|| cx.scope.target(machines.bootstrap()).ok())
        .flatten()
    else {
        return;
    };
    let cluster = cx.scope.cluster(machines.0).ok();
    let setting = Setting {
        target: target(Some(machines.version()), cx),
        replicas: (machines.0.kind != Kind::Machine).then(|| machines.replicas()),
        control_plane: cluster.and_then(|cluster| cx.scope.control_plane(cluster).ok()),
        cluster,
        ..Setting::default()
    };
    // A MachineSet that a rollout has emptied keeps its old version.
    if !(machines.is_owned() && machines.0.kind == Kind::MachineSet) {
        boot(config, setting, Some(IN_USE), cx, judged);
    }
}

fn boot_alone(template: &Object, cx: &mut Context, judged: &mut Judged) {
    let setting = Setting {
        target: target(None, cx),
        ..Setting::default()
    };
    match template.kind {
        // Only a class can use it, and its patches may add anything.
        Kind::KubeadmControlPlaneTemplate => boot(
            &Object {
                partial: true,
                ..template.clone()
            },
            setting,
            Some(ALONE),
            cx,
            judged,
        ),
        _ => boot(template, setting, Some(ALONE), cx, judged),
    }
}

fn boot_file(documents: &[&Object], cx: &mut Context, judged: &mut Judged) {
    let Some(file) = Kubeadm::file(documents) else {
        return;
    };
    let kubeadm = file.used_in(Setting {
        target: target(Some(file.cluster.get("kubernetesVersion")), cx),
        ..Setting::default()
    });
    cx.check_kubeadm(&kubeadm, Stage::Admission);
    cx.check_kubeadm(&kubeadm, Stage::Boot);
    judged.collect(cx, file.host, None);
}

fn boot_topology<'a>(
    object: &'a Object,
    catalog: &Catalog,
    cx: &mut Context<'a>,
    judged: &mut Judged,
) {
    let topology = Topology::of(object)
        .ok()
        .filter(|_| object.kind == Kind::Cluster);
    let class = if object.kind == Kind::ClusterClass {
        Some(Class(object))
    } else {
        topology.and_then(|topology| cx.scope.class(topology).ok())
    };
    let Some(class) = class.filter(|class| !class.0.is_retired) else {
        return;
    };
    let mut expansion = topology::expand(class, topology, cx.scope);
    judged.found.extend(
        expansion
            .findings
            .drain(..)
            .map(|finding| Found::new(finding, class.0)),
    );
    for patched in expansion
        .parts
        .iter_mut()
        .filter_map(|part| part.patched.as_mut())
        .filter(|patched| !patched.is_retired)
    {
        let screened = rules::screen(patched, catalog, cx.versions, None);
        judged.found.extend(
            screened
                .findings
                .into_iter()
                .map(|finding| Found::new(finding, patched)),
        );
    }
    let control_plane = expansion
        .parts
        .iter()
        .find(|part| part.is_control_plane())
        .and_then(|part| part.patched.as_ref());
    for part in &expansion.parts {
        let Some(patched) = part
            .patched
            .as_ref()
            .filter(|patched| patched.kind != Kind::Other)
        else {
            continue;
        };
        let setting = Setting {
            target: target(topology.map(Topology::version), cx),
            replicas: topology.map(|topology| {
                part.entry
                    .map_or(topology.control_plane(), |entry| entry.field)
                    .get("replicas")
            }),
            cluster: topology.map(|_| object),
            control_plane: control_plane.filter(|_| !part.is_control_plane()),
            ..Setting::default()
        };
        admit(patched, cx, judged);
        boot(
            patched,
            setting,
            Some(if topology.is_some() { IN_USE } else { IN_CLASS }),
            cx,
            judged,
        );
    }
}
