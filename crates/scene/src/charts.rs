//! Turns a run's samples into plots of bounded size.

use faultscope_engine::{Plot, Replay, Series};

/// A longer run keeps the lowest and the highest value of each of this many stretches.
const STRETCHES: usize = 300;

/// A plot for each chart title among the run's tracks.
pub fn over_the_run(replay: &dyn Replay) -> Vec<Plot> {
    let mut plots: Vec<Plot> = Vec::new();
    for (index, track) in replay.samples().tracks().iter().enumerate() {
        let values: Vec<u64> = (0..=replay.length()).map(|position| replay.samples().value(index, position)).collect();
        let series = Series {
            label: track.label.clone(),
            tone: track.tone,
            stroke: track.stroke.clone(),
            points: step_line(&values),
        };
        match plots.iter_mut().find(|plot| plot.title == track.chart) {
            Some(plot) => plot.series.push(series),
            None => plots.push(Plot {
                title: track.chart.clone(),
                x_label: "step".into(),
                series: vec![series],
                x_rules: Vec::new(),
                y_rules: Vec::new(),
            }),
        }
    }
    plots
}

/// The exact value of each series of a chart at a position.
pub fn values_at(replay: &dyn Replay, chart: &str, position: usize) -> Vec<u64> {
    let tracks = replay.samples().tracks().iter().enumerate().filter(|(_, track)| track.chart == chart);
    tracks.map(|(index, _)| replay.samples().value(index, position)).collect()
}

/// Round values from 0 to at least `highest`, in at most `most` intervals.
pub fn ticks(highest: u64, most: u64) -> Vec<u64> {
    let least = highest.div_ceil(most).max(1);
    let power = 10u64.pow(least.ilog10());
    let round = [1, 2, 5, 10].into_iter().map(|digit| power.saturating_mul(digit)).find(|&step| step >= least);
    let step = round.unwrap_or(least);
    (0..=highest.div_ceil(step)).map(|index| index.saturating_mul(step)).collect()
}

fn step_line(values: &[u64]) -> Vec<(u64, u64)> {
    let stride = values.len().div_ceil(STRETCHES);
    let mut points = vec![(0, values[0])];
    for (number, stretch) in values.chunks(stride).enumerate() {
        let x = (number * stride) as u64;
        let (low, high) = stretch.iter().fold((u64::MAX, 0), |(low, high), &value| (low.min(value), high.max(value)));
        let before = points[points.len() - 1].1;
        if (low, high) != (before, before) {
            points.extend([before, low, high, stretch[stretch.len() - 1]].map(|y| (x, y)));
        }
    }
    points.push((values.len() as u64 - 1, values[values.len() - 1]));
    points.dedup();
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_reach_the_highest_value() {
        assert_eq!(ticks(2, 5), [0, 1, 2]);
        assert_eq!(ticks(141, 5), [0, 50, 100, 150]);
        assert_eq!(ticks(2001, 5), [0, 500, 1000, 1500, 2000, 2500]);
        assert_eq!(ticks(u64::MAX, 2).last(), Some(&u64::MAX));
    }

    #[test]
    fn a_long_line_keeps_its_spike_and_its_end() {
        let mut values: Vec<u64> = (0..100_000).map(|n| n % 2).collect();
        values[54_321] = 9;
        let points = step_line(&values);
        assert!(points.len() <= 4 * STRETCHES + 2);
        assert_eq!(points.iter().map(|point| point.1).max(), Some(9));
        assert_eq!(points.last(), Some(&(99_999, 1)));
    }
}
