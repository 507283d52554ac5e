//! SVG elements, and the looks that they can have.

use faultscope_engine::Tone;

use crate::geometry::Rect;

/// One SVG element. Colours are `var(--token)`, from `styles/tokens.css`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub tag: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    /// The text, and the box that it is estimated to take.
    pub text: Option<(String, Rect)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    /// A quiet container. A tone other than `Plain` colours its border.
    Card,
    Button,
    /// Filled with the tone's tint, with no border.
    Tint,
    /// Filled with the tone's tint, with a border.
    Wash,
    /// Filled with the tone. Write on it with [`Font::on_solid`].
    Solid,
    Outline,
    /// A heavy border, for what matters most.
    Strong,
    /// Something absent, expected or not possible now.
    Dashed,
    /// Something that is wrong to be absent: a hole, a phantom.
    Hatched,
}

/// The name of a tone's design token.
pub fn ink(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "ink",
        Tone::Muted => "muted",
        Tone::Accent => "accent",
        Tone::Good => "good",
        Tone::Warn => "warn",
        Tone::Bad => "bad",
        Tone::Hue(hue) => ["hue0", "hue1", "hue2", "hue3", "hue4", "hue5"][usize::from(hue) % 6],
    }
}

/// The name of the token for a tone's tint.
pub fn wash(tone: Tone) -> String {
    format!("{}-wash", ink(tone))
}

impl Shape {
    pub fn words(&self) -> Option<&str> {
        self.text.as_ref().map(|text| &*text.0)
    }

    pub(crate) fn set(&mut self, name: &'static str, value: &dyn ToString) -> &mut Shape {
        self.attributes.push((name, value.to_string()));
        self
    }

    pub(crate) fn set_if(&mut self, wanted: bool, name: &'static str, value: &str) -> &mut Shape {
        if wanted { self.set(name, &value) } else { self }
    }

    pub(crate) fn paint(&mut self, name: &'static str, token: &str) -> &mut Shape {
        if token.is_empty() { self.set(name, &"none") } else { self.set(name, &format!("var(--{token})")) }
    }

    pub(crate) fn dress(&mut self, look: Look, tone: Tone) -> &mut Shape {
        let tint = wash(tone);
        let quiet = matches!(tone, Tone::Plain | Tone::Muted);
        let border = if quiet { "edge" } else { ink(tone) };
        let (fill, stroke, width) = match look {
            Look::Card => ("panel", if quiet { "line" } else { border }, "1"),
            Look::Button => ("surface", border, "1"),
            Look::Tint => (&*tint, "", "0"),
            Look::Wash | Look::Hatched => (&*tint, border, "1.2"),
            Look::Solid => (ink(tone), "", "0"),
            Look::Outline | Look::Dashed => ("surface", border, "1.2"),
            Look::Strong => ("surface", ink(tone), "2.5"),
        };
        self.paint("fill", fill).paint("stroke", stroke).set("stroke-width", &width);
        if matches!(look, Look::Dashed | Look::Hatched) { self.dashed() } else { self }
    }

    pub(crate) fn faint(&mut self) -> &mut Shape {
        self.set("opacity", &".5")
    }

    pub fn dashed(&mut self) -> &mut Shape {
        self.set("stroke-dasharray", &"4 3")
    }
}
