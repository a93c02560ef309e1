//! Label selectors: their syntax, and what they select.

use super::Context;
use crate::grammar::selector::{OPERATORS, Requirement};
use crate::grammar::{duration, names, spelling, stand_in};
use crate::model::{Field, Kind, Object, OrDefault, Outcome, Read, Skip, each};
use crate::view::{HealthCheck, Machines, Topology};

const DEPLOYMENT_LABEL: &str = "cluster.x-k8s.io/deployment-name";
const SET_LABEL: &str = "cluster.x-k8s.io/set-name";

pub fn syntax(object: &Object, cx: &mut Context) -> Outcome {
    let spec = object.spec();
    let holders = [spec]
        .into_iter()
        .chain(spec.get("machines").items())
        .chain(spec.get("pods").items());
    each(holders, |holder| {
        each(
            &["selector", "clusterSelector", "namespaceSelector"],
            |key| {
                let selector = holder.get(key);
                selector.node()?;
                let _ = super::admission::metadata::labels(selector.get("matchLabels"), cx);
                each(selector.get("matchExpressions").items(), |expression| {
                    expression_syntax(expression, cx)
                })
            },
        )
    })
}

fn expression_syntax(expression: Field, cx: &mut Context) -> Outcome {
    let (key, operator, values) = (
        expression.get("key"),
        expression.get("operator"),
        expression.get("values"),
    );
    if key.str().is_ok_and(|key| !names::is_label_key(key)) {
        cx.refuse(
            "key",
            key,
            "this is not a valid label key",
            names::LABEL_KEY_HELP,
        );
    }
    for value in values
        .items()
        .filter(|value| value.str().is_ok_and(|value| !names::is_label_value(value)))
    {
        cx.refuse(
            "value",
            value,
            "this is not a valid label value",
            names::LABEL_VALUE_HELP,
        );
    }
    match (operator.str()?, values.has_content()?) {
        (name @ ("In" | "NotIn"), false) => cx.refuse(
            "no-values",
            operator,
            format!("`{name}` has no values to compare with"),
            "add `values`",
        ),
        (name @ ("Exists" | "DoesNotExist"), true) => cx.refuse(
            "has-values",
            values,
            format!("`{name}` takes no values"),
            "delete `values`, or use `In`",
        ),
        (name, _) if !OPERATORS.contains(&name) => cx.refuse(
            "operator",
            operator,
            format!("`{name}` is not a selector operator"),
            spelling::suggest(name, OPERATORS),
        ),
        _ => return Ok(()),
    };
    Ok(())
}

fn is_empty(selector: Field) -> Read<bool> {
    selector.get("matchLabels").closed()?;
    Ok(selector.get("matchLabels").entries().next().is_none()
        && !selector.get("matchExpressions").has_content()?)
}

pub fn not_empty(object: &Object, cx: &mut Context) -> Outcome {
    let selector = object
        .spec()
        .get(if object.kind == Kind::ClusterResourceSet {
            "clusterSelector"
        } else {
            "selector"
        });
    selector.node()?;
    if is_empty(selector)? {
        cx.refuse(
            "empty",
            selector,
            "this selector is empty",
            "add `matchLabels` or `matchExpressions`",
        );
    }
    let selected = selector.get("matchLabels").get(Machines::CLUSTER_LABEL);
    if object.kind == Kind::MachineHealthCheck
        && selected.str()? != object.spec().get("clusterName").str()?
    {
        cx.refuse(
            "other-cluster",
            selected,
            "this selects another cluster than `spec.clusterName`",
            "use the same name in both",
        );
    }
    Ok(())
}

/// Gives a label's value, or `None` if it is absent.
type Labels<'a, 'l> = &'l dyn Fn(&'a str) -> Read<Option<&'a str>>;

