//! Bytes to UTF-8. Standard input has no name, so the first two bytes say what a stream is.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

pub(super) struct Decoded {
    /// UTF-8 passes through unchecked, so that its reader can name the line of a bad byte.
    pub source: Box<dyn Read>,
    pub was_utf16: bool,
}

pub(super) fn decode(bytes: impl Read + 'static) -> io::Result<Decoded> {
    let (mut magic, mut bytes) = peek(bytes)?;
    if magic == [0x1f, 0x8b] {
        (magic, bytes) = peek(MultiGzDecoder::new(bytes))?;
    }
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let was_utf16 = matches!(magic[..], [0xff, 0xfe] | [0xfe, 0xff]);
    Ok(Decoded { source: Box::new(decoder), was_utf16 })
}

/// The first two bytes, and the stream with those put back.
fn peek(mut bytes: impl Read + 'static) -> io::Result<(Vec<u8>, Box<dyn Read>)> {
    let mut magic = Vec::new();
    bytes.by_ref().take(2).read_to_end(&mut magic)?;
    Ok((magic.clone(), Box::new(Cursor::new(magic).chain(bytes))))
}
