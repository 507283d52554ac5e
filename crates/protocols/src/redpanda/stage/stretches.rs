//! The ruler's Kafka offsets, cut wherever their fate changes. A longer stretch is never drawn narrower.

use std::collections::BTreeSet;

use crate::redpanda::model::replica::Watermarks;
use crate::redpanda::model::state::State;

/// The width of one offset, at most and, if it is to hold its word, at least.
const WIDEST: f64 = 72.0;
const NARROWEST: f64 = 56.0;
/// The longest stretch that is drawn to scale, as room allows. A longer one is drawn with a break.
const LONGEST_TO_SCALE: [u64; 3] = [8, 4, 1];
/// How many offsets' width a broken stretch gains for each tenfold growth.
const PER_DECADE: f64 = 0.3;
/// How much of any spare room a broken stretch takes.
const MOST_GROWTH: f64 = 240.0;

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Fate {
    Read,
    /// Read, but for some missed offsets that are not drawn.
    #[strum(to_string = "with gaps")]
    WithGaps,
    Missed,
    Unread,
    /// A record at or above the reported high watermark.
    Hidden,
    /// Below the reported high watermark, and not a record.
    Phantom,
}

#[derive(Debug)]
pub struct Stretch {
    pub from: u64,
    pub end: u64,
    pub fate: Fate,
    /// It has a cell for each offset.
    pub to_scale: bool,
    pub x: i32,
    pub w: i32,
}

impl Stretch {
    pub fn len(&self) -> u64 {
        self.end - self.from
    }
}

/// Only the latest `misses` of the missed offsets get a stretch of their own.
pub fn cut(state: &State, Watermarks { reported, correct }: Watermarks, misses: usize) -> Vec<Stretch> {
    let (earlier, missed) = state.missed.split_at(state.missed.len().saturating_sub(misses));
    let around_missed = missed.iter().flat_map(|&offset| [offset, offset + 1]);
    let cuts: BTreeSet<u64> = [0, state.position, reported, correct].into_iter().chain(around_missed).collect();
    let fate = |from| match from {
        _ if from >= correct => Fate::Phantom,
        _ if missed.contains(&from) => Fate::Missed,
        0 if !earlier.is_empty() => Fate::WithGaps,
        _ if from < state.position => Fate::Read,
        _ if from >= reported => Fate::Hidden,
        _ => Fate::Unread,
    };
    let stretch = |(&from, &end)| Stretch { from, end, fate: fate(from), to_scale: false, x: 0, w: 0 };
    cuts.iter().zip(cuts.iter().skip(1)).map(stretch).collect()
}

/// Lays the stretches side by side in `room`, which begins at `left`.
pub fn spread(stretches: &mut [Stretch], left: i32, room: i32) {
    let weight = |length: u64, longest: u64| {
        length.min(longest) as f64 + PER_DECADE * (length as f64 / longest as f64).log10().max(0.0)
    };
    let unit = |longest| f64::from(room) / stretches.iter().map(|it| weight(it.len(), longest)).sum::<f64>();
    // A broken stretch need only be wider than the longest that is to scale.
    let longest_up_to = |limit| stretches.iter().map(Stretch::len).filter(|&length| length <= limit).max().unwrap_or(1);
    let longest =
        LONGEST_TO_SCALE.into_iter().map(longest_up_to).find(|&longest| unit(longest) >= NARROWEST).unwrap_or(1);
    let unit = unit(longest).min(WIDEST).floor();
    let broken = stretches.iter().filter(|it| it.len() > longest).count().max(1) as f64;
    let spare = f64::from(room) - unit * stretches.iter().map(|it| weight(it.len(), longest)).sum::<f64>();
    let share = (spare / broken).clamp(0.0, MOST_GROWTH);
    let mut x = left;
    for stretch in stretches {
        stretch.to_scale = stretch.len() <= longest;
        let growth = if stretch.to_scale { 0.0 } else { share };
        (stretch.x, stretch.w) = (x, (unit * weight(stretch.len(), longest) + growth) as i32);
        x += stretch.w;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_longer_stretch_is_never_narrower(
            lengths in prop::collection::vec(prop_oneof![1..12u64, 1..20_000_000u64], 1..6),
            room in 300..1300,
        ) {
            let stretch = |&end| Stretch { from: 0, end, fate: Fate::Read, to_scale: false, x: 0, w: 0 };
            let mut stretches: Vec<Stretch> = lengths.iter().map(stretch).collect();
            spread(&mut stretches, 0, room);
            prop_assert!(stretches.iter().all(|stretch| stretch.x + stretch.w <= room));
            stretches.sort_by_key(Stretch::len);
            prop_assert!(stretches.is_sorted_by_key(|stretch| stretch.w));
            let units: BTreeSet<_> = stretches.iter().filter(|it| it.to_scale).map(|it| it.w / it.len() as i32).collect();
            prop_assert!(units.len() <= 1);
        }
    }
}