/// The first term of a selector that fails on the labels.
fn failing_term<'a>(selector: Field<'a>, labels: Labels<'a, '_>) -> Read<Option<Field<'a>>> {
    let pairs = selector.get("matchLabels");
    let mut is_known = pairs.closed();
    for term in pairs
        .entries()
        .chain(selector.get("matchExpressions").items())
    {
        let verdict = if term.name().is_empty() {
            expression_holds(term, labels)
        } else {
            pair_holds(term, labels)
        };
        match verdict {
            Ok(true) => {}
            Ok(false) => return Ok(Some(term)),
            Err(skip) => is_known = Err(skip),
        }
    }
    is_known.map(|()| None)
}

fn pair_holds<'a>(pair: Field<'a>, labels: Labels<'a, '_>) -> Read<bool> {
    // The server drops a pair whose value is null.
    if pair.is_set() == Ok(false) {
        return Ok(true);
    }
    match labels(pair.key().str()?)? {
        Some(value) if pair.text()? == value => Ok(true),
        Some(value) if stand_in::has_placeholder(value) => Err(Skip::Unknown),
        Some(_) => pair.str().map(|_| false),
        None => Ok(false),
    }
}

fn expression_holds<'a>(term: Field<'a>, labels: Labels<'a, '_>) -> Read<bool> {
    let (key, values) = (term.get("key").str()?, term.get("values"));
    values.closed()?;
    let listed = values.items().map(|value| value.str().map(str::to_owned));
    let requirement = Requirement::expression(
        key,
        term.get("operator").str()?,
        listed.collect::<Read<_>>()?,
    );
    let (requirement, value) = (requirement.ok_or(Skip::Unknown)?, labels(key)?);
    if requirement.reads_the_value() && value.is_some_and(stand_in::has_placeholder) {
        return Err(Skip::Unknown);
    }
    Ok(requirement.holds(value))
}

pub fn matches_template(pool: &Object, cx: &mut Context) -> Outcome {
    let (selector, labels) = (pool.spec().get("selector"), Machines(pool).labels());
    let label = |key| match key {
        // A MachineDeployment's defaulter sets this label on both sides.
        Machines::CLUSTER_LABEL if pool.kind == Kind::MachineDeployment => Err(Skip::Unknown),
        _ => labels.get(key).text().optional(),
    };
    let Some(term) = failing_term(selector, &label)? else {
        return Ok(());
    };
    // A value that no label can have is reported as such.
    let is_malformed = term.str().is_ok_and(|value| !names::is_label_value(value));
    if !is_malformed {
        cx.refuse(
            "unmet-by-template",
            term,
            "the machine template's labels do not meet this part of the selector",
            "give `spec.template.metadata.labels` the same label",
        )
        .related(labels, "the template's labels");
    }
    Ok(())
}

pub fn keeps_its_machines(pool: &Object, cx: &mut Context) -> Outcome {
    let selector = pool.spec().get("selector");
    let labels = selector.get("matchLabels");
    let own_key = if pool.kind == Kind::MachineDeployment {
        DEPLOYMENT_LABEL
    } else {
        SET_LABEL
    };
    let is_alone = labels
        .entries()
        .map(Field::name)
        .eq([Machines::CLUSTER_LABEL]);
    // A MachineDeployment adopts only orphans, and each of its MachineSets selects by a hash of its own.
    if pool.kind == Kind::MachineSet
        && is_alone
        && labels.closed() == Ok(())
        && !selector.get("matchExpressions").has_content()?
    {
        let message = "this selects every machine of the cluster, so beside any other pool it counts and \
            adopts machines that are not its own";
        cx.warn("whole-cluster", 
            selector,
            message,
            "add a label that only this pool has, here and in the template, or leave the selector empty",
        );
    }
    let pinned = labels.get(own_key);
    let name = pool.metadata().get("name");
    // A longer name is hashed into the label.
    if pinned.str()? != name.str()? && name.str()?.len() <= 63 {
        let message = "the controller sets this label to the object's own name, so the selector never finds \
            its machines and they are created without bound";
        cx.error(
            "own-name",
            pinned,
            message,
            format!(
                "write `{}` here and in the template, or drop the label",
                name.str()?
            ),
        )
        .related(name, "the object's name");
    }
    Ok(())
}

