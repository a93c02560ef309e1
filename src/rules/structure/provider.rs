//! Validates an object of a built-in provider, whose release is rarely known.

use super::found_crd::shape_at;
use super::report::report;
use crate::grammar::version::Release;
use crate::model::{Doubt, Finding, Message, Object, Part, Path, RuleId, Segment, Severity};
use crate::rules::context::refusal;
use crate::schema::{self, Breach, Violation};
use crate::tables::providers::{self, ProviderKind, Verb};
use crate::tables::{Shape, Type, retired};

/// The provider's releases that may be the one that runs.
pub struct Candidates {
    kind: &'static ProviderKind,
    pinned: Option<Release>,
    /// The newest first. Empty if none serves the kind.
    releases: Vec<Release>,
}

impl Candidates {
    /// `None` if the table cannot speak for the object.
    pub fn of(
        object: &Object,
        kind: &'static ProviderKind,
        pinned: Option<Release>,
    ) -> Option<Self> {
        if object.is_from_class() && !has_template(kind) {
            return None;
        }
        let known = kind.known_releases();
        let nearest = pinned.map(|release| known.clamp(release)).or(known.last);
        let mut releases: Vec<Release> = kind.releases().collect();
        // With no pin, an API version that the newest release has dropped counts as gone.
        let is_gone = releases.first().copied() != nearest && !providers::is_cut_off(kind);
        if pinned.is_some() || is_gone {
            releases.retain(|&release| Some(release) == nearest);
        }
        if let Some(preview) = kind.preview() {
            match pinned {
                Some(release) if release >= preview => releases = vec![preview],
                Some(_) => {}
                None => releases.push(preview),
            }
        }
        let candidates = Self {
            kind,
            pinned,
            releases,
        };
        let is_beyond_table = match candidates.releases.first() {
            Some(&release) => kind.has(Verb::Namesake) && is_namesake(object, kind, release),
            None => {
                candidates.is_older_than_table()
                    && kind.preview().is_none()
                    && kind.releases().all(|at| Some(at) <= known.first)
            }
        };
        (!is_beyond_table).then_some(candidates)
    }

    fn is_exact(&self) -> bool {
        let known = self.kind.known_releases();
        self.pinned.is_some_and(|release| known.contains(release))
    }

    fn is_older_than_table(&self) -> bool {
        self.pinned.is_some() && self.pinned < self.kind.known_releases().first
    }

    /// The shape in the newest candidate; `None` if none serves the kind.
    pub fn shape(&self) -> Option<&'static Shape> {
        Some(self.kind.shape(*self.releases.first()?))
    }

    /// What every candidate refuses.
    pub fn violations<'a>(&self, object: &'a Object) -> Vec<Violation<'a>> {
        let check = |release| {
            let exact = self.is_exact().then_some(release);
            schema::check(object.root(), self.kind.shape(release), exact)
        };
        let mut violations = check(self.releases[0]);
        for &release in &self.releases[1..] {
            if violations.is_empty() {
                break;
            }
            let refused: rustc_hash::FxHashSet<Path> =
                check(release).iter().map(|at| at.field.path()).collect();
            // A release that lacks a whole section refuses whatever is in it.
            violations.retain(|violation| {
                let Path(keys) = violation.field.path();
                (0..=keys.len()).any(|depth| refused.contains(&Path(keys[..depth].to_vec())))
            });
        }
        violations
    }

    pub fn finding(&self, violation: &Violation) -> Finding {
        let mut finding = report(violation);
        let provider = self.kind.provider;
        if violation.breach == Breach::UnknownField && !self.is_exact() {
            if let Some(other) = self.version_with(&violation.field.path()) {
                let name = violation.field.name();
                let this = self.kind.version();
                finding.message.fault =
                    format!("`{name}` is a field of {other}, and this is {this}");
            } else if !is_slip(violation) {
                finding.doubt(Doubt::ProviderMayHaveField(provider));
            }
        }
        if violation.breach == Breach::Missing
            && may_be_filled(violation, self.kind, self.releases[0])
        {
            finding.doubt(Doubt::WebhookMayFillEmpty);
        }
        // A final release may accept more than its preview did.
        let newest = self.kind.known_releases().last;
        finding.doubt_if(
            self.pinned > newest && violation.breach != Breach::WrongType,
            Doubt::NewerThanTables,
        );
        finding.doubt_if(
            violation.breach == Breach::Missing && self.kind.has_only_preview(),
            Doubt::OnlyPreviewKnown(provider),
        );
        if self.is_older_than_table() {
            finding.doubt(Doubt::ProviderOlderThanTable(provider));
        }
        finding
    }

    /// Another API version of the kind that has a field at this path.
    fn version_with(&self, path: &Path) -> Option<&'static str> {
        let has_path = |other: &&ProviderKind| {
            let newest = other.releases().next();
            other.group() == self.kind.group()
                && other.version() != self.kind.version()
                && newest.is_some_and(|release| shape_at(other.shape(release), path).is_some())
        };
        let other = providers::named(self.kind.name()).find(has_path)?;
        Some(other.version())
    }

    /// The warning on an API version that only the older candidates serve.
    pub fn dropped(&self, object: &Object) -> Option<Finding> {
        if self.pinned.is_some() || !providers::is_cut_off(self.kind) {
            return None;
        }
        let mut finding = self.unserved(object);
        finding.doubt(Doubt::ProviderReleaseAccepts(
            self.kind.provider,
            self.releases[0],
        ));
        Some(finding)
    }

    /// The finding on an API version that no candidate serves.
    pub fn unserved(&self, object: &Object) -> Finding {
        let (kind, known) = (self.kind, self.kind.known_releases());
        let provider = kind.provider;
        let assumed = self.pinned.or(known.last).expect("a table has releases");
        let serving = match (
            kind.releases().next_back().or(kind.preview()),
            kind.releases().next(),
        ) {
            (Some(first), _) if first > assumed => format!("it arrives in {first}"),
            (_, Some(last)) => format!("{last} was the last to"),
            _ => match retired::last_served(provider, object) {
                Some(last) => format!("{} was the last to", last.release),
                None => format!(
                    "only releases before {} did",
                    known.first.unwrap_or(assumed)
                ),
            },
        };
        let message = format!(
            "{provider} {assumed} does not serve {} {} ({serving}), so {}",
            kind.name(),
            kind.version(),
            refusal(object)
        );
        let is_current = |other: &&ProviderKind| {
            other.group() == kind.group() && other.releases().any(|at| at == known.clamp(assumed))
        };
        let naming = format!("name your release with --provider-version {provider}=X.Y");
        let help = match providers::named(kind.name()).filter(is_current).last() {
            Some(current) => format!("move it to {}, or {naming}", current.version()),
            None => naming,
        };
        let field = object.root().get("apiVersion");
        Finding::new(
            RuleId::API_VERSION,
            Severity::Error,
            field,
            Message::new("not-served", message, help),
        )
    }
}

