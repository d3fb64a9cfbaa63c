//! Starting a solver, and killing it with every process that it has started.

pub use system::{kill_all, spawn};

/// The solver leads a process group. On Linux, those that leave it come to us as orphans.
#[cfg(unix)]
mod system {
    use std::{
        fs, io,
        os::unix::process::CommandExt,
        process::{Child, Command},
        sync::{Mutex, PoisonError},
    };

    use rustix::process::{
        Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, waitpid,
    };

    /// The group, and the children that this process had before.
    static RUNNING: Mutex<Option<(Pid, Vec<Pid>)>> = Mutex::new(None);

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(getpid()));
        // With the lock held, a signal cannot come between starting it and listing it.
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        let (earlier, child) = (children(), command.process_group(0).spawn()?);
        *running = Some((Pid::from_child(&child), earlier));
        Ok(child)
    }

    /// Kills the solver, if one is running, and all that it has started. Until `then` has run,
    /// no other starts.
    pub fn kill_all(then: impl FnOnce()) {
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((group, spared)) = running.take() {
            kill(group, spared);
        }
        then();
    }

    fn kill(group: Pid, mut spared: Vec<Pid>) {
        let _ = kill_process_group(group, Signal::KILL);
        loop {
            let orphans: Vec<_> =
                children().into_iter().filter(|it| !spared.contains(it)).collect();
            if orphans.is_empty() {
                return;
            }
            // One that has become another user's cannot be killed, and would be waited for in vain.
            let (killed, others): (Vec<_>, Vec<_>) =
                orphans.into_iter().partition(|&orphan| kill_process(orphan, Signal::KILL).is_ok());
            spared.extend(others);
            for orphan in killed {
                let _ = waitpid(Some(orphan), WaitOptions::empty());
            }
        }
    }

    /// None, on a system with no `/proc`.
    fn children() -> Vec<Pid> {
        let own = |entry: fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let stat = fs::read(entry.path().join("stat")).ok()?;
            // The state and the parent follow the name, which may hold anything.
            let rest = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
            (Pid::from_raw(rest.split_whitespace().nth(1)?.parse().ok()?)? == getpid())
                .then_some(pid)
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(own).collect()
    }
}

#[cfg(not(unix))]
mod system {
    pub fn spawn(command: &mut std::process::Command) -> std::io::Result<std::process::Child> {
        command.spawn()
    }

    pub fn kill_all(then: impl FnOnce()) {
        then();
    }
}
