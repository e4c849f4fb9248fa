//! The one way in which mutexes are locked.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex whose data stays sound whatever panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
