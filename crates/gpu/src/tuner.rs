//! How much work goes into one dispatch. Desktop drivers reset a device that is busy for two seconds.

use std::time::Duration;

/// How long a dispatch should last if none of its games settles.
const AIM: Duration = Duration::from_millis(100);
pub const FIRST_WORK: u64 = 1 << 22;

/// What one dispatch did. Work is in words times steps.
pub struct Timing {
    pub asked: u64,
    /// Less, if games settled early. Only this says how fast the device is.
    pub played: u64,
    pub taken: Duration,
}

impl Timing {
    /// The most to ask of the next dispatch, where that was `work`.
    pub fn tuned(&self, work: u64) -> u64 {
        if self.taken > 2 * AIM {
            return (work / 2).max(FIRST_WORK / 4);
        }
        // A small dispatch is mostly waiting, and says little.
        if self.asked < work / 2 {
            return work;
        }
        let possible = self.played as f64 * AIM.div_duration_f64(self.taken);
        (possible as u64).clamp(work, 2 * work)
    }
}

#[test]
fn games_that_settle_raise_the_work_to_what_active_ones_can_do_in_the_time() {
    const WORK_IN_A_SECOND: f64 = 1e10;
    let time = |played: u64| Duration::from_secs_f64(0.001 + played as f64 / WORK_IN_A_SECOND);
    for one_step_in in [1, 10, 100] {
        let mut work = FIRST_WORK;
        for _ in 0..100 {
            work = Timing { asked: work, played: work / one_step_in, taken: time(work / one_step_in) }.tuned(work);
        }
        // One step in a hundred is too little to time, and must still do no harm.
        let least = if one_step_in < 100 { AIM * 8 / 10 } else { Duration::ZERO };
        assert!((least..=AIM * 11 / 10).contains(&time(work)), "{:?} after 1 in {one_step_in}", time(work));
    }
    assert_eq!(Timing { asked: 1 << 30, played: 1 << 30, taken: 3 * AIM }.tuned(1 << 30), 1 << 29);
}
