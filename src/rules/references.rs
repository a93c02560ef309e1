//! References between objects, and objects that share an identity.

use super::Context;
use crate::grammar::{names, spelling};
use crate::model::Part;
use crate::model::{Field, Kind, Object, OrDefault, Origin, Outcome, Read, each};
use crate::scope::Key;
use crate::view::{Machines, ObjectRef, Reference};

const RESOURCE_SET_TYPE: &str = "addons.cluster.x-k8s.io/resource-set";
/// Spelling is compared against this many objects of a kind.
const MOST_COMPARED: usize = 200;

pub fn kinds(object: &Object, cx: &mut Context) -> Outcome {
    each(Reference::all_in(object), |reference| {
        let kind = reference.kind().filled()?;
        let is_ours = kind.starts_with("Kubeadm");
        let role = reference.0.name();
        let needs_template = matches!(
            object.kind,
            Kind::MachineDeployment | Kind::MachineSet | Kind::KubeadmControlPlane
        );
        let wanted = match role {
            "configRef" => "bootstrap",
            "controlPlaneRef" => "controlplane",
            _ => "infrastructure",
        };
        let home = Kind::ALL
            .iter()
            .find(|known| is_ours && known.1 == kind)
            .map(|known| known.0);
        if reference
            .0
            .get("apiVersion")
            .str()
            .is_ok_and(|text| text.matches('/').count() > 1)
        {
            cx.refuse(
                reference.0.get("apiVersion"),
                "this is not an API version",
                "write the group, one `/` and the version",
            );
        } else if let Some(home) = home.filter(|home| !home.starts_with(wanted)) {
            let message = format!(
                "`{role}` needs a kind of the {wanted} provider, and {kind} belongs to `{home}`, so the \
                    object never reconciles"
            );
            cx.error(
                reference.kind(),
                message,
                format!("refer to the {wanted} object here"),
            );
        } else if let Some(home) = home.filter(|home| {
            reference
                .group()
                .is_ok_and(|group| group != *home && !group.is_empty())
        }) {
            cx.error(
                reference.group_field(),
                format!("{kind} is not in this API group, so it is never found"),
                format!("use the group `{home}`"),
            );
        } else if needs_template && !Part::is_template(kind) {
            let message = format!(
                "each machine is cloned from this reference, and {kind} is no template, so no machine is ever created"
            );

            cx.error(
                reference.kind(),
                message,
                format!("refer to a {kind}Template"),
            )
            .doubt_if(
                Part::of(kind) == Part::Other,
                "this kind's name does not show what it is",
            );
        } else if !needs_template && Part::is_template(kind) {
            let message = format!(
                "a {} uses its target as it is, and {kind} is only a template, so it never becomes ready",
                object.kind_name
            );
            cx.error(
                reference.kind(),
                message,
                format!("refer to a {}", kind.trim_end_matches("Template")),
            )
            .doubt_if(!is_ours, "only its name says that this kind is a template");
        }
        Ok(())
    })
}

pub fn names(object: &Object, cx: &mut Context) -> Outcome {
    let home = cx.scope.home();
    let is_resolved = |reference: &Reference| {
        reference.wanted().is_ok_and(|wanted| {
            home.with_key(Key::identity(wanted.kind, &wanted.name))
                .next()
                .is_some()
        })
    };
    let is_renamed = |wanted: &ObjectRef| {
        home.renamed
            .iter()
            .any(|(kind, name, _)| kind == wanted.kind && *name == wanted.name)
    };
    each(
        Reference::all_in(object)
            .into_iter()
            .filter(|reference| !is_resolved(reference)),
        |reference| {
            let wanted = reference.wanted()?;
            let candidates = home
                .of_kind(wanted.kind)
                .take(MOST_COMPARED)
                .filter(|other| wanted.matches_but_for_name(other));
            if !home.is_whole || candidates.clone().next().is_none() || is_renamed(&wanted) {
                return Ok(());
            }
            let is_used = |other: &Object| {
                home.objects
                    .iter()
                    .take(4 * MOST_COMPARED)
                    .flat_map(Reference::all_in)
                    .any(|reference| reference.wanted().is_ok_and(|wanted| wanted.matches(other)))
            };
            let nearest = candidates
                .clone()
                .min_by_key(|other| strsim::osa_distance(&wanted.name, &other.name));
            let Some(nearest) = nearest.filter(|_| {
                !candidates
                    .clone()
                    .any(|other| names::may_be_equal(&wanted.name, &other.name))
            }) else {
                return Ok(());
            };
            // A name that is far off and an object that is in use suggest a target kept elsewhere.
            let is_slip = spelling::nearest(&wanted.name, [nearest.name.as_str()]).is_some()
                && without_digits(&wanted.name) != without_digits(&nearest.name);
            let resolves_another = home
                .objects
                .iter()
                .take(4 * MOST_COMPARED)
                .flat_map(Reference::all_in)
                .any(|other| is_resolved(&other))
                || object.spec().get("clusterName").text().is_ok_and(|name| {
                    home.with_key(Key::identity("Cluster", &Object::comparable(name)))
                        .next()
                        .is_some()
                });
            if resolves_another
                && (is_slip || !is_used(nearest))
                && !cx.scope.exists_anywhere(&wanted)
            {
                let message = format!(
                    "no {} is called `{}` here, so unless the cluster already has it, this object waits for ever",
                    wanted.kind, wanted.name
                );
                cx.warn(
                    reference.name(),
                    message,
                    format!("the nearest name is `{}`", nearest.name),
                )
                .related(nearest.metadata().get("name"), "the nearest name");
            }
            Ok(())
        },
    )
}

