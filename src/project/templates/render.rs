//! Renders one file in every way that it may come out.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use crate::expand::ansible::{self, Host, Layout};
use crate::expand::embedded::{Embedded, blocks, count_headers, without_margin};
use crate::grammar::heredoc;
use crate::limits;
use crate::model::File;
use crate::project::form::Form;
use crate::project::store::Store;
use crate::source::{FileId, Span, paths};
use crate::template::jinja::{
    Definition, Jinja, Session, Surroundings, Whitespace, with_bracketed_tuples,
};
use crate::template::{Budget, Runs, TOO_COSTLY, Terraform, Traced, Unfollowed, try_outcomes};
use crate::yaml::templates;

const IN_A_STRING: Unfollowed = "manifest in a string, in HCL or in a task's arguments";
const OTHER_LANGUAGE: Unfollowed = "template in a language that is not read";

#[derive(Default)]
pub struct Outcome {
    pub embedded: Embedded,
    pub has_dead_branch: bool,
    pub bare_dumps: Vec<Span>,
}

#[derive(Default)]
pub struct Rendered {
    /// For each template in the file, its outcomes with each set of variables.
    pub templates: Vec<Vec<Runs<Outcome>>>,
    pub gaps: BTreeSet<Unfollowed>,
    pub included: BTreeSet<FileId>,
}

struct Renderer<'a> {
    file: &'a File,
    layout: Option<&'a Layout>,
    store: &'a Store<'a>,
    budget: Budget,
    rendered: Rendered,
}

pub fn render(file: &File, form: Form, layout: Option<&Layout>, store: &Store) -> Rendered {
    let mut renderer = Renderer {
        file,
        layout,
        store,
        budget: Budget::default(),
        rendered: Rendered::default(),
    };
    // A bug that one file trips must not hide the findings in all the others.
    let result = catch_unwind(AssertUnwindSafe(|| renderer.whole_file(form)));
    if let Err(why) = result.unwrap_or(Err(limits::BUG)) {
        renderer.rendered.gaps.insert(why);
    }
    renderer.rendered
}

