use super::run::Printed;
use super::*;
use crate::grammar::placeholder::{self, Variables};
use crate::source::FileId;
use crate::template::guesses::{Budget, TOO_COSTLY, Unfollowed, try_outcomes};
use crate::template::traced::Traced;
use crate::yaml::{self, Node};

struct Given(Node);

impl Surroundings for Given {
    fn variable(&self, name: &str) -> Definition<'_> {
        self.0
            .get(name)
            .map_or(Definition::Unknown, Definition::Written)
    }

    fn template(&self, name: &str) -> Option<Traced> {
        (name == "self").then(|| Traced::of_file("{% include 'self' %}", FileId(2)))
    }
}

/// The distinct outcomes, with `?` for a hole.
fn outcomes(text: &str) -> Result<Vec<String>, Unfollowed> {
    let variables = "loop_a: '{{ loop_b }}'\nloop_b: '{{ loop_a }}'\nurl: 'https://{{ host }}'\nold: '{{ v is version(\"1.30\", \"<\") }}'\nkey: $ANSIBLE_VAULT;1.1\n";
    let given = Given(
        yaml::parse(variables, FileId(1), 0, &Variables::new()).documents[0]
            .root
            .clone(),
    );
    let source = Traced::of_file(text, FileId(0));
    let (template, mut budget) = (
        Jinja::parse(&source, Whitespace::ANSIBLE)?,
        Budget::default(),
    );
    let mut session = Session::new(&given, &mut budget);
    let (runs, stop) = try_outcomes(|guesses| session.render(&template, guesses));
    let shown = |printed: &Printed| placeholder::replace(printed.text.as_str(), |_| "?".into());
    let mut texts: Vec<String> = runs.iter().map(|(printed, _)| shown(printed)).collect();
    texts.sort();
    texts.dedup();
    stop.map_or(Ok(texts), Err)
}

#[test]
fn what_is_unknown_leaves_a_hole_and_conditions_that_are_one_agree() {
    for (text, expected) in [
        (
            "{{ url }} {{ key }} {{ loop_a }} {{ lookup('env', 'A') }} {{ 1 | nosuch }}",
            &["https://? ? ? ? ?"][..],
        ),
        (
            "{% if a | bool %}1{% endif %}{% if not a | default(false) %}2{% endif %}",
            &["1", "2"],
        ),
        (
            "{% if a is defined %}1{% endif %}{% if a is undefined %}2{% endif %}",
            &["1", "2"],
        ),
        (
            "{% if a == 'x' %}1{% endif %}{% if a == 'y' %}2{% endif %}",
            &["", "1", "2"],
        ),
        (
            "{% if old %}1{% endif %}{% if v is version('1.30', '>=') %}2{% endif %}",
            &["1", "2"],
        ),
        (
            "{% if a | length > 0 %}k{% endif %}{% for b in a %}-{{ b }}{% endfor %}",
            &["", "k-?"],
        ),
        (
            "{% set l = [] %}{% for b in a %}{{ l.append(b) }}{% endfor %}{{ l }}",
            &["?"],
        ),
        ("{% include 'other' %}\na", &["?\na"]),
    ] {
        assert_eq!(outcomes(text).unwrap(), expected, "{text}");
    }
}

#[test]
fn what_would_never_end_is_refused() {
    let doubling = "{% set n = namespace(a='xx') %}{% for i in range(99) %}{% set n.a = n.a ~ n.a %}{% endfor %}";
    let long = format!("{{{{ 1{} }}}}", " + 1".repeat(5000));
    let run = move || {
        for text in [
            "{% include 'self' %}",
            "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
            doubling,
            &long,
        ] {
            assert_eq!(outcomes(text), Err(TOO_COSTLY));
        }
    };
    let thread = std::thread::Builder::new().stack_size(crate::limits::STACK_BYTES);
    thread.spawn(run).unwrap().join().unwrap();
}
