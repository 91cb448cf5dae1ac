//! What a node program in Python may send: a number, or a tuple of up to four.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyTuple};
use starcube::Packet;

/// A word keeps its type, which both ends of a link would know in advance.
#[derive(Clone, Copy)]
enum Word {
    Flag(bool),
    Signed(i64),
    Unsigned(u64),
    Float(f64),
}

#[derive(Clone, Copy)]
pub(crate) struct Message {
    words: [Option<Word>; 4],
    is_tuple: bool,
}

impl Packet for Message {
    const WORDS: usize = 4;
}

impl Message {
    /// None, if `value` does not fit a packet.
    pub(crate) fn of(value: &Bound<PyAny>) -> Option<Self> {
        let mut words = [None; 4];
        let tuple = value.cast::<PyTuple>().ok();
        match tuple {
            Some(tuple) => {
                for (place, part) in tuple.iter().enumerate() {
                    *words.get_mut(place)? = Some(Word::of(&part)?);
                }
            }
            None => words[0] = Some(Word::of(value)?),
        }
        Some(Self { words, is_tuple: tuple.is_some() })
    }

    pub(crate) fn to_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let parts = self.words.into_iter().flatten().map(|word| match word {
            Word::Flag(flag) => flag.into_bound_py_any(py),
            Word::Signed(value) => value.into_bound_py_any(py),
            Word::Unsigned(value) => value.into_bound_py_any(py),
            Word::Float(value) => value.into_bound_py_any(py),
        });
        let tuple = PyTuple::new(py, parts.collect::<PyResult<Vec<_>>>()?)?;
        if self.is_tuple { Ok(tuple.into_any()) } else { tuple.get_item(0) }
    }
}

impl Word {
    fn of(value: &Bound<PyAny>) -> Option<Self> {
        if let Ok(flag) = value.cast::<PyBool>() {
            Some(Self::Flag(flag.is_true()))
        } else if let Ok(float) = value.cast::<PyFloat>() {
            Some(Self::Float(float.value()))
        } else {
            value.extract().map(Self::Signed).or_else(|_| value.extract().map(Self::Unsigned)).ok()
        }
    }
}
