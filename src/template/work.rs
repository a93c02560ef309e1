//! What one run knows of its surroundings, and what it has cost. No limit depends on the clock.

use std::rc::Rc;

use regex::Regex;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::traced::HOLE;
use super::value::{Failure, Form, Returned, Usage, Value, unknown};
use crate::grammar::version::Release;
use crate::limits;

/// Text of this length costs as much as one step.
const BYTES_PER_STEP: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// A run stops at the first value that is not known. The release decides the library behind `semverCompare`.
    ClusterApi(Release),
    /// What is not known becomes a hole, and the run goes on.
    Helm {
        /// Whether `lookup` may find something.
        sees_cluster: bool,
        /// The values are only defaults, so `required` gives a hole and `fail` nothing.
        lacks_values: bool,
    },
}

pub struct Work {
    pub dialect: Dialect,
    steps: usize,
    made_bytes: usize,
    /// Set in a branch that may not be taken, where whatever is edited becomes unknown.
    pub is_guessing: bool,
    /// Set once a chart has stopped itself, with `fail` or `required`.
    pub was_refused: bool,
    /// A value that is not known may be printed, as a hole.
    pub prints_holes: bool,
    pub patterns: FxHashMap<SmolStr, Rc<Regex>>,
    /// Each list and map that was made or edited, oldest first.
    collections: Vec<Value>,
}

impl Work {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            steps: 0,
            made_bytes: 0,
            is_guessing: false,
            was_refused: false,
            prints_holes: matches!(dialect, Dialect::Helm { .. }),
            patterns: FxHashMap::default(),
            collections: Vec::new(),
        }
    }

    pub fn is_helm(&self) -> bool {
        matches!(self.dialect, Dialect::Helm { .. })
    }

    /// What a text must hold to be vague. To Helm, a script's `${NAME}` is plain text.
    pub fn placeholder_mark(&self) -> &'static str {
        if self.is_helm() { HOLE } else { "${" }
    }

    pub fn take(&mut self, steps: usize) -> Returned<()> {
        let most = match self.dialect {
            Dialect::ClusterApi(_) => limits::TEMPLATE_STEPS,
            Dialect::Helm { .. } => limits::CHART_STEPS,
        };
        self.steps = self.steps.saturating_add(steps);
        if self.steps > most {
            return Err(Failure::Limit(format!("takes more than {most} steps")));
        }
        Ok(())
    }

    /// To be asked before a text is made that may be much longer than its sources.
    pub fn make_text(&mut self, bytes: usize) -> Returned<()> {
        self.fits(bytes)?;
        self.allocate(bytes)
    }

    /// Pays for memory that may be held to the end of the run.
    pub fn allocate(&mut self, bytes: usize) -> Returned<()> {
        self.made_bytes = self.made_bytes.saturating_add(bytes);
        if self.made_bytes > limits::TEMPLATE_WORKING_BYTES {
            return Err(Failure::Limit(format!(
                "works through more than {} MiB",
                limits::TEMPLATE_WORKING_BYTES >> 20
            )));
        }
        self.take(bytes / BYTES_PER_STEP)
    }

    pub fn fits(&self, bytes: usize) -> Returned<()> {
        let most = match self.dialect {
            Dialect::ClusterApi(_) => limits::TEMPLATE_OUTPUT_BYTES,
            Dialect::Helm { .. } => limits::CHART_OUTPUT_BYTES,
        };
        if bytes > most {
            return Err(Failure::Limit(format!("makes more than {most} bytes")));
        }
        Ok(())
    }

    /// Takes charge of a list or a map that was made or edited, so that it can be freed safely.
    pub fn adopt(&mut self, collection: &Value) -> Returned<()> {
        self.collections.push(collection.clone());
        self.allocate(size_of::<Value>())
    }

    /// Pays for reading all of a value, and fails if part of it is not known. This is what bounds
    /// every later walk, since a list can hold another many times, and a map itself.
    pub fn examine(&mut self, value: &Value, allows_vague: bool) -> Returned<()> {
        let mut survey = Survey::default();
        self.survey(value, 0, &mut survey)?;
        self.fits(survey.bytes)?;
        let allows_unknown = allows_vague && self.prints_holes;
        if (survey.is_vague && !allows_vague) || (survey.is_unknown && !allows_unknown) {
            return unknown();
        }
        Ok(())
    }

    fn survey(&mut self, value: &Value, depth: usize, survey: &mut Survey) -> Returned<()> {
        within_depth(depth)?;
        self.take(1 + value.text().len() / BYTES_PER_STEP)?;
        // Written out as YAML or JSON, each value takes its margin too.
        survey.bytes += value.text().len() + depth;
        match &value.form {
            Form::Vague { .. } => survey.is_vague = true,
            Form::Unknown(_) => survey.is_unknown = true,
            Form::Map(map) => {
                let map = map.borrow();
                map.note(Usage::Whole);
                survey.is_unknown |= map.is_open();
                for (key, slot) in &map.entries {
                    survey.bytes += key.len();
                    self.survey(&slot.value, depth + 1, survey)?;
                }
            }
            Form::List(items) => {
                for item in items.iter() {
                    self.survey(item, depth + 1, survey)?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

#[derive(Default)]
struct Survey {
    bytes: usize,
    is_vague: bool,
    is_unknown: bool,
}

pub fn within_depth(depth: usize) -> Returned<()> {
    if depth > limits::YAML_DEPTH {
        return Err(Failure::Limit(format!(
            "makes a value more than {} levels deep",
            limits::YAML_DEPTH
        )));
    }
    Ok(())
}

/// A map may hold itself, and a list may be nested a million times. So the maps are emptied, and then the
/// lists are freed from the outside in.
impl Drop for Work {
    fn drop(&mut self) {
        for map in self.collections.iter().filter_map(Value::as_map) {
            drop(map.take());
        }
        while self.collections.pop().is_some() {}
    }
}
