//! A file's bytes to UTF-8: inflated if gzip, transcoded if it has a byte-order mark.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::Origin;
use crate::model::{Problem, limits};

pub(crate) type Text = Box<dyn BufRead + Send>;

pub(crate) fn open(raw: impl Read + Send + 'static) -> io::Result<Text> {
    // The chain asks for the end of the input only once.
    let mut raw = BufReader::new(raw.chain(io::empty()));
    let bytes: Box<dyn Read + Send> = if raw.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
        Box::new(Inflater { decoder: MultiGzDecoder::new(raw.take(u64::MAX)), inflated: 0 })
    } else {
        Box::new(raw)
    };
    let text =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build_with_buffer(bytes, vec![0; 4096])?;
    Ok(Box::new(BufReader::with_capacity(32 << 10, text)))
}

/// Reads a whole file as text, however an editor or a shell encoded it.
pub fn read_text(path: &Path) -> Result<String, Problem> {
    let bytes = read_at_most(Some(path), limits::DOCUMENT_BYTES + 1).map_err(|error| Problem::in_file(path, error))?;
    if bytes.len() > limits::DOCUMENT_BYTES {
        return Err(Problem::in_file(path, limits::DOCUMENT_TOO_LARGE));
    }
    to_string(bytes, &Origin::file(path)).map_err(|(problem, _)| problem)
}

/// As [`read_text`], for the bytes of `path` that were read already.
pub(crate) fn decode<'b>(bytes: &'b [u8], path: &Path) -> Result<std::borrow::Cow<'b, str>, Problem> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(text.trim_start_matches('\u{feff}').into());
    }
    let mut text = Vec::new();
    let decoder = open(io::Cursor::new(bytes.to_vec())).map(|it| it.take(limits::DOCUMENT_BYTES as u64));
    decoder.and_then(|mut it| it.read_to_end(&mut text)).map_err(|error| Problem::in_file(path, error))?;
    to_string(text, &Origin::file(path)).map(Into::into).map_err(|(problem, _)| problem)
}

/// The start of a file or, without a path, of standard input.
pub(crate) fn read_at_most(path: Option<&Path>, limit: usize) -> io::Result<Vec<u8>> {
    let text = path.map_or_else(|| open(io::stdin()), |path| open(File::open(path)?))?;
    let mut bytes = Vec::new();
    text.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Hands the bytes back, made valid, beside the problem if they are not UTF-8.
pub(crate) fn to_string(bytes: Vec<u8>, origin: &Origin) -> Result<String, (Problem, String)> {
    String::from_utf8(bytes).map_err(|error| {
        let (at, lossy) = (error.utf8_error().valid_up_to(), String::from_utf8_lossy(error.as_bytes()).into_owned());
        let cause = "not valid UTF-8; save the file as UTF-8, or as UTF-16 with a byte-order mark";
        (Problem::at(origin.locate(&lossy, at..at), cause), lossy)
    })
}

struct Inflater<R> {
    /// The `Take` only counts the compressed bytes.
    decoder: MultiGzDecoder<io::Take<R>>,
    inflated: u64,
}

impl<R: Read> Read for Inflater<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.decoder.read(buffer).map_err(|error| io::Error::other(format!("broken gzip: {error}")))?;
        self.inflated += read as u64;
        let compressed = u64::MAX - self.decoder.get_ref().limit();
        if self.inflated > (limits::MESSAGE_BYTES as u64).max(compressed * limits::INFLATION) {
            return Err(io::Error::other(format!(
                "gzip inflates past the limit of {} times its size",
                limits::INFLATION
            )));
        }
        Ok(read)
    }
}
