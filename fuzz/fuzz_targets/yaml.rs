//! The splitter, the variables and both YAML readers. Every span must be a piece of the text.

#![no_main]

use capilint_fuzz::grammar::placeholder::Variables;
use capilint_fuzz::source::{FileId, Text};
use capilint_fuzz::yaml::{self, Node};

fn check_spans(node: &Node, text: &str) {
    assert!(text.get(node.span.range()).is_some());
    node.items().iter().for_each(|item| check_spans(item, text));
    node.written_entries()
        .iter()
        .for_each(|entry| check_spans(&entry.value, text));
}

libfuzzer_sys::fuzz_target!(init: capilint_fuzz::allow_caught_panics(), |bytes: &[u8]| {
    let text = Text::decode(bytes.to_vec());
    let text = text.as_str();
    let given = Variables::from([("A".into(), "é: [1]\n".into()), ("B".into(), String::new())]);
    for variables in [Variables::new(), given] {
        let stream = yaml::parse(text, FileId(0), 0, &variables);
        stream.documents.iter().for_each(|document| check_spans(&document.root, text));
        assert!(stream.problems.iter().all(|problem| text.get(problem.span.range()).is_some()));
    }
    // A carriage return at the end sends a document past the quick reader, and changes nothing else.
    if text.ends_with('\n') && !text.contains(['\r', '$']) && !text.contains("---") && !text.trim_start().starts_with('{') {
        let read = |text: &str| {
            let stream = yaml::parse(text, FileId(0), 0, &Variables::new());
            stream.documents.iter().map(|document| document.root.to_json()).collect::<Vec<_>>()
        };
        assert_eq!(read(text), read(&format!("{}\r\n", &text[..text.len() - 1])));
    }
});
