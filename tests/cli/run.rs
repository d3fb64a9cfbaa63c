//! Runs the program in an empty folder.

use std::{fs, path::PathBuf, process::Command};

use tempfile::TempDir;

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub exit: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Words are set off by spaces, unless they are in single quotes.
    pub fn command(&self, args: &str) -> Command {
        let mut command = program(env!("CARGO_BIN_EXE_tilebase"));
        for (i, part) in args.split('\'').enumerate() {
            command.args(if i % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
        }
        command.current_dir(self.0.path());
        command
    }

    pub fn pipe(&self, input: impl Into<Vec<u8>>, args: &str) -> Ran {
        assert_cmd::Command::from_std(self.command(args))
            .write_stdin(input)
            .output()
            .unwrap()
            .into()
    }

    /// Runs a script, in which `$0` is the program.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let mut shell = program("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_tilebase")]).current_dir(self.0.path());
        shell.output().unwrap().into()
    }

    pub fn run(&self, args: &str) -> Ran {
        self.pipe("", args)
    }
}

/// A program that heeds signals, even if the tests were started in the background or by `nohup`.
#[allow(unsafe_code)]
fn program(name: &str) -> Command {
    let mut command = Command::new(name);
    #[cfg(unix)]
    // SAFETY: `signal` is safe to call between `fork` and `exec`.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        });
    }
    command
}

pub fn run(args: &str) -> Ran {
    Folder::new().run(args)
}

pub fn pipe(input: impl Into<Vec<u8>>, args: &str) -> Ran {
    Folder::new().pipe(input, args)
}

impl From<std::process::Output> for Ran {
    fn from(done: std::process::Output) -> Self {
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        Self { exit: done.status.code().unwrap(), out: text(done.stdout), err: text(done.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.exit, code, "{self:#?}");
        self
    }

    /// Compares standard output word by word.
    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert_eq!(self.out.split_whitespace().collect::<Vec<_>>().join(" "), words, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.err.contains(words), "no {words:?} in {self:#?}");
        self
    }

    /// One column of the CSV printed.
    #[track_caller]
    pub fn column(&self, name: &str) -> Vec<String> {
        let mut table = csv::Reader::from_reader(self.out.as_bytes());
        let column = table.headers().unwrap().iter().position(|header| header == name);
        let column = column.unwrap_or_else(|| panic!("no {name} in {self:#?}"));
        table.records().map(|row| row.unwrap()[column].to_owned()).collect()
    }
}
