//! Runs the program in a temporary folder, and makes assertions about what it printed.

use std::{
    fs,
    io::Write,
    path::PathBuf,
    process::{Child, Command, Output, Stdio},
    thread,
};

use tempfile::TempDir;

/// The path of the program under test.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tilebase");

/// Runs the program in an empty folder. [`Folder::command`] says how `args` is split.
pub fn run(args: &str) -> Outcome {
    Folder::new().run(args)
}

/// Runs the program in an empty folder, with `input` as its standard input.
pub fn pipe(input: impl AsRef<[u8]>, args: &str) -> Outcome {
    Folder::new().pipe(input, args)
}

/// A temporary folder for the program to run in. It is deleted when dropped.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Returns the path of a file in the folder. If `name` is empty, returns the folder's own path.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Returns the sorted file names in a subfolder. If `subfolder` is empty, lists this folder.
    pub fn names_in(&self, subfolder: &str) -> Vec<String> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.path(subfolder)).unwrap() {
            names.push(entry.unwrap().file_name().into_string().unwrap());
        }
        names.sort();
        names
    }

    /// Returns the command that runs the program in this folder.
    ///
    /// `args` is split at spaces, except within single quotes.
    pub fn command(&self, args: &str) -> Command {
        let mut command = command_with_default_signals(PROGRAM);
        for (position, part) in args.split('\'').enumerate() {
            let is_quoted = position % 2 == 1;
            if is_quoted {
                command.arg(part);
            } else {
                command.args(part.split_whitespace());
            }
        }
        command.current_dir(self.0.path());
        command
    }

    /// Runs the program with an empty standard input.
    pub fn run(&self, args: &str) -> Outcome {
        self.pipe("", args)
    }

    /// Runs the program with `input` as its standard input.
    pub fn pipe(&self, input: impl AsRef<[u8]>, args: &str) -> Outcome {
        run_with_input(self.command(args), input.as_ref())
    }

    /// Runs a shell script, in which `$0` is the program.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Outcome {
        let mut shell = command_with_default_signals("sh");
        shell.args(["-c", script, PROGRAM]).current_dir(self.0.path());
        shell.output().unwrap().into()
    }

    /// Waits until a running `histogram` job has made its first few search steps, and has saved a
    /// checkpoint in the subfolder `w`.
    pub fn wait_for_checkpoint(&self, job: &mut Child) {
        // The checkpoint file grows with each search step, so its size shows the progress.
        const LEAST_BYTES: u64 = 350;
        let checkpoint = self.path("w/tilebase-checkpoint");
        while checkpoint.metadata().map_or(0, |metadata| metadata.len()) < LEAST_BYTES {
            assert!(job.try_wait().unwrap().is_none(), "the count ended too soon");
            thread::yield_now();
        }
    }
}

fn run_with_input(mut command: Command, input: &[u8]) -> Outcome {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        // A separate thread writes the input. Otherwise the test and the program could both wait
        // forever on a full pipe. A failed write is not an error, because the program may end
        // without reading all of its input.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap().into()
    })
}

/// Returns a command that reacts to SIGINT and SIGHUP in the default way.
///
/// The tests ignore those signals if they were started in the background or by `nohup`, and a child
/// process would inherit that setting.
#[allow(unsafe_code)]
fn command_with_default_signals(program: &str) -> Command {
    let mut command = Command::new(program);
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

/// The result of one run of the program. Each assertion returns `self`, so calls can be chained.
#[derive(Debug)]
pub struct Outcome {
    pub exit_code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Self {
            exit_code: output.status.code().unwrap(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

impl Outcome {
    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.exit_code, code, "{self:#?}");
        self
    }

    /// Asserts that standard output is exactly these words, with any white space between them.
    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert_eq!(self.printed_words(), words, "{self:#?}");
        self
    }

    /// Asserts that standard output contains this text.
    #[track_caller]
    pub fn shows(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in {self:#?}");
        self
    }

    /// Asserts that standard error contains this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in {self:#?}");
        self
    }

    /// Asserts that standard error is empty.
    #[track_caller]
    pub fn says_nothing(self) -> Self {
        assert_eq!(self.stderr, "", "{self:#?}");
        self
    }

    /// Returns standard output, with each sequence of white space replaced by one space.
    pub fn printed_words(&self) -> String {
        self.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Reads standard output as CSV, and returns the column with this name.
    #[track_caller]
    pub fn column(&self, name: &str) -> Vec<String> {
        csv_column(&self.stdout, name).unwrap_or_else(|| panic!("no column {name} in {self:#?}"))
    }

    /// Returns a column of whole numbers, as [`column`](Self::column) does.
    #[track_caller]
    pub fn numbers(&self, name: &str) -> Vec<u64> {
        self.column(name).iter().map(|cell| cell.parse().unwrap()).collect()
    }

    /// Reads standard output as JSON.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        self.stdout.parse().unwrap()
    }
}

/// Returns the column with this name from a CSV text, or `None` if there is no such column.
pub fn csv_column(text: &str, name: &str) -> Option<Vec<String>> {
    let mut table = csv::Reader::from_reader(text.as_bytes());
    let position = table.headers().unwrap().iter().position(|header| header == name)?;
    Some(table.records().map(|row| row.unwrap()[position].to_owned()).collect())
}