impl Renderer<'_> {
    fn whole_file(&mut self, form: Form) -> Result<(), Unfollowed> {
        let text = self.file.text.as_str();
        if text.len() > limits::TEMPLATE_OUTPUT_BYTES {
            return Err(TOO_COSTLY);
        }
        let whole = Traced::of_file(text, self.file.id);
        let mut sources: Vec<Traced> = match form {
            Form::Tasks => {
                let keys = ["cmd", "content", "definition", "shell", "stdin"];
                let is_wanted = |key: &str| keys.contains(&key.rsplit('.').next().unwrap_or(key));
                blocks(&whole, &is_wanted)
            }
            Form::Terraform => {
                let heredocs = heredoc::read(text).heredocs.into_iter();
                heredocs.map(|it| without_margin(&whole, it.body)).collect()
            }
            _ => vec![whole],
        };
        if matches!(form, Form::Tasks | Form::Terraform) {
            sources.retain(|it| count_headers(it.as_str()) > 0);
            if sources
                .iter()
                .map(|it| count_headers(it.as_str()))
                .sum::<usize>()
                < count_headers(text)
            {
                self.rendered.gaps.insert(IN_A_STRING);
            }
        }
        for source in sources {
            let families = match form {
                Form::Script => Embedded::in_text(source, &mut self.budget).map(|embedded| {
                    vec![vec![(
                        Outcome {
                            embedded,
                            ..Outcome::default()
                        },
                        Vec::new(),
                    )]]
                }),
                Form::Jinja | Form::Tasks => self.jinja(&source, form),
                Form::Terraform | Form::TerraformTemplate => self.terraform(&source),
            };
            match families {
                Ok(families) => self.add(families),
                Err(why) => _ = self.rendered.gaps.insert(why),
            }
        }
        Ok(())
    }

    fn add(&mut self, families: Vec<Runs<Outcome>>) {
        if families
            .iter()
            .flatten()
            .any(|(it, _)| it.embedded.has_unread)
        {
            self.rendered.gaps.insert(IN_A_STRING);
        }
        self.rendered.templates.push(families);
    }

    fn terraform(&mut self, source: &Traced) -> Result<Vec<Runs<Outcome>>, Unfollowed> {
        if has_foreign_statements(source.as_str(), &["{{", "{%"]) {
            return Err(OTHER_LANGUAGE);
        }
        let template = Terraform::parse(source)?;
        let (runs, stop) = try_outcomes(|guesses| {
            let text = template.render(guesses, &mut self.budget)?;
            let embedded = Embedded::in_text(text, &mut self.budget)?;
            Ok(Outcome {
                embedded,
                ..Outcome::default()
            })
        });
        self.rendered.gaps.extend(stop);
        Ok(vec![runs])
    }

    fn jinja(&mut self, source: &Traced, form: Form) -> Result<Vec<Runs<Outcome>>, Unfollowed> {
        if has_foreign_statements(source.as_str(), &[]) {
            return Err(OTHER_LANGUAGE);
        }
        let (path, nothing) = (&*self.file.path, Layout::default());
        let layout = self.layout.unwrap_or(&nothing);
        let ways = match form {
            Form::Tasks => vec![Whitespace::ANSIBLE],
            _ if layout.is_in_use() || path.iter().any(|it| it == "roles") => {
                layout.whitespace(path)?
            }
            // Whatever renders it may be set up in any way.
            _ => Whitespace::ALL.to_vec(),
        };
        let source = &with_bracketed_tuples(source);
        let parsed: Result<Vec<_>, _> = ways
            .into_iter()
            .map(|it| Jinja::parse(source, it))
            .collect();
        let (templates, mut families) = (parsed?, Vec::new());
        let mut done: Vec<(Around, FxHashSet<SmolStr>)> = Vec::new();
        for host in layout.hosts(path, &mut self.budget)? {
            let comparisons: usize = done.iter().map(|(_, names)| names.len()).sum();
            if let Err(why) = self.budget.spend(host.size() + comparisons) {
                self.rendered.gaps.insert(why);
                break;
            }
            let around = Around {
                host,
                template: path,
                store: self.store,
                included: RefCell::default(),
            };
            if done.iter().any(|(other, names)| {
                names
                    .iter()
                    .all(|it| around.place_of(it) == other.place_of(it))
            }) {
                continue;
            }
            let mut session = Session::new(&around, &mut self.budget);
            let mut family = Vec::new();
            for template in &templates {
                let (runs, stop) = try_outcomes(|guesses| {
                    let printed = session.render(template, guesses)?;
                    Ok(Outcome {
                        embedded: Embedded::in_text(printed.text, session.budget)?,
                        has_dead_branch: printed.has_dead_branch,
                        bare_dumps: printed.bare_dumps,
                    })
                });
                self.rendered.gaps.extend(stop);
                family.extend(runs);
            }
            families.push(family);
            let names = session.names_read();
            self.rendered.included.extend(around.included.take());
            done.push((around, names));
        }
        Ok(families)
    }
}

/// Whether some line starts a statement of another engine, such as ERB, makejinja or ytt.
fn has_foreign_statements(text: &str, further: &[&str]) -> bool {
    let starts = ["#% ", "#{ ", "<%", "[% "].iter().chain(further);
    let is_statement = |line: &str| starts.clone().any(|it| line.trim_start().starts_with(it));
    templates::is_ytt(text)
        || (text.lines().any(is_statement) && !text.contains("## template: jinja"))
}

struct Around<'a> {
    host: Host<'a>,
    template: &'a Path,
    store: &'a Store<'a>,
    included: RefCell<BTreeSet<FileId>>,
}

impl Around<'_> {
    fn place_of(&self, variable: &str) -> Option<Span> {
        match self.variable(variable) {
            Definition::Written(node) => Some(node.span),
            Definition::Unknown => None,
        }
    }
}

impl Surroundings for Around<'_> {
    fn variable(&self, name: &str) -> Definition<'_> {
        self.host.variable(name)
    }

    fn template(&self, name: &str) -> Option<Traced> {
        let role = ansible::role_of(self.template);
        let folders = [
            role.map(|it| it.join("templates")),
            role.map(Into::into),
            self.template.parent().map(Into::into),
        ];
        let mut paths = folders
            .into_iter()
            .flatten()
            .map(|it| paths::normalize(&it.join(name)));
        let path = paths
            .find(|it| self.store.files.is_in_repository(it) && self.store.files.is_file(it))?;
        let file = self.store.open(self.store.id(&path)).ok()?;
        self.included.borrow_mut().insert(file.id);
        Some(with_bracketed_tuples(&Traced::of_file(
            file.text.as_str(),
            file.id,
        )))
    }
}
