//! MP4, by piping frames to ffmpeg.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use federball_draw::Canvas;

use super::picture::Encoder;

pub(super) struct Video {
    ffmpeg: Child,
    /// A file, since a pipe that nobody reads would fill up and stall ffmpeg.
    complaints: std::fs::File,
}

impl Video {
    pub(super) fn start(path: &Path, [width, height]: [u32; 2], fps: f64) -> io::Result<Self> {
        let complaints = tempfile::tempfile()?;
        // Without the prefix, ffmpeg reads some file names as options or addresses.
        let mut target = OsString::from("file:");
        target.push(path);
        let mut command = Command::new("ffmpeg");
        command
            .args(["-y", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba"])
            .args(["-video_size", &format!("{width}x{height}"), "-framerate", &fps.to_string(), "-i", "-"])
            // Players want 4:2:0, which wants even sides.
            .args(["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-crf", "20"])
            .args(["-movflags", "+faststart", "-f", "mp4"])
            .arg(target)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(complaints.try_clone()?);
        shield_from_ctrl_c(&mut command);
        let ffmpeg = command.spawn().map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => io::Error::other("MP4 needs ffmpeg on the PATH; install it, or write a GIF"),
            _ => cause,
        })?;
        Ok(Self { ffmpeg, complaints })
    }

    /// Ends the input and waits for ffmpeg's verdict.
    fn close(&mut self) -> io::Result<()> {
        if self.ffmpeg.wait()?.success() {
            return Ok(());
        }
        let mut complaints = String::new();
        self.complaints.rewind()?;
        (&self.complaints).take(1000).read_to_string(&mut complaints)?;
        Err(io::Error::other(format!("ffmpeg failed: {}", complaints.trim())))
    }
}

/// Ctrl-C reaches every process of the terminal's group, and ffmpeg has to outlive it to finish the film.
fn shield_from_ctrl_c(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}

impl Encoder for Video {
    fn add(&mut self, frame: &Canvas) -> io::Result<()> {
        let input = self.ffmpeg.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all(frame.pixels()).or_else(|cause| self.close().and(Err(cause)))
    }

    fn finish(mut self) -> io::Result<()> {
        self.close()
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        // Both fail only if ffmpeg has ended already.
        let _ = self.ffmpeg.kill();
        let _ = self.ffmpeg.wait();
    }
}
