//! Why the command stops early, and with which exit status.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// Bad input or usage: exit status 2.
    Input(String),
    /// Anything else: exit status 1.
    Other(String),
}

impl Failure {
    pub fn report(self) -> ExitCode {
        note(&format!("error: {self}"));
        ExitCode::from(if matches!(self, Self::Input(_)) { 2 } else { 1 })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Input(message) | Self::Other(message)) = self;
        out.write_str(message)
    }
}

impl From<federball_io::Error> for Failure {
    fn from(error: federball_io::Error) -> Self {
        if error.is_bad_input() { Self::Input(error.to_string()) } else { Self::Other(error.to_string()) }
    }
}

impl From<federball_backend::Error> for Failure {
    fn from(error: federball_backend::Error) -> Self {
        use federball_backend::Error::{Device, Engine, NotBuilt, Unsupported};
        match error {
            NotBuilt | Unsupported(_) => Self::Input(error.to_string()),
            Engine(_) | Device(_) => Self::Other(error.to_string()),
        }
    }
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no failure.
pub fn print(text: &str) -> Outcome {
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Other(format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error, where `eprintln!` would panic on a closed one.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
