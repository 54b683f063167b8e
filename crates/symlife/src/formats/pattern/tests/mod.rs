mod reading;
mod refusing;
mod writing;

use std::io::Write;

use super::Pattern;

fn parse(data: impl AsRef<[u8]>) -> Pattern {
    let shown = String::from_utf8_lossy(data.as_ref()).into_owned();
    Pattern::parse(data, "test").unwrap_or_else(|cause| panic!("{shown:?}: {cause}"))
}

/// The rows as a genome, joined by `/`.
fn rows(data: impl AsRef<[u8]>) -> String {
    parse(data).to_genome().unwrap().rows().join("/")
}

fn gzip(data: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(data).unwrap();
    encoder.finish().unwrap()
}
