//! `flipwise._native`, which the Python package wraps. `flipwise/_native.pyi` has its types.

#![cfg(feature = "extension")]

mod waiting;

use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;

use flipwise_report::catalogue::VARIANTS;
use flipwise_report::embedding::{Keywords, OpenPuzzle, message};
use flipwise_report::failure::Failure;
use flipwise_report::records::SolveRecord;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(flipwise, Error, PyValueError, "Bad input, or work that is beyond a limit.");

fn exception(failure: Failure) -> PyErr {
    Error::new_err(message(&failure))
}

#[pyclass(frozen)]
struct Native(OpenPuzzle);

#[pymethods]
impl Native {
    #[new]
    fn new(py: Python, arguments: &str) -> PyResult<Self> {
        // Asking the system takes longer than reading a small rule.
        static MEMORY: OnceLock<u64> = OnceLock::new();
        let open = |_: &_| {
            let memory = *MEMORY.get_or_init(flipwise::usual_memory);
            OpenPuzzle::open(arguments, |name, request| flipwise::find_rule(Path::new(name), request), memory)
        };
        waiting::run(py, open)?.map(Self).map_err(exception)
    }

    fn call(&self, py: Python, name: &str, arguments: &str) -> PyResult<String> {
        waiting::run(py, |monitor| self.0.call(name, arguments, monitor))?.map_err(exception)
    }

    /// Handing work to another thread takes many times as long as solving a small position, and so does reading JSON.
    fn solve_at_once<'py>(&self, py: Python<'py>, position: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let solving = self.0.solve_at_once(position);
        Ok(solving.map(|solving| pythonize::pythonize(py, &SolveRecord::new(&solving, &Keywords))).transpose()?)
    }
}

#[pyfunction]
fn variants() -> Vec<&'static str> {
    VARIANTS.iter().map(|variant| variant.name).collect()
}

#[pyfunction]
fn run(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| flipwise::exit_status(words))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("Error", module.py().get_type::<Error>())?;
    module.add_class::<Native>()?;
    module.add_function(wrap_pyfunction!(variants, module)?)?;
    module.add_function(wrap_pyfunction!(run, module)?)
}
