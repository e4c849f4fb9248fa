//! Messages on their way into a pipe.

use std::{
    collections::VecDeque,
    io::{self, Write},
    sync::Mutex,
};

use super::Message;
use crate::mutex::lock;

/// Keeps fixing the order of messages, which never blocks, apart from writing them, which may. So a thread can post
/// while it holds a lock, and write once it has let go.
pub(crate) struct Outbox<W> {
    queue: Mutex<VecDeque<Message>>,
    pipe: Mutex<Option<W>>,
}

impl<W: Write> Outbox<W> {
    pub(crate) fn new(pipe: W) -> Self {
        Self { queue: Mutex::default(), pipe: Mutex::new(Some(pipe)) }
    }

    pub(crate) fn post(&self, message: Message) {
        lock(&self.queue).push_back(message);
    }

    pub(crate) fn is_empty(&self) -> bool {
        lock(&self.queue).is_empty()
    }

    /// Writes all that has been posted.
    pub(crate) fn flush(&self) -> io::Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let mut pipe = lock(&self.pipe);
        let next = || lock(&self.queue).pop_front();
        while let Some(message) = next() {
            let pipe = pipe.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
            pipe.write_all(message.line().as_bytes())?;
            pipe.flush()?;
        }
        Ok(())
    }

    /// Closes the pipe, which tells its reader that nothing more comes.
    pub(crate) fn close(&self) {
        lock(&self.pipe).take();
    }
}
