//! Hints that bring inputs into cache before they are needed. They change no result.
//!
//! With few outputs the arithmetic is quicker than memory, so these set the speed. The addresses
//! are never read, and need not be valid.

const PAGE: usize = 4096;
/// How many bytes ahead of the work the inputs are fetched.
const NEAR: usize = 6 * PAGE;
/// How far ahead each page is touched, so that its address is translated in good time.
const FAR: usize = 32 * PAGE;

/// Fetch into the first-level cache (x86's hint T0).
pub(super) const SOON: i32 = 3;
/// Fetch into the second-level cache (T1), which can wait for more lines at once.
pub(super) const LATER: i32 = 2;

/// Fetches what lies some way past `block[index]`. Memory is quickest if `index` counts up.
#[inline(always)]
pub(super) fn fetch_ahead<T>(block: &[T], index: usize) {
    let distance = NEAR.max(size_of_val(block));
    prefetch::<LATER, _>(
        block
            .as_ptr()
            .wrapping_add(index)
            .wrapping_byte_add(distance),
    );
}

/// Touches a page far ahead for each page that begins within `block`.
#[inline(always)]
pub(super) fn touch_pages_ahead<T>(block: &[T]) {
    let mut offset = block.as_ptr().addr().wrapping_neg() % PAGE;
    while offset < size_of_val(block) {
        prefetch::<LATER, _>(block.as_ptr().wrapping_byte_add(offset + FAR));
        offset += PAGE;
    }
}

#[inline(always)]
pub(super) fn prefetch<const WHEN: i32, T>(address: *const T) {
    cfg_select! {
        target_arch = "x86_64" => {
            if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
                sse._mm_prefetch::<WHEN>(address.cast());
            }
        }
        _ => {
            let _ = address;
        }
    }
}
