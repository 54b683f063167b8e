//! A figure, as SVG and as CSV.

use super::axis::Axis;
use super::marks::Style;
use super::published::Value;
use crate::analysis::Summary;
use crate::text::{csv_field, csv_table, csv_text, escape_markup};

const WIDTH: f64 = 520.0;
const PLOT_HEIGHT: f64 = 250.0;
const LEFT: f64 = 58.0;
const LEGEND_ROW: f64 = 19.0;
/// The mean width of a letter in the legend, in the widest of the usual fonts.
const LETTER: f64 = 7.0;
/// More bands than this hide each other.
const MOST_BANDS: usize = 7;
/// More points than this on one curve could not be seen.
const MOST_POINTS: usize = 500;
const INK: &str = "#22262e";
const MUTED: &str = "#5d6470";

/// One value of a curve: a generation, and the runs there.
pub(super) type Point = (u32, Summary);

/// One run of a scatter plot: its name, x and y.
pub(super) type Dot = (String, f64, f64);

pub(super) enum Data {
    Curve { points: Vec<Point>, published: Option<Value> },
    Dots { dots: Vec<Dot>, published: Option<(f64, f64)> },
}

pub(super) struct Series {
    pub name: String,
    pub style: Style,
    pub data: Data,
}

pub(super) struct Figure {
    /// The stem of its files' names.
    pub name: String,
    /// Its number in the paper, or nothing.
    pub tag: &'static str,
    pub title: String,
    pub caption: String,
    pub x_label: &'static str,
    pub y_label: &'static str,
    /// The least and greatest values that can occur, beyond which no band reaches.
    pub limits: (f64, f64),
    /// A value that is marked with a line if it is in view, such as an even score.
    pub baseline: Option<f64>,
    pub series: Vec<Series>,
}

/// The plotting area.
struct Frame {
    x: Axis,
    y: Axis,
    top: f64,
    right: f64,
}

impl Frame {
    fn x(&self, value: f64) -> f64 {
        LEFT + self.x.share(value) * (self.right - LEFT)
    }

    fn y(&self, value: f64) -> f64 {
        self.top + (1.0 - self.y.share(value)) * PLOT_HEIGHT
    }

    fn path(&self, points: impl Iterator<Item = (u32, f64)>) -> String {
        points.map(|(x, y)| format!("{:.1} {:.1}", self.x(x.into()), self.y(y))).collect::<Vec<_>>().join("L")
    }

