//! Tells whether a running program is writing to a file, without keeping anyone from reading it.
//!
//! On Unix the writer takes an advisory lock. A Windows lock would bar readers, so none is taken there: the system
//! itself knows who has a file open for writing.

use std::fs::File;
use std::path::Path;

/// Marks a file that is open for writing, until it is closed.
pub fn mark_in_use(file: &File) {
    if cfg!(unix) {
        // Some file systems have no locks.
        let _ = file.lock();
    }
}

/// `None` if it cannot be told.
#[cfg(unix)]
pub fn has_writer(path: &Path) -> Option<bool> {
    match File::open(path).ok()?.try_lock_shared() {
        Ok(()) => Some(false),
        Err(std::fs::TryLockError::WouldBlock) => Some(true),
        Err(_) => None,
    }
}

/// `None` if it cannot be told.
#[cfg(windows)]
pub fn has_writer(path: &Path) -> Option<bool> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match File::options().read(true).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Ok(_) => Some(false),
        Err(error) => (error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)).then_some(true),
    }
}

pub fn is_in_use(path: &Path) -> bool {
    path.is_file() && has_writer(path) == Some(true)
}
