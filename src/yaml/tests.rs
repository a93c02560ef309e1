use serde_json::json;

use super::*;

fn read(text: &str) -> Stream {
    parse(text, FileId(0), 0, &Variables::new())
}

fn value(text: &str) -> serde_json::Value {
    let stream = read(text);
    assert!(stream.problems.is_empty(), "{text}: {:?}", stream.problems);
    stream.documents[0].root.to_json()
}

#[test]
fn a_merge_key_overwrites_keys_above_it() {
    let text = "a: &a {p: 1, q: 1}\nb: &b {p: 2, r: 2}\nc:\n  p: 0\n  <<: [*a, *b]\n  q: 3\n";
    assert_eq!(value(text)["c"], json!({"p": 1, "q": 3, "r": 2}));
}

#[test]
fn forms_that_kubectl_accepts_are_bridged() {
    assert_eq!(
        value("a: \"it\\'s\"\nb: [fd00::]\nc: |\n  end"),
        json!({"a": "it's", "b": ["fd00::"], "c": "end\n"})
    );
    assert_eq!(
        value("{\"a\": \"\\/\\ud83d\\ude00\"} {\"b\": 1}"),
        json!({"a": "/😀"})
    );
}

#[test]
fn forms_that_kubectl_refuses_are_syntax_errors() {
    for text in [
        "a: \"\\/\"",
        "a: [http://x?y]",
        "a: [!t,b]",
        "a: .inf",
        "a: {{ x }}",
        "a: 1\n----\n",
        "a:\n\tb: 1",
        "a: &a [*a]",
        "a: \u{1}",
    ] {
        let kinds: Vec<_> = read(text)
            .problems
            .iter()
            .map(|problem| problem.kind)
            .collect();
        assert_eq!(kinds, [ProblemKind::Syntax], "{text}");
    }
}

#[test]
fn text_after_the_root_is_reported() {
    for text in ["a: 1\n...\nb: 2\n", "  a: 1\nb: 2\n"] {
        let problem = &read(text).problems[0];
        assert_eq!(
            (problem.kind, &text[problem.span.range()]),
            (ProblemKind::DroppedText, "b: 2")
        );
    }
}

#[test]
fn placeholders_are_unknown_and_keep_their_text() {
    let root = &read("keys: [${KEYS:=\"a, b\"}]\nname: \"${A}-é-${B}\"\n").documents[0].root;
    assert!(root.get("keys").unwrap().is_open());
    assert!(root.get("name").unwrap().is_unknown());
    assert_eq!(root.text_at("name"), Some("${A}-é-${B}"));
    assert!(read("a: 1\n${MORE}\nb: 2\n").documents[0].partial);
}

#[test]
fn substituted_values_point_at_the_text_as_written() {
    let text = "a: ${LONG_NAME}\nb: ${N}\nc: end\n";
    let variables = Variables::from([
        ("LONG_NAME".into(), "4".into()),
        ("N".into(), "[one, two]".into()),
    ]);
    let root = &parse(text, FileId(0), 0, &variables).documents[0].root;
    assert_eq!(
        root.to_json(),
        json!({"a": 4, "b": ["one", "two"], "c": "end"})
    );
    assert_eq!(
        ["a", "b", "c"].map(|key| &text[root.get(key).unwrap().span.range()]),
        ["${LONG_NAME}", "${N}", "end"]
    );
}

#[test]
fn emitted_yaml_reads_back() {
    let json = json!({"on": ["on", "1.30", "a: b", "", "two\n\nlines\n", "\u{1b}"], "list": [[1], {"a": {}, "b": [null]}]});
    assert_eq!(
        value(&to_yaml(&Node::from_json(&json, Span::default()))),
        json
    );
}

/// Every one-character edit of a sample that the quick reader accepts must read the same in full.
#[test]
fn the_quick_reader_agrees_with_the_full_parser() {
    let sample = "a: b c # d\ne:\n- f: 'g'\n  h: [i, \"j\", {k: -1}]\n-\n- l\nm:\n  n: |\n    o\n\n     \
        p\n  q: |-\n   r\n  s:\n\"t\": {}\n";
    let mut accepted = 0;
    for at in 0..sample.len() {
        for (inserted, removed) in " \n:#-'\"[]{},|>&*!?\\x."
            .chars()
            .flat_map(|c| [(Some(c), 0), (Some(c), 1)])
            .chain([(None, 1)])
        {
            let text = format!(
                "{}{}{}",
                &sample[..at],
                String::from_iter(inserted),
                &sample[at + removed..]
            );
            let masked = Masked::new(&text, &Variables::new()).unwrap();
            let mut builder = Builder::new(FileId(0), &masked, 0);
            let quick = quick::parse(&text, 0, &mut builder);
            if quick.is_some() {
                assert!(full::parse(&text, 0, &mut builder).is_ok(), "{text}");
                assert_eq!(
                    format!("{quick:?}"),
                    format!("{:?}", builder.finish()),
                    "{text}"
                );
                accepted += 1;
            }
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn a_placeholder_counts_once_when_the_quick_reader_gives_up_below_it() {
    assert_eq!(read("a: CHANGEME\nb: &b 1\n").unknown_values, 1);
}

#[test]
fn keys_become_strings() {
    let keys =
        ["on", "1.30", "0644", "oN"].map(|text| super::Value::of_plain(text).into_key().unwrap());
    assert_eq!(keys, ["true", "1.3", "420", "oN"]);
}
