//! Tests the prompt that asks for a start and a goal, by typing at a pseudo-terminal.
//!
//! The prompt offers a line editor (with arrow keys and history) only if standard output is also a
//! terminal. The module `line_editor` tests that editor. The other tests use the plain prompt.
//!
//! In the assertions, `prints` checks all of standard output. `says` looks for a text in standard
//! error.
#![cfg(unix)]

use std::{fs::File, io::Write};

use rustix::{
    fs::{Mode, OFlags},
    pty::{self, OpenptFlags},
};

use crate::run::{Folder, Outcome};

const CTRL_D: &str = "\x04";

/// The two ends of a pseudo-terminal.
struct PseudoTerminal {
    /// The user's end. Writing to this file types keys. Reading from it returns the screen's text.
    user: File,
    /// The end that the program sees as its terminal.
    program: File,
}

impl PseudoTerminal {
    fn open() -> Self {
        let user = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&user).unwrap();
        pty::unlockpt(&user).unwrap();
        let path = pty::ptsname(&user, []).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let program = rustix::fs::open(path, flags, Mode::empty()).unwrap();
        Self { user: user.into(), program: program.into() }
    }
}

/// Runs the program with these keys typed at its standard input, and captures its output.
fn typed(keys: &str, args: &str) -> Outcome {
    let mut terminal = PseudoTerminal::open();
    // If the program waits for more input, Ctrl-D ends the input. The test then fails instead of
    // waiting forever.
    terminal.user.write_all(format!("{keys}{}", CTRL_D.repeat(9)).as_bytes()).unwrap();
    Folder::new().command(args).stdin(terminal.program).output().unwrap().into()
}

#[test]
fn the_prompt_asks_for_a_start_and_a_goal_and_an_empty_goal_is_last() {
    typed("867254301\n\n", "query").exits(0).prints("31").says("Start: ").says("Goal");
}

#[test]
fn boards_may_be_typed_a_row_at_a_time() {
    typed("2 8 3\n1 0 4\n7 6 5\n123\n804\n765\n", "query").prints("4");
    typed("BHC\nA_D\nGFE\nspiral\n", "query").prints("4");
    typed("4 1 2\n5 0 3\n", "query --size 2x3 --goal last").prints("5");
}

#[test]
fn the_first_empty_line_after_a_grid_does_not_choose_the_default_goal() {
    typed("2 8 3\n1 0 4\n7 6 5\n\n1 2 3\n8 0 4\n7 6 5\n", "query").exits(0).prints("4");
    typed("1 2 3\n4 5 6\n7 0 8\n\n\n", "query").exits(0).prints("1");
}

#[test]
fn the_prompt_asks_again_after_a_bad_start_or_a_bad_goal() {
    let keys = "412503\n283104765\nspirel\nspiral\n";
    typed(keys, "query").prints("4").says("--size").says("not a goal");
}

#[test]
fn a_repeated_tile_is_reported_without_asking_for_another_row() {
    let outcome =
        typed("1 2 3\n4 5 6\n7 7 0\n123456708\n\n", "query").prints("1").says("appears twice");
    assert!(!outcome.stderr.contains("Row?"), "{outcome:#?}");
}

#[test]
fn a_first_row_with_a_repeated_tile_is_a_mistake_of_its_own() {
    typed("1 1 3\n\n123456708\n\n", "query").prints("1").says("error");
}

#[test]
fn several_pasted_puzzles_are_all_answered() {
    typed("283104765\n123804765\n\n123456708\nlast\n\n", "query").exits(0).prints("4 1");
    typed("123456708\n013425786\n", "query --goal last").exits(0).prints("1 4");
}

#[test]
fn labels_say_which_board_comes_next() {
    typed("Start:\n1 5\n3 4\n0 2\n\nGoal:\n1 5\n0 4\n3 2\n", "query").exits(0).prints("1");
    let goal_first = "Goal:\n1 2 3\n8 0 4\n7 6 5\n\nStart: 283104765\n";
    assert_eq!(typed(goal_first, "solve --format csv").exits(0).column("moves"), ["ULDR"]);
}

#[test]
fn a_typed_goal_does_not_replace_the_goal_flag() {
    typed("Goal: first\n283104765\n", "query --goal spiral").prints("4").says("given already");
}

#[test]
fn help_explains_the_goals_and_quit_leaves() {
    typed("help\nquit\n", "query").exits(0).prints("").says("spiral");
}

#[test]
fn the_end_of_input_before_any_board_is_an_error() {
    typed(CTRL_D, "query").exits(2).says("no board was given");
}

mod line_editor {
    use std::{
        fs::File,
        io::{Read, Write},
        process::Child,
        sync::mpsc::{self, Receiver, RecvTimeoutError},
        thread,
        time::Duration,
    };

    use super::{CTRL_D, PseudoTerminal};
    use crate::run::Folder;

    // These are the bytes that a terminal sends for each key.
    const UP: &str = "\x1b[A";
    const LEFT: &str = "\x1b[D";
    const HOME: &str = "\x1b[H";
    const BACKSPACE: &str = "\x7f";
    const ENTER: &str = "\r";
    const CTRL_C: &str = "\x03";

    // A terminal puts these marks around pasted text.
    const PASTE_START: &str = "\x1b[200~";
    const PASTE_END: &str = "\x1b[201~";

    const START_PROMPT: &str = "Start: ";
    const GOAL_PROMPT: &str = "Goal";

    /// A test fails if the program prints nothing for this long.
    const TIMEOUT: Duration = Duration::from_secs(30);

    /// A running `query` command. Its standard input, standard output and standard error are all
    /// connected to one terminal.
    struct Session {
        child: Child,
        keyboard: File,
        /// The bytes that the program prints. The channel closes when the program has ended.
        screen: Receiver<Vec<u8>>,
        /// The text that the program has printed and `wait_for` has not yet consumed.
        unread: String,
        _folder: Folder,
    }

