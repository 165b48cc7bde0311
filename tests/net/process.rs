//! Kostky as a child process.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStderr, Command, Stdio};

/// Ends with the test, however that goes.
pub struct Process {
    child: Child,
    progress: BufReader<ChildStderr>,
}

impl Process {
    /// Confined to loopback.
    pub fn start(arguments: &str, folder: &tempfile::TempDir) -> Process {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kostky"));
        command.env(kostky::os::confinement::VARIABLE, "1");
        Process::spawn(command, arguments, folder)
    }

    pub fn spawn(mut command: Command, arguments: &str, folder: &tempfile::TempDir) -> Process {
        command
            .args(arguments.split(' '))
            .current_dir(folder)
            .env("KOSTKY_HOME", folder.path());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Process {
            progress: BufReader::new(child.stderr.take().unwrap()),
            child,
        }
    }

    /// A headless host, and the port that it was given.
    pub fn host(arguments: &str, folder: &tempfile::TempDir) -> (Process, String) {
        let mut host = Process::start(&format!("host --headless --port 0 {arguments}"), folder);
        let port = host.wait_for("hosting at").rsplit(' ').next().unwrap().into();
        (host, port)
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn wait_for(&mut self, words: &str) -> String {
        let mut lines = (&mut self.progress).lines().map(Result::unwrap);
        lines
            .find(|line| line.contains(words))
            .unwrap_or_else(|| panic!("it never said '{words}'"))
    }

    /// The exit code, stdout, and the rest of stderr.
    pub fn finish(mut self) -> (i32, String, String) {
        let mut results = String::new();
        let mut progress = String::new();
        self.progress.read_to_string(&mut progress).unwrap();
        self.child.stdout.take().unwrap().read_to_string(&mut results).unwrap();
        (self.child.wait().unwrap().code().unwrap(), results, progress)
    }

    #[track_caller]
    pub fn assert_fails(self, code: i32, words: &str) {
        let (found, results, progress) = self.finish();
        assert!(
            found == code && results.is_empty() && progress.contains(words),
            "{found}: {results}{progress}"
        );
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A ring never clears a row, so the match is short however well it is played.
pub fn folder_with_rings() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rings.txt"), "1\n4 4\n####\n#..#\n#..#\n####\n").unwrap();
    folder
}
