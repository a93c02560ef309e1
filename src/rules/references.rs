//! References between objects, and objects that share an identity.

use super::Context;
use crate::grammar::{names, spelling};
use crate::model::{Doubt, Field, Kind, Object, OrDefault, Origin, Outcome, Part, Read, each};
use crate::scope::{Key, Unit};
use crate::tables::providers;
use crate::view::{Machines, ObjectRef, Reference};

const RESOURCE_SET_TYPE: &str = "addons.cluster.x-k8s.io/resource-set";
/// A unit with more objects of one kind than this is a dump or a fleet, where a near name means nothing.
const MOST_PEERS: usize = 200;

pub fn kinds(object: &Object, cx: &mut Context) -> Outcome {
    each(Reference::all_in(object), |reference| {
        let api_version = reference.0.get("apiVersion");
        if api_version
            .str()
            .is_ok_and(|text| text.matches('/').count() > 1)
        {
            cx.refuse(
                "api-version",
                api_version,
                "this is not an API version",
                "write the group, one `/` and the version",
            );
            return Ok(());
        }
        let before = cx.found.len();
        let in_group = group(reference, cx);
        if cx.found.len() == before {
            template_or_not(reference, cx)?;
        }
        in_group
    })
}

/// Whether the reference's kind is in the group that it names, and in the one that its place needs.
fn group(reference: Reference, cx: &mut Context) -> Outcome {
    let (kind, role) = (reference.kind().filled()?, reference.0.name());
    let needed = match role {
        "configRef" => "bootstrap",
        "controlPlaneRef" => "controlplane",
        _ => "infrastructure",
    };
    let own_group = if kind.starts_with("Kubeadm") {
        let own = Kind::ALL.iter().find(|known| known.1 == kind);
        own.map(|known| known.0)
    } else {
        None
    };
    if let Some(own) = own_group
        && !own.starts_with(needed)
    {
        let message = format!(
            "`{role}` needs a kind of the {needed} provider, and {kind} belongs to `{own}`, so the \
                object never reconciles"
        );
        cx.error(
            "other-role",
            reference.kind(),
            message,
            format!("refer to the {needed} object here"),
        );
        return Ok(());
    }
    let written = reference.group()?;
    if own_group == Some(written) {
        return Ok(());
    }
    let name = Object::comparable(reference.name().text()?);
    let namesakes = cx.scope.home().with_key(Key::identity(kind, &name));
    let mut groups: Vec<&str> = own_group.into_iter().collect();
    if groups.is_empty() {
        groups.extend(namesakes.map(|target| target.group.as_str()));
    }
    if groups.is_empty() {
        groups.extend(providers::named(kind).map(|known| known.group()));
    }
    if !written.is_empty() && !groups.is_empty() && !groups.contains(&written) {
        cx.error(
            "other-group",
            reference.group_field(),
            format!("this {kind} is not in that API group, so it is never found"),
            format!("use the group `{}`", groups[0]),
        )
        .doubt_if(own_group.is_none(), Doubt::KindOfAnotherProvider);
    }
    Ok(())
}

fn template_or_not(reference: Reference, cx: &mut Context) -> Outcome {
    let (kind, holder) = (reference.kind().filled()?, reference.0.object);
    let needs_template = !matches!(
        holder.kind,
        Kind::Cluster | Kind::Machine | Kind::MachinePool
    );
    match Part::made_from(kind) {
        None if needs_template => {
            let message = format!(
                "each machine is cloned from this reference, and {kind} is no template, so no machine is ever created"
            );
            cx.error(
                "not-a-template",
                reference.kind(),
                message,
                format!("refer to a {kind}Template"),
            )
            .doubt_if(Part::of(kind) == Part::Other, Doubt::KindShowsNoRole);
        }
        Some(made) if !needs_template => {
            let message = format!(
                "a {} uses its target as it is, and {kind} is only a template, so it never becomes ready",
                holder.kind_name
            );
            cx.error(
                "only-a-template",
                reference.kind(),
                message,
                format!("refer to a {made}"),
            )
            .doubt_if(!kind.starts_with("Kubeadm"), Doubt::TemplateByName);
        }
        _ => {}
    }
    Ok(())
}

