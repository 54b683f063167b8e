//! Python's pickles, protocols 0 to 5, read as data: nothing is imported, called or built.
//!
//! Objects live in one flat list and refer to each other by index. So a pickle that nests deeply,
//! shares an object a billion times or contains itself costs no more than its own length.

use std::io::{self, BufRead, Read, Take};
use std::str::FromStr;

use rustc_hash::FxHashMap;

use crate::formats::text::quoted;

/// An elite of the paper's size takes half a megabyte, and 15,000 steps.
const MAX_BYTES: u64 = 128 << 20;
const MAX_STEPS: usize = 1_000_000;

const CUT_SHORT: &str = "the pickle is cut short";
const MALFORMED: &str = "the pickle is damaged";

/// An object's place in [`Pickle::objects`].
pub(super) type Id = usize;

pub(super) enum Object {
    None,
    Integer(i64),
    Float(f64),
    /// Bytes, or a string of Python 2.
    Bytes(Vec<u8>),
    Text(String),
    /// A list, a tuple or a set.
    Sequence(Vec<Id>),
    /// Keys and values in turn.
    Dict(Vec<Id>),
    /// The name of a class or function, without its module.
    Global(String),
    /// What Python would get by calling `callee`, then giving the result `state`.
    Call {
        callee: Id,
        arguments: Id,
        state: Option<Id>,
    },
}

pub(super) struct Pickle {
    objects: Vec<Object>,
    pub(super) root: Id,
    /// In bytes.
    pub(super) length: u64,
}

impl std::ops::Index<Id> for Pickle {
    type Output = Object;

    fn index(&self, id: Id) -> &Object {
        &self.objects[id]
    }
}

impl Pickle {
    /// Reads the next of the pickles in a stream, if there is another.
    pub(super) fn read(mut input: impl BufRead) -> Result<Option<Pickle>, String> {
        if input.fill_buf().map_err(|cause| cause.to_string())?.is_empty() {
            return Ok(None);
        }
        let mut machine = Machine {
            input: input.take(MAX_BYTES),
            objects: Vec::new(),
            stack: Vec::new(),
            marks: Vec::new(),
            memo: FxHashMap::default(),
        };
        for _ in 0..MAX_STEPS {
            match machine.step() {
                Ok(None) => {}
                Ok(Some(root)) => {
                    let length = MAX_BYTES - machine.input.limit();
                    return Ok(Some(Pickle { objects: machine.objects, root, length }));
                }
                Err(_) if machine.input.limit() == 0 => break,
                Err(fault) => return Err(format!("{fault}, {} bytes into it", MAX_BYTES - machine.input.limit())),
            }
        }
        Err(format!("the pickle is too large: the limits are {} MiB and {MAX_STEPS} instructions", MAX_BYTES >> 20))
    }
}

/// A pickle that names anything else is not the original's, and may well be hostile.
fn global(module: &str, name: &str) -> Result<Object, String> {
    let is_expected = match module.split('.').next().unwrap_or("") {
        "numpy" => ["_reconstruct", "_frombuffer", "ndarray", "dtype", "scalar"].contains(&name),
        "copyreg" | "copy_reg" => name == "_reconstructor",
        "builtins" | "__builtin__" => ["object", "bytes", "bytearray", "set"].contains(&name),
        "_codecs" => name == "encode",
        _ => name == "Seed",
    };
    if !is_expected {
        return Err(format!(
            "the pickle names {}, which is no part of a Model-S seed",
            quoted(&format!("{module}.{name}"))
        ));
    }
    Ok(Object::Global(name.into()))
}

/// The bytes of a quoted string of Python 2.
fn unescape(line: &[u8]) -> Option<Vec<u8>> {
    let ([b'\'', inner @ .., b'\''] | [b'"', inner @ .., b'"']) = line else { return None };
    let mut bytes = Vec::with_capacity(inner.len());
    let mut rest = inner.iter().copied();
    while let Some(byte) = rest.next() {
        bytes.push(match (byte == b'\\').then(|| rest.next()) {
            None => byte,
            Some(Some(b'x')) => {
                let mut digit = || char::from(rest.next()?).to_digit(16);
                (digit()? * 16 + digit()?) as u8
            }
            Some(Some(b'n')) => b'\n',
            Some(Some(b'r')) => b'\r',
            Some(Some(b't')) => b'\t',
            Some(other) => other?,
        });
    }
    Some(bytes)
}

