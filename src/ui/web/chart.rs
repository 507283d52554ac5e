//! The chart on the page: its canvas, and the cursor that lies over it.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::plot::{Extent, Painter};
use super::select;
use crate::ui::panels::Plotted;

pub struct Chart {
    painter: Painter,
    plotted: Plotted,
    extent: Extent,
}

impl Chart {
    /// `before` is the chart as last shown, if its size and theme are known to be the same.
    pub fn show(before: Option<Chart>, mount: &Element, plotted: Plotted) -> Option<Chart> {
        let canvas = select(mount, "canvas")?;
        let (mut painter, painted) = match before {
            Some(Chart { painter, plotted: old, extent }) if old.plot.title == plotted.plot.title => {
                (painter, (old.horizon == plotted.horizon && old.plot == plotted.plot).then_some(extent))
            }
            _ => (Painter::new(canvas.clone().unchecked_into())?, None),
        };
        let extent @ Extent { area, last, bands } =
            painted.unwrap_or_else(|| painter.paint(&plotted.plot, plotted.horizon));
        let ahead = plotted.cursor.map_or(0, |cursor| last.saturating_sub(cursor) * area.w as u64 / last) as i32;
        let cursor = canvas.next_element_sibling()?.unchecked_into::<HtmlElement>().style();
        let (left, bands) = (area.right() - ahead, if ahead > 0 { bands } else { 0 });
        for (name, pixels) in [("left", left), ("width", ahead), ("height", area.bottom() + 2), ("--bands", bands)] {
            let _ = cursor.set_property(name, &format!("{pixels}px"));
        }
        Some(Chart { painter, plotted, extent })
    }
}