pub fn names(object: &Object, cx: &mut Context) -> Outcome {
    let home = cx.scope.home();
    each(Reference::all_in(object), |reference| {
        let wanted = reference.wanted()?;
        let Some(nearest) = nearest_peer(&wanted, home) else {
            return Ok(());
        };
        let all = || {
            home.objects
                .iter()
                .flat_map(Reference::all_in)
                .flat_map(Reference::wanted)
        };
        // A name that is far off and an object that is in use suggest a target kept elsewhere.
        let is_unused = !all().any(|other| other.matches(nearest));
        let cluster = ObjectRef::named(Kind::Cluster, object.spec().get("clusterName"));
        let resolves_another = all().chain(cluster).any(|other| is_in(&other, home));
        // A file with a whole cluster and a spare object does not mean another example's.
        let is_whole = is_unused && home.of_kind(Kind::Cluster.name()).next().is_some();
        if resolves_another
            && (is_unused || spelling::is_slip(&wanted.name, &nearest.name))
            && (is_whole || !cx.scope.exists_anywhere(&wanted))
        {
            dangles(reference.name(), &wanted, nearest, cx);
        }
        Ok(())
    })
}

/// For a reference whose target is usually kept elsewhere: only a slip of the hand counts.
pub fn misspelt(name: Field, wanted: &ObjectRef, cx: &mut Context) {
    if let Some(nearest) = nearest_peer(wanted, cx.scope.home())
        && spelling::is_slip(&wanted.name, &nearest.name)
        && !cx.scope.exists_anywhere(wanted)
    {
        dangles(name, wanted, nearest, cx);
    }
}

fn dangles(name: Field, wanted: &ObjectRef, nearest: &Object, cx: &mut Context) {
    let message = format!(
        "no {} is called `{}` here, so unless the cluster already has it, this object waits for ever",
        wanted.kind, wanted.name
    );
    cx.warn(
        "no-target",
        name,
        message,
        format!("the nearest name is `{}`", nearest.name),
    )
    .related(nearest.metadata().get("name"), "the nearest name");
}

fn is_in(wanted: &ObjectRef, unit: &Unit) -> bool {
    let key = Key::identity(wanted.kind, &wanted.name);
    unit.with_key(key).next().is_some()
}

/// The object of the wanted kind with the nearest name, if the unit certainly lacks the wanted one.
fn nearest_peer<'a>(wanted: &ObjectRef, unit: &'a Unit) -> Option<&'a Object> {
    if !unit.is_whole || is_in(wanted, unit) {
        return None;
    }
    let of_kind = unit.of_kind(wanted.kind);
    if of_kind.clone().nth(MOST_PEERS).is_some() {
        return None;
    }
    let peers = of_kind.filter(|other| wanted.matches_but_for_name(other));
    let may_be_meant = peers
        .clone()
        .any(|other| names::may_be_equal(&wanted.name, &other.name));
    if may_be_meant || renamed(wanted, unit).is_some() {
        return None;
    }
    peers.min_by_key(|other| strsim::osa_distance(&wanted.name, &other.name))
}

/// The object that had the wanted name before a kustomization renamed it.
fn renamed<'a>(wanted: &ObjectRef, unit: &'a Unit) -> Option<&'a Object> {
    let mut renamed = unit.renamed.iter();
    let (_, _, position) =
        renamed.find(|(kind, name, _)| kind == wanted.kind && *name == wanted.name)?;
    Some(&unit.objects[*position])
}

pub fn left_behind_by_rename(object: &Object, cx: &mut Context) -> Outcome {
    let home = cx.scope.home();
    if home.renamed.is_empty() {
        return Ok(());
    }
    let by_name = |kind, name| Ok((name, ObjectRef::named(kind, name)?));
    let mut targets: Vec<Read<(Field, ObjectRef)>> = Reference::all_in(object)
        .map(|reference| Ok((reference.name(), reference.wanted()?)))
        .collect();
    targets.push(by_name(Kind::Cluster, object.spec().get("clusterName")));
    targets.extend(
        crate::view::Topology::of(object)
            .map(|topology| by_name(Kind::ClusterClass, topology.class_name())),
    );
    each(targets, |target| {
        let (field, wanted) = target?;
        if let Some(target) = renamed(&wanted, home)
            && home.is_whole
            && !is_in(&wanted, home)
        {
            let message = format!(
                "kustomize renames the {} `{}` but not this reference to it, so the reference dangles",
                wanted.kind, wanted.name
            );
            cx.warn("not-renamed", 
                field,
                message,
                "patch the reference too, or list it under `nameReference` in a `configurations` file",
            )
            .related(target.metadata().get("name"), "this is renamed");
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
        std::ptr::eq(*other, object)
            || (other.group == object.group
                && other.kind_name == object.kind_name
                && other.name == object.name
                && namespace(other) == namespace(object))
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
            "repeated",
            object.metadata().get("name"),
            format!(
                "there are two {} called `{}`, so {effect}",
                spelling::plural(&object.kind_name),
                object.name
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
                cx.error("secret-type", 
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
            "secret-label",
            label,
            message,
            format!("add the label `{}: {name}`", Machines::CLUSTER_LABEL),
        )
        .related(cluster.metadata().get("name"), "the Cluster that needs it");
    }
    Ok(())
}
