//! Finds out how much more memory this process can take without being killed.
//!
//! On Linux, the file `linux` reads the answer from the kernel's files. Other systems are asked
//! through the crate `sysinfo`.

#[cfg(target_os = "linux")]
mod linux;

/// Returns the free memory in bytes, or `None` if the system does not say.
#[cfg(target_os = "linux")]
pub(crate) fn bytes() -> Option<u64> {
    linux::free_bytes(&|path| std::fs::read_to_string(path).ok())
}

/// Returns the free memory in bytes, or `None` if the system does not say.
#[cfg(not(target_os = "linux"))]
pub(crate) fn bytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}
