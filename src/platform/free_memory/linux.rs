//! Computes the free memory on Linux, from the files under `/proc` and `/sys`.
//!
//! Three things can limit a process: the machine's memory, its control groups, and `ulimit`. A
//! control group (cgroup) is a set of processes with a shared limit. Containers and job schedulers
//! use control groups.
//!
//! The crate `sysinfo` is not used here. It does not see control groups of version 1. It also
//! counts the page cache (the kernel's copies of file contents) as used memory.

use std::path::Path;

/// The files under `/proc` give sizes in units of this many bytes.
const KIB: u64 = 1024;

/// Memory that is kept free under a `ulimit`, for small allocations that the budget does not count.
/// Exceeding a `ulimit` would abort the process.
const ULIMIT_HEADROOM: u64 = 8 << 20;

/// A function that returns the text of a file, if the file can be read. Tests pass a function that
/// simulates the files.
type ReadFile<'a> = &'a dyn Fn(&Path) -> Option<String>;

/// The files in which one version of control groups reports memory use and memory limits.
struct GroupFiles {
    /// The folder of the root group. Each other group is a folder below it.
    root: &'static str,
    /// The file that holds the bytes in use, including the page cache.
    usage: &'static str,
    /// The files that can each hold a limit.
    limits: &'static [&'static str],
    /// The keys in the file `memory.stat` whose values add up to the page cache.
    page_cache_keys: [&'static str; 2],
}

const VERSION_1: GroupFiles = GroupFiles {
    root: "/sys/fs/cgroup/memory",
    usage: "memory.usage_in_bytes",
    limits: &["memory.limit_in_bytes"],
    page_cache_keys: ["total_active_file ", "total_inactive_file "],
};

const VERSION_2: GroupFiles = GroupFiles {
    root: "/sys/fs/cgroup",
    usage: "memory.current",
    limits: &["memory.max", "memory.high"],
    page_cache_keys: ["active_file ", "inactive_file "],
};

/// Returns the number of free bytes under the tightest limit. The limits are the machine's memory,
/// `ulimit -v`, `ulimit -d`, and each control group that contains this process. Returns `None` if
/// no limit can be read.
pub(super) fn free_bytes(read: ReadFile<'_>) -> Option<u64> {
    let in_machine = read_number(read, "/proc/meminfo", "MemAvailable:").map(|kib| kib * KIB);
    let in_address_space = free_under_ulimit(read, "Max address space", "VmSize:");
    let in_data_segment = free_under_ulimit(read, "Max data size", "VmData:");
    let groups = read(Path::new("/proc/self/cgroup")).unwrap_or_default();
    let in_groups = groups.lines().filter_map(|line| free_in_group_and_parents(read, line)).min();
    [in_machine, in_address_space, in_data_segment, in_groups].into_iter().flatten().min()
}

/// Returns the bytes that one `ulimit` leaves free, or `None` if it is not set.
fn free_under_ulimit(read: ReadFile<'_>, limit_key: &str, usage_key: &str) -> Option<u64> {
    let limit = read_number(read, "/proc/self/limits", limit_key)?;
    let used = read_number(read, "/proc/self/status", usage_key).unwrap_or(0) * KIB;
    Some(limit.saturating_sub(used + ULIMIT_HEADROOM))
}

/// Checks a control group and all its parent groups, and returns the number of free bytes under the
/// tightest limit. Returns `None` if none of these groups limits memory.
///
/// `line` comes from `/proc/self/cgroup`, and has the form `id:controllers:group`.
fn free_in_group_and_parents(read: ReadFile<'_>, line: &str) -> Option<u64> {
    let (_id, rest) = line.split_once(':')?;
    let (controllers, group) = rest.split_once(':')?;
    let files = match controllers {
        "" => &VERSION_2,
        _ if controllers.split(',').any(|name| name == "memory") => &VERSION_1,
        _ => return None,
    };
    // A container may see only its own group, mounted as the root group. So the root group is
    // checked too.
    let groups = Path::new(group.trim_start_matches('/')).ancestors();
    groups.filter_map(|group| free_in_group(read, files, group)).min()
}

/// Returns the bytes that one control group leaves free, or `None` if the group has no limit. The
/// page cache is counted as free, because the kernel releases it when memory is needed.
fn free_in_group(read: ReadFile<'_>, files: &GroupFiles, group: &Path) -> Option<u64> {
    let folder = Path::new(files.root).join(group);
    let number = |file: &str, key: &str| read_number(read, folder.join(file), key);
    let limit = files.limits.iter().filter_map(|file| number(file, "")).min()?;
    let page_cache: u64 =
        files.page_cache_keys.iter().filter_map(|key| number("memory.stat", key)).sum();
    let used = number(files.usage, "").unwrap_or(0).saturating_sub(page_cache);
    Some(limit.saturating_sub(used))
}

/// Finds the first line in a file that starts with `key`, and returns the number after the key. An
/// empty key gives the number at the start of the file.
fn read_number(read: ReadFile<'_>, path: impl AsRef<Path>, key: &str) -> Option<u64> {
    let text = read(path.as_ref())?;
    let rest = text.lines().find_map(|line| line.strip_prefix(key))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the free bytes on a simulated machine that has 50 KiB available. `files` gives the
    /// path and the text of the machine's other files.
    fn free_with(files: &[(&str, &str)]) -> Option<u64> {
        let mut files = files.to_vec();
        files.push(("/proc/meminfo", "MemTotal: 99 kB\nMemAvailable: 50 kB\n"));
        free_bytes(&|wanted| {
            let (_, text) = files.iter().find(|(path, _)| Path::new(path) == wanted)?;
            Some((*text).to_owned())
        })
    }

    #[test]
    fn without_a_limit_the_machine_decides() {
        let files = [("/proc/self/cgroup", "0::/\n"), ("/sys/fs/cgroup/memory.max", "max\n")];
        assert_eq!(free_with(&files), Some(50 * KIB));
    }

    #[test]
    fn a_parent_group_limits_its_child_and_the_page_cache_counts_as_free() {
        let files = [
            ("/proc/self/cgroup", "0::/jobs/one\n"),
            ("/sys/fs/cgroup/jobs/one/memory.max", "max\n"),
            ("/sys/fs/cgroup/jobs/memory.max", "9000\n"),
            ("/sys/fs/cgroup/jobs/memory.current", "8000\n"),
            ("/sys/fs/cgroup/jobs/memory.stat", "inactive_file 4000\nactive_file 1000\n"),
        ];
        assert_eq!(free_with(&files), Some(6000));
    }

    #[test]
    fn the_throttling_limit_of_a_group_counts() {
        let files = [("/proc/self/cgroup", "0::/\n"), ("/sys/fs/cgroup/memory.high", "700\n")];
        assert_eq!(free_with(&files), Some(700));
    }

    #[test]
    fn a_ulimit_on_data_counts() {
        let limits = format!("Max data size  {}  unlimited  bytes\n", ULIMIT_HEADROOM + 3000);
        let files = [("/proc/self/limits", &*limits), ("/proc/self/status", "VmData: 2 kB")];
        assert_eq!(free_with(&files), Some(3000 - 2 * KIB));
    }

    #[test]
    fn a_version_1_container_sees_its_group_as_the_root() {
        let files = [
            ("/proc/self/cgroup", "5:cpu:/\n4:memory:/docker/abc\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n"),
            ("/sys/fs/cgroup/memory/memory.usage_in_bytes", "3000\n"),
            ("/sys/fs/cgroup/memory/memory.stat", "total_inactive_file 500\n"),
        ];
        assert_eq!(free_with(&files), Some(4500));
    }
}
