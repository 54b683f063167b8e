//! Progress and notes on standard error: a bar on a terminal, and a plain line now and then otherwise.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use symlife::contest::{Engine, Note, Progress};

use crate::output;

const TICK: Duration = Duration::from_millis(200);
const BETWEEN_PLAIN_LINES: Duration = Duration::from_secs(10);

/// Runs `work`, and meanwhile shows what it tells its engine's monitor. Its progress is in `unit`s, such as "games".
pub fn show<T>(engine: &mut Engine, unit: &str, work: impl FnOnce(&mut Engine) -> T) -> T {
    let ((running, ended), monitor) = (mpsc::channel::<()>(), engine.monitor().clone());
    let mut seen = monitor.notes(0).len();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut meter = Meter::new(unit);
            loop {
                let goes_on = ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout);
                for note in monitor.notes(seen) {
                    seen += 1;
                    meter.bar.suspend(|| match note {
                        Note::Remark(text) => output::note(output::with_flags(output::printable(&text))),
                        Note::Warning(text) => output::warning(output::with_flags(output::printable(&text))),
                    });
                }
                if !goes_on {
                    return meter.bar.finish_and_clear();
                }
                if !monitor.is_idle() {
                    meter.update(&monitor.progress());
                }
            }
        });
        let _running = running;
        work(engine)
    })
}

struct Meter<'a> {
    unit: &'a str,
    bar: ProgressBar,
    /// The first reading of this phase. Rates count from it, since resumed work does not start at 0.
    first: Option<(Instant, u64)>,
    last_line: Instant,
}

impl<'a> Meter<'a> {
    fn new(unit: &'a str) -> Self {
        let style = ProgressStyle::with_template("{bar:24.cyan/blue} {wide_msg}").expect("the template is valid");
        Meter { unit, bar: ProgressBar::new(0).with_style(style), first: None, last_line: Instant::now() }
    }

    fn update(&mut self, progress: &Progress) {
        let text = self.describe(progress);
        if !self.bar.is_hidden() {
            self.bar.set_length(progress.total.max(1));
            self.bar.set_position(progress.done.min(progress.total));
            self.bar.set_message(text);
        } else if self.last_line.elapsed() >= BETWEEN_PLAIN_LINES {
            self.last_line = Instant::now();
            output::note(text);
        }
    }

    fn describe(&mut self, &Progress { done, total, ref doing, .. }: &Progress) -> String {
        self.first.take_if(|&mut (_, from)| from == 0 || from > done);
        let (since, from) = *self.first.get_or_insert((Instant::now(), done));
        let mut parts = Vec::from_iter((!doing.is_empty()).then(|| doing.clone()));
        match (done, total) {
            (0, 0) => {}
            (_, 0) => parts.push(format!("{} {}", HumanCount(done), self.unit)),
            _ => parts.push(format!("{:.0}%", (100.0 * done as f64 / total as f64).floor())),
        }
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
        if parts.is_empty() { "working".into() } else { parts.join(", ") }
    }
}
