//! Label selectors, in the form of a manifest and in that of a command line.

pub const OPERATORS: [&str; 4] = ["In", "NotIn", "Exists", "DoesNotExist"];

/// What a selector asks of one label.
#[derive(Debug, PartialEq, Eq)]
pub struct Requirement {
    pub key: String,
    /// With none, any value will do.
    values: Vec<String>,
    is_negated: bool,
}

impl Requirement {
    /// An entry of `matchLabels`.
    pub fn pair(key: &str, value: &str) -> Self {
        Self {
            key: key.to_owned(),
            values: vec![value.to_owned()],
            is_negated: false,
        }
    }

    /// An item of `matchExpressions`; `None` if its operator is unknown, or does not go with its values.
    pub fn expression(key: &str, operator: &str, values: Vec<String>) -> Option<Self> {
        (OPERATORS.contains(&operator) && operator.ends_with("In") != values.is_empty()).then(
            || Self {
                key: key.to_owned(),
                values,
                is_negated: operator.contains("Not"),
            },
        )
    }

    /// One term of a text, such as `a=b`, `!a` or `a notin (b, c)`.
    fn parse(term: &str) -> Option<Self> {
        let name = term.trim_start_matches(['!', ' ']);
        let (key, test) = name.split_at(name.find([' ', '=', '!', '<', '>']).unwrap_or(name.len()));
        let test = test.trim_start();
        let (sign, operand) = test.split_at(test.find(|c| !"=!".contains(c)).unwrap_or(test.len()));
        let (operator, values) = match (sign, operand.split_once('(')) {
            ("=" | "==", _) => ("In", operand),
            ("!=", _) => ("NotIn", operand),
            ("", Some((word, set))) if word.trim() == "in" => ("In", set),
            ("", Some((word, set))) if word.trim() == "notin" => ("NotIn", set),
            _ if !test.is_empty() => return None,
            _ if term.starts_with('!') => return Self::expression(key, "DoesNotExist", Vec::new()),
            _ => return Self::expression(key, "Exists", Vec::new()),
        };
        let values = values.trim_end_matches(')').split(',');
        Self::expression(
            key,
            operator,
            values.map(|value| value.trim().to_owned()).collect(),
        )
    }

    /// Whether the label's value counts, and not only that it is there.
    pub fn reads_the_value(&self) -> bool {
        !self.values.is_empty()
    }

    pub fn values(&self) -> &[String] {
        &self.values
    }

    /// The value that the label must have, if no other will do.
    pub fn sole_value(&self) -> Option<&str> {
        match &self.values[..] {
            [only] if !self.is_negated => Some(only),
            _ => None,
        }
    }

    /// `label` is `None` if the object lacks it.
    pub fn holds(&self, label: Option<&str>) -> bool {
        let is_listed =
            |value: &str| self.values.is_empty() || self.values.iter().any(|own| own == value);
        label.is_some_and(is_listed) != self.is_negated
    }
}

/// Each term of a text such as `a=b,c in (d, e)`; `None` for one that cannot be read.
pub fn parse(selector: &str) -> impl Iterator<Item = Option<Requirement>> {
    let mut is_in_set = false;
    let terms = selector.split(move |c| {
        is_in_set = c == '(' || (is_in_set && c != ')');
        c == ',' && !is_in_set
    });
    terms
        .map(str::trim)
        .filter(|term| !term.is_empty())
        .map(Requirement::parse)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_a_term_selects_as_kubectl_does() {
        let verdicts = |label| {
            let terms = parse("a=x, a==x,a!=x, a in (x, y),a notin (y,z), a, !a, a>1");
            Vec::from_iter(terms.map(|term| term.map(|term| u8::from(term.holds(label)))))
        };
        assert_eq!(verdicts(Some("x"))[..7], [1, 1, 0, 1, 1, 1, 0].map(Some));
        assert_eq!(verdicts(None)[..7], [0, 0, 1, 0, 1, 0, 1].map(Some));
        assert_eq!(verdicts(None)[7], None);
    }
}
