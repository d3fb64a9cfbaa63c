//! Typing a board at a terminal.
#![cfg(unix)]

use std::{fs::File, io::Write};

use rustix::pty;

use crate::run::{Folder, Ran};

fn typed(keys: &str, args: &str) -> Ran {
    let keyboard = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&keyboard).and_then(|()| pty::unlockpt(&keyboard)).unwrap();
    let terminal = File::open(pty::ptsname(&keyboard, []).unwrap().to_str().unwrap()).unwrap();
    let mut keyboard = File::from(keyboard);
    keyboard.write_all(keys.as_bytes()).unwrap();
    Folder::new().command(args).stdin(terminal).output().unwrap().into()
}

#[test]
fn the_prompt_takes_lines_and_grids_and_asks_again_after_a_mistake() {
    typed("867254301\n\n", "query").exits(0).prints("31").says("Start: ").says("Goal");
    typed("2 8 3\n1 0 4\n7 6 5\n123\n804\n765\n", "query").prints("4");
    typed("4 1 2\n5 0 3\n", "query --size 2x3 --goal last").prints("5");
    typed("412503\n283104765\nspirel\nspiral\n", "query")
        .prints("4")
        .says("--size")
        .says("no goal");
    typed("\u{4}", "query").exits(2).says("no board was given");
}
