//! Which item of the last picture each item of the next one replaces.

use crate::item::Item;

/// For each new item, the index of the old one with its key. With `recycle`, an item that has none takes a departed
/// one that starts with the same kind of shape, from its own place in the drawing order, since changing a node costs
/// less than making one.
pub fn pair(old: &[Item], new: &[Item], recycle: bool) -> Vec<Option<usize>> {
    let mut pairs: Vec<Option<usize>> =
        new.iter().map(|item| old.iter().position(|other| other.key == item.key)).collect();
    if recycle {
        let mut taken = vec![false; old.len()];
        pairs.iter().flatten().for_each(|&index| taken[index] = true);
        let mut next = 0;
        for (item, pair) in new.iter().zip(&mut pairs) {
            let mut free = (next..old.len()).take_while(|&index| !taken[index]);
            *pair = pair.or_else(|| free.find(|&index| alike(&old[index], item)));
            if let Some(index) = *pair {
                (taken[index], next) = (true, index + 1);
            }
        }
    }
    pairs
}

fn alike(old: &Item, new: &Item) -> bool {
    old.shapes.first().map(|shape| shape.tag) == new.shapes.first().map(|shape| shape.tag)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::font::Font;
    use crate::scene::Scene;
    use faultscope_engine::Tone;

    /// Keys that start with a dash are lines, and the rest are labels.
    fn items(keys: &str) -> Vec<Item> {
        let mut scene = Scene::new(100);
        for key in keys.split(' ') {
            match key.starts_with('-') {
                true => drop(scene.item(key, (0, 0)).line((0, 0), (9, 9), Tone::Plain, 1)),
                false => scene.label(key, (0, 0), key, Font::BODY),
            }
        }
        scene.items
    }

    #[test]
    fn an_item_keeps_its_node_wherever_it_moves() {
        assert_eq!(pair(&items("a b c"), &items("c d a"), false), [Some(2), None, Some(0)]);
    }

    #[test]
    fn a_node_changes_hands_only_between_like_items_in_the_same_place() {
        let old = items("-1 a flag b");
        assert_eq!(pair(&old, &items("x y flag -2 z"), true), [Some(1), None, Some(2), None, Some(3)]);
    }
}
