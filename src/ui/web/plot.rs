//! Paints a plot with plotters, in device pixels so that it is sharp.
//!
//! plotters' own axes measure their labels in a span on the host's body, so the axes are drawn here.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordu64;
use plotters::prelude::{DrawingBackend, FontDesc, FontFamily, FontStyle, RGBColor, ShapeStyle};
use plotters::style::Color;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::token;
use crate::engine::words::grouped;
use crate::engine::{Plot, Series, Stroke, Tone};
use crate::ui::charts;
use crate::ui::scene::{Font, Point, Rect, ink, wash};

const LABEL: Font = Font::BODY.size(11);
const BAND: i32 = 19;

/// Takes CSS pixels. It keeps the canvas's size and colours, since to ask for either forces a layout.
pub struct Painter {
    backend: CanvasBackend,
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    size: (i32, i32),
    scale: f64,
    family: String,
    colours: Vec<(String, RGBColor)>,
    /// Nothing past this x is drawn.
    horizon: u64,
}

/// Where the lines were drawn, and the x value at the right edge.
#[derive(Clone, Copy)]
pub struct Extent {
    pub area: Rect,
    pub last: u64,
    /// The height of the status bands, which run on into the right margin.
    pub bands: i32,
}

fn statuses_of(series: &Series) -> &'static [(&'static str, Tone)] {
    if let Stroke::Band(statuses) = series.stroke { statuses } else { &[] }
}

impl Painter {
    pub fn new(canvas: HtmlCanvasElement) -> Option<Painter> {
        let size = (canvas.client_width(), canvas.client_height());
        let scale = gloo::utils::window().device_pixel_ratio();
        let [columns, rows] = [size.0, size.1].map(|pixels| (f64::from(pixels) * scale + 0.5) as u32);
        // Setting the size costs a layout and a new buffer.
        if (canvas.width(), canvas.height()) != (columns, rows) {
            canvas.set_width(columns);
            canvas.set_height(rows);
        }
        let context = canvas.get_context("2d").ok()??.unchecked_into();
        let (backend, family) = (CanvasBackend::with_canvas_object(canvas.clone())?, token(&canvas, "sans"));
        (size.0 > 120).then(|| Painter {
            backend,
            canvas,
            context,
            size,
            scale,
            family,
            colours: Vec::new(),
            horizon: 0,
        })
    }

    pub fn paint(&mut self, plot: &Plot, horizon: u64) -> Extent {
        let (width, height) = self.size;
        self.horizon = horizon;
        self.context.clear_rect(0.0, 0.0, self.canvas.width().into(), self.canvas.height().into());
        let (bands, lines): (Vec<&Series>, Vec<&Series>) =
            plot.series.iter().partition(|series| matches!(series.stroke, Stroke::Band(_)));
        let xs = plot.series.iter().flat_map(|series| series.points.last()).map(|point| point.0);
        let ys = lines
            .iter()
            .flat_map(|series| &series.points)
            .map(|point| point.1)
            .chain(plot.y_rules.iter().map(|rule| rule.at));
        let x_axis =
            RangedCoordu64::from(0..xs.chain(plot.x_rules.iter().map(|rule| rule.at)).max().unwrap_or(0).max(1));
        let top = bands.len() as i32 * BAND + 10;
        let y_ticks = charts::ticks(ys.max().unwrap_or(0).max(2), ((height - top - 22) / 16).max(2) as u64);
        let y_axis = RangedCoordu64::from(0..y_ticks[y_ticks.len() - 1]);
        let mut labels: Vec<(u64, &str, Tone)> =
            plot.y_rules.iter().map(|rule| (rule.at, &*rule.label, rule.tone)).collect();
        labels
            .extend(lines.iter().filter_map(|series| Some((self.seen(series).last()?.1, &*series.label, series.tone))));
        let widest = |texts: &mut dyn Iterator<Item = &str>| texts.map(|text| LABEL.width(text)).max().unwrap_or(0);
        let left =
            widest(&mut bands.iter().map(|band| &*band.label)).max(LABEL.width(&grouped(y_axis.range().end))) + 10;
        let statuses = bands.iter().flat_map(|band| statuses_of(band)).map(|status| status.0);
        let roomy = width >= 420;
        let right = match roomy {
            true => widest(&mut labels.iter().map(|label| label.1).chain(statuses)) + 12,
            false => 12 + if bands.is_empty() { 0 } else { 12 },
        };
        let area = Rect::new(left, top, width - left - right, height - top - 22);
        let x = |value: u64| x_axis.map(&value, (area.x, area.right()));
        let y = |value: u64| y_axis.map(&value, (area.bottom(), area.y));

        for value in y_ticks {
            self.line(&[(area.x, y(value)), (area.right(), y(value))], "line", 1, false);
            self.text(&grouped(value), (area.x - 6, y(value)), "muted", HPos::Right);
        }
        for value in x_axis.key_points((area.w / 70).max(2) as usize) {
            self.text(&grouped(value), (x(value), height - 9), "muted", HPos::Center);
        }
        for (row, band) in (0..).zip(&bands) {
            self.band(band, row * BAND, area, right, &x);
        }
        let mut labelled_to = 0;
        for rule in &plot.x_rules {
            self.line(&[(x(rule.at), area.y), (x(rule.at), area.bottom())], ink(rule.tone), 1, true);
            if x(rule.at) > labelled_to && x(rule.at) + LABEL.width(&rule.label) < area.right() {
                self.text(&rule.label, (x(rule.at) + 4, area.y + 6), ink(rule.tone), HPos::Left);
                labelled_to = x(rule.at) + LABEL.width(&rule.label) + 8;
            }
        }
        for rule in &plot.y_rules {
            self.line(&[(area.x, y(rule.at)), (area.right(), y(rule.at))], ink(rule.tone), 1, true);
        }
        for series in lines {
            let points: Vec<Point> = self.seen(series).iter().map(|point| (x(point.0), y(point.1))).collect();
            self.line(&points, ink(series.tone), 2, series.stroke == Stroke::Dashed);
        }
        if roomy {
            self.end_labels(labels, area, &y);
        }
        Extent { area, last: x_axis.range().end, bands: bands.len() as i32 * BAND }
    }

