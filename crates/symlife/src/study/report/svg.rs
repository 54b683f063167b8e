//! The parts that every figure is drawn from.

use maud::{Markup, html};

/// The width of a figure that fills half of the page.
pub(super) const WIDTH: f64 = 520.0;
/// The mean width of a letter, in the widest of the usual fonts.
pub(super) const LETTER: f64 = 7.0;
pub(super) const INK: &str = "#22262e";
pub(super) const MUTED: &str = "#5d6470";
/// The letters of a label on an axis, beyond which it is cut short.
const LONGEST_LABEL: usize = 22;

/// A finished figure, with its values as CSV.
pub(super) struct Drawing {
    /// The stem of its files' names.
    pub name: String,
    /// Its number in the paper, or nothing.
    pub tag: &'static str,
    pub title: String,
    pub caption: String,
    pub canvas: Canvas,
    pub csv: String,
}

pub(super) struct Canvas {
    pub width: f64,
    pub height: f64,
    pub body: Markup,
}

impl Drawing {
    /// A file of its own shows its title, which a page shows as a heading.
    pub fn to_svg(&self, is_file: bool) -> Markup {
        let (Canvas { width, height, body }, top) = (&self.canvas, if is_file { 30.0 } else { 0.0 });
        let height = tenths(height + top);
        html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
                role="img" aria-label=(self.title) font-family="system-ui, Helvetica, Arial, sans-serif" font-size="12" {
                (rectangle(0.0, 0.0, *width, height, "#fff"))
                @if is_file {
                    text x="12" y="19" font-size="15" font-weight="600" fill=(INK) { (self.title) }
                }
                g transform={ "translate(0 " (top) ")" } { (body) }
            }
        }
    }
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

pub(super) fn text(x: f64, y: f64, anchor: &str, colour: &str, content: &str) -> Markup {
    html! { text x=(tenths(x)) y=(tenths(y)) text-anchor=(anchor) fill=(colour) { (content) } }
}

/// The name of a vertical axis whose middle is at `y`.
pub(super) fn upright(y: f64, content: &str) -> Markup {
    html! { g transform="rotate(-90)" { (text(-y, 12.0, "middle", INK, content)) } }
}

pub(super) fn stroke(path: &str, colour: &str, width: f64) -> Markup {
    html! { path d={ "M" (path) } fill="none" stroke=(colour) stroke-width=(width) stroke-linejoin="round" {} }
}

pub(super) fn rectangle(x: f64, y: f64, width: f64, height: f64, colour: &str) -> Markup {
    html! { rect x=(tenths(x)) y=(tenths(y)) width=(tenths(width)) height=(tenths(height)) fill=(colour) {} }
}

/// A label that fits an axis. Names differ most at their two ends, so the middle goes.
pub(super) fn shortened(label: &str) -> String {
    let letters = Vec::from_iter(label.chars());
    if letters.len() <= LONGEST_LABEL {
        return label.into();
    }
    let (head, tail) = (&letters[..LONGEST_LABEL / 3], &letters[letters.len() - 2 * LONGEST_LABEL / 3..]);
    head.iter().chain(&['…']).chain(tail).collect()
}

/// The room that the longest of these labels takes.
pub(super) fn room_for(labels: &[String]) -> f64 {
    LETTER * labels.iter().map(|label| label.chars().count().min(LONGEST_LABEL)).max().unwrap_or(0) as f64
}

/// Every how many slots of this size there is room for a label: 1, 2, 5, 10 and so on.
pub(super) fn label_step(slot: f64, room: f64) -> usize {
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    steps.find(|&step| step as f64 * slot >= room).unwrap_or(usize::MAX)
}

/// Labels under equal slots that start at `left`, then the axis's name, and the height at which they end.
pub(super) fn categories(labels: &[String], name: &str, left: f64, slot: f64, top: f64) -> (Markup, f64) {
    let room = room_for(labels);
    // Numbers can be thinned, since a reader fills the gaps. Names cannot.
    let is_turned = room + 6.0 > slot && labels.iter().any(|label| label.parse::<f64>().is_err());
    let step = label_step(slot, if is_turned { 14.0 } else { room + 6.0 });
    let bottom = top + 38.0 + if is_turned { room - 10.0 } else { 0.0 };
    let markup = html! {
        @for (index, label) in labels.iter().enumerate().step_by(step) {
            @let x = left + slot * (index as f64 + 0.5);
            @if is_turned {
                g transform="rotate(-90)" { (text(-top - 8.0, x + 4.0, "end", MUTED, &shortened(label))) }
            } @else {
                (text(x, top + 18.0, "middle", MUTED, &shortened(label)))
            }
        }
        (text(left + slot * labels.len() as f64 / 2.0, bottom, "middle", INK, name))
    };
    (markup, bottom + 8.0)
}
