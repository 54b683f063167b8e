//! A matrix of values, drawn as colours.

use maud::{Markup, html};

use super::svg::{self, Canvas, INK, MUTED, rectangle, stroke, text};
use super::table::Format;
use crate::formats::palette::Rgb;

/// The eye tells no more apart, and a path for each keeps a large matrix small.
const SHADES: usize = 21;
const KEY_WIDTH: f64 = 126.0;
const TOP: f64 = 44.0;
const BARS_WIDTH: f64 = 54.0;

/// Which colours stand for which values.
pub(super) struct Scale {
    pub label: &'static str,
    low: f64,
    high: f64,
    /// Of the lowest value, the middle and the highest.
    colours: [[u8; 3]; 3],
    format: Format,
}

impl Scale {
    /// Mean points: vermilion for a loss, pale for an even result and blue for a win.
    pub const POINTS: Scale = Scale {
        label: "Row's mean points",
        low: 0.0,
        high: 1.0,
        colours: [[0xb3, 0x45, 0x00], [0xf0, 0xef, 0xea], [0x00, 0x58, 0x8f]],
        format: Format::Digits(2),
    };

    /// From pale to dark over the range of `values`.
    pub fn covering(label: &'static str, values: impl Iterator<Item = f64>, format: Format) -> Scale {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        Scale { label, low, high, colours: [[0xf2, 0xf6, 0xf8], [0x7f, 0xb4, 0xd5], [0x00, 0x45, 0x75]], format }
    }

    fn shade(&self, value: f64) -> usize {
        let share = if self.high > self.low { (value - self.low) / (self.high - self.low) } else { 0.5 };
        (share * (SHADES - 1) as f64).round() as usize
    }

    fn colour(&self, shade: usize) -> Rgb {
        let (half, side) = (SHADES / 2, usize::from(shade > SHADES / 2));
        let (from, to, along) = (self.colours[side], self.colours[side + 1], shade - side * half);
        let mixed = |part: usize| (usize::from(from[part]) * (half - along) + usize::from(to[part]) * along) / half;
        Rgb([0, 1, 2].map(|part| mixed(part) as u8))
    }

    /// The colour of text that can be read on a value's own.
    fn ink(&self, value: f64) -> &'static str {
        let [red, green, blue] = self.colour(self.shade(value)).0.map(|part| libm::pow(f64::from(part) / 255.0, 2.2));
        // White and black have the same contrast, of 4.6, at this luminance.
        if 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.179 { "#fff" } else { "#000" }
    }

    /// The CSS of a table's cell that holds this value.
    pub fn style(&self, value: f64) -> String {
        format!("background:{};color:{}", self.colour(self.shade(value)), self.ink(value))
    }

    fn key(&self, right: f64) -> Markup {
        let (left, each) = (right - KEY_WIDTH, KEY_WIDTH / SHADES as f64);
        html! {
            (text(left - 8.0, 14.0, "end", INK, self.label))
            g shape-rendering="crispEdges" {
                @for shade in 0..SHADES {
                    (rectangle(left + each * shade as f64, 4.0, each, 12.0, &self.colour(shade).to_string()))
                }
            }
            (text(left, 30.0, "start", MUTED, &self.format.write(self.low)))
            (text(right, 30.0, "end", MUTED, &self.format.write(self.high)))
        }
    }
}

pub(super) struct HeatMap<'a> {
    /// The name of the axis and its labels, from the left.
    pub columns: (&'a str, &'a [String]),
    /// The same, from the top.
    pub rows: (&'a str, &'a [String]),
    /// The value in a row and a column, if there is one.
    pub value: &'a dyn Fn(usize, usize) -> Option<f64>,
    pub scale: Scale,
    /// A weight for each row, drawn as a bar beside it.
    pub weights: Option<Vec<f64>>,
}

impl HeatMap<'_> {
    pub fn draw(&self, width: f64) -> Canvas {
        let ((x_label, columns), (y_label, rows)) = (self.columns, self.rows);
        let left = 28.0 + svg::room_for(rows);
        let right = width - 12.0 - if self.weights.is_some() { BARS_WIDTH } else { 0.0 };
        let across = (right - left) / columns.len() as f64;
        // Rows that have names need the height to show them all.
        let least = if rows.iter().any(|label| label.parse::<f64>().is_err()) { 14.0 } else { 0.0 };
        let down = across.min(56.0).max(least);
        let bottom = TOP + down * rows.len() as f64;
        let (labels, height) = svg::categories(columns, x_label, left, across, bottom);

        let (mut paths, mut numbers) = (vec![String::new(); SHADES], Vec::new());
        for (row, column) in (0..rows.len()).flat_map(|row| (0..columns.len()).map(move |column| (row, column))) {
            let Some(value) = (self.value)(row, column) else { continue };
            paths[self.scale.shade(value)] += &format!("M{column} {row}h1v1h-1z");
            if across >= 36.0 {
                let (x, y) = (left + across * (column as f64 + 0.5), TOP + down * (row as f64 + 0.5) + 4.0);
                numbers.push(text(x, y, "middle", self.scale.ink(value), &self.scale.format.write(value)));
            }
        }
        let body = html! {
            (self.scale.key(width - 12.0))
            g transform=(format!("translate({left} {TOP}) scale({across:.4} {down:.4})")) shape-rendering="crispEdges" {
                @for (shade, path) in paths.iter().enumerate().filter(|(_, path)| !path.is_empty()) {
                    path d=(path) fill=(self.scale.colour(shade).to_string()) {}
                }
            }
            @for number in &numbers { (number) }
            @for (row, label) in rows.iter().enumerate().rev().step_by(svg::label_step(down, 14.0)) {
                (text(left - 6.0, TOP + down * (row as f64 + 0.5) + 4.0, "end", MUTED, &svg::shortened(label)))
            }
            (svg::upright((TOP + bottom) / 2.0, y_label))
            (labels)
            @if let Some(weights) = &self.weights { (bars(weights, right + 10.0, down)) }
        };
        Canvas { width, height, body }
    }
}

/// The longest bar fills the room, and its weight stands below.
fn bars(weights: &[f64], left: f64, down: f64) -> Markup {
    let (most, room) = (weights.iter().copied().fold(0.0, f64::max), BARS_WIDTH - 10.0);
    let bottom = TOP + down * weights.len() as f64;
    html! {
        @for (row, weight) in weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
            (rectangle(left, TOP + down * (row as f64 + 0.1), room * weight / most, (0.8 * down).max(1.5), INK))
        }
        (stroke(&format!("{left:.1} {TOP}V{bottom:.1}h{room}v4"), MUTED, 1.0))
        (text(left + room + 8.0, bottom + 18.0, "end", MUTED, &format!("{most:.2}")))
        (text(left + room / 2.0, bottom + 38.0, "middle", INK, "Weight"))
    }
}
