use super::*;
use crate::model::{Object, Origin};
use crate::source::Span;
use crate::tables::{Shape, from_openapi};
use crate::yaml::parse_value;

const SCHEMA: &str = "
type: object
properties:
  size: {type: integer}
  ratio: {type: number}
  name: {type: string, maxLength: 63}
  note: {type: string}
  later: {type: string}
  namespace: {type: string}
  disk_size: {type: integer}
  max-pods: {type: integer}
  timeout: {type: string, format: duration}
  since: {type: string, format: date-time}
  surge: {x-kubernetes-int-or-string: true}
  zones: {type: array, maxItems: 8, items: {type: string, maxLength: 20}}
  hosts: {type: array, items: {type: string}}
  tags: {type: object, additionalProperties: {type: string}}";

const DATA: &str = "
size: 3
ratio: 3
name: café
later: ${LATER}
namespace: fleet
disk_size: 20
max-pods: 110
timeout: 90s
since: 2030-01-31T08:00:00+01:00
surge: 25%
zones: [b, a]
tags: {example.com/team: x}";

fn shape() -> Shape {
    from_openapi(&parse_value(SCHEMA, Span::default()).unwrap())
}

/// The name of the expression's type and its cost, or its fault.
fn compile(text: &str) -> Result<(String, u64), String> {
    let (shape, expression) = (shape(), parse(text).map_err(|fault| format!("{fault:?}"))?);
    let checked = check(&expression, &[("self", Type::of(&shape), Some(&shape))])?;
    Ok((checked.kind.to_string(), checked.cost()))
}

fn run(text: &str) -> Result<bool, Stop> {
    let (shape, expression) = (shape(), parse(text).unwrap());
    let data = Object::new(parse_value(DATA, Span::default()).unwrap(), Origin::Written);
    let scope = vec![("self", Value::Data(data.root(), Some(&shape)))];
    Evaluator::new(scope, &mut Work::default()).holds(&expression)
}

#[test]
fn sound_rules_compile_and_hold() {
    for text in [
        "!!(self.size == 3) && '\\\"' == '\"' && -(-self.size) == 3",
        "self.ratio / 4.0 == 0.75 && self.size / 4 == 0 && self.size < 3.5",
        "self.name.size() == 4 && self.name.substring(3) == 'é' && self.name.matches('^\\\\w+é$')",
        "has(self.disk_size) && has(self.namespace) && has(self.__namespace__) && self.max__dash__pods == 110",
        "'example.com/team' in self.tags && self.tags['example.com/team'] == 'x' && !has(self.tags.other)",
        "self.timeout > duration('1m') && self.since + self.timeout == timestamp('2030-01-31T07:01:30Z')",
        "type(self.surge) == string ? self.surge.endsWith('%') : self.surge > 0",
        "self.?note.orValue('none') == 'none' && self.tags[?'a'].or(self.?name).hasValue()",
        "self.zones.all(z, self.zones.exists_one(y, y == z)) && self.zones.filter(z, z < 'b') == ['a']",
        "self.zones.map(z, z + z).join('-') == 'bb-aa' && !self.zones.isSorted() && self.zones.min() == 'a'",
        "self.tags.all(k, v, v == 'x') && self.zones.transformList(i, z, i).sum() == 1",
        "url('https://a.example:443').getPort() == '443' && url('https://a.example').getEscapedPath() == ''",
        "cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16') && ip('::1').family() == 6 && !isIP('010.0.0.1')",
        "quantity('1.5Gi').isGreaterThan(quantity('1600M')) && semver('v1.33', true).minor() == 33",
        "format.dns1123Label().validate(self.name).hasValue() && '%s-%d'.format(['a', 1]) == 'a-1'",
        "self.note == 'a' || self.size == 3",
        "self.later == 'a' || has(self.later)",
    ] {
        assert_eq!(
            compile(text).map(|(kind, _)| kind).as_deref(),
            Ok("bool"),
            "{text}"
        );
        assert_eq!(run(text), Ok(true), "{text}");
    }
}

#[test]
fn what_kubernetes_does_not_compile_is_refused() {
    for (text, fault) in [
        ("self.size >", "not a CEL expression"),
        ("self.sizeGiB > 0", "`.sizeGiB`"),
        ("other > 0", "`other`"),
        ("self.size == '3'", "(int, string)"),
        ("self.ratio == 3", "(double, int)"),
        ("self.name.length() > 0", "`length`"),
        ("self.name.first == 'a'", "has no fields"),
        ("self.size.all(n, n > 0)", "loops over int"),
        ("self.zones.all(z, z)", "condition is string"),
        ("self.size in [1, 'two']", "mixes int and string"),
        ("self.name.matches('(?=a)')", "look-around"),
        ("self.timeout < duration('1d')", "duration"),
    ] {
        assert!(
            compile(text).is_err_and(|said| said.contains(fault)),
            "{text}: {:?}",
            compile(text)
        );
    }
}

#[test]
fn cost_follows_the_bounds_of_the_schema() {
    let is_affordable = |text| compile(text).unwrap().1 <= MOST_COST;
    assert!(is_affordable(
        "self.zones.all(a, self.zones.all(b, a.contains(b)))"
    ));
    assert!(is_affordable("self.hosts.all(host, host != '')"));
    assert!(!is_affordable(
        "self.hosts.all(host, host.matches('^[a-z]+$'))"
    ));
    assert!(!is_affordable("self.hosts.all(a, a in self.hosts)"));
}

#[test]
fn failures_unknowns_and_limits_are_told_apart() {
    for text in [
        "self.note == 'a'",
        "self.zones[2] == 'a'",
        "1 / (self.size - 3) == 0",
        "int(self.name) == 0",
    ] {
        assert!(matches!(run(text), Err(Stop::Fails(_))), "{text}");
    }
    for text in ["self.later == 'a'", "self.later == 'a' && self.note == 'a'"] {
        assert_eq!(run(text), Err(Stop::Unknown), "{text}");
    }
    assert_eq!(run("self.later == 'a' && self.size == 4"), Ok(false));
    let doubled = |step: &str, end: &str| format!("['xxxxxxxx']{}{end}", step.repeat(40));
    assert_eq!(
        run(&doubled(".map(a, a + a)", ".size() > 0")),
        Err(Stop::Limit)
    );
    assert_eq!(
        run(&doubled(".map(a, [a, a])", ".all(a, a == a)")),
        Err(Stop::Limit)
    );
}
