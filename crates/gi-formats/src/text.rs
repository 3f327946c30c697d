//! Bytes to text.

use std::io::Read;
use std::path::Path;

use crate::{Error, Result};

/// The whole text of a file, or of standard input for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    let mut text = String::new();
    let read = match path == Path::new("-") {
        true => std::io::stdin().read_to_string(&mut text),
        false => std::fs::File::open(path).and_then(|mut file| file.read_to_string(&mut text)),
    };
    read.map_err(|cause| Error::io(&path.display().to_string(), cause))?;
    Ok(text)
}
