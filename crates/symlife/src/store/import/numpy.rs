//! Numbers, strings and NumPy arrays among a pickle's objects.

use std::borrow::Cow;

use super::pickle::{Id, Object, Pickle};

/// How an array stores one number.
#[derive(Clone, Copy)]
struct Dtype {
    /// `b`, `i`, `u` or `f`.
    kind: u8,
    size: usize,
    is_big_endian: bool,
}

impl Dtype {
    fn value(self, item: &[u8]) -> f64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian { item.iter().fold(0, append) } else { item.iter().rfold(0, append) };
        let unused = 64 - 8 * self.size;
        match (self.kind, self.size) {
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) => f64::from_bits(bits),
            (b'i', _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        }
    }
}

pub(super) struct Array<'a> {
    pub(super) shape: Vec<usize>,
    is_fortran: bool,
    dtype: Dtype,
    data: Cow<'a, [u8]>,
}

impl Array<'_> {
    /// The numbers in the order in which they are stored.
    pub(super) fn values(&self) -> impl ExactSizeIterator<Item = f64> {
        self.data.chunks_exact(self.dtype.size).map(|item| self.dtype.value(item))
    }

    /// Item `[i][j]` of an array of two dimensions.
    pub(super) fn at(&self, i: usize, j: usize) -> f64 {
        let index = if self.is_fortran { j * self.shape[0] + i } else { i * self.shape[1] + j };
        self.dtype.value(&self.data[index * self.dtype.size..][..self.dtype.size])
    }
}

impl Pickle {
    pub(super) fn items(&self, id: Id) -> Option<&[Id]> {
        if let Object::Sequence(items) = &self[id] { Some(items) } else { None }
    }

    /// A string as short as a name, from either Python.
    pub(super) fn name(&self, id: Id) -> Option<&str> {
        match &self[id] {
            Object::Text(text) if text.len() <= 100 => Some(text),
            Object::Bytes(bytes) if bytes.len() <= 100 => str::from_utf8(bytes).ok(),
            _ => None,
        }
    }

    /// The name of what is called, its arguments, and the state that the result is given.
    pub(super) fn call(&self, id: Id) -> Option<(&str, &[Id], Option<Id>)> {
        let Object::Call { callee, arguments, state } = self[id] else { return None };
        let Object::Global(name) = &self[callee] else { return None };
        Some((name, self.items(arguments)?, state))
    }

    /// Bytes, if there are just so many.
    fn bytes(&self, id: Id, length: usize) -> Option<Cow<'_, [u8]>> {
        // Python 3 writes bytes as Latin-1 text in the protocols that it shares with Python 2.
        let id = match self.call(id) {
            Some(("encode", &[text, _], _)) => text,
            _ => id,
        };
        let bytes: Cow<[u8]> = match &self[id] {
            Object::Bytes(bytes) => bytes.into(),
            Object::Text(text) if text.len() / 2 <= length => {
                text.chars().map(|c| u8::try_from(c).ok()).collect::<Option<_>>()?
            }
            _ => return None,
        };
        (bytes.len() == length).then_some(bytes)
    }

    fn dtype(&self, id: Id) -> Option<Dtype> {
        let ("dtype", &[code, ..], Some(state)) = self.call(id)? else { return None };
        let (kind, size) = match *self.name(code)?.as_bytes() {
            [kind @ (b'b' | b'i' | b'u'), size @ (b'1' | b'2' | b'4' | b'8')] | [kind @ b'f', size @ (b'4' | b'8')] => {
                (kind, usize::from(size - b'0'))
            }
            _ => return None,
        };
        Some(Dtype { kind, size, is_big_endian: self.name(*self.items(state)?.get(1)?)? == ">" })
    }

    /// A number of Python's or of NumPy's.
    pub(super) fn number(&self, id: Id) -> Option<f64> {
        match self[id] {
            Object::Integer(number) => Some(number as f64),
            Object::Float(number) => Some(number),
            _ => {
                let ("scalar", &[dtype, data], _) = self.call(id)? else { return None };
                let dtype = self.dtype(dtype)?;
                Some(dtype.value(&self.bytes(data, dtype.size)?))
            }
        }
    }

    /// An array of numbers, of one dimension or two, whose data fits its shape.
    pub(super) fn array(&self, id: Id) -> Option<Array<'_>> {
        let (shape, dtype, is_fortran, data) = match self.call(id)? {
            ("_reconstruct", _, Some(state)) => {
                let &[.., shape, dtype, is_fortran, data] = self.items(state)? else { return None };
                (shape, dtype, self.number(is_fortran)? != 0.0, data)
            }
            ("_frombuffer", &[data, dtype, shape, order], _) => (shape, dtype, self.name(order)? == "F", data),
            _ => return None,
        };
        let side = |&id: &Id| if let Object::Integer(side) = self[id] { usize::try_from(side).ok() } else { None };
        let sides = self.items(shape).filter(|sides| matches!(sides.len(), 1 | 2))?;
        let (shape, dtype) = (sides.iter().map(side).collect::<Option<Vec<_>>>()?, self.dtype(dtype)?);
        let length = shape.iter().try_fold(dtype.size, |length, &side| length.checked_mul(side))?;
        Some(Array { shape, is_fortran, dtype, data: self.bytes(data, length)? })
    }
}
