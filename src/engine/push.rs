//! Collects the results of look-ups without waiting for them.

/// Adds `item` if it is wanted. It takes no branch, for cases in which nothing could predict one.
#[inline(always)]
pub fn push_if<T: Copy>(items: &mut Vec<T>, item: T, is_wanted: bool) {
    let before = items.len();
    items.push(item);
    items.truncate(before + usize::from(is_wanted));
}
