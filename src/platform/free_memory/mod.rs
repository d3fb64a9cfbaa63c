//! Finds out how much more memory this process can take without being killed.
//!
//! On Linux, the module `linux` reads the answer from the kernel's files. On other systems, the
//! crate `sysinfo` gives the answer.

#[cfg(target_os = "linux")]
mod linux;

/// Returns the free memory in bytes, or `None` if the system does not report it.
#[cfg(target_os = "linux")]
pub(crate) fn bytes() -> Option<u64> {
    linux::free_bytes(&|path| std::fs::read_to_string(path).ok())
}

/// Returns the free memory in bytes, or `None` if the system does not report it.
#[cfg(not(target_os = "linux"))]
pub(crate) fn bytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}