pub fn health_threshold(check: &Object, cx: &mut Context) -> Outcome {
    let health = HealthCheck(check.spec());
    rounds_to_zero(health, 1)?;
    let selector = check.spec().get("selector");
    let labels = selector.get("matchLabels");
    let cluster_name = check.spec().get("clusterName").text()?;
    let selects_all = labels
        .entries()
        .all(|pair| pair.name() == Machines::CLUSTER_LABEL)
        && !selector.get("matchExpressions").has_content()?;
    let selects_control_plane = labels.get(Machines::CONTROL_PLANE_LABEL).is_set()?;
    let mut selected = Vec::new();
    if selects_all || selects_control_plane {
        let cluster = cx.scope.cluster(check)?;
        // Unless the whole cluster is written in one place, some of its pools may not be in view.
        if selects_all && !cx.scope.home().holds(cluster) {
            return Err(Skip::Unknown);
        }
        selected.push(cx.scope.control_plane(cluster)?.spec().get("replicas"));
    }
    if !selects_control_plane {
        for pool in cx
            .scope
            .members(check, &Object::comparable(cluster_name))
            .into_iter()
            .filter(|pool| pool.0.kind != Kind::Machine && !pool.is_owned())
        {
            let label = |key| match key {
                Machines::CLUSTER_LABEL => Ok(Some(cluster_name)),
                DEPLOYMENT_LABEL => pool.0.metadata().get("name").text().map(Some),
                _ => pool.labels().get(key).text().optional(),
            };
            selected.extend(
                failing_term(selector, &label)?
                    .is_none()
                    .then(|| pool.replicas()),
            );
        }
    }
    report_threshold(health, &selected, cx)
}

pub fn topology_health_threshold(cluster: &Object, cx: &mut Context) -> Outcome {
    let topology = Topology::of(cluster)?;
    let class = cx.scope.class(topology);
    let control_plane = (
        topology.control_plane(),
        class.map(|class| class.control_plane()),
    );
    let workers = topology.workers().map(|entry| {
        (
            entry.field,
            class
                .and_then(|class| class.worker_for(entry))
                .map(|worker| worker.field),
        )
    });
    each(
        [control_plane].into_iter().chain(workers),
        |(entry, inherited)| {
            let own = HealthCheck::of(entry);
            if !own.enabled().bool().or_default(true)? {
                return Ok(());
            }
            report_threshold(
                if own.is_defined()? {
                    own
                } else {
                    HealthCheck::of(inherited?)
                },
                &[entry.get("replicas")],
                cx,
            )
        },
    )
}

/// The percentage, if it allows none of that many machines to be unhealthy.
fn rounds_to_zero(health: HealthCheck, machines: i64) -> Read<i64> {
    let percent = duration::percentage(health.threshold().str()?);
    let is_in_force = !health.range().is_set()?;
    percent
        .filter(|&percent| {
            is_in_force && percent > 0 && machines > 0 && percent.saturating_mul(machines) < 100
        })
        .ok_or(Skip::Absent)
}

fn report_threshold(health: HealthCheck, selected: &[Field], cx: &mut Context) -> Outcome {
    let machines = selected.iter().try_fold(0_i64, |sum, replicas| {
        Ok(sum.saturating_add(replicas.int()?))
    })?;
    let percent = rounds_to_zero(health, machines)?;
    let message = format!(
        "{percent}% of {} rounds down to none, so no machine is ever repaired",
        spelling::counted(machines, "machine")
    );
    cx.warn(
        "rounds-to-none",
        health.threshold(),
        message,
        "write the count `1`, or a larger percentage",
    )
    .related(selected[0], "the replica count");
    Ok(())
}
