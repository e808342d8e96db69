//! The command, as a user meets it.

#[cfg(unix)]
mod keeping;
mod limits;
mod manual;
mod running;
#[cfg(unix)]
mod stopping;

use std::fs;
use std::process::Command;

const DROP: &str = "gravity = [0, -10]\n[[ball]]\nposition = [0, 5]\nradius = 0.1\nvelocity = [1, 0]\n";
const PIT: &str = "container = [{ min = [0, 0], max = [1, 3] }]
fill = [{ min = [0, 0], max = [1, 3], radius = [0.04, 0.06], count = 60 }]";

/// An empty folder but for `scene.toml`, in which the command runs.
struct Folder(tempfile::TempDir);

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with_scene(text: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("scene.toml", text);
        folder
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_federball"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }

    /// Runs a script in which `federball` is the command.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Outcome {
        let script = format!("federball() {{ \"$0\" \"$@\"; }}\n{script}");
        Outcome::of(
            Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_federball")]).current_dir(self.0.path()),
        )
    }

    fn try_to(&self, line: &str) -> Outcome {
        Outcome::of(&mut self.command(line))
    }

    #[track_caller]
    fn succeed(&self, line: &str) -> String {
        let outcome = self.try_to(line);
        assert_eq!(outcome.status, 0, "{line}: {}", outcome.err);
        outcome.out
    }

    #[track_caller]
    fn fail(&self, line: &str, status: i32, words: &str) {
        let outcome = self.try_to(line);
        assert!(outcome.status == status && outcome.err.contains(words), "{line}: {} {}", outcome.status, outcome.err);
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let files = fs::read_dir(self.0.path()).unwrap();
        let mut names = Vec::from_iter(files.map(|file| file.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap_or(-1), out, err }
    }
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}
