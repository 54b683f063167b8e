//! The colour and shape that stand for a group in every figure and table.

use maud::{Markup, html};

/// Okabe and Ito's colours, without the yellow that vanishes on white.
const COLOURS: [&str; 7] = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#444a55"];

/// A circle, square, triangle, diamond and inverted triangle of like weight, from their centres.
const SHAPES: [&str; 5] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
    "m-3.5-3.5h7v7h-7z",
    "m0-4.8l4.7 8.2h-9.4z",
    "m0-5l5 5-5 5-5-5z",
    "m0 4.8l4.7-8.2h-9.4z",
];

/// A group's number. Shapes repeat out of step with colours, so neither has to be told apart alone.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style(pub usize);

impl Style {
    pub fn colour(self) -> &'static str {
        COLOURS[self.0 % COLOURS.len()]
    }

    /// Its shape as SVG: filled for our values, hollow for published ones.
    pub fn mark(self, x: f64, y: f64, is_filled: bool, tooltip: &str) -> Markup {
        let (colour, shape) = (self.colour(), SHAPES[self.0 % SHAPES.len()]);
        let (fill, stroke, width) = if is_filled { (colour, "#fff", 0.8) } else { ("#fff", colour, 1.8) };
        html! {
            path d=(format!("M{x:.1} {y:.1}{shape}")) fill=(fill) stroke=(stroke) stroke-width=(width) {
                @if !tooltip.is_empty() { title { (tooltip) } }
            }
        }
    }

    /// Its shape as a glyph in text.
    pub fn key(self) -> Markup {
        html! { svg.key viewBox="0 0 12 12" aria-hidden="true" { (self.mark(6.0, 6.0, true, "")) } }
    }
}
