//! Tables that are filled on first use, safely across a fork.

use std::ops::Deref;

use once_cell::race::OnceBox;

/// A value that is made on first use. Threads that race each make it, and the first one's stays.
///
/// The standard `LazyLock` has the others wait instead. A child that is forked meanwhile would wait
/// for ever, since the thread that fills the table does not exist in it.
pub(crate) struct Lazy<T> {
    value: OnceBox<T>,
    make: fn() -> T,
}

impl<T> Lazy<T> {
    pub(crate) const fn new(make: fn() -> T) -> Self {
        Self { value: OnceBox::new(), make }
    }
}

impl<T> Deref for Lazy<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value.get_or_init(|| Box::new((self.make)()))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::thread;

    use super::*;

    #[test]
    fn nobody_waits_for_a_thread_that_is_filling() {
        static MEETING: Barrier = Barrier::new(2);
        static FILLED_BY: Lazy<&str> = Lazy::new(|| {
            if thread::current().name() != Some("stalled") {
                return "another thread";
            }
            MEETING.wait();
            MEETING.wait();
            "the stalled thread"
        });
        let stalled = thread::Builder::new().name("stalled".into()).spawn(|| *FILLED_BY).unwrap();
        MEETING.wait();
        assert_eq!(*FILLED_BY, "another thread");
        MEETING.wait();
        assert_eq!(stalled.join().unwrap(), "another thread");
    }
}
