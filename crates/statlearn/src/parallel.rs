//! Work shared among threads, with a result that does not depend on how many there are.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex};
use std::thread;

/// Each part keeps a result until all are done, so this bounds the memory.
const MOST_PARTS: usize = 16;

/// The number of threads that the machine offers.
pub(crate) fn threads() -> usize {
    static THREADS: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
    *THREADS
}

/// Cuts `0..len` into parts of at least `least` items, and gives each part's result, in order.
/// There is always at least one part. The cuts depend on `len` and `least` alone.
pub(crate) fn map_parts<T: Send>(
    len: usize,
    least: usize,
    threads: usize,
    work: impl Fn(Range<usize>) -> T + Sync,
) -> Vec<T> {
    let parts = 1 << (len / least).clamp(1, MOST_PARTS).ilog2();
    let cut = |part: usize| (len as u128 * part as u128 / parts as u128) as usize;
    let results: Vec<_> = (0..parts).map(|_| Mutex::new(None)).collect();
    for_each(parts, threads, &|part| {
        let result = work(cut(part)..cut(part + 1));
        *results[part].lock().expect("one thread writes each part") = Some(result);
    });
    let done = |result: Mutex<Option<T>>| result.into_inner().ok().flatten();
    results.into_iter().filter_map(done).collect()
}

fn for_each(tasks: usize, threads: usize, work: &(dyn Fn(usize) + Sync)) {
    let next = AtomicUsize::new(0);
    let worker = || {
        std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&task| task < tasks)
            .for_each(work);
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(tasks) {
            scope.spawn(worker);
        }
        worker();
    });
}

/// Cuts a range into consecutive blocks of at most `size` items.
pub(crate) fn blocks(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    let end = range.end;
    range
        .step_by(size)
        .map(move |start| start..end.min(start + size))
}

/// [`map_parts`] for the rows of a table with this many columns, on all threads. A part's result
/// may be columns × columns, so wider tables have longer parts.
pub(crate) fn map_rows<T: Send>(
    rows: usize,
    columns: usize,
    work: impl Fn(Range<usize>) -> T + Sync,
) -> Vec<T> {
    map_parts(rows, columns.max(1024), threads(), work)
}
