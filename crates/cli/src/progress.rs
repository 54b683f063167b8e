//! Progress on standard error: a bar on a terminal, and a plain line now and then otherwise.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use symlife::contest::Monitor;

use crate::output;

const TICK: Duration = Duration::from_millis(200);
const BETWEEN_PLAIN_LINES: Duration = Duration::from_secs(10);

/// How far the work has come.
#[derive(Clone, Default)]
pub struct Status {
    pub done: u64,
    /// 0 if it is not known.
    pub total: u64,
    /// What to show beside the bar, such as the generation.
    pub message: String,
}

/// Runs `work`, and meanwhile shows what `status` says, in `unit`s such as "games".
/// Work that ends at once shows nothing.
pub fn show<T>(unit: &str, status: impl Fn() -> Status + Send, work: impl FnOnce() -> T) -> T {
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut meter = Meter::new(unit);
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                meter.update(status());
            }
            meter.bar.finish_and_clear();
        });
        let _running = running;
        work()
    })
}

/// Runs `work`, and meanwhile shows how many of `total` games it has played.
pub fn show_games<T>(monitor: Monitor, total: u64, message: &str, work: impl FnOnce() -> T) -> T {
    let before = monitor.games();
    show("games", || Status { done: monitor.games() - before, total, message: message.into() }, work)
}

struct Meter<'a> {
    unit: &'a str,
    bar: ProgressBar,
    /// The first reading. Rates count from it, since resumed work does not start at 0.
    first: Option<(Instant, u64)>,
    last_line: Instant,
}

impl<'a> Meter<'a> {
    fn new(unit: &'a str) -> Self {
        let style = ProgressStyle::with_template("{bar:24.cyan/blue} {wide_msg}").expect("the template is valid");
        Meter { unit, bar: ProgressBar::new(0).with_style(style), first: None, last_line: Instant::now() }
    }

    fn update(&mut self, status: Status) {
        let text = self.describe(&status);
        if !self.bar.is_hidden() {
            self.bar.set_length(status.total.max(1));
            self.bar.set_position(status.done.min(status.total));
            self.bar.set_message(text);
        } else if self.last_line.elapsed() >= BETWEEN_PLAIN_LINES {
            self.last_line = Instant::now();
            output::note(text);
        }
    }

    fn describe(&mut self, &Status { done, total, ref message }: &Status) -> String {
        let (since, from) = *self.first.get_or_insert((Instant::now(), done));
        let mut parts = Vec::from_iter((!message.is_empty()).then(|| message.clone()));
        parts.push(match total {
            0 => format!("{} {}", HumanCount(done), self.unit),
            _ => format!("{:.0}%", (100.0 * done as f64 / total as f64).floor()),
        });
        if done > from {
            let rate = (done - from) as f64 / since.elapsed().as_secs_f64();
            let shown = if rate < 10.0 { format!("{rate:.2}") } else { HumanCount(rate as u64).to_string() };
            parts.push(format!("{shown} {}/s", self.unit));
            if total > done
                && let Ok(left) = Duration::try_from_secs_f64((total - done) as f64 / rate)
            {
                parts.push(format!("{} left", HumanDuration(left)));
            }
        }
        parts.join(", ")
    }
}
