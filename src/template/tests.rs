use super::*;

const VALUES: &str = "
zones: [b, a]
sizes: [3, 4]
size: 3
quota: 8589934592
enabled: true
version: v1.33.4
labels: {tier: a<b, team: x}
proxy: ${PROXY}
builtin: {name: '${NAME}'}";

fn render_for(minor: u32, text: &str) -> Result<String, Failure> {
    let values = crate::yaml::parse_value(VALUES, Span::default()).unwrap();
    parse(text, Functions::Sprig)?.render(&Data::new(&values, Release::v1(minor)))
}

fn render(text: &str) -> Result<String, Failure> {
    render_for(14, text)
}

fn assert_renders(cases: &[(&str, &str)]) {
    for (text, output) in cases {
        assert_eq!(render(text).as_deref(), Ok(*output), "{text}");
    }
}

#[test]
fn the_language_is_gos() {
    assert_renders(&[
        ("a {{- /* note */ -}} b {{- 1 }} {{ -1 }}", "ab1 -1"),
        (
            "{{ range $i, $z := .zones }}{{ $i }}{{ $z }}{{ else }}none{{ end }}",
            "0b1a",
        ),
        (
            "{{ range $k, $v := .labels }}{{ $k }}{{ break }}{{ end }}",
            "team",
        ),
        ("{{ 0x1p10 }} {{ -0x1.8p-1 }}", "1024 -0.75"),
        ("{{ range .unset }}x{{ else }}none{{ end }}", "none"),
        (
            "{{ $n := 0 }}{{ range 3 }}{{ $n = add $n . }}{{ end }}{{ $n }}",
            "3",
        ),
        (
            "{{ with .unset }}a{{ else with .labels }}{{ .team }}{{ $.size }}{{ end }}",
            "x3",
        ),
        (
            r#"{{ define "t" }}<{{ . }}>{{ end }}{{ template "t" .size }}"#,
            "<3>",
        ),
        (r#"{{ "\101\x42\u0043" }}{{ `\n` }}{{ 'a' }}"#, r"ABC\n97"),
        (
            "{{ .unset }} {{ .unset.deeper }} {{ index .labels \"none\" }}",
            "<no value> <no value> <no value>",
        ),
        (
            r#"{{ ne .unset nil }} {{ eq .unset "a" }} {{ eq .size 2.0 3.0 }}"#,
            "false false true",
        ),
        (
            r#"{{ and .unset (index .unset 0) | not }} {{ or .unset "b" (fail "no") }}"#,
            "true b",
        ),
    ]);
}

#[test]
fn a_variables_number_is_a_float() {
    assert_renders(&[
        (
            "{{ .quota }} {{ .quota | int64 }} {{ toJson .quota }}",
            "8.589934592e+09 8589934592 8589934592",
        ),
        (
            r#"{{ printf "%d %s %.1f %03d" .size .unset .size 7 }}"#,
            "%!d(float64=3) %!s(<nil>) 3.0 007",
        ),
        (
            "{{ has 3 .sizes }} {{ has 3.0 .sizes }} {{ gt (int .size) 1 }}",
            "false true true",
        ),
    ]);
}

#[test]
fn sprig_functions_give_go_results() {
    assert_renders(&[
        (
            r#"{{ .zones | sortAlpha | join "," | upper | quote }}"#,
            r#""A,B""#,
        ),
        (
            r#"{{ .unset | default "x" }} {{ add .size 1 }} {{ ternary "a" "b" (has "a" .zones) }}"#,
            "x 4 a",
        ),
        (
            r#"{{ regexReplaceAll "v(\\d+)" .version "r$1" | trunc 5 }}"#,
            "r1.33",
        ),
        (
            "{{ toJson .labels | nindent 2 }}",
            "\n  {\"team\":\"x\",\"tier\":\"a\\u003cb\"}",
        ),
        (
            r#"{{ int "010" }} {{ atoi "010" }} {{ (semver .version).Minor }}"#,
            "8 10 33",
        ),
        (
            r#"{{ $d := dict "a" 1 }}{{ $_ := set $d "b" 2 }}{{ $d }} {{ dig "a" "b" "no" (dict) }}"#,
            "map[a:1 b:2] no",
        ),
        (
            r#"{{ (split "." .version)._1 }} {{ mustAppend .zones "c" | last }} {{ quote .unset }}"#,
            "33 c ",
        ),
    ]);
}

#[test]
fn a_prerelease_meets_a_range_as_the_releases_library_has_it() {
    let text = r#"{{ semverCompare ">= 1.29.0-0, < 1.35" "v1.34.0-rc.1" }}"#;
    assert_eq!(
        [11, 12].map(|minor| render_for(minor, text).unwrap()),
        ["false", "true"]
    );
    for (range, holds) in [
        ("1.33", true),
        ("> 1.33", false),
        ("<= 1.33", true),
        ("~1.32", false),
        ("^1.2", true),
        ("1.30 - 1.33.3", false),
        ("!= 1.x || *", true),
    ] {
        assert_eq!(
            render(&format!("{{{{ semverCompare {range:?} .version }}}}")),
            Ok(holds.to_string()),
            "{range}"
        );
    }
}

#[test]
fn what_stops_go_is_certain() {
    for text in [
        "{{ gt .size 1 }}",
        r#"{{ eq .enabled "true" }}"#,
        "{{ lt .unset 1 }}",
        "{{ index .unset 0 }}",
        "{{ index .zones 2 }}",
        "{{ len .unset }}",
        "{{ upper .unset }}",
        "{{ indent .size .version }}",
        "{{ indent (add 1 1) .version }}",
        "{{ first .unset }}",
        "{{ trunc 3 }}",
        "{{ .version.major }}",
        "{{ range .size }}{{ end }}",
        r#"{{ template "other" }}"#,
        r#"{{ if .enabled }}{{ fail "no" }}{{ end }}"#,
    ] {
        assert!(matches!(render(text), Err(Failure::Stops(_))), "{text}");
    }
}

#[test]
fn what_go_cannot_parse_is_a_syntax_fault() {
    for text in [
        r#"{{ env "HOME" }}"#,
        "{{ toYaml . }}",
        "{{ if .a }}",
        "{{ end }}",
        "{{ .a",
        "{{ }}",
        "{{ $x }}",
        "{{ .a-b }}",
        "{{ (.a }}",
        "{{ .a | 1 }}",
        "{{ 'ab' }}",
        r#"{{ "\d" }}"#,
        "{{ break }}",
        "{{ if .a }}{{ else }}{{ else }}{{ end }}",
    ] {
        assert!(matches!(render(text), Err(Failure::Syntax(_))), "{text}");
    }
}

#[test]
fn a_placeholder_may_be_copied_but_not_examined() {
    assert_renders(&[(
        "{{ if .builtin.name }}{{ .builtin.name }}-{{ .proxy | quote }}{{ end }}",
        "${NAME}-\"${PROXY}\"",
    )]);
    for text in [
        r#"{{ if .proxy }}{{ fail "no" }}{{ end }}"#,
        r#"{{ eq .builtin.name "a" }}"#,
        "{{ trunc 3 .proxy }}",
        "{{ gt .proxy 1 }}",
        "{{ bcrypt .version }}",
    ] {
        assert!(matches!(render(text), Err(Failure::Unknown(_))), "{text}");
    }
}

#[test]
fn work_is_bounded_by_counting() {
    let deep = format!("{{{{ {}1{} }}}}", "(".repeat(9000), ")".repeat(9000));
    for text in [
        "{{ range until 9999 }}{{ range until 9999 }}{{ end }}{{ end }}",
        r#"{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}"#,
        r#"{{ define "a" }}{{ if lt . 40 }}{{ template "a" (add1 .) }}{{ template "a" (add1 .) }}{{ end }}{{ end }}{{ template "a" 0 }}"#,
        "{{ $a := list }}{{ range 60 }}{{ $a = list $a $a }}{{ end }}{{ $a }}",
        r#"{{ $a := "x" }}{{ range 60 }}{{ $a = print $a $a }}{{ end }}"#,
        r#"{{ $a := dict }}{{ set $a "a" $a }}"#,
        r#"{{ repeat 999999999999 "x" }}"#,
        &deep,
    ] {
        assert!(matches!(render(text), Err(Failure::Limit(_))), "{text}");
    }
}

#[test]
fn a_template_does_not_see_what_another_set() {
    let values = crate::yaml::parse_value(VALUES, Span::default()).unwrap();
    let data = Data::new(&values, Release::v1(14));
    let render = |text| {
        parse(text, Functions::Sprig)
            .unwrap()
            .render(&data)
            .unwrap()
    };
    assert_eq!(
        render(r#"{{ $_ := set .labels "team" "y" }}{{ .labels.team }}"#),
        "y"
    );
    assert_eq!(render("{{ .labels.team }}"), "x");
}

#[test]
fn json_leaves_the_type_of_a_variable_open() {
    assert_renders(&[
        ("{{ toJson .proxy }}", "${PROXY}"),
        ("{{ toJson .builtin }}", r#"{"name":${NAME}}"#),
        (r#"{{ toJson (print "a" .proxy) }}"#, r#""a${PROXY}""#),
    ]);
}