/// The text of a line in Latin-1 with `\uXXXX` and `\UXXXXXXXX` escapes.
fn unescape_unicode(mut line: &[u8]) -> Option<String> {
    let mut text = String::new();
    loop {
        let (c, length) = match line {
            [] => return Some(text),
            [b'\\', kind @ (b'u' | b'U'), digits @ ..] => {
                let digits = str::from_utf8(digits.get(..if *kind == b'u' { 4 } else { 8 })?).ok()?;
                (char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, 2 + digits.len())
            }
            [byte, ..] => (char::from(*byte), 1),
        };
        text.push(c);
        line = &line[length..];
    }
}

struct Machine<R> {
    input: Take<R>,
    objects: Vec<Object>,
    stack: Vec<Id>,
    /// The heights of the stack at each open mark.
    marks: Vec<usize>,
    memo: FxHashMap<u64, Id>,
}

fn io_fault(cause: io::Error) -> String {
    if cause.kind() == io::ErrorKind::UnexpectedEof { CUT_SHORT.into() } else { cause.to_string() }
}

impl<R: BufRead> Machine<R> {
    /// A little-endian number of up to 8 bytes.
    fn unsigned(&mut self, width: usize) -> Result<u64, String> {
        let mut bytes = [0; 8];
        self.input.read_exact(&mut bytes[..width]).map_err(io_fault)?;
        Ok(u64::from_le_bytes(bytes))
    }

    /// Bytes that follow their count. Memory grows with what is there, not with what is claimed.
    fn counted(&mut self, width: usize) -> Result<Vec<u8>, String> {
        let (length, mut bytes) = (self.unsigned(width)?, Vec::new());
        self.input.by_ref().take(length).read_to_end(&mut bytes).map_err(io_fault)?;
        if bytes.len() as u64 == length { Ok(bytes) } else { Err(CUT_SHORT.into()) }
    }

    fn text(&mut self, width: usize) -> Result<Object, String> {
        Ok(Object::Text(String::from_utf8(self.counted(width)?).map_err(|_| MALFORMED)?))
    }

    fn line(&mut self) -> Result<Vec<u8>, String> {
        let mut line = Vec::new();
        self.input.read_until(b'\n', &mut line).map_err(io_fault)?;
        line.pop_if(|last| *last == b'\n').ok_or(CUT_SHORT)?;
        // Protocol 0 is text, so Git and Windows may have changed its line ends.
        line.pop_if(|last| *last == b'\r');
        Ok(line)
    }

    fn parsed<T: FromStr>(&mut self) -> Result<T, String> {
        let line = self.line()?;
        let text = str::from_utf8(&line).map_err(|_| MALFORMED)?;
        Ok(text.parse().ok().or_else(|| text.strip_suffix('L')?.parse().ok()).ok_or(MALFORMED)?)
    }

    fn named_global(&mut self) -> Result<Object, String> {
        let (module, name): (String, String) = (self.parsed()?, self.parsed()?);
        global(&module, &name)
    }

    fn add(&mut self, object: Object) -> Id {
        self.objects.push(object);
        self.objects.len() - 1
    }

    fn top(&self) -> Result<Id, String> {
        Ok(*self.stack.last().ok_or(MALFORMED)?)
    }

    fn pop<const N: usize>(&mut self) -> Result<[Id; N], String> {
        let popped = *self.stack.last_chunk().ok_or(MALFORMED)?;
        self.stack.truncate(self.stack.len() - N);
        Ok(popped)
    }

    fn pop_to_mark(&mut self) -> Result<Vec<Id>, String> {
        let mark = self.marks.pop().filter(|&mark| mark <= self.stack.len()).ok_or(MALFORMED)?;
        Ok(self.stack.split_off(mark))
    }

    fn call(&mut self, callee: Id, arguments: Vec<Id>) -> Object {
        Object::Call { callee, arguments: self.add(Object::Sequence(arguments)), state: None }
    }

