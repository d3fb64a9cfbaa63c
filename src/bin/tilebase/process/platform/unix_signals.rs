//! Catches the Unix signals that end a program, such as the one that Ctrl-C sends.

use std::{sync::mpsc, thread};

use signal_hook::{
    consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ},
    iterator::Signals,
};

/// Starts a thread that calls `handler` on each SIGHUP, SIGINT, SIGQUIT or SIGTERM.
///
/// If a signal was already set to be ignored, it stays ignored. `nohup` and the background jobs of
/// a shell depend on that.
///
/// The system sends SIGXFSZ when a file exceeds the limit on file size. That signal is caught and
/// discarded, so the write fails with an ordinary error.
///
/// SIGCHLD is caught and discarded too, even if it was set to be ignored. While it is ignored, the
/// system forgets the exit code of each child process.
pub fn on_ending_signal(handler: fn(i32)) {
    let signals = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ, SIGCHLD];
    let caught = signals.into_iter().filter(|&signal| signal == SIGCHLD || !is_ignored(signal));
    let (ready_sender, ready_receiver) = mpsc::channel();
    // If the thread cannot start, no signal is caught, and each one ends the program as usual.
    let _ = thread::Builder::new().spawn(move || {
        let Ok(mut signals) = Signals::new(caught) else { return };
        let _ = ready_sender.send(());
        for signal in signals.forever().filter(|signal| ![SIGXFSZ, SIGCHLD].contains(signal)) {
            handler(signal);
        }
    });
    let _ = ready_receiver.recv();
}

/// Ends the program by the default action of `signal`, as if the signal had not been caught.
pub fn end_by_signal(signal: i32) {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: a `sigaction` of all zeros is valid. With a null pointer for the new action, the call
    // changes nothing, and only writes the current action to `current`.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}
