use serde::Serialize;

use crate::engine::Problem;
use crate::engine::document::{self, Node};

/// What `check --json` prints.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    pub states: u64,
    /// The length of the longest runs tried.
    pub depth: u64,
    pub complete: bool,
    /// The limit that cut the search short, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<String>,
    pub properties: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub id: String,
    /// `None` while undecided.
    pub holds: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<String>>,
}

impl Report {
    /// The finding with the shortest trace, and that trace.
    pub fn shortest(&self) -> Option<(&Finding, &[String])> {
        let traces = self.properties.iter().filter_map(|finding| Some((finding, finding.trace.as_deref()?)));
        traces.min_by_key(|(_, trace)| trace.len())
    }

    pub fn all_hold(&self) -> bool {
        self.properties.iter().all(|finding| finding.holds == Some(true))
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report serialises")
    }

    /// Reads what `to_json` wrote, as the page does with its worker's messages.
    pub fn from_json(text: &str) -> Result<Report, Problem> {
        let root = document::parse_json(text)?;
        let steps = |trace: &Node| trace.list("trace")?.iter().map(|step| step.text("step").map(Into::into)).collect();
        let finding = |node: &Node| -> Result<Finding, Problem> {
            Ok(Finding {
                id: node.required("id")?.text("id")?.to_owned(),
                holds: node.get("holds").map(|holds| holds.flag("holds")).transpose()?,
                trace: node.get("trace").map(steps).transpose()?,
            })
        };
        Ok(Report {
            states: root.required("states")?.number("states")?,
            depth: root.required("depth")?.number("depth")?,
            complete: root.required("complete")?.flag("complete")?,
            limit: root.optional_text("limit")?,
            properties: root.optional_list("properties")?.iter().map(finding).collect::<Result<_, _>>()?,
        })
    }
}
