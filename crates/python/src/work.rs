//! Running the library's long calls from Python, and turning its errors into Python's.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use symlife::Error;
use symlife::contest::{Engine, Monitor};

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
            Error::Input(_) => PyValueError::new_err(error.worded(keyword)),
            Error::Interrupted => PyKeyboardInterrupt::new_err(()),
            Error::Io { path, source } => {
                PyOSError::new_err((source.raw_os_error(), source.to_string(), path.into_os_string()))
            }
            other => PyRuntimeError::new_err(other.worded(keyword)),
        })
    }
}

fn keyword(argument: &str) -> String {
    match argument {
        "from" => "from_=".into(),
        "measure" => "measures=".into(),
        other => format!("{other}="),
    }
}

/// Reads a rule, a torus or the like.
pub fn parse<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<T> {
    Ok(text.parse().map_err(|cause: T::Err| Error::Input(cause.to_string()))?)
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data")
}

/// A buffer for NumPy, with the bytes of a number for each item.
pub fn buffer<'py, T>(
    py: Python<'py>,
    items: &[T],
    number: impl Fn(&T) -> [u8; 8],
) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, 8 * items.len(), |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(items).for_each(|(bytes, item)| *bytes = number(item));
        Ok(())
    })
}

/// The arguments `threads`, `backend` and `gpu_device`.
#[derive(FromPyObject)]
pub struct Hardware(Option<usize>, Option<String>, Option<String>);

impl Hardware {
    pub fn engine(&self) -> Result<Engine> {
        Ok(Engine::on_device(self.0, self.1.as_deref().map(parse).transpose()?, self.2.as_deref())?)
    }

    /// For work that is too short to open a GPU for.
    pub fn processor(&self) -> Result<Engine> {
        let backend = self.1.as_deref().filter(|name| !name.eq_ignore_ascii_case("gpu"));
        Ok(Engine::new(self.0, backend.map(parse).transpose()?)?)
    }
}

/// Runs `work` without the GIL, and stops it on Ctrl-C.
pub fn interruptible<T: Send>(
    py: Python,
    engine: &mut Engine,
    work: impl FnOnce(&mut Engine) -> symlife::Result<T> + Send,
) -> Result<T> {
    watched(py, engine, |_| Ok(()), work)
}

/// As [`interruptible`], calling `tick` now and then. An error from it stops the work too.
pub fn watched<T: Send>(
    py: Python,
    engine: &mut Engine,
    tick: impl Fn(Python) -> PyResult<()> + Send,
    work: impl FnOnce(&mut Engine) -> symlife::Result<T> + Send,
) -> Result<T> {
    let monitor = engine.monitor().clone();
    let borrowed = &mut *engine;
    // Only the calling thread can run Python's signal handlers, so the work goes to another.
    let (result, raised) = py.detach(move || {
        std::thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker = scope.spawn(move || {
                let _running = running;
                work(borrowed)
            });
            let mut raised = None;
            while raised.is_none() && ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                // There is no interpreter to attach to when a daemon thread outlives it.
                raised = Python::try_attach(|py| py.check_signals().and_then(|()| tick(py)).err()).flatten();
            }
            if raised.is_some() {
                monitor.stop();
            }
            (worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), raised)
        })
    });
    let Some(raised) = raised else { return Ok(result?) };
    // A monitor stays stopped, and the caller may want to go on.
    *engine = std::mem::take(engine).with_monitor(Monitor::default());
    match result {
        Err(unsaved @ Error::Io { .. }) => Err(unsaved.into()),
        _ => Err(raised.into()),
    }
}

/// Tells the caller's `progress` function, if there is one, the share of the work that is done.
pub fn report_share(py: Python, progress: &Option<Py<PyAny>>, share: f64) -> PyResult<()> {
    progress.as_ref().map_or(Ok(()), |progress| progress.call1(py, (share.min(1.0),)).map(drop))
}

pub fn warn(py: Python, messages: impl IntoIterator<Item = String>) -> PyResult<()> {
    let warn = |message| py.import("warnings")?.call_method1("warn", (message, py.None(), 2)).map(drop);
    messages.into_iter().try_for_each(warn)
}