    impl Session {
        fn start() -> Self {
            let folder = Folder::new();
            let terminal = PseudoTerminal::open();
            let child = folder
                .command("query")
                .env("TERM", "xterm")
                .stdin(terminal.program.try_clone().unwrap())
                .stdout(terminal.program.try_clone().unwrap())
                .stderr(terminal.program)
                .spawn()
                .unwrap();
            let screen = read_in_background(terminal.user.try_clone().unwrap());
            Self { child, keyboard: terminal.user, screen, unread: String::new(), _folder: folder }
        }

        /// Waits for more output. Returns `false` if the program has ended.
        fn read_more(&mut self) -> bool {
            match self.screen.recv_timeout(TIMEOUT) {
                Ok(bytes) => {
                    self.unread.push_str(&String::from_utf8_lossy(&bytes));
                    true
                }
                Err(RecvTimeoutError::Disconnected) => false,
                Err(RecvTimeoutError::Timeout) => panic!("no output after {:?}", self.unread),
            }
        }

        /// Waits until the program prints `text`. Discards the output up to the end of that text.
        fn wait_for(&mut self, text: &str) {
            loop {
                if let Some((_, rest)) = self.unread.split_once(text) {
                    self.unread = rest.to_owned();
                    return;
                }
                assert!(self.read_more(), "no {text:?} in {:?}", self.unread);
            }
        }

        /// Waits for a prompt, and then types the keys. The editor would not receive keys that were
        /// typed before its prompt.
        fn answer(&mut self, prompt: &str, keys: &[&str]) {
            self.wait_for(prompt);
            self.keyboard.write_all(keys.concat().as_bytes()).unwrap();
        }

        /// Waits for the program to end, and asserts its exit code.
        #[track_caller]
        fn assert_exits(&mut self, code: i32) {
            while self.read_more() {}
            assert_eq!(self.child.wait().unwrap().code(), Some(code), "{:?}", self.unread);
        }

        /// Asserts that the program succeeds, and that its output ends with this distance.
        #[track_caller]
        fn assert_prints_distance(&mut self, distance: &str) {
            self.assert_exits(0);
            let text = console::strip_ansi_codes(&self.unread);
            assert_eq!(text.split_whitespace().last(), Some(distance), "{:?}", self.unread);
        }
    }

    impl Drop for Session {
        /// Ends the program if a failed test has left it waiting.
        fn drop(&mut self) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }

    /// Reads a terminal on another thread, so that a test can wait for it with a timeout.
    fn read_in_background(mut terminal: File) -> Receiver<Vec<u8>> {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 1024];
            // After the program has closed its end of the terminal, a read fails or returns no
            // bytes.
            while let Ok(length @ 1..) = terminal.read(&mut buffer) {
                if sender.send(buffer[..length].to_vec()).is_err() {
                    break;
                }
            }
        });
        receiver
    }

    #[test]
    fn the_left_and_home_keys_move_within_the_line() {
        let mut session = Session::start();
        // After these keys, the line reads `867254301`.
        session.answer(START_PROMPT, &["6725431", LEFT, "0", HOME, "8", ENTER]);
        session.answer(GOAL_PROMPT, &[ENTER]);
        session.assert_prints_distance("31");
    }

    #[test]
    fn the_up_key_brings_back_a_bad_board_to_be_corrected() {
        let mut session = Session::start();
        session.answer(START_PROMPT, &["867254311", ENTER]);
        session.wait_for("appears twice");
        session.answer(START_PROMPT, &[UP, LEFT, BACKSPACE, "0", ENTER]);
        session.answer(GOAL_PROMPT, &[ENTER]);
        session.assert_prints_distance("31");
    }

    #[test]
    fn one_paste_may_hold_the_start_and_the_goal() {
        let boards = "2 8 3\n1 0 4\n7 6 5\n\n1 2 3\n8 0 4\n7 6 5\n";
        let mut session = Session::start();
        session.answer(START_PROMPT, &[PASTE_START, boards, PASTE_END, ENTER]);
        session.assert_prints_distance("4");
    }

    #[test]
    fn one_paste_may_hold_several_puzzles() {
        let boards = "283104765\n123804765\n\n867254301\n123456780\n";
        let mut session = Session::start();
        session.answer(START_PROMPT, &[PASTE_START, boards, PASTE_END, ENTER]);
        session.wait_for("4\r\n31");
        session.assert_exits(0);
    }

    #[test]
    fn ctrl_c_leaves_with_exit_code_130() {
        let mut session = Session::start();
        session.answer(START_PROMPT, &["867", CTRL_C]);
        session.assert_exits(130);
    }

    #[test]
    fn ctrl_d_before_any_board_is_an_error() {
        let mut session = Session::start();
        session.answer(START_PROMPT, &[CTRL_D]);
        session.wait_for("no board was given");
        session.assert_exits(2);
    }

    #[test]
    fn a_paste_that_the_terminal_does_not_mark_is_answered_whole() {
        let mut session = Session::start();
        let lines = ["123456708", "last", "867254301", "last", ""].join(ENTER);
        session.answer(START_PROMPT, &[&lines]);
        session.wait_for("1\r\n31\r\n");
        session.assert_exits(0);
    }

    #[test]
    fn a_repeated_tile_is_reported_as_soon_as_its_row_is_typed() {
        let mut session = Session::start();
        session.answer(START_PROMPT, &["1 1 3", ENTER]);
        session.wait_for("appears twice");
        session.answer(START_PROMPT, &["quit", ENTER]);
        session.assert_exits(0);
    }
}
