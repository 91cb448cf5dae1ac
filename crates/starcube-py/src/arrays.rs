//! Arrays in and out, by the buffer protocol. They are copied, so Python may change them during a run.

use pyo3::IntoPyObjectExt;
use pyo3::buffer::{Element, PyBuffer};
use pyo3::prelude::*;
use starcube_front::{Column, Outcome};
use starcube_io::Spelling;
use starcube_io::table::Keys;

pub(crate) fn to_vec<T: Element>(array: &Bound<PyAny>) -> PyResult<Vec<T>> {
    PyBuffer::get(array)?.to_vec(array.py())
}

pub(crate) fn to_keys(array: &Bound<PyAny>) -> PyResult<Keys> {
    let signed = to_vec(array).map(Keys::Signed);
    signed.or_else(|_| to_vec(array).map(Keys::Unsigned)).or_else(|_| to_vec(array).map(Keys::Float))
}

/// The JSON fields, the summary, the warnings and the named columns.
pub(crate) type Parts<'py> = (String, String, Vec<String>, Vec<(String, Bound<'py, PyAny>)>);

pub(crate) fn to_parts<'py>(
    py: Python<'py>,
    outcome: Outcome,
    spelling: &dyn Spelling,
) -> PyResult<Parts<'py>> {
    let columns = outcome.columns.into_iter().map(|(name, column)| Ok((name, to_array(py, column)?)));
    let fields = serde_json::to_string(outcome.summary.fields()).map_err(std::io::Error::from)?;
    let warnings = outcome.warnings.iter().map(|warning| warning.spelled(spelling)).collect();
    Ok((fields, outcome.summary.to_string(), warnings, columns.collect::<PyResult<_>>()?))
}

fn to_array(py: Python<'_>, column: Column) -> PyResult<Bound<'_, PyAny>> {
    let listed = |list, dtype: &str| py.import("numpy")?.call_method1("array", (list, dtype));
    match column {
        Column::Int(values) => filled(py, "int64", &values),
        Column::Float(values) => filled(py, "float64", &values),
        Column::Wide(values) => {
            match values.iter().map(|&value| value.try_into()).collect::<Result<Vec<u64>, _>>() {
                Ok(unsigned) => filled(py, "uint64", &unsigned),
                Err(_) => listed(values.into_bound_py_any(py)?, "object"),
            }
        }
        Column::Flag(flags) => listed(flags.into_bound_py_any(py)?, "bool"),
        Column::Text(texts) => listed(texts.into_bound_py_any(py)?, "object"),
    }
}

fn filled<'py, T: Element>(py: Python<'py>, dtype: &str, values: &[T]) -> PyResult<Bound<'py, PyAny>> {
    let array = py.import("numpy")?.call_method1("empty", (values.len(), dtype))?;
    PyBuffer::get(&array)?.copy_from_slice(py, values)?;
    Ok(array)
}
