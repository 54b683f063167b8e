//! Which machine this is, and whether a process of it has ended.

use std::fs;
use std::sync::LazyLock;

pub(super) fn host() -> String {
    #[cfg(target_family = "wasm")]
    return String::new();
    #[cfg(not(target_family = "wasm"))]
    gethostname::gethostname().to_string_lossy().into_owned()
}

/// A number that is the same just where process ids mean the same. Containers may share a host's name, but not that.
pub(super) fn machine() -> u32 {
    static MACHINE: LazyLock<u32> = LazyLock::new(|| {
        let (boot, namespace) = (fs::read("/proc/sys/kernel/random/boot_id"), fs::read_link("/proc/self/ns/pid"));
        crc32fast::hash(format!("{} {:?} {:?}", host(), boot.ok(), namespace.ok()).as_bytes())
    });
    *MACHINE
}

/// `holds_lock` tells whether anybody holds the system's lock that the process took.
#[cfg(unix)]
pub(super) fn has_ended(id: u32, _holds_lock: Option<bool>) -> bool {
    use rustix::process::{Pid, test_kill_process};
    // A process that its parent has not yet waited for still has its id.
    let is_zombie = |stat: String| stat.rsplit_once(") ").is_some_and(|(_, state)| state.starts_with('Z'));
    let pid = i32::try_from(id).ok().and_then(Pid::from_raw);
    pid.is_none_or(|pid| test_kill_process(pid) == Err(rustix::io::Errno::SRCH))
        || fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(is_zombie)
}

/// Without forks, the system's lock ends with its process.
#[cfg(not(unix))]
pub(super) fn has_ended(_id: u32, holds_lock: Option<bool>) -> bool {
    holds_lock == Some(false)
}