/// A class that makes a kind for which the table has no template runs on a release that the table lacks.
fn has_template(kind: &ProviderKind) -> bool {
    Part::is_template(kind.name())
        || providers::named(&format!("{}Template", kind.name()))
            .any(|template| template.version() == kind.version())
}

/// Whether an unknown field is a known one, misspelt or misplaced.
fn is_slip(violation: &Violation) -> bool {
    let name = violation.field.name();
    let letters = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    // Releases add a sibling such as `dhcp6` to `dhcp4`, or `flavorID` to `flavor`.
    let is_new_sibling = |known: &str| {
        known != name
            && (letters(known) == letters(name)
                || (name.starts_with(known) && name.len() > known.len() + 1))
    };
    violation.meant.iter().any(|Path(keys)| match keys.last() {
        Some(Segment::Key(known)) => !is_new_sibling(known),
        _ => false,
    })
}

/// A mutating webhook writes its whole Go struct back, with a zero for each plain field that was missing.
pub fn may_be_filled(violation: &Violation, kind: &ProviderKind, release: Release) -> bool {
    let name = violation.field.name();
    let mut rows = kind.rows().iter();
    let is_pointer = rows.any(|row| row.verb == Verb::Unfilled && row.places.contains(&name));
    let shape = shape_at(kind.shape(release), &violation.field.path());
    kind.has(Verb::Mutates) && !is_pointer && shape.is_none_or(admits_zero)
}

fn admits_zero(shape: &Shape) -> bool {
    let is_bounded = !shape.choices.is_empty()
        || shape.min_size.is_some_and(|least| least > 0)
        || shape.minimum.is_some_and(|bound| bound.value > 0.0)
        || (shape.pattern.as_ref()).is_some_and(|pattern| pattern.matches("") == Some(false));
    let mut required = shape.properties.iter().filter(|property| property.required);
    shape.kind != Type::List
        && !is_bounded
        && required.all(|property| property.shape.default.is_some() || admits_zero(&property.shape))
}

/// Whether most of an object's settings are not the table's, as those of another project's kind would be.
fn is_namesake(object: &Object, kind: &ProviderKind, release: Release) -> bool {
    let base = if Part::is_template(kind.name()) {
        object.spec().at("template.spec")
    } else {
        object.spec()
    };
    let Some(shape) = shape_at(kind.shape(release), &base.path()) else {
        return false;
    };
    let foreign = base
        .entries()
        .filter(|entry| shape.child(entry.name()).is_none());
    let foreign = foreign.count();
    foreign > 1 && 2 * foreign > base.entries().count()
}