    fn seen(&self, series: &Series) -> Vec<(u64, u64)> {
        let mut points = series.points[..series.points.partition_point(|point| point.0 <= self.horizon)].to_vec();
        if points.len() < series.points.len() {
            points.extend(points.last().map(|last| (self.horizon, last.1)));
        }
        points
    }

    /// Names each line at its end, from the top down, moving a name down where it would cover the one before.
    fn end_labels(&mut self, mut labels: Vec<(u64, &str, Tone)>, area: Rect, y: &dyn Fn(u64) -> i32) {
        let mut free = area.y - 3;
        while let Some(highest) = (0..labels.len()).rev().max_by_key(|&index| labels[index].0) {
            let (value, label, tone) = labels.remove(highest);
            let at = y(value).min(area.bottom() - 13 * labels.len() as i32).max(free);
            self.text(label, (area.right() + 7, at), ink(tone), HPos::Left);
            free = at + 13;
        }
    }

    fn band(&mut self, band: &Series, top: i32, area: Rect, margin: i32, x: &dyn Fn(u64) -> i32) {
        let (statuses, mut points) = (statuses_of(band), self.seen(band));
        let end = points.last().map_or(0, |point| x(point.0)) + margin;
        points.dedup_by_key(|point| point.1);
        let middle = top + BAND / 2;
        self.text(&band.label, (area.x - 6, middle), "ink", HPos::Right);
        for (index, &(from, value)) in points.iter().enumerate() {
            let to = match points.get(index + 1) {
                Some(&(to, _)) if to > from => x(to),
                Some(_) => continue,
                // The last status runs on into the margin, since it may have begun at the last step.
                None => end,
            };
            let (name, tone) = statuses[value as usize];
            let stretch = Rect::new(x(from), top + 1, to - x(from), BAND - 3);
            self.fill(stretch, &wash(tone), 1.0);
            self.fill(
                Rect { y: stretch.bottom() - 2, h: 2, ..stretch },
                ink(tone),
                if tone == Tone::Muted { 0.2 } else { 1.0 },
            );
            let initial = name.get(..2).unwrap_or_default();
            if let Some(text) = [name, initial].into_iter().find(|text| LABEL.width(text) + 4 <= stretch.w) {
                self.text(text, (stretch.centre().0, middle - 1), ink(tone), HPos::Center);
            }
        }
    }

    fn device(&self, (x, y): Point) -> Point {
        ((f64::from(x) * self.scale) as i32, (f64::from(y) * self.scale) as i32)
    }

    /// A host may give any CSS colour, so the canvas is asked to spell it as `#rrggbb`.
    fn colour(&mut self, name: &str) -> RGBColor {
        if let Some(known) = self.colours.iter().find(|known| known.0 == name) {
            return known.1;
        }
        self.context.set_fill_style_str(&token(&self.canvas, name));
        let spelt = js_sys::Reflect::get(&self.context, &"fillStyle".into())
            .ok()
            .and_then(|style| style.as_string())
            .unwrap_or_default();
        let [_, red, green, blue] =
            u32::from_str_radix(spelt.trim_start_matches('#'), 16).unwrap_or(0x80_80_80).to_be_bytes();
        self.colours.push_mut((name.to_owned(), RGBColor(red, green, blue))).1
    }

    fn line(&mut self, points: &[Point], colour: &str, width: i32, dashed: bool) {
        let style = ShapeStyle::from(self.colour(colour)).stroke_width(self.device((width, 0)).0.max(1) as u32);
        let dashes: js_sys::Array =
            [5.0, 3.0].iter().filter(|_| dashed).map(|dash| wasm_bindgen::JsValue::from(dash * self.scale)).collect();
        let _ = self.context.set_line_dash(&dashes);
        let points: Vec<Point> = points.iter().map(|&point| self.device(point)).collect();
        let _ = self.backend.draw_path(points, &style);
    }

    fn fill(&mut self, frame: Rect, colour: &str, opacity: f64) {
        let style = ShapeStyle::from(self.colour(colour).mix(opacity));
        let (corner, opposite) = (self.device(frame.corner()), self.device((frame.right(), frame.bottom())));
        let _ = self.backend.draw_rect(corner, opposite, &style, true);
    }

    fn text(&mut self, text: &str, at: Point, colour: &str, anchor: HPos) {
        let (colour, at) = (self.colour(colour), self.device(at));
        let font = FontDesc::new(FontFamily::Name(&self.family), f64::from(LABEL.size) * self.scale, FontStyle::Normal);
        let _ = self.backend.draw_text(text, &font.color(&colour).pos(Pos::new(anchor, VPos::Center)), at);
    }
}
