//! Reads a stream line by line, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use crate::model::limits;

/// Why a message is refused for its size.
pub(crate) fn too_large() -> String {
    format!("a message is larger than the limit of {} MiB", limits::MESSAGE_BYTES >> 20)
}

/// Hands over each line that is not blank, until the stream ends or a line passes the limit.
pub(crate) fn for_each(stream: impl Read, mut take: impl FnMut(Vec<u8>)) -> io::Result<()> {
    let mut stream = BufReader::with_capacity(1 << 16, stream);
    loop {
        let mut line = Vec::new();
        match stream.by_ref().take(limits::MESSAGE_BYTES as u64 + 1).read_until(b'\n', &mut line)? {
            0 => return Ok(()),
            length if length > limits::MESSAGE_BYTES && !line.ends_with(b"\n") => {
                return Err(io::Error::other(too_large()));
            }
            _ if line.trim_ascii().is_empty() => {}
            _ => {
                // A large buffer has grown by doubling, and would keep the allocator from reusing what it frees.
                line.shrink_to(line.len().max(1 << 16) + 1);
                take(line);
            }
        }
    }
}
