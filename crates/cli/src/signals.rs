//! Turning signals into a request to save and stop.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag};
use symlife::contest::Monitor;

#[cfg(unix)]
#[expect(unsafe_code)]
fn signals() -> impl Iterator<Item = i32> {
    // `nohup` has SIGHUP ignored so that the work goes on, which a handler would undo.
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only reads the present one.
    let is_nohup = unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(consts::SIGHUP, std::ptr::null(), &mut present) == 0 && present.sa_sigaction == libc::SIG_IGN
    };
    [consts::SIGINT, consts::SIGTERM, consts::SIGUSR1].into_iter().chain((!is_nohup).then_some(consts::SIGHUP))
}

#[cfg(not(unix))]
fn signals() -> [i32; 2] {
    [consts::SIGINT, consts::SIGTERM]
}

/// The monitor that SIGINT, SIGTERM, SIGUSR1 and SIGHUP stop. Until its work has begun they end the process as usual,
/// since reading input may block.
pub fn monitor() -> Monitor {
    static MONITOR: LazyLock<Monitor> = LazyLock::new(|| {
        let (stop, is_idle) = (Arc::default(), Arc::new(AtomicBool::new(true)));
        for signal in signals() {
            // Without a handler the signal ends the process, which a run survives too.
            let _ = flag::register_conditional_default(signal, Arc::clone(&is_idle));
            let _ = flag::register(signal, Arc::clone(&stop));
        }
        Monitor::with_flags(stop, is_idle)
    });
    MONITOR.clone()
}
