//! The one place that decides where work runs: the thread pool, progress and Ctrl-C.

use std::cell::Cell;
use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::{Cause, RubricateError, guard, raised};

/// Less work than this is done sooner than it is handed to the pool. Work is counted in bytes.
const SMALL: usize = 128 << 10;
/// A text of this size takes milliseconds, so Ctrl-C can wait for it.
const QUICK: usize = 4 << 20;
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
pub fn is_serial() -> bool {
    SERIAL.get()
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

/// What a job shares with the thread that called it.
struct Shared {
    cost: usize,
    done: AtomicUsize,
    progress: Option<Py<PyAny>>,
    /// What Ctrl-C or the progress bar raised.
    interrupt: OnceLock<PyErr>,
}

impl Shared {
    /// Gives Python its turn. Only the calling thread may do so.
    fn poll(&self, py: Python<'_>) {
        let share = self.done.load(Relaxed) as f64 / self.cost.max(1) as f64;
        let report =
            |()| self.progress.as_ref().map(|progress| progress.call1(py, (share,))).transpose();
        if let Err(interrupt) = py.check_signals().and_then(report) {
            self.interrupt.get_or_init(|| interrupt);
        }
    }

    fn raise_interrupt(&self, py: Python<'_>) -> PyResult<()> {
        self.interrupt.get().map_or(Ok(()), |interrupt| Err(interrupt.clone_ref(py)))
    }
}

/// Whether a row of this cost is done so soon that Ctrl-C can wait for it.
pub fn is_quick(cost: usize, may_be_slow: bool) -> bool {
    cost <= if may_be_slow { SMALL } else { QUICK }
}

/// Where a job runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Caller,
    /// For a job that may take long but has too little to spread. In the pool it would wait for
    /// the jobs of other threads.
    OwnThread,
    Pool,
}

impl Place {
    fn of(costs: &[usize], may_be_slow: bool) -> Self {
        let has_many_rows = costs.len() > 1;
        if SERIAL.get() {
            return Self::Caller;
        }
        if has_many_rows && costs.iter().sum::<usize>() >= SMALL && get_threads() > 1 {
            return Self::Pool;
        }
        // Waking another core for the only thread costs a third of the speed.
        let rows_are_quick = costs.iter().all(|&cost| is_quick(cost, may_be_slow));
        if !rows_are_quick || (may_be_slow && has_many_rows) {
            Self::OwnThread
        } else {
            Self::Caller
        }
    }
}

/// A job's way to spread its work.
pub struct Control {
    shared: Arc<Shared>,
    place: Place,
}

impl Control {
    /// Fails if the job was interrupted.
    pub fn check(&self) -> Result<(), Cause> {
        self.shared.interrupt.get().map_or(Ok(()), |_| Err("interrupted".into()))
    }

    /// Maps `items` in order, on all threads if the job runs in the pool. Fails if interrupted.
    pub fn map<I: Send, O: Send>(
        &self,
        items: Vec<I>,
        work: impl Fn(I) -> O + Send + Sync,
    ) -> Result<Vec<O>, Cause> {
        let step = |item| self.check().map(|()| work(item));
        if self.place == Place::Pool {
            return items.into_par_iter().with_max_len(1).map(step).collect();
        }
        let mut polled = Instant::now();
        let steps = items.into_iter().map(|item| {
            if self.place == Place::Caller && polled.elapsed() > POLL {
                Python::attach(|py| self.shared.poll(py));
                polled = Instant::now();
            }
            step(item)
        });
        steps.collect()
    }

    /// Maps runs of rows that cost about the same, and counts them as progress.
    pub fn map_rows<O: Send>(
        &self,
        costs: &[usize],
        work: impl Fn(Range<usize>) -> O + Send + Sync,
    ) -> Result<Vec<O>, Cause> {
        let shares = if self.place == Place::Pool { 32 * rayon::current_num_threads() } else { 1 };
        let target = (self.shared.cost / shares).clamp(SMALL / 4, 1 << 20);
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
            self.shared.done.fetch_add(cost, Relaxed);
            result
        })
    }
}

/// Runs `job` on rows of `costs` with the interpreter released, calling `progress` with the share
/// that is done.
///
/// The job owns its input. So on another thread, Ctrl-C returns at once, even in the middle
/// of one huge or slow text, and leaves the job to notice and end by itself.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    costs: Vec<usize>,
    may_be_slow: bool,
    progress: Option<Py<PyAny>>,
    job: impl FnOnce(&Control, &[usize]) -> Result<T, Cause> + Send + 'static,
) -> PyResult<T> {
    let (cost, place) = (costs.iter().sum(), Place::of(&costs, may_be_slow));
    let shared = Arc::new(Shared { cost, done: 0.into(), progress, interrupt: OnceLock::new() });
    let control = Control { shared: shared.clone(), place };
    let work = move || guard(|| job(&control, &costs));
    if place == Place::Caller {
        let result = py.detach(work);
        shared.raise_interrupt(py)?;
        return result.map_err(raised);
    }
    let (sender, mut receiver) = mpsc::channel();
    let work = move || drop(sender.send(work()));
    if place == Place::Pool {
        pool(py, false)?.spawn(work);
    } else {
        std::thread::Builder::new().spawn(work)?;
    }
    loop {
        let receiver = &mut receiver;
        if let Ok(result) = py.detach(move || receiver.recv_timeout(POLL)) {
            return result.map_err(raised);
        }
        shared.poll(py);
        if place == Place::Pool && shared.interrupt.get().is_some() {
            // The next job should not wait for the rows that this one has begun.
            pool(py, true)?;
        }
        shared.raise_interrupt(py)?;
    }
}
