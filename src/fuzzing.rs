//! What the fuzz targets run. It is compiled only under `--cfg fuzzing`.

use std::path::{Path, PathBuf};

use crate::commands;
use crate::grammar::placeholder::{self, Variables};
use crate::grammar::{capitals, duration, names, net, paths, spelling, version};
use crate::input::variables;
use crate::migrate::Target;
use crate::project::{Files, Request};
use crate::report::{self, Format, Options};
use crate::settings::Settings;
use crate::source::{FileId, Text};
use crate::yaml::rewrite::Draft;
use crate::yaml::{self, Node, templates};

/// Lets the panics of dependencies unwind, since capilint catches them. Its own still abort.
pub fn allow_caught_panics() {
    let abort = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let is_caught = |file: &str| {
            ["libyaml-safer", "/cel-", "antlr"]
                .iter()
                .any(|name| file.contains(name))
        };
        if !panic
            .location()
            .is_some_and(|location| is_caught(location.file()))
        {
            abort(panic);
        }
    }));
}

/// A chart's template: its parser, and a run whose map must cover its output.
pub fn template(text: &str) {
    use crate::template::{Conversion, Dialect, Library, Placeholders, Run, Traced};
    let values = "Values: {a: [1, b, {c: null}], d: \"e\\nf\", g: '${H}'}";
    let values = yaml::parse_value(values, Default::default()).unwrap();
    let Ok(tree) = crate::template::parse_for_helm(text, FileId(1)) else {
        return;
    };
    let (mut library, mut output) = (Library::default(), Traced::default());
    library.add(&tree);
    let dialect = Dialect::Helm {
        sees_cluster: true,
        lacks_values: false,
    };
    let dot = Conversion::of_file(Placeholders::Holes).value(&values);
    let _ = Run::new(&library, dialect).render(&tree, &dot, &mut output);
    let length = output.as_str().len();
    let parts = output.map().within(0..length);
    assert_eq!(parts.map(|(part, _)| part.len()).sum::<usize>(), length);
}

/// A packed chart. The input is also tried as the tar file within, which chance would never pack.
pub fn chart_archive(bytes: &[u8]) {
    use crate::expand::helm::{Offer, Package};
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    std::io::Write::write_all(&mut packer, bytes).unwrap();
    for packed in [bytes, &packer.finish().unwrap()] {
        if let Ok(package) = Package::from_archive(Path::new("/chart.tgz"), packed) {
            let mut names = package.files.iter().map(|(name, _)| name);
            assert!(names.all(|name| !name.split('/').any(|part| part == "..")));
            Offer::of(package);
        }
    }
}

/// The small parsers: durations, names, addresses, versions and placeholders.
pub fn grammar(text: &str) {
    let (left, right) = text.split_once('|').unwrap_or((text, "v1.2.é"));
    let _ = (
        duration::seconds(text),
        duration::is_timestamp(text),
        duration::is_quantity(text),
    );
    let _ = (
        names::is_label_key(text),
        names::is_image_repository(text),
        names::may_be_equal(left, right),
    );
    let _ = (
        net::parse_url(text),
        net::split_host_port(text),
        net::is_port_range(text),
    );
    let _ = net::Cidr::parse(left)
        .zip(net::Cidr::parse(right))
        .map(|(a, b)| a.overlaps(b));
    let _ = (
        version::tolerant(text),
        version::is_loose(text),
        version::Release::parse(text),
    );
    let _ = (
        paths::is_within(left, right),
        spelling::nearest(left, [right]),
    );
    let _ = (templates::explains_error(text, 0), templates::is_ytt(text));
    let _ = (
        placeholder::sole_default(text),
        capitals::likeness(text, "name"),
    );
    let variables = Variables::from([("A".into(), right.into())]);
    placeholder::replace(left, |found| {
        placeholder::evaluate(found, &variables).unwrap_or_default()
    });
}

/// The splitter, the variables and both YAML readers. Every span must be a piece of the text.
pub fn yaml(bytes: &[u8]) {
    let text = Text::decode(bytes.to_vec());
    let text = text.as_str();
    let given = Variables::from([("A".into(), "é: [1]\n".into()), ("B".into(), String::new())]);
    for variables in [Variables::new(), given] {
        let stream = yaml::parse(text, FileId(0), 0, &variables);
        stream
            .documents
            .iter()
            .for_each(|document| check_spans(&document.root, text));
        assert!(
            stream
                .problems
                .iter()
                .all(|problem| text.get(problem.span.range()).is_some())
        );
    }
    // A carriage return at the end sends a document past the quick reader, and changes nothing else.
    let is_plain =
        !text.contains(['\r', '$']) && !text.contains("---") && !text.trim_start().starts_with('{');
    if let (Some(body), true) = (text.strip_suffix('\n'), is_plain) {
        assert_eq!(values(text), values(&format!("{body}\r\n")));
    }
}

fn check_spans(node: &Node, text: &str) {
    assert!(text.get(node.span.range()).is_some());
    node.written_children()
        .for_each(|child| check_spans(child, text));
}

fn values(text: &str) -> Vec<serde_json::Value> {
    let stream = yaml::parse(text, FileId(0), 0, &Variables::new());
    stream
        .documents
        .iter()
        .map(|document| document.root.to_json())
        .collect()
}

struct OneFile<'a>(&'a [u8]);

impl Files for OneFile<'_> {
    fn read(&self, _: &Path) -> std::io::Result<Vec<u8>> {
        Ok(self.0.to_vec())
    }

    fn is_file(&self, _: &Path) -> bool {
        false
    }
}

fn request() -> Request<'static> {
    Request {
        files: [PathBuf::from("/a.yaml").into()].into_iter().collect(),
        ..Request::default()
    }
}

/// The whole lint of one file, with its fixes, its excerpts and their redaction.
pub fn lint(bytes: &[u8]) {
    let fixed = commands::fix(&request(), &Settings::default(), &OneFile(bytes));
    assert!(fixed.before.unreadable.is_empty());
    let options = Options {
        color: false,
        repository_path: &|_| None,
    };
    report::write(&mut std::io::sink(), Format::Text, &fixed.before, options)
        .expect("a sink takes anything");
}

/// The text as Jinja, as Terraform and as a script, from its rendering to the places of its findings.
pub fn embedded(text: &str) {
    let text = format!("{text}\napiVersion: kubeadm.k8s.io/v1beta4\n");
    for name in ["/a.j2", "/a.tftpl", "/a.tf", "/a.sh"] {
        let request = Request {
            passed_over: vec![name.into()],
            ..Request::default()
        };
        let report = commands::lint(&request, &Settings::default(), &OneFile(text.as_bytes()));
        assert!(report.unreadable.is_empty());
    }
}

/// The rewriter alone, and as `migrate` uses it.
pub fn rewrite(text: &str) {
    if let Some(mut draft) = Draft::read(text, 0) {
        draft.root.move_member(&["spec"], &["moved", "spec"]);
        draft.root.remove(&["metadata", "name"]);
        draft.write();
    }
    for target in [Target::V1Beta2, Target::V1Beta4] {
        commands::migrate(
            &request(),
            &Settings::default(),
            &OneFile(text.as_bytes()),
            target,
        );
    }
}

/// `.env` files and clusterctl's YAML. No message may repeat a value.
pub fn variable_file(bytes: &[u8]) {
    if let Err(message) = variables::parse(bytes.to_vec(), "file") {
        assert!(message.starts_with("file:") && message.is_ascii());
    }
}