    /// The object that an instruction makes, if it is one that makes an object.
    fn make(&mut self, opcode: u8) -> Result<Option<Object>, String> {
        Ok(Some(match opcode {
            b'N' => Object::None,
            0x88 | 0x89 => Object::Integer((opcode == 0x88).into()),
            b'I' | b'L' => Object::Integer(self.parsed()?),
            b'K' => Object::Integer(self.unsigned(1)? as i64),
            b'M' => Object::Integer(self.unsigned(2)? as i64),
            b'J' => Object::Integer((self.unsigned(4)? as i32).into()),
            0x8a => {
                let bytes = self.counted(1)?;
                let sign = if bytes.last().is_some_and(|&last| last >= 0x80) { -1 } else { 0 };
                let number = bytes.iter().rfold(sign, |number, &byte| number << 8 | i64::from(byte));
                if bytes.len() <= 8 { Object::Integer(number) } else { Object::None }
            }
            b'F' => Object::Float(self.parsed()?),
            b'G' => Object::Float(f64::from_bits(self.unsigned(8)?.swap_bytes())),
            b'S' => Object::Bytes(unescape(&self.line()?).ok_or(MALFORMED)?),
            b'U' | b'C' => Object::Bytes(self.counted(1)?),
            b'T' | b'B' => Object::Bytes(self.counted(4)?),
            0x8e | 0x96 => Object::Bytes(self.counted(8)?),
            b'V' => Object::Text(unescape_unicode(&self.line()?).ok_or(MALFORMED)?),
            0x8c => self.text(1)?,
            b'X' => self.text(4)?,
            0x8d => self.text(8)?,
            b')' | b']' | 0x8f => Object::Sequence(Vec::new()),
            b't' | b'l' | 0x91 => Object::Sequence(self.pop_to_mark()?),
            0x85 => Object::Sequence(self.pop::<1>()?.into()),
            0x86 => Object::Sequence(self.pop::<2>()?.into()),
            0x87 => Object::Sequence(self.pop::<3>()?.into()),
            b'}' => Object::Dict(Vec::new()),
            b'd' => Object::Dict(self.pop_to_mark()?),
            b'c' => self.named_global()?,
            0x93 => match self.pop()?.map(|id| &self.objects[id]) {
                [Object::Text(module), Object::Text(name)] if module.len() < 1000 => global(module, name)?,
                _ => return Err(MALFORMED.into()),
            },
            b'R' | 0x81 => {
                let [callee, arguments] = self.pop()?;
                Object::Call { callee, arguments, state: None }
            }
            b'i' => {
                let (class, arguments) = (self.named_global()?, self.pop_to_mark()?);
                let callee = self.add(class);
                self.call(callee, arguments)
            }
            b'o' => {
                let items = self.pop_to_mark()?;
                let (&callee, arguments) = items.split_first().ok_or(MALFORMED)?;
                self.call(callee, arguments.into())
            }
            _ => return Ok(None),
        }))
    }

    /// Adds items to the list or dictionary on top of the stack.
    fn extend(&mut self, items: &[Id]) -> Result<(), String> {
        let top = self.top()?;
        let (Object::Sequence(contents) | Object::Dict(contents)) = &mut self.objects[top] else {
            return Err(MALFORMED.into());
        };
        contents.extend(items);
        Ok(())
    }

    /// Carries out one instruction, and gives the whole pickle's object after the last.
    fn step(&mut self) -> Result<Option<Id>, String> {
        let opcode = self.unsigned(1)? as u8;
        if let Some(object) = self.make(opcode)? {
            let id = self.add(object);
            self.stack.push(id);
            return Ok(None);
        }
        match opcode {
            b'.' => return self.top().map(Some),
            // The protocol's version, a frame's length, and a mark on a buffer.
            0x80 => drop(self.unsigned(1)?),
            0x95 => drop(self.unsigned(8)?),
            0x98 => {}
            b'(' => self.marks.push(self.stack.len()),
            b'0' => drop(self.pop::<1>()?),
            b'1' => drop(self.pop_to_mark()?),
            b'2' => self.stack.push(self.top()?),
            b'a' => self.pop::<1>().and_then(|item| self.extend(&item))?,
            b's' => self.pop::<2>().and_then(|pair| self.extend(&pair))?,
            b'e' | b'u' | 0x90 => self.pop_to_mark().and_then(|items| self.extend(&items))?,
            b'b' => {
                let ([given], top) = (self.pop()?, self.top()?);
                let Object::Call { state, .. } = &mut self.objects[top] else { return Err(MALFORMED.into()) };
                *state = Some(given);
            }
            b'p' | b'q' | b'r' | 0x94 | b'g' | b'h' | b'j' => {
                let key = match opcode {
                    b'p' | b'g' => self.parsed()?,
                    b'q' | b'h' => self.unsigned(1)?,
                    b'r' | b'j' => self.unsigned(4)?,
                    _ => self.memo.len() as u64,
                };
                if matches!(opcode, b'g' | b'h' | b'j') {
                    self.stack.push(*self.memo.get(&key).ok_or(MALFORMED)?);
                } else {
                    self.memo.insert(key, self.top()?);
                }
            }
            _ => return Err(format!("this is not a pickle, or it is damaged: no instruction has code {opcode:#04x}")),
        }
        Ok(None)
    }
}
