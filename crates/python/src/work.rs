//! Calling the library from Python: requests in, results out, and errors, notes and Ctrl-C on the way.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use symlife::contest::{Engine, Monitor, Note};
use symlife::{Backend, Error, worded};

/// How often Python gets to handle a signal.
const TICK: Duration = Duration::from_millis(100);

/// Lets `?` turn the library's errors into Python's.
pub struct Failure(PyErr);

pub type Result<T> = std::result::Result<T, Failure>;

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Failure {
        Failure(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        failure.0
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure(match error {
            Error::Input(_) => PyValueError::new_err(worded(error, keyword)),
            Error::Interrupted => PyKeyboardInterrupt::new_err(()),
            Error::Io { path, source } => {
                PyOSError::new_err((source.raw_os_error(), source.to_string(), path.into_os_string()))
            }
            other => PyRuntimeError::new_err(worded(other, keyword)),
        })
    }
}

fn keyword(argument: &str) -> String {
    match argument {
        "from" => "from_=".into(),
        "measure" | "seam" => format!("{argument}s="),
        other => format!("{other}="),
    }
}

/// A result as the command's JSON would give it.
pub fn to_python<'py>(py: Python<'py>, result: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize(py, &serde_json::json!(result))?)
}

/// A request from its arguments. An error names the one at fault.
fn from_python<T: DeserializeOwned>(arguments: &Bound<PyAny>) -> PyResult<T> {
    serde_path_to_error::deserialize(pythonize::depythonize::<serde_json::Value>(arguments)?).map_err(|fault| {
        let (path, cause) = (fault.path().to_string(), fault.inner().to_string());
        let is_of_type =
            cause.starts_with("unknown field") || cause.starts_with("invalid type") && !cause.contains("floating");
        let kinds = ["u32", "u64", "usize"].map(|kind| (kind, "a whole number within its limit"));
        let cause =
            kinds.iter().chain(&[("f64", "a number")]).fold(cause, |cause, (kind, words)| cause.replace(kind, words));
        let name = path.rsplit('.').next().filter(|name| !name.is_empty());
        let message = name.map_or(cause.clone(), |name| format!("{name}: {cause}"));
        if is_of_type { PyTypeError::new_err(message) } else { PyValueError::new_err(message) }
    })
}

#[derive(Deserialize)]
struct Hardware {
    threads: Option<usize>,
    backend: Option<Backend>,
    gpu_device: Option<String>,
}

/// What `_arguments.Call` holds.
#[derive(FromPyObject)]
pub struct Call<'py> {
    request: Bound<'py, PyAny>,
    hardware: Bound<'py, PyAny>,
    observer: Py<PyAny>,
}

impl Call<'_> {
    /// Runs a verb on a new engine, and gives that too.
    pub fn run<R: DeserializeOwned + Sync, T: Send>(
        &self,
        verb: impl FnOnce(&R, &mut Engine) -> symlife::Result<T> + Send,
    ) -> Result<(T, Engine)> {
        let (request, Hardware { threads, backend, gpu_device }) =
            (from_python(&self.request)?, from_python(&self.hardware)?);
        let mut engine = Engine::new(threads, backend, gpu_device.as_deref())?;
        let result =
            interruptible(self.request.py(), &mut engine, Some(&self.observer), |engine| verb(&request, engine))?;
        Ok((result, engine))
    }
}

/// Runs `work` without the GIL, and stops it on Ctrl-C. Now and then the observer is called with the new warnings and
/// the share that is done. An error from it stops the work too.
pub fn interruptible<T: Send>(
    py: Python,
    engine: &mut Engine,
    observer: Option<&Py<PyAny>>,
    work: impl FnOnce(&mut Engine) -> symlife::Result<T> + Send,
) -> Result<T> {
    let (monitor, mut seen) = (engine.monitor().clone(), 0);
    let mut tell = |py: Python, is_complete: bool| {
        let (notes, progress) = (monitor.notes(seen), monitor.progress());
        seen += notes.len();
        let warnings = notes.into_iter().filter_map(|note| match note {
            Note::Warning(text) => Some(worded(text, keyword)),
            Note::Remark(_) => None,
        });
        let share = (progress.total > 0).then(|| (progress.done as f64 / progress.total as f64).min(1.0));
        let share = if is_complete { Some(1.0) } else { share };
        observer.map_or(Ok(()), |observer| observer.call1(py, (Vec::from_iter(warnings), share)).map(drop))
    };
    let borrowed = &mut *engine;
    // Only the calling thread can run Python's signal handlers, so the work goes to another.
    let (result, raised) = py.detach(|| {
        std::thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker = scope.spawn(move || {
                let _running = running;
                work(borrowed)
            });
            let mut raised = None;
            while raised.is_none() && ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                // There is no interpreter to attach to when a daemon thread outlives it.
                raised = Python::try_attach(|py| py.check_signals().and_then(|()| tell(py, false)).err()).flatten();
            }
            if raised.is_some() {
                monitor.stop();
            }
            (worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), raised)
        })
    });
    let Some(raised) = raised else { return Ok(tell(py, result.is_ok()).map(|()| result)??) };
    // A monitor stays stopped, and the caller may want to go on.
    *engine = std::mem::take(engine).with_monitor(Monitor::default());
    match result {
        Err(unsaved @ Error::Io { .. }) => Err(unsaved.into()),
        _ => Err(raised.into()),
    }
}
