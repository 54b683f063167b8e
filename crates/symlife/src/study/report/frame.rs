//! What stands around a plot: its legend, and its vertical axis with the grid.

use maud::{Markup, html};

use super::axis::Axis;
use super::marks::Style;
use super::svg::{INK, LETTER, MUTED, WIDTH, stroke, text, upright};

pub(super) const PLOT_HEIGHT: f64 = 250.0;
pub(super) const LEFT: f64 = 58.0;
const LEGEND_ROW: f64 = 19.0;

/// The plotting area.
pub(super) struct Frame {
    pub axis: Axis,
    pub top: f64,
    pub right: f64,
}

impl Frame {
    pub fn y(&self, value: f64) -> f64 {
        self.top + (1.0 - self.axis.share(value)) * PLOT_HEIGHT
    }

    pub fn bottom(&self) -> f64 {
        self.top + PLOT_HEIGHT
    }

    /// `baseline` is a value that is marked with a line if it is in view, such as an even score.
    pub fn draw(&self, label: &str, baseline: Option<f64>) -> Markup {
        let across = |y: f64, colour| stroke(&format!("{LEFT} {y:.1}H{}", self.right), colour, 1.0);
        html! {
            @for (tick, number) in self.axis.ticks() {
                (across(self.y(tick), "#e6e7ea"))
                (text(LEFT - 8.0, self.y(tick) + 4.0, "end", MUTED, &number))
            }
            (across(self.bottom(), MUTED))
            (upright(self.top + PLOT_HEIGHT / 2.0, label))
            @if let Some(value) = baseline.filter(|&value| (0.001..=1.0).contains(&self.axis.share(value))) {
                g stroke-dasharray="3 4" { (across(self.y(value), MUTED)) }
            }
        }
    }
}

/// A legend of styles, whether their marks are filled, and names; and the height at which it ends.
pub(super) fn legend<'a>(entries: impl IntoIterator<Item = (Style, bool, &'a str)>) -> (Markup, f64) {
    let (mut x, mut y, mut parts) = (LEFT, 12.0, Vec::new());
    for (style, is_filled, name) in entries {
        let width = 14.0 + LETTER * name.chars().count() as f64;
        if x > LEFT && x + width > WIDTH {
            (x, y) = (LEFT, y + LEGEND_ROW);
        }
        parts.push(style.mark(x + 5.0, y - 4.0, is_filled, ""));
        let letters: Vec<char> = name.chars().collect();
        for (row, line) in letters.chunks(((WIDTH - LEFT - 14.0) / LETTER) as usize).enumerate() {
            y += if row > 0 { 14.0 } else { 0.0 };
            parts.push(text(x + 14.0, y, "start", INK, &String::from_iter(line)));
        }
        x += width + 10.0;
    }
    (html! { @for part in &parts { (part) } }, if parts.is_empty() { y } else { y + 18.0 })
}
