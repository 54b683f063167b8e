//! Curves and scatter plots.

use maud::{Markup, html};

use super::axis::Axis;
use super::frame::{Frame, LEFT, PLOT_HEIGHT, legend};
use super::marks::Style;
use super::published::Value;
use super::svg::{Canvas, Drawing, INK, MUTED, WIDTH, rectangle, stroke, text};
use crate::formats::text::{csv_field, csv_table, csv_text};
use crate::study::analysis::{SampleSummary, Unit};

/// More bands than this hide each other.
pub(super) const MOST_BANDS: usize = 7;
/// More points than this on one curve could not be seen.
const MOST_POINTS: usize = 500;

/// One value of a curve.
pub(super) struct Point {
    pub generation: u32,
    pub runs: SampleSummary,
    /// The uncertainty of a single run's value, which stands in for the spread between runs.
    pub interval: Option<(f64, f64)>,
}

/// One run of a scatter plot: its name, x and y.
pub(super) type Dot = (String, f64, f64);

pub(super) enum Data {
    /// `his` is the published curve, by generation from 0.
    Curve {
        points: Vec<Point>,
        published: Option<Value>,
        his: Vec<f64>,
    },
    Dots {
        dots: Vec<Dot>,
        published: Option<(f64, f64)>,
    },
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
    /// That of its vertical axis.
    pub unit: Unit,
    /// A value that is marked with a line if it is in view, such as an even score.
    pub baseline: Option<f64>,
    pub series: Vec<Series>,
}

/// A frame with a numbered horizontal axis.
struct Plot {
    frame: Frame,
    across: Axis,
}

impl Plot {
    fn x(&self, value: f64) -> f64 {
        LEFT + self.across.share(value) * (self.frame.right - LEFT)
    }

    fn path(&self, points: impl Iterator<Item = (u32, f64)>) -> String {
        points.map(|(x, y)| format!("{:.1} {:.1}", self.x(x.into()), self.frame.y(y))).collect::<Vec<_>>().join("L")
    }
}

/// Four significant digits, for a tooltip.
fn rounded(value: f64) -> String {
    format!("{value:.3e}").parse::<f64>().unwrap_or(value).to_string()
}

impl Figure {
    /// The mean, less and plus one standard deviation if bands are drawn.
    fn band(&self, mean: f64, spread: Option<f64>) -> [f64; 2] {
        let spread = spread.filter(|_| self.series.len() <= MOST_BANDS).unwrap_or(0.0);
        [(mean - spread).max(self.unit.limits().0), (mean + spread).min(self.unit.limits().1)]
    }

    fn band_at(&self, point: &Point) -> [f64; 2] {
        point.interval.map_or_else(|| self.band(point.runs.mean, point.runs.standard_deviation), Into::into)
    }

    /// Whether a curve has a published value. These stand to the right of the plot.
    fn has_published_curve(&self) -> bool {
        self.series.iter().any(|series| matches!(series.data, Data::Curve { published: Some(_), .. }))
    }

