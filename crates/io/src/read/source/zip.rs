//! The files in a zip, which is read in place.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::sync::{Arc, Mutex};

use ladderpipe_decode::Encoding;
use zip::ZipArchive;
use zip::result::ZipError;

use super::file::{Place, SourceFile};
use super::opened::WORKBOOK;
use super::path::composed;
use crate::fault::{Fault, FaultKind};
use crate::lock::lock;

/// A zip with one of these is a document.
const DOCUMENT_PARTS: &[&str] =
    &["xl/workbook.xml", "xl/workbook.bin", "[Content_Types].xml", "META-INF/manifest.xml"];

pub(crate) fn is_zip(path: &Path) -> bool {
    let mut magic = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && matches!(magic, [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6])
}

pub(crate) fn members(path: &Path) -> Result<Vec<SourceFile>, Fault> {
    let file = File::open(path).map_err(Fault::unreadable)?;
    let archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    if DOCUMENT_PARTS.iter().any(|part| archive.index_for_name(part).is_some()) {
        return Err(Fault::new(FaultKind::WrongFormat, WORKBOOK));
    }
    let encoding = Encoding::guess(&archive.file_names_raw().collect::<Vec<_>>().join(&b'/'));
    let zip = Arc::new(Mutex::new(archive));
    let archive = lock(&zip);
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let member = archive.by_index_data(index).map_err(damaged)?;
        let name = encoding.decode(member.name_raw()).replace('\\', "/");
        if !name.ends_with('/') && !member.is_symlink() {
            files.push(SourceFile {
                path: composed(name.trim_start_matches("./").trim_start_matches('/')),
                place: Place::ZipMember { zip: Arc::clone(&zip), index },
                size: Some(member.size()),
            });
        }
    }
    Ok(files)
}

fn damaged(error: ZipError) -> Fault {
    Fault::new(FaultKind::Damaged, format_args!("cannot read the zip: {error}"))
}
