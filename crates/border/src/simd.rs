//! Vector code chosen at run time.

/// Runs an `#[inline(always)]` closure, compiled for the widest vectors that this processor has.
///
/// The `FnOnce` bound matters. Handed straight to pulp, a closure is called through a shim that
/// is not inlined, and silently runs as baseline code.
#[inline(always)]
pub(crate) fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}
