//! The kubelet's eviction thresholds and reservations.

use super::kubelet_settings::{Item, Name, Settings, name};
use crate::grammar::{duration, spelling};
use crate::model::{Outcome, Read, Skip, each};
use crate::rules::Context;

const SIGNALS: [&str; 9] = [
    "allocatableMemory.available",
    "containerfs.available",
    "containerfs.inodesFree",
    "imagefs.available",
    "imagefs.inodesFree",
    "memory.available",
    "nodefs.available",
    "nodefs.inodesFree",
    "pid.available",
];
const RESOURCES: [&str; 4] = ["cpu", "memory", "ephemeral-storage", "pid"];
const ENFORCEMENTS: [&str; 6] = [
    "pods",
    "none",
    "system-reserved",
    "kube-reserved",
    "system-reserved-compressible",
    "kube-reserved-compressible",
];
const SOFT: Name = name("evictionSoft", "eviction-soft");
const GRACE: Name = name("evictionSoftGracePeriod", "eviction-soft-grace-period");
const RESERVED_CPUS: Name = name("reservedSystemCPUs", "reserved-cpus");

struct Reservation {
    amounts: Name,
    cgroup: Name,
}

const RESERVATIONS: [Reservation; 2] = [
    Reservation {
        amounts: name("systemReserved", "system-reserved"),
        cgroup: name("systemReservedCgroup", "system-reserved-cgroup"),
    },
    Reservation {
        amounts: name("kubeReserved", "kube-reserved"),
        cgroup: name("kubeReservedCgroup", "kube-reserved-cgroup"),
    },
];

/// A map whose keys are choices and whose values have a grammar.
struct Pairs {
    name: Name,
    separator: char,
    keys: &'static [&'static str],
    is_value: fn(&str) -> bool,
    /// What a value must be.
    wanted: &'static str,
}

const THRESHOLD: Pairs = Pairs {
    name: name("evictionHard", "eviction-hard"),
    separator: '<',
    keys: &SIGNALS,
    is_value: |text| is_percentage(text) || (is_amount(text) && !is_zero(text)),
    wanted: "a quantity above zero such as `500Mi`, or a percentage",
};
const AMOUNT: Pairs = Pairs {
    name: RESERVATIONS[0].amounts,
    separator: '=',
    keys: &RESOURCES,
    is_value: is_amount,
    wanted: "a quantity such as `500m` or `1Gi`",
};
const MAPS: [Pairs; 6] = [
    THRESHOLD,
    Pairs {
        name: SOFT,
        ..THRESHOLD
    },
    Pairs {
        name: GRACE,
        separator: '=',
        keys: &SIGNALS,
        is_value: |text| duration::seconds(text).is_some_and(|seconds| seconds >= 0.0),
        wanted: "a duration such as `90s`",
    },
    Pairs {
        name: name("evictionMinimumReclaim", "eviction-minimum-reclaim"),
        separator: '=',
        keys: &SIGNALS,
        is_value: |text| is_percentage(text) || is_amount(text),
        wanted: "a quantity such as `500Mi`, or a percentage",
    },
    AMOUNT,
    Pairs {
        name: RESERVATIONS[1].amounts,
        ..AMOUNT
    },
];

fn is_percentage(text: &str) -> bool {
    let number = text.strip_suffix('%').map(str::parse::<f64>);
    matches!(number, Some(Ok(0.0..=100.0)))
}

fn is_amount(text: &str) -> bool {
    duration::is_quantity(text) && !text.starts_with('-')
}

fn is_zero(quantity: &str) -> bool {
    let mut digits = quantity.chars().take_while(|c| !c.is_alphabetic());
    !digits.any(|c| ('1'..='9').contains(&c))
}

pub fn maps(settings: &Settings, cx: &mut Context) -> Outcome {
    each(&MAPS, |map| {
        let items = settings.map(map.name, map.separator)?;
        for Item {
            field, key, text, ..
        } in items.iter().filter(|item| item.is_known)
        {
            let (fault, help) = if key.is_empty() {
                let example = format!("{}{}…", map.keys[0], map.separator);
                let fault = format!(
                    "`{text}` has no `{}` between its name and its value",
                    map.separator
                );
                (fault, format!("write each pair as `{example}`"))
            } else if !map.keys.contains(&key.as_str()) {
                let help = spelling::suggest(key, map.keys.iter().copied());
                (
                    format!("`{key}` is nothing that this setting can name"),
                    help,
                )
            } else if !(map.is_value)(text) {
                (
                    format!("`{key}` cannot be `{text}`"),
                    format!("write {}", map.wanted),
                )
            } else {
                continue;
            };
            cx.report(settings, "separator", *field, fault, help);
        }
        Ok(())
    })
}

