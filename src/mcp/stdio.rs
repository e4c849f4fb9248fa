//! The stdio transport: a child process, one message a line.

use std::{
    io::{self, Read},
    process::{ChildStderr, ChildStdin, Command, Stdio},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

use super::{Event, Listener, Message, Outbox, Transport, lines};
use crate::sandbox::{Sandbox, Start};
use crate::{mutex::lock, process::Process};

/// Bytes of a server's stderr that are kept to explain its end.
const STDERR_KEPT: usize = 4096;

pub(super) struct Child {
    process: Arc<Process>,
    input: Arc<Outbox<ChildStdin>>,
    /// Wakes the thread that writes for those who must not block. Dropping it closes the server's input.
    writer: Mutex<Option<mpsc::SyncSender<()>>>,
}

impl Child {
    pub(super) fn start(
        mut command: Command,
        confinement: Option<(&Sandbox, Start)>,
        listener: Listener,
    ) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut registries = None;
        let confine = |command: &mut Command| {
            registries = confinement.map(|(sandbox, start)| sandbox.confine(command, start)).transpose()?;
            Ok(())
        };
        let (process, (Some(stdin), Some(stdout), stderr)) = Process::spawn(command, confine)? else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let input = Arc::new(Outbox::new(stdin));
        let (writer, woken) = mpsc::sync_channel(1);
        let outbox = Arc::clone(&input);
        thread::spawn(move || {
            // A write fails when the server has gone, which the reader reports.
            woken.iter().for_each(|()| drop(outbox.flush()));
            outbox.close();
        });

        let (told, last_words) = mpsc::channel();
        thread::spawn(move || stderr.map(|stderr| told.send(last_lines(stderr))));

        // A helper of the server may keep its output open, so the end of the output is not enough to wait for.
        let watched = Arc::clone(&process);
        thread::spawn(move || {
            while !watched.exits_within(Duration::ZERO) {
                thread::sleep(Duration::from_millis(200));
            }
            watched.stop(Duration::ZERO);
        });

        let ended = Arc::clone(&process);
        thread::spawn(move || {
            let deliver = |event| {
                if let (Event::Message(_), Some(registries)) = (&event, &registries) {
                    registries.close();
                }
                listener(event);
            };
            let outcome = lines::for_each(stdout, |line| Event::each_in(line, &deliver));
            let status = ended.stop(Duration::from_millis(200));
            let mut reason = match (&outcome, status) {
                (Err(error), _) => error.to_string(),
                (_, Some(status)) => format!("the server ended ({status})"),
                (_, None) => "the server ended".to_owned(),
            };
            if let (Ok(()), Ok(words)) = (&outcome, last_words.recv_timeout(Duration::from_millis(200)))
                && !words.is_empty()
            {
                reason = format!("{reason}; its last words: {words}");
            }
            let clean = outcome.is_ok() && status.is_some_and(|status| status.success());
            listener(Event::Closed { reason, clean });
        });
        Ok(Self { process, input, writer: Mutex::new(Some(writer)) })
    }
}

/// Drains `stderr`. Only whole lines are given, since half a secret could not be masked.
fn last_lines(mut stderr: ChildStderr) -> String {
    let (mut kept, mut chunk, mut cut) = (Vec::new(), [0; 8192], false);
    while let Ok(length @ 1..) = stderr.read(&mut chunk) {
        kept.extend_from_slice(&chunk[..length]);
        cut |= kept.len() > STDERR_KEPT;
        kept.drain(..kept.len().saturating_sub(STDERR_KEPT));
    }
    let text = String::from_utf8_lossy(&kept);
    let lines: Vec<_> = text.lines().skip(cut.into()).map(str::trim).filter(|line| !line.is_empty()).collect();
    lines[lines.len().saturating_sub(5)..].join(" | ")
}

impl Transport for Child {
    fn post(&self, message: Message) {
        self.input.post(message);
    }

    fn flush(&self) {
        let _ = self.input.flush();
    }

    fn flush_later(&self) {
        if !self.input.is_empty()
            && let Some(writer) = &*lock(&self.writer)
        {
            let _ = writer.try_send(());
        }
    }

    fn close(&self, grace: Duration) {
        self.flush_later();
        lock(&self.writer).take();
        self.process.stop(grace);
    }
}
