//! A scene as a standalone SVG file.

use std::fmt::{self, Display};

use faultscope_engine::words::printable;

use crate::framing::Size;
use crate::geometry::Pose;
use crate::item::Item;
use crate::scene::Scene;

const MARGIN: i32 = 16;

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// An item as one frame shows it.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub item: &'a Item,
    pub pose: Pose,
}

/// Displays as the file's text.
pub struct Svg<'a> {
    pub title: &'a str,
    pub description: String,
    /// Without the margin.
    pub size: Size,
    pub layers: Vec<Layer<'a>>,
    /// Gives a design token's value, as drawing programs do not know `var()`.
    pub token: &'a dyn Fn(&str) -> String,
}

impl<'a> Svg<'a> {
    pub fn of(scene: &'a Scene, title: &'a str, token: &'a dyn Fn(&str) -> String) -> Svg<'a> {
        let layers = scene.items.iter().map(|item| Layer { item, pose: Pose::at(item.at) }).collect();
        Svg {
            title,
            description: scene.description.join(" "),
            size: Size::new(scene.width, scene.height),
            layers,
            token,
        }
    }

    pub fn outer_size(&self) -> Size {
        Size::new(self.size.width + 2 * MARGIN, self.size.height + 2 * MARGIN)
    }

    fn write_layer(&self, f: &mut fmt::Formatter, Layer { item, pose }: Layer) -> fmt::Result {
        write!(f, "<g transform=\"translate({} {})", pose.x, pose.y)?;
        if pose.scale != 1.0 {
            write!(f, " scale({})", pose.scale)?;
        }
        if pose.opacity != 1.0 {
            write!(f, "\" opacity=\"{}", pose.opacity)?;
        }
        f.write_str("\">")?;
        for shape in &item.shapes {
            write!(f, "<{}", shape.tag)?;
            for (name, value) in &shape.attributes {
                let (name, value) = match (*name, value.strip_prefix("var(--")) {
                    ("class", _) if shape.text.is_some() => ("font-family", (self.token)(value)),
                    ("fill", _) if value == "transparent" => ("fill", "none".to_owned()),
                    (_, Some(rest)) => (*name, (self.token)(rest.trim_end_matches(')'))),
                    _ => (*name, value.clone()),
                };
                write!(f, " {name}=\"{}\"", escaped(&value))?;
            }
            write!(f, ">{}</{}>", escaped(shape.words().unwrap_or_default()), shape.tag)?;
        }
        f.write_str("</g>\n")
    }
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Size { width, height } = self.outer_size();
        write!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"-{MARGIN} -{MARGIN} {width} {height}\" font-family=\"{}\" role=\"img\">\n<title>{}</title>\n<desc>{}</desc>\n\
             <rect x=\"-{MARGIN}\" y=\"-{MARGIN}\" width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
            escaped(&(self.token)("sans")),
            escaped(self.title),
            escaped(&self.description),
            escaped(&(self.token)("surface")),
        )?;
        self.layers.iter().try_for_each(|&layer| self.write_layer(f, layer))?;
        f.write_str("</svg>\n")
    }
}
