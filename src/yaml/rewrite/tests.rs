use super::{Draft, Member};

fn edited(text: &str, edit: impl FnOnce(&mut Member)) -> String {
    let mut draft = Draft::read(text, 0).unwrap();
    edit(&mut draft.root);
    draft.write()
}

#[test]
fn what_is_not_edited_is_written_back_as_it_was() {
    for text in [
        "# top\na:   1 # one\n\n  # deep\nb:\n- x\n-   y: 1\n    z: |+ # kept\n      text\n\n\n# end",
        "a: &a\n    k: [1,\n      2] # c\nb: *a\nc:\n  - - 1\n    - 2\n  -\n    k:\n  - &i\n    k: !!str 1\n",
        "a:\r\n  b: ${X:=1} # é\r\n  c:\r\n    'long\r\n    text'\r\n",
        "  - op: add # first\n    path: /a\n",
        "{\n  \"a\": {\"b\":[]}\n}\n",
    ] {
        assert_eq!(edited(text, |_| {}), text);
    }
}

#[test]
fn a_moved_field_takes_its_comments_and_the_documents_indentation() {
    let before = "a:\n    x: 1\n\n    # why\n    old: | # how\n        text\n    z: 2\n";
    let after =
        "a:\n    x: 1\n\n    p:\n        # why\n        new: | # how\n            text\n    z: 2\n";
    let edit = |root: &mut Member| {
        let map = root.at_mut(&["a"]).unwrap();
        map.move_member(&["old"], &["p", "new"]).unwrap();
    };
    assert_eq!(edited(before, edit), after);
}

#[test]
fn a_removed_field_leaves_its_comments_and_no_empty_parent() {
    let before = "- a: # one\n    b: 1 # two\n  c: 2\n";
    let edit = |root: &mut Member| root.members_mut()[0].remove(&["a", "b"]);
    assert_eq!(edited(before, edit), "# one\n# two\n- c: 2\n");
}

#[test]
fn a_map_becomes_a_sorted_list_in_its_own_style() {
    let edit = |root: &mut Member| root.members_mut()[0].map_to_list("name", "value");
    assert_eq!(
        edited("m:\n  # last\n  z: '1' # one\n  a: b\nl:\n- 1\n", edit),
        "m:\n- name: a\n  value: b\n# last\n- name: z\n  value: '1' # one\nl:\n- 1\n"
    );
    assert_eq!(
        edited("m: {z: '1', a: b} # both\n", edit),
        "m: [{name: a, value: b}, {name: z, value: '1'}] # both\n"
    );
    assert_eq!(
        edited("{\n\t\"m\": {\"a\": \"b\"}\n}\n", edit),
        "{\n\t\"m\": [{\"name\": \"a\", \"value\": \"b\"}]\n}\n"
    );
    assert_eq!(
        edited(r#"{"m": {"a": "b"}}"#, edit),
        r#"{"m": [{"name": "a", "value": "b"}]}"#
    );
}

#[test]
fn a_last_key_with_no_value_is_declined() {
    assert!(Draft::read("a:\n  ? b\n", 0).is_none());
}
