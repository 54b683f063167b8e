use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::claim::{Claim, LEASE, PREFIX};
use super::{Lock, process};

fn take(folder: &Path) -> crate::Result<Lock> {
    Lock::take(folder, folder)
}

fn claim_from_another_node(folder: &Path, touched: SystemTime) -> PathBuf {
    let path = folder.join(format!("{PREFIX}{}-77-1-1", process::machine() ^ 1));
    fs::write(&path, "node-7").unwrap();
    File::options().write(true).open(&path).unwrap().set_modified(touched).unwrap();
    path
}

#[test]
fn another_node_holds_a_folder_until_its_lease_is_over() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, now) = (folder.path(), SystemTime::now());
    claim_from_another_node(folder, now);
    assert!(Lock::is_held(folder));
    assert!(take(folder).unwrap_err().to_string().contains("process 77 on \"node-7\""));

    for touched in [now - LEASE - Duration::from_secs(2), now + Duration::from_secs(3600)] {
        let claim = claim_from_another_node(folder, touched);
        assert!(!Lock::is_held(folder));
        assert!(take(folder).unwrap().has_ousted() && !claim.exists());
    }
}

#[test]
fn a_holder_keeps_its_claim_fresh_and_notices_its_loss() {
    let folder = tempfile::tempdir().unwrap();
    let lock = take(folder.path()).unwrap();
    let claim = Claim::all(folder.path()).unwrap().remove(0);
    let long_ago = SystemTime::now() - 2 * LEASE;
    File::options().write(true).open(&claim.path).unwrap().set_modified(long_ago).unwrap();
    // The system's lock shows that a writer on this machine is only paused.
    assert!(take(folder.path()).is_err() && lock.check().is_ok());
    let is_fresh = |_| {
        std::thread::sleep(Duration::from_millis(50));
        claim.touched().unwrap() > long_ago + LEASE
    };
    assert!((0..1200).any(is_fresh));
    fs::remove_file(&claim.path).unwrap();
    assert!(lock.check().unwrap_err().to_string().contains("is lost"));
}

#[test]
fn removing_the_lock_file_frees_nothing_and_a_copy_is_not_locked() {
    let (folder, copy) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let _lock = take(folder.path()).unwrap();
    let claim = Claim::all(folder.path()).unwrap().remove(0);
    fs::copy(&claim.path, copy.path().join(claim.path.file_name().unwrap())).unwrap();
    assert!(!take(copy.path()).unwrap().has_ousted());
    if cfg!(unix) {
        fs::remove_file(folder.path().join(".lock")).unwrap();
        assert!(take(folder.path()).is_err());
    }
}
