//! The data that only one game needs, which the page fetches when that game is first opened.

use std::ops::Range;
use std::path::{Path, PathBuf};

use wasm_encoder::{ConstExpr, DataSection, ImportSection, MemoryType, Module};
use wasmparser::{DataKind, DataSectionReader, KnownCustom, Linking, Operator, Parser, Payload, SymbolInfo};

use crate::wasm_build::Result;

/// Each game, and pieces of the mangled names of its statics. The page must have a game's part
/// before it calls anything that reads them: see `core/parts.js`.
pub const PARTS: [(&str, &[&str]); 2] = [
    // The tables are for the club's files, which come in old encodings and in gzip.
    ("gomoku", &["GOMOKU_WEIGHTS", "encoding_rs4data", "chardetng4data", "crc32fast5table"]),
    ("shephy", &["SHEPHY_WEIGHTS"]),
];

pub fn path(out: &Path, game: &str) -> PathBuf {
    out.join(format!("{game}.wasm"))
}

/// Bytes with which the memory starts.
#[derive(Clone, Copy)]
pub struct Segment<'a> {
    address: usize,
    bytes: &'a [u8],
}

impl<'a> Segment<'a> {
    fn addresses(self) -> Range<usize> {
        self.address..self.address + self.bytes.len()
    }

    fn at(self, Range { start, end }: Range<usize>) -> Segment<'a> {
        Segment { address: start, bytes: &self.bytes[start - self.address..end - self.address] }
    }

    /// What is left without `holes`, which are in the order of their addresses.
    pub fn without(mut self, holes: &[Segment<'_>]) -> Vec<Segment<'a>> {
        let mut left = Vec::new();
        for hole in holes {
            if self.addresses().contains(&hole.address) {
                left.push(self.at(self.address..hole.address));
                self = self.at(hole.addresses().end..self.addresses().end);
            }
        }
        left.push(self);
        left.retain(|segment| !segment.bytes.is_empty());
        left
    }
}

pub fn read_segments(section: DataSectionReader<'_>) -> Result<Vec<Segment<'_>>> {
    let mut segments = Vec::new();
    for segment in section {
        let segment = segment?;
        let DataKind::Active { offset_expr, .. } = segment.kind else { return Err("a data segment is passive".into()) };
        let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else {
            return Err("a data segment has no fixed address".into());
        };
        segments.push(Segment { address: value.try_into()?, bytes: segment.data });
    }
    Ok(segments)
}

pub fn write_segments(segments: &[Segment<'_>], section: &mut DataSection) {
    for Segment { address, bytes } in segments {
        section.active(0, &ConstExpr::i32_const(*address as i32), bytes.iter().copied());
    }
}

/// The statics of a module that was linked with `--emit-relocs`, by name and in the order of their addresses.
pub fn statics(linked: &[u8]) -> Result<Vec<(&str, Segment<'_>)>> {
    let (mut segments, mut statics) = (Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(linked) {
        let linking = match payload? {
            Payload::DataSection(section) => {
                segments = read_segments(section)?;
                continue;
            }
            Payload::CustomSection(section) => section.as_known(),
            _ => continue,
        };
        let KnownCustom::Linking(linking) = linking else { continue };
        for subsection in linking {
            let Linking::SymbolTable(symbols) = subsection? else { continue };
            for symbol in symbols {
                // A static of zeros is in no segment.
                if let SymbolInfo::Data { name, symbol: Some(place), .. } = symbol?
                    && let Some(segment) = segments.get(place.index as usize)
                {
                    let start = segment.address + place.offset as usize;
                    statics.push((name, segment.at(start..start + place.size as usize)));
                }
            }
        }
    }
    statics.sort_by_key(|(_, segment)| segment.address);
    Ok(statics)
}

/// A module that does nothing but write `segments` into the memory that it is given.
pub fn filler(segments: &[Segment<'_>]) -> Vec<u8> {
    let memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let mut data = DataSection::new();
    write_segments(segments, &mut data);
    let mut module = Module::new();
    module.section(ImportSection::new().import("engine", "memory", memory)).section(&data);
    module.finish()
}
