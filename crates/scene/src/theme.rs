use strum::{Display, EnumString, VariantNames};

const TOKENS: &str = include_str!("../../../styles/tokens.css");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

impl Theme {
    /// A design token's own value, for a picture that leaves the page.
    pub fn token(self, name: &str) -> String {
        let prefix = format!("--{name}: ");
        let mut values = TOKENS.lines().filter_map(|line| line.trim().strip_prefix(&prefix));
        // The light theme comes first in the file, and the dark one last.
        let value = if self == Theme::Dark { values.next_back() } else { values.next() }.expect("the token exists");
        let fallback = value.split_once(", ").map_or(value, |(_, fallback)| fallback);
        fallback.trim_end_matches([')', ';']).to_owned()
    }
}
