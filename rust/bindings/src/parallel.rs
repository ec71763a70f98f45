//! The one place that decides where work runs: the thread pool, progress and Ctrl-C.

use std::cell::Cell;
use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{RubricateError, guard};

/// Less work than this is done sooner than it is handed to the pool. Work is counted in bytes.
pub const SMALL: usize = 128 << 10;
const POLL: Duration = Duration::from_millis(50);

/// Zero stands for every core that the process may use.
static THREADS: AtomicUsize = AtomicUsize::new(0);
/// The pool, and the process that built it. Locked only while attached to the interpreter,
/// as `fork` is too, so a child never inherits the lock in its locked state.
static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);

thread_local! {
    static SERIAL: Cell<bool> = const { Cell::new(false) };
}

/// Makes the calling thread do its work itself, or not. Gives the setting before.
#[pyfunction]
pub fn set_serial(serial: bool) -> bool {
    SERIAL.replace(serial)
}

#[pyfunction]
pub fn set_threads(count: usize) {
    THREADS.store(count, Relaxed);
}

#[pyfunction]
pub fn get_threads() -> usize {
    match THREADS.load(Relaxed) {
        0 => std::thread::available_parallelism().map_or(1, NonZero::get),
        count => count,
    }
}

fn pool(_attached: Python<'_>, renew: bool) -> PyResult<Arc<ThreadPool>> {
    let mut slot = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    let (process, threads) = (std::process::id(), get_threads());
    let pool = match slot.take() {
        // A forked child has none of the threads, and dropping the pool would signal them.
        Some((owner, pool)) if owner != process => {
            std::mem::forget(pool);
            None
        }
        other => other
            .map(|(_, pool)| pool)
            .filter(|pool| !renew && pool.current_num_threads() == threads),
    };
    let pool = match pool {
        Some(pool) => pool,
        None => {
            Arc::new(ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
                RubricateError::new_err(format!(
                    "cannot start {threads} threads ({error}); call rb.set_threads with fewer"
                ))
            })?)
        }
    };
    *slot = Some((process, pool.clone()));
    Ok(pool)
}

/// What a job shares with the thread that waits for it.
#[derive(Default)]
pub struct Control {
    pooled: bool,
    done: AtomicUsize,
    stopped: AtomicBool,
}

impl Control {
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Maps `items` in order, on all threads if the job runs in the pool.
    pub fn map<I: Send, O: Send>(
        &self,
        items: Vec<I>,
        work: impl Fn(I) -> O + Send + Sync,
    ) -> Vec<O> {
        if self.pooled {
            items.into_par_iter().with_max_len(1).map(work).collect()
        } else {
            items.into_iter().map(work).collect()
        }
    }

    /// Maps runs of rows that cost about the same, and counts them as progress.
    pub fn map_rows<O: Send>(
        &self,
        costs: &[usize],
        work: impl Fn(Range<usize>) -> O + Send + Sync,
    ) -> Vec<O> {
        let shares = if self.pooled { 32 * rayon::current_num_threads() } else { 1 };
        let target = (costs.iter().sum::<usize>() / shares).clamp(SMALL / 4, 2 << 20);
        let (mut pieces, mut start, mut cost) = (Vec::new(), 0, 0);
        for (row, own) in costs.iter().enumerate() {
            cost += own;
            if cost >= target || row + 1 == costs.len() {
                pieces.push((start..row + 1, cost));
                (start, cost) = (row + 1, 0);
            }
        }
        self.map(pieces, |(rows, cost)| {
            let result = work(rows);
            self.done.fetch_add(cost, Relaxed);
            result
        })
    }
}

/// Runs `job` with the interpreter released, calling `progress` with the share of `cost` done.
///
/// The job owns its input. So on Ctrl-C this returns at once, even in the middle of one huge
/// text, and leaves the job to notice and end by itself.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    cost: usize,
    may_be_slow: bool,
    progress: Option<&Bound<'_, PyAny>>,
    job: impl FnOnce(&Control) -> Result<T, String> + Send + 'static,
) -> PyResult<T> {
    if cost < SMALL && !may_be_slow || SERIAL.get() {
        return py.detach(|| guard(|| job(&Control::default()))).map_err(RubricateError::new_err);
    }
    let control = Arc::new(Control { pooled: true, ..Control::default() });
    let (sender, mut receiver) = mpsc::channel();
    let shared = control.clone();
    pool(py, false)?.spawn(move || drop(sender.send(guard(|| job(&shared)))));
    loop {
        let receiver = &mut receiver;
        if let Ok(result) = py.detach(move || receiver.recv_timeout(POLL)) {
            return result.map_err(RubricateError::new_err);
        }
        let share = control.done.load(Relaxed) as f64 / cost.max(1) as f64;
        let report = |()| progress.map(|progress| progress.call1((share,))).transpose();
        if let Err(interrupt) = py.check_signals().and_then(report) {
            control.stop();
            pool(py, true)?;
            return Err(interrupt);
        }
    }
}