    fn axes(&self, x_label: &str, y_label: &str) -> String {
        let (right, bottom, mut svg) = (self.right, self.top + PLOT_HEIGHT, String::new());
        for (tick, label) in self.y.ticks() {
            svg += &stroke(&format!("{LEFT} {:.1}H{right}", self.y(tick)), "#e6e7ea", 1.0);
            svg += &text(LEFT - 8.0, self.y(tick) + 4.0, "end", MUTED, &label);
        }
        for (tick, label) in self.x.ticks() {
            svg += &stroke(&format!("{:.1} {bottom}v5", self.x(tick)), MUTED, 1.0);
            svg += &text(self.x(tick), bottom + 19.0, "middle", MUTED, &label);
        }
        svg += &stroke(&format!("{LEFT} {bottom}H{right}"), MUTED, 1.0);
        svg += &text((LEFT + right) / 2.0, bottom + 38.0, "middle", INK, x_label);
        let upright = text(-self.top - PLOT_HEIGHT / 2.0, 12.0, "middle", INK, y_label);
        svg + &format!(r#"<g transform="rotate(-90)">{upright}</g>"#)
    }
}

fn text(x: f64, y: f64, anchor: &str, colour: &str, content: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{colour}">{}</text>"#, escape_markup(content))
}

fn stroke(path: &str, colour: &str, width: f64) -> String {
    format!(r#"<path d="M{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"/>"#)
}

/// Four significant digits, for a tooltip.
fn rounded(value: f64) -> String {
    format!("{value:.3e}").parse::<f64>().unwrap_or(value).to_string()
}

impl Figure {
    /// The mean, less and plus one standard deviation if bands are drawn.
    fn band(&self, mean: f64, spread: Option<f64>) -> [f64; 2] {
        let spread = spread.filter(|_| self.series.len() <= MOST_BANDS).unwrap_or(0.0);
        [(mean - spread).max(self.limits.0), (mean + spread).min(self.limits.1)]
    }

    /// How many curves have a published value. These stand to the right of the plot.
    fn published_curves(&self) -> usize {
        self.series.iter().filter(|series| matches!(series.data, Data::Curve { published: Some(_), .. })).count()
    }

    fn frame(&self, top: f64) -> Frame {
        let (mut xs, mut ys, mut least_step) = (Vec::new(), Vec::new(), 0.0);
        for series in &self.series {
            match &series.data {
                Data::Curve { points, published } => {
                    least_step = 1.0;
                    xs.extend(points.iter().map(|point| f64::from(point.0)).chain([0.0]));
                    ys.extend(points.iter().flat_map(|(_, runs)| self.band(runs.mean, runs.standard_deviation)));
                    ys.extend(published.iter().flat_map(|value| self.band(value.mean, value.spread)));
                }
                Data::Dots { dots, published } => {
                    for (x, y) in dots.iter().map(|dot| (dot.1, dot.2)).chain(*published) {
                        xs.push(x);
                        ys.push(y);
                    }
                }
            }
        }
        let right = WIDTH - if self.published_curves() > 0 { 76.0 } else { 18.0 };
        Frame { x: Axis::covering(xs, least_step), y: Axis::covering(ys, 0.0), top, right }
    }

    /// The legend, and the height at which it ends.
    fn legend(&self, top: f64) -> (String, f64) {
        let has_hollow = self.series.iter().any(|series| matches!(series.data, Data::Dots { published: Some(_), .. }));
        let entries = self.series.iter().map(|series| (series.style, true, series.name.as_str()));
        let (mut x, mut y, mut svg) = (LEFT, top + 12.0, String::new());
        for (style, is_filled, name) in entries.chain(has_hollow.then_some((Style(20), false, "published"))) {
            let width = 14.0 + LETTER * name.chars().count() as f64;
            if x > LEFT && x + width > WIDTH {
                (x, y) = (LEFT, y + LEGEND_ROW);
            }
            svg += &style.mark(x + 5.0, y - 4.0, is_filled, "");
            let letters: Vec<char> = name.chars().collect();
            for (row, line) in letters.chunks(((WIDTH - LEFT - 14.0) / LETTER) as usize).enumerate() {
                y += if row > 0 { 14.0 } else { 0.0 };
                svg += &text(x + 14.0, y, "start", INK, &String::from_iter(line));
            }
            x += width + 10.0;
        }
        (svg, y + 18.0)
    }

    /// A series in three layers: its band, its line and its marks.
    fn draw(&self, index: usize, frame: &Frame) -> [String; 3] {
        let Series { name, style, data } = &self.series[index];
        let [mut band, mut line, mut marks] = [const { String::new() }; 3];
        let (name, colour) = (escape_markup(name), style.colour());
        match data {
            Data::Curve { points, published } => {
                let stride = points.len().div_ceil(MOST_POINTS).max(1);
                let shown = points.iter().step_by(stride).chain(points.last().filter(|_| stride > 1));
                let edge = |side: usize| {
                    shown.clone().map(move |(x, runs)| (*x, self.band(runs.mean, runs.standard_deviation)[side]))
                };
                let outline = frame.path(edge(0).chain(edge(1).rev()));
                band = format!(r#"<path d="M{outline}z" fill="{colour}" fill-opacity="0.13"/>"#);
                line = stroke(&frame.path(shown.map(|(x, runs)| (*x, runs.mean))), colour, 1.8);
                for (x, runs) in points.iter().rev().step_by((points.len() / 5).max(1)) {
                    let title = format!("{name}, generation {x}: {}", rounded(runs.mean));
                    marks += &style.mark(frame.x((*x).into()), frame.y(runs.mean), true, &title);
                }
                if let Some(Value { mean, spread }) = *published {
                    let x = frame.right + 16.0 + 50.0 * (index as f64 + 0.5) / self.series.len() as f64;
                    let [low, high] = self.band(mean, spread).map(|value| frame.y(value));
                    marks += &stroke(&format!("{x:.1} {low:.1}V{high:.1}"), colour, 1.2);
                    marks += &style.mark(x, frame.y(mean), false, &format!("{name}, published: {mean}"));
                }
            }
            Data::Dots { dots, published } => {
                for (run, x, y) in dots {
                    let title = format!("{}: {}, {}", escape_markup(run), rounded(*x), rounded(*y));
                    line += &style.mark(frame.x(*x), frame.y(*y), true, &title);
                }
                if let Some((x, y)) = *published {
                    marks = style.mark(frame.x(x), frame.y(y), false, &format!("{name}, published: {x}, {y}"));
                }
            }
        }
        [band, line, marks]
    }

    /// The figure as SVG. A file of its own shows its title, which a page shows as a heading.
    pub fn to_svg(&self, is_file: bool) -> String {
        let (legend, top) = self.legend(if is_file { 30.0 } else { 0.0 });
        let (frame, height, title) = (self.frame(top), top + PLOT_HEIGHT + 46.0, escape_markup(&self.title));
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
             role=\"img\" aria-label=\"{title}\" font-family=\"system-ui, Helvetica, Arial, sans-serif\" font-size=\"12\">\
             <rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#fff\"/>{legend}"
        );
        if is_file {
            svg += &format!(r#"<text x="{LEFT}" y="19" font-size="15" font-weight="600" fill="{INK}">{title}</text>"#);
        }
        if self.published_curves() > 0 {
            let x = frame.right + 12.0;
            svg += &format!(r##"<rect x="{x}" y="{top}" width="58" height="{PLOT_HEIGHT}" rx="4" fill="#f4f4f2"/>"##);
            svg += &text(x + 29.0, top - 4.0, "middle", MUTED, "published");
        }
        svg += &frame.axes(self.x_label, self.y_label);
        if let Some(baseline) = self.baseline.filter(|&value| (0.001..=1.0).contains(&frame.y.share(value))) {
            let rule = stroke(&format!("{LEFT} {:.1}H{}", frame.y(baseline), frame.right), MUTED, 1.0);
            svg += &format!(r#"<g stroke-dasharray="3 4">{rule}</g>"#);
        }
        let layers: Vec<_> = (0..self.series.len()).map(|index| self.draw(index, &frame)).collect();
        svg.extend((0..3).flat_map(|layer| layers.iter().map(move |drawn| drawn[layer].as_str())));
        svg + "</svg>\n"
    }

    /// Our values in the figure.
    pub fn to_csv(&self) -> String {
        let column = |label: &str| label.to_lowercase().replace(' ', "_");
        let header: Vec<String> = match self.series.first().map(|series| &series.data) {
            Some(Data::Dots { .. }) => vec!["group".into(), "run".into(), column(self.x_label), column(self.y_label)],
            _ => ["group", "generation", "runs", "mean", "standard_deviation"].map(String::from).into(),
        };
        let mut records = Vec::new();
        for Series { name, data, .. } in &self.series {
            let name = || csv_text(name).into_owned();
            match data {
                Data::Curve { points, .. } => records.extend(points.iter().map(|(generation, runs)| {
                    let spread = csv_field(runs.standard_deviation);
                    vec![name(), generation.to_string(), runs.count.to_string(), runs.mean.to_string(), spread]
                })),
                Data::Dots { dots, .. } => records.extend(
                    dots.iter().map(|(run, x, y)| vec![name(), csv_text(run).into(), x.to_string(), y.to_string()]),
                ),
            }
        }
        csv_table(&header, records)
    }
}
