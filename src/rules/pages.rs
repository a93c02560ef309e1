//! Each rule's page, from `rules/<id>.md`.

use serde::Deserialize;

use super::Rule;
use crate::model::Severity;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    /// The highest that the rule gives.
    pub severity: Severity,
    pub summary: String,
    /// The Markdown below the front matter.
    #[serde(skip)]
    pub body: String,
}

impl Rule {
    pub fn page(&self) -> Page {
        // Git may have checked the page out with Windows line ends.
        let text = self.page.replace("\r\n", "\n");
        let (front, body) = text
            .split_once("\n---\n")
            .expect("a rule page starts with front matter");
        Page {
            body: body.trim().to_owned(),
            ..serde_yaml::from_str(front).expect("a rule page has valid front matter")
        }
    }
}

impl Page {
    /// The prose between the title and the examples.
    pub fn description(&self) -> &str {
        let prose = self.body.split_once("\n\n").map_or("", |(_, rest)| rest);
        prose
            .split_once("\n## ")
            .map_or(prose, |(description, _)| description)
            .trim()
    }
}
