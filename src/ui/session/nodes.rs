//! Which DOM node shows which item of a stage.

/// Over more steps than this, little on the stage is the same thing moved, so nothing is animated.
pub const LEAP: usize = 50;

#[derive(Default)]
pub struct Nodes {
    /// Each item's key and its node's number, as last drawn.
    shown: Vec<(String, u32)>,
    made: u32,
    position: usize,
}

impl Nodes {
    /// An item keeps its node. After a leap, a new item takes over the node of a departed one of its kind, since
    /// changing a node costs less than making one.
    pub fn assign(&mut self, keys: &[&str], position: usize) -> Vec<u32> {
        let leapt = std::mem::replace(&mut self.position, position).abs_diff(position) > LEAP;
        let mut free = std::mem::take(&mut self.shown);
        let mut claim = |wanted: &dyn Fn(&str) -> bool| {
            free.iter().position(|(key, _)| wanted(key)).map(|index| free.remove(index).1)
        };
        let kept: Vec<Option<u32>> = keys.iter().map(|&key| claim(&|old| old == key)).collect();
        for (&key, kept) in keys.iter().zip(kept) {
            let node = kept.or_else(|| claim(&|old| leapt && old.split(' ').next() == key.split(' ').next()));
            self.made += u32::from(node.is_none());
            self.shown.push((key.to_owned(), node.unwrap_or(self.made)));
        }
        self.shown.iter().map(|shown| shown.1).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_changes_hands_only_after_a_leap_and_within_its_kind() {
        let mut nodes = Nodes::default();
        assert_eq!(nodes.assign(&["cell 1", "cell 2", "flag"], 0), [1, 2, 3]);
        assert_eq!(nodes.assign(&["cell 2", "cell 3", "flag"], 1), [2, 4, 3]);
        assert_eq!(nodes.assign(&["cell 90", "cell 2", "arrow"], 900), [4, 2, 5]);
    }
}
