//! What the operator checks before it installs or upgrades a provider. Its webhooks admit all of it.

use super::Context;
use crate::grammar::spelling;
use crate::grammar::version::{self, Release};
use crate::model::{Doubt, Object, Outcome, Skip, each};
use crate::tables::management::{self, ProviderType};
use crate::view::Installed;

/// clusterctl refuses a longer step from this release on.
const FIRST_TO_REFUSE: Release = Release::v1(10);

pub fn version(object: &Object, cx: &mut Context) -> Outcome {
    let field = Installed::of(object)?.version();
    let text = field.filled()?;
    // Rancher's own objects may name `latest`.
    if version::strict(text).is_none() && Release::parse(text).is_some() {
        cx.error(
            "version",
            field,
            "this is no whole semantic version, so the operator installs nothing",
            "write three numbers, as in `v1.2.3`",
        );
    }
    Ok(())
}

pub fn name(object: &Object, cx: &mut Context) -> Outcome {
    let provider = Installed::of(object)?;
    let field = object.metadata().get("name");
    let name = field.str()?;
    if provider.is_ranchers() || management::is_listed(provider.of_type, name) {
        return Ok(());
    }
    if provider.of_type == ProviderType::Core {
        cx.error(
            "core-name",
            field,
            "the operator installs only a CoreProvider that is called `cluster-api`",
            "write `cluster-api`",
        );
    } else if !provider.has_source()? {
        let listed = || management::listed(provider.of_type);
        let nearest = spelling::nearest(name, listed())
            .or_else(|| listed().find(|it| it.contains(name) || name.contains(it)));
        let help = match nearest {
            Some(nearest) => format!("write `{nearest}`, or give `fetchConfig`"),
            None => "give `fetchConfig`".to_owned(),
        };
        let message = format!(
            "clusterctl lists no {} of this name, so unless the operator's own configuration adds it, nothing is installed",
            object.kind_name
        );
        cx.warn("unlisted", field, message, help);
    }
    Ok(())
}

pub fn unknown_gates(object: &Object, cx: &mut Context) -> Outcome {
    let provider = Installed::of(object)?;
    // Other providers also take in the gates of whichever Cluster API they were built with.
    if !provider.is_of_cluster_api() || provider.may_have_other_flags() {
        return Ok(());
    }
    let release = provider.release(cx.versions.upgraded);
    let known = management::core_gates(release).ok_or(Skip::Unknown)?;
    each(provider.gates().entries(), |gate| {
        let name = gate.key().str()?;
        if !known.contains(&name) {
            let help = match spelling::nearest(name, known.iter().copied()) {
                Some(meant) => format!("write `{meant}`"),
                None => "delete it".to_owned(),
            };
            let which = release.map_or(String::new(), |release| format!(" {release}"));
            let message = format!(
                "Cluster API{which} has no feature gate {name}, so the manager exits at start"
            );
            cx.error("unknown-gate", gate.key(), message, help)
                .doubt_if(release.is_err(), Doubt::UnknownRelease)
                .doubt_if(provider.has_source() != Ok(false), Doubt::MayBeOwnBuild);
        }
        Ok(())
    })
}

pub fn step(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let (provider, former) = (Installed::of(new)?, Installed::of(old)?);
    let (to, from) = (provider.release(None)?, former.release(None)?);
    let finding = if to < from {
        cx.warn(
            "downgrade",
            provider.version(),
            format!("the operator refuses a step back from {from} to {to}, so if {from} was installed, it stays"),
            "restore the version, or delete the provider and create it anew",
        )
    } else if provider.is_of_cluster_api() && to.minors_after(from) > management::MOST_MINORS as i64
    {
        let effect = if from >= FIRST_TO_REFUSE {
            "the operator refuses it"
        } else {
            "stored objects may not be migrated"
        };
        let next = from.next().next().next();
        cx.warn(
            "too-far",
            provider.version(),
            format!(
                "an upgrade may add three minors, and this goes from {from} to {to}, so {effect}"
            ),
            format!("go to {next} first"),
        )
    } else {
        return Ok(());
    };
    finding.related(former.version(), "the old version");
    Ok(())
}