    fn plot(&self, top: f64) -> Plot {
        let (mut xs, mut ys, mut least_step) = (Vec::new(), Vec::new(), 0.0);
        for series in &self.series {
            match &series.data {
                Data::Curve { points, published, his } => {
                    least_step = 1.0;
                    ys.extend(his.iter().chain(self.unit.in_view()));
                    xs.extend(points.iter().map(|point| f64::from(point.generation)).chain([0.0]));
                    ys.extend(points.iter().flat_map(|point| self.band_at(point)));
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
        let right = WIDTH - if self.has_published_curve() { 76.0 } else { 18.0 };
        Plot { frame: Frame { axis: Axis::covering(ys, 0.0), top, right }, across: Axis::covering(xs, least_step) }
    }

    /// A series in three layers: its band, its line and its marks.
    fn layers(&self, index: usize, plot: &Plot) -> [Markup; 3] {
        let (Series { name, style, data }, frame) = (&self.series[index], &plot.frame);
        let colour = style.colour();
        match data {
            Data::Curve { points, published, his } => {
                let stride = points.len().div_ceil(MOST_POINTS).max(1);
                let shown = points.iter().step_by(stride).chain(points.last().filter(|_| stride > 1));
                let edge = |side: usize| shown.clone().map(move |point| (point.generation, self.band_at(point)[side]));
                let outline = plot.path(edge(0).chain(edge(1).rev()));
                let marks = html! {
                    @for point in points.iter().rev().step_by((points.len() / 5).max(1)) {
                        @let (x, mean) = (plot.x(point.generation.into()), point.runs.mean);
                        @if let Some((low, high)) = point.interval {
                            (stroke(&format!("{x:.1} {:.1}V{:.1}", frame.y(low), frame.y(high)), colour, 1.2))
                        }
                        @let tooltip = format!("{name}, generation {}: {}", point.generation, rounded(mean));
                        (style.mark(x, frame.y(mean), true, &tooltip))
                    }
                    @if let Some(Value { mean, spread, .. }) = *published {
                        @let x = frame.right + 16.0 + 50.0 * (index as f64 + 0.5) / self.series.len() as f64;
                        @let [low, high] = self.band(mean, spread).map(|value| frame.y(value));
                        (stroke(&format!("{x:.1} {low:.1}V{high:.1}"), colour, 1.2))
                        (style.mark(x, frame.y(mean), false, &format!("{name}, published: {mean}")))
                    }
                };
                let line = stroke(&plot.path(shown.map(|point| (point.generation, point.runs.mean))), colour, 1.8);
                let under = html! {
                    path d={ "M" (outline) "z" } fill=(colour) fill-opacity="0.13" {}
                    @if !his.is_empty() {
                        path d={ "M" (plot.path((0..).zip(his.iter().copied()))) }
                            fill="none" stroke=(colour) stroke-width="1.1" stroke-dasharray="4 3" {}
                    }
                };
                [under, line, marks]
            }
            Data::Dots { dots, published } => {
                let ours = html! {
                    @for (run, x, y) in dots {
                        (style.mark(plot.x(*x), frame.y(*y), true, &format!("{run}: {}, {}", rounded(*x), rounded(*y))))
                    }
                };
                let mark = |(x, y)| style.mark(plot.x(x), frame.y(y), false, &format!("{name}, published: {x}, {y}"));
                [Markup::default(), ours, published.map(mark).unwrap_or_default()]
            }
        }
    }

    pub fn draw(self) -> Drawing {
        let has_hollow = self.series.iter().any(|series| matches!(series.data, Data::Dots { published: Some(_), .. }));
        let entries = self.series.iter().map(|series| (series.style, true, series.name.as_str()));
        let (legend, top) = legend(entries.chain(has_hollow.then_some((Style(20), false, "published"))));
        let plot = self.plot(top);
        let (right, bottom) = (plot.frame.right, plot.frame.bottom());
        let layers = Vec::from_iter((0..self.series.len()).map(|index| self.layers(index, &plot)));
        let body = html! {
            (legend)
            @if self.has_published_curve() {
                (rectangle(right + 12.0, top, 58.0, PLOT_HEIGHT, "#f4f4f2"))
                (text(right + 41.0, top - 4.0, "middle", MUTED, "published"))
            }
            (plot.frame.draw(self.y_label, self.baseline))
            @for (tick, number) in plot.across.ticks() {
                (stroke(&format!("{:.1} {bottom}v5", plot.x(tick)), MUTED, 1.0))
                (text(plot.x(tick), bottom + 19.0, "middle", MUTED, &number))
            }
            (text((LEFT + right) / 2.0, bottom + 38.0, "middle", INK, self.x_label))
            @for layer in 0..3 {
                @for series in &layers { (series[layer]) }
            }
        };
        let (canvas, csv) = (Canvas { width: WIDTH, height: bottom + 46.0, body }, self.to_csv());
        Drawing { name: self.name, tag: self.tag, title: self.title, caption: self.caption, canvas, csv }
    }

    /// Our values in the figure.
    fn to_csv(&self) -> String {
        let column = |label: &str| label.to_lowercase().replace(' ', "_");
        let header: Vec<String> = match self.series.first().map(|series| &series.data) {
            Some(Data::Dots { .. }) => vec!["group".into(), "run".into(), column(self.x_label), column(self.y_label)],
            _ => ["group", "generation", "runs", "mean", "standard_deviation"].map(String::from).into(),
        };
        let mut records = Vec::new();
        for Series { name, data, .. } in &self.series {
            let name = || csv_text(name).into_owned();
            match data {
                Data::Curve { points, .. } => {
                    records.extend(points.iter().map(|Point { generation, runs, .. }| {
                        let spread = csv_field(runs.standard_deviation);
                        vec![name(), generation.to_string(), runs.count.to_string(), runs.mean.to_string(), spread]
                    }))
                }
                Data::Dots { dots, .. } => records.extend(
                    dots.iter().map(|(run, x, y)| vec![name(), csv_text(run).into(), x.to_string(), y.to_string()]),
                ),
            }
        }
        csv_table(&header, records)
    }
}