/// The entries of a map, if every key is known and well formed.
fn whole_map<'a>(settings: &Settings<'a>, name: Name) -> Read<Vec<Item<'a>>> {
    let items = settings.map(name, '=')?;
    let is_choice = |key: &str| SIGNALS.contains(&key) || RESOURCES.contains(&key);
    if items.iter().all(|item| is_choice(&item.key)) {
        Ok(items)
    } else {
        Err(Skip::Unknown)
    }
}

pub fn grace_periods(settings: &Settings, cx: &mut Context) -> Outcome {
    for soft in settings.map(SOFT, '<')? {
        let is_off = ["0%", "100%"].contains(&soft.text.as_str());
        let periods = whole_map(settings, GRACE)?;
        if is_off || !SIGNALS.contains(&&*soft.key) || periods.iter().any(|it| it.key == soft.key) {
            continue;
        }
        let fault = format!("the soft threshold for `{}` has no grace period", soft.key);
        let help = format!("add it to `{}`", GRACE.like(&soft));
        // A flag replaces the whole map, so nothing out of sight can add to it.
        if settings.args.has(GRACE.flag)? {
            cx.report(settings, "grace-period", soft.field, fault, help);
        } else {
            cx.report(
                &settings.with_defaults(),
                "grace-period",
                soft.field,
                fault,
                help,
            );
        }
    }
    Ok(())
}

pub fn enforcement(settings: &Settings, cx: &mut Context) -> Outcome {
    let items = settings.list(name("enforceNodeAllocatable", "enforce-node-allocatable"))?;
    each(items.iter().filter(|item| item.is_known), |item| {
        let text = item.text.as_str();
        if !ENFORCEMENTS.contains(&text) || (text == "none" && items.len() > 1) {
            let help = "list `pods`, `system-reserved` and `kube-reserved`, or `none` alone";
            cx.report(
                settings,
                "enforcement",
                item.field,
                format!("`{text}` cannot be enforced here"),
                help,
            );
        } else if let Some(it) = RESERVATIONS
            .iter()
            .find(|it| text.starts_with(it.amounts.flag))
            && !settings.has(it.cgroup)?
        {
            let fault = format!("`{text}` is enforced with no cgroup to enforce it on");
            let help = format!("set `{}`", it.cgroup.like(item));
            cx.report(
                &settings.with_defaults(),
                "no-cgroup",
                item.field,
                fault,
                help,
            );
        }
        Ok(())
    })
}

pub fn reserved_cpus(settings: &Settings, cx: &mut Context) -> Outcome {
    let cpus = settings.value(RESERVED_CPUS)?;
    each(&RESERVATIONS, |reservation| {
        let cgroup = settings.value(reservation.cgroup)?;
        let fault = format!("`{}` is set beside `{}`", cpus.key, cgroup.key);
        cx.report(
            settings,
            "conflict",
            cpus.field,
            fault,
            "keep one of the two",
        )
        .related(cgroup.field, "the cgroup");
        Ok(())
    })
}

pub fn static_policy(settings: &Settings, cx: &mut Context) -> Outcome {
    let policy = settings.value(name("cpuManagerPolicy", "cpu-manager-policy"))?;
    if policy.text != "static" || settings.has(RESERVED_CPUS)? {
        return Ok(());
    }
    for reservation in &RESERVATIONS {
        let amounts = whole_map(settings, reservation.amounts)?;
        if amounts
            .iter()
            .any(|it| it.key == "cpu" && !(it.is_known && is_zero(&it.text)))
        {
            return Ok(());
        }
    }
    let help = format!(
        "set `{}`, or reserve `cpu` in `{}`",
        RESERVED_CPUS.like(&policy),
        RESERVATIONS[1].amounts.like(&policy)
    );
    cx.report(
        &settings.with_defaults(),
        "no-reserved-cpu",
        policy.field,
        "the static CPU policy has no reserved CPU",
        help,
    );
    Ok(())
}