fn without_digits(name: &str) -> String {
    name.replace(|c: char| c.is_ascii_digit(), "")
}

pub fn left_behind_by_rename(object: &Object, cx: &mut Context) -> Outcome {
    let home = cx.scope.home();
    if home.renamed.is_empty() {
        return Ok(());
    }
    let by_name = |kind, name| Ok((name, ObjectRef::named(kind, name)?));
    let mut targets: Vec<Read<(Field, ObjectRef)>> = Reference::all_in(object)
        .into_iter()
        .map(|reference| Ok((reference.name(), reference.wanted()?)))
        .collect();
    targets.push(by_name(Kind::Cluster, object.spec().get("clusterName")));
    targets.extend(
        crate::view::Topology::of(object)
            .map(|topology| by_name(Kind::ClusterClass, topology.class_name())),
    );
    each(targets, |target| {
        let (field, wanted) = target?;
        let renamed = home
            .renamed
            .iter()
            .find(|(kind, name, _)| kind == wanted.kind && *name == wanted.name);
        if let Some(&(_, _, position)) = renamed.filter(|_| {
            home.is_whole
                && home
                    .with_key(Key::identity(wanted.kind, &wanted.name))
                    .next()
                    .is_none()
        }) {
            let message = format!(
                "kustomize renames the {} `{}` but not this reference to it, so the reference dangles",
                wanted.kind, wanted.name
            );
            cx.warn(
                field,
                message,
                "patch the reference too, or list it under `nameReference` in a `configurations` file",
            )
            .related(home.objects[position].metadata().get("name"), "this is renamed");
        }
        Ok(())
    })
}

pub fn identity(object: &Object, cx: &mut Context) -> Outcome {
    let namespace = |object: &Object| {
        object
            .root
            .text_at("metadata.namespace")
            .map(Object::comparable)
    };
    let is_twin = |other: &&Object| {
        other.group == object.group
            && other.kind_name == object.kind_name
            && other.name == object.name
            && namespace(other) == namespace(object)
    };
    let first = cx
        .scope
        .home()
        .in_namespace(Key::of(object), object.namespace.as_deref())
        .find(is_twin);
    if let Some(first) = first.filter(|first| {
        !std::ptr::eq(*first, object) && !object.partial && cx.scope.home().holds(object)
    }) {
        let effect = if object.origin == Origin::Written {
            "the later one silently replaces the earlier"
        } else {
            "`kustomize build` fails"
        };
        cx.warn(
            object.metadata().get("name"),
            format!(
                "there are two {}s called `{}`, so {effect}",
                object.kind_name, object.name
            ),
            "rename or delete one",
        )
        .related(first.metadata().get("name"), "the first is here");
    }
    Ok(())
}

pub fn resource_set_secrets(set: &Object, cx: &mut Context) -> Outcome {
    each(
        set.spec()
            .get("resources")
            .items()
            .filter(|resource| resource.get("kind").str() == Ok("Secret")),
        |resource| {
            let secret_type = cx
                .scope
                .find(set, &ObjectRef::named(Kind::Secret, resource.get("name"))?)?
                .root()
                .get("type");
            if secret_type.str().or_default("")? != RESOURCE_SET_TYPE {
                cx.error(
                    secret_type,
                    "a ClusterResourceSet reads only Secrets of its own type, so this one is never applied",
                    format!("write `type: {RESOURCE_SET_TYPE}`"),
                )
                .related(resource.get("name"), "it is used here");
            }
            Ok(())
        },
    )
}

pub fn kubeconfig_secret(secret: &Object, cx: &mut Context) -> Outcome {
    let Some(name) = secret.name.strip_suffix("-kubeconfig") else {
        return Ok(());
    };
    let label = secret.label(Machines::CLUSTER_LABEL);
    if !label.is_set()? {
        let cluster = cx.scope.find(
            secret,
            &ObjectRef {
                name: name.into(),
                ..ObjectRef::named(Kind::Cluster, secret.metadata().get("name"))?
            },
        )?;
        let message = "the controllers see only Secrets with the cluster-name label, so they never find this kubeconfig";
        cx.warn(
            label,
            message,
            format!("add the label `{}: {name}`", Machines::CLUSTER_LABEL),
        )
        .related(cluster.metadata().get("name"), "the Cluster that needs it");
    }
    Ok(())
}
