//! The chart's frame and its figures. `web::chart` paints the canvas and places the cursor.

use super::el::{El, el, text};
use super::page::{Page, Plotted};
use crate::engine::words::grouped;
use crate::engine::{Series, Stroke};
use crate::ui::charts;
use crate::ui::scene::ink;
use crate::ui::session::Action;

pub fn chart(page: &Page) -> El {
    let run = &page.session.run;
    let mut plots = charts::over_the_run(run.replay());
    let over_run = plots.len();
    plots.extend(page.left().view.plots());
    let chosen = page.session.display.chart.min(plots.len() - 1);
    let tabs: Vec<El> = plots
        .iter()
        .enumerate()
        .map(|(index, plot)| page.choice(&plot.title, index == chosen, Action::Chart(index)))
        .collect();
    let plot = plots.swap_remove(chosen);
    let cursor = (chosen < over_run).then(|| run.position());
    let values = match cursor {
        Some(position) => charts::values_at(run.replay(), &plot.title, position),
        None => plot.series.iter().map(|series| series.points.last().map_or(0, |point| point.1)).collect(),
    };
    let lines = plot.series.iter().zip(values).map(|(series, value)| figure(series, value));
    let rules = plot.y_rules.iter().filter(|rule| !rule.label.is_empty());
    let rules = rules.map(|rule| text("li.dashed", &rule.label).set("data-tone", ink(rule.tone)));
    let at = cursor.map_or(format!("By {}, at the end:", plot.x_label), |position| {
        format!("At step {}:", grouped(position as u64))
    });
    let figures = el("ul.figures").with(text("li.at", &at)).all(lines).all(rules);
    let bands = plot.series.iter().filter(|series| matches!(series.stroke, Stroke::Band(_))).count();
    let canvas = el(if bands > 0 { "canvas.tall" } else { "canvas" })
        .set("role", "img")
        .label(&format!("{}, by {}", plot.title, plot.x_label));
    let cursor = cursor.map(|position| position as u64);
    let horizon = cursor.filter(|_| page.is_asking() || page.session.is_sweeping()).unwrap_or(u64::MAX);
    page.drawn.borrow_mut().plot = Some(Plotted { plot, cursor, horizon });
    page.lit(el("section.card chart"), "chart")
        .with(el("div.tabs").set("role", "group").label("Charts").all(tabs))
        .with(el("div.plot").with(canvas).with(el("div.cursor")))
        .with(figures)
}

fn figure(series: &Series, value: u64) -> El {
    let (selector, tone, value) = match series.stroke {
        Stroke::Band(statuses) => ("li.band", statuses[value as usize].1, statuses[value as usize].0.to_owned()),
        Stroke::Dashed => ("li.dashed", series.tone, grouped(value)),
        Stroke::Solid => ("li.solid", series.tone, grouped(value)),
    };
    text(selector, &format!("{} ", series.label)).set("data-tone", ink(tone)).with(text("strong", &value))
}
