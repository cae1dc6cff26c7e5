//! Rewrites the five games' wasm for a small first visit, without changing what it does.

use std::cmp::Reverse;
use std::error::Error;
use std::fs;
use std::path::Path;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, DataSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, DataSectionReader, FunctionBody, FunctionSectionReader, Operator, Parser, Payload, TypeRef,
};

use crate::order::by_likeness;
use crate::parts::{self, PARTS, Segment, filler, read_segments, statics, write_segments};
use crate::wasm_build::Result;

/// A call to a function with a lower number is a byte shorter.
const SHORT_NUMBERS: usize = 128;

/// Rewrites `teban_bg.wasm` in `out`, and leaves each part beside it. `linked` is the module as
/// the linker wrote it.
pub fn pack(linked: &Path, out: &Path) -> Result<()> {
    let (linked, bound) = (fs::read(linked)?, fs::read(out.join("teban_bg.wasm"))?);
    let statics = statics(&linked)?;
    let named = |pieces: &[&str]| -> Vec<Segment<'_>> {
        let found = statics.iter().filter(|(name, _)| pieces.iter().any(|piece| name.contains(piece)));
        found.map(|&(_, segment)| segment).collect()
    };
    for (game, pieces) in PARTS {
        fs::write(parts::path(out, game), filler(&named(pieces)))?;
    }
    let mut packer = Packer::new(&bound, &named(&PARTS.map(|(_, pieces)| pieces).concat()))?;
    let mut module = Module::new();
    packer.parse_core_module(&mut module, Parser::new(0), &bound).map_err(|error| error.to_string())?;
    Ok(fs::write(out.join("teban_bg.wasm"), module.finish())?)
}

struct Packer<'a> {
    /// The old place of each body, in the new order.
    order: Vec<usize>,
    /// Each function's new number. The imported ones come first, and keep theirs.
    numbers: Vec<u32>,
    data: Vec<Segment<'a>>,
}

impl<'a> Packer<'a> {
    fn new(wasm: &'a [u8], left_out: &[Segment<'_>]) -> Result<Packer<'a>> {
        let (mut imported, mut bodies, mut data) = (0, Vec::new(), Vec::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::CodeSectionEntry(body) => bodies.push(body),
                Payload::DataSection(section) => {
                    data.extend(read_segments(section)?.into_iter().flat_map(|segment| segment.without(left_out)));
                }
                _ => {}
            }
        }
        let mut order = most_called(&bodies, imported)?;
        let mut rest = by_likeness(&bodies.iter().map(FunctionBody::as_bytes).collect::<Vec<_>>());
        rest.retain(|body| !order.contains(body));
        order.append(&mut rest);
        let mut numbers: Vec<u32> = (0..).take(imported + order.len()).collect();
        for (new, old) in order.iter().enumerate() {
            numbers[imported + old] = (imported + new).try_into()?;
        }
        Ok(Packer { order, numbers, data })
    }
}

/// The bodies that gain most from a short number.
fn most_called(bodies: &[FunctionBody<'_>], imported: usize) -> Result<Vec<usize>> {
    let mut calls = vec![0; imported + bodies.len()];
    for body in bodies {
        for operator in body.get_operators_reader()? {
            if let Operator::Call { function_index } = operator? {
                calls[function_index as usize] += 1;
            }
        }
    }
    let mut most: Vec<usize> = (0..bodies.len()).collect();
    most.sort_by_key(|body| Reverse(calls[imported + body]));
    most.truncate(SHORT_NUMBERS.saturating_sub(imported));
    Ok(most)
}

type Reencoded<T> = std::result::Result<T, reencode::Error<Box<dyn Error>>>;

impl Reencode for Packer<'_> {
    type Error = Box<dyn Error>;

    fn function_index(&mut self, old: u32) -> Reencoded<u32> {
        Ok(self.numbers[old as usize])
    }

    fn parse_function_section(&mut self, new: &mut FunctionSection, old: FunctionSectionReader<'_>) -> Reencoded<()> {
        let types = old.into_iter().collect::<wasmparser::Result<Vec<_>>>()?;
        self.order.iter().for_each(|&body| _ = new.function(types[body]));
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader<'_>) -> Reencoded<()> {
        let bodies = old.into_iter().collect::<wasmparser::Result<Vec<_>>>()?;
        self.order.clone().into_iter().try_for_each(|body| self.parse_function_body(new, bodies[body].clone()))
    }

    fn data_count(&mut self, _: u32) -> Reencoded<u32> {
        Ok(self.data.len() as u32)
    }

    fn parse_data_section(&mut self, new: &mut DataSection, _: DataSectionReader<'_>) -> Reencoded<()> {
        write_segments(&self.data, new);
        Ok(())
    }

    /// The symbols and relocations have done their work.
    fn parse_custom_section(&mut self, _: &mut Module, _: wasmparser::CustomSectionReader<'_>) -> Reencoded<()> {
        Ok(())
    }
}
