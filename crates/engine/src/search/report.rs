use serde::{Deserialize, Serialize};

/// What `check --json` prints.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub states: u64,
    /// The length of the longest runs tried.
    pub depth: u64,
    pub complete: bool,
    /// The limit that cut the search short, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<String>,
    /// The error in the model that ended the search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Breakdown>,
    pub properties: Vec<Finding>,
}

/// An error in the model itself, and a shortest run whose last step meets it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakdown {
    pub message: String,
    pub trace: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub id: String,
    /// `None` while undecided.
    pub holds: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<String>>,
    /// A shortest run that makes a `sometimes` property true. If there is none, it fails with no trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witness: Option<Vec<String>>,
    /// In a search against other fixes, the indexes of the trace's steps that cannot happen under those.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<usize>,
}

impl Report {
    /// False for the report of a search that is still under way.
    pub fn has_ended(&self) -> bool {
        self.complete || self.limit.is_some() || self.error.is_some()
    }

    /// The finding with the shortest trace, and that trace.
    pub fn shortest(&self) -> Option<(&Finding, &[String])> {
        let traces = self.properties.iter().filter_map(|finding| Some((finding, finding.trace.as_deref()?)));
        traces.min_by_key(|(_, trace)| trace.len())
    }

    pub fn any_fails(&self) -> bool {
        self.properties.iter().any(|finding| finding.holds == Some(false))
    }

    pub fn all_hold(&self) -> bool {
        self.properties.iter().all(|finding| finding.holds == Some(true))
    }
}
