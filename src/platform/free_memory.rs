//! How much more memory this process can take without being killed.

/// Free bytes, where the system says.
#[cfg(not(target_os = "linux"))]
pub(crate) fn bytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

/// Free bytes, where the system says.
#[cfg(target_os = "linux")]
pub(crate) fn bytes() -> Option<u64> {
    linux::free(&|path| std::fs::read_to_string(path).ok())
}

/// `sysinfo` misses version 1 control groups and counts page cache as used, so read the files.
#[cfg(target_os = "linux")]
mod linux {
    use std::path::Path;

    /// Beyond a `ulimit` any allocation aborts, so this is left for those that nobody counts.
    const SLACK: u64 = 8 << 20;

    type Files<'a> = &'a dyn Fn(&Path) -> Option<String>;

    /// The mount, the usage's file, the prefix of the page cache's counters, and the limits' files.
    type Version = (&'static str, &'static str, &'static str, &'static [&'static str]);
    const VERSION_1: Version =
        ("/sys/fs/cgroup/memory", "memory.usage_in_bytes", "total_", &["memory.limit_in_bytes"]);
    const VERSION_2: Version =
        ("/sys/fs/cgroup", "memory.current", "", &["memory.max", "memory.high"]);

    /// The least of what the machine, each enclosing control group, `ulimit -v` and `ulimit -d` leave.
    pub fn free(read: Files<'_>) -> Option<u64> {
        let number = |path: &str, key| field(&read(Path::new(path))?, key);
        let machine = number("/proc/meminfo", "MemAvailable:").map(|kib| kib * 1024);
        let limits =
            [("Max address space", "VmSize:"), ("Max data size", "VmData:")].map(
                |(limit, used)| {
                    let limit = number("/proc/self/limits", limit)?;
                    Some(limit.saturating_sub(
                        number("/proc/self/status", used).unwrap_or(0) * 1024 + SLACK,
                    ))
                },
            );
        let groups = read(Path::new("/proc/self/cgroup")).unwrap_or_default();
        let groups = groups.lines().filter_map(|line| group_headroom(line, read));
        groups.chain(machine).chain(limits.into_iter().flatten()).min()
    }

    fn group_headroom(line: &str, read: Files<'_>) -> Option<u64> {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, usage, prefix, limits) = match controllers {
            "" => VERSION_2,
            _ if controllers.split(',').any(|name| name == "memory") => VERSION_1,
            _ => return None,
        };
        // A container may see only its own group, as the root: so walk all the way up.
        let folders = Path::new(group.trim_start_matches('/')).ancestors();
        let headroom = |folder: &Path| {
            let number =
                |file, key: &str| field(&read(&Path::new(mount).join(folder).join(file))?, key);
            let limit = limits.iter().filter_map(|&limit| number(limit, "")).min()?;
            let cache = ["active_file ", "inactive_file "]
                .map(|key| number("memory.stat", &format!("{prefix}{key}")).unwrap_or(0));
            let used = number(usage, "").unwrap_or(0).saturating_sub(cache[0] + cache[1]);
            Some(limit.saturating_sub(used))
        };
        folders.filter_map(headroom).min()
    }

    /// The number after `key`, on the first line that starts with it.
    fn field(text: &str, key: &str) -> Option<u64> {
        let rest = text.lines().find_map(|line| line.strip_prefix(key))?;
        rest.split_whitespace().next()?.parse().ok()
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        fn free_with(files: &[(&str, &str)]) -> Option<u64> {
            let machine = [("/proc/meminfo", "MemTotal: 99 kB\nMemAvailable: 50 kB\n")];
            let mut all = files.to_vec();
            all.extend(machine);
            free(&|path| {
                all.iter().find(|file| Path::new(file.0) == path).map(|file| file.1.into())
            })
        }

        #[test]
        fn without_a_limit_the_machine_decides() {
            let files = [("/proc/self/cgroup", "0::/\n"), ("/sys/fs/cgroup/memory.max", "max\n")];
            assert_eq!(free_with(&files), Some(50 * 1024));
        }

        #[test]
        fn a_parent_group_limits_its_child_and_page_cache_is_free() {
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
        fn a_throttling_limit_and_a_data_limit_count_too() {
            let group = [("/proc/self/cgroup", "0::/\n"), ("/sys/fs/cgroup/memory.high", "700\n")];
            assert_eq!(free_with(&group), Some(700));
            let limits = format!("Max data size  {}  unlimited  bytes\n", SLACK + 3000);
            let process = [("/proc/self/limits", &*limits), ("/proc/self/status", "VmData: 2 kB")];
            assert_eq!(free_with(&process), Some(3000 - 2048));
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
}
