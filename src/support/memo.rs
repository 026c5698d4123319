use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

/// A map whose values are worked out once and then never move. So threads can borrow them, and a look-up takes no lock.
pub(crate) struct Memo<K, V> {
    /// They are made when the first value is, since many a memo is never used.
    buckets: OnceLock<Box<[Link<K, V>]>>,
    expected: usize,
}

type Link<K, V> = OnceLock<Box<Entry<K, V>>>;

#[repr(C)]
struct Entry<K, V> {
    next: Link<K, V>,
    key: K,
    value: V,
}

impl<K: Copy + Eq + Hash, V> Memo<K, V> {
    /// It holds any number of values, but slows down past those `expected`.
    pub(crate) const fn new(expected: usize) -> Self {
        Self { buckets: OnceLock::new(), expected }
    }

    /// The value of `key`, if it is known.
    #[inline]
    pub(crate) fn known(&self, key: K) -> Option<&V> {
        let mut entry = bucket(self.buckets.get()?, key).get()?;
        while entry.key != key {
            entry = entry.next.get()?;
        }
        Some(&entry.value)
    }

    /// The value of `key`. `make` must not use this memo.
    #[inline]
    pub(crate) fn get(&self, key: K, make: impl Fn() -> V) -> &V {
        self.known(key).unwrap_or_else(|| self.add(key, make))
    }

    #[cold]
    #[inline(never)]
    fn add(&self, key: K, make: impl Fn() -> V) -> &V {
        let empty = || (0..self.expected.next_power_of_two()).map(|_| Link::new()).collect();
        let mut link = bucket(self.buckets.get_or_init(empty), key);
        loop {
            let entry = link.get_or_init(|| Box::new(Entry { next: Link::new(), key, value: make() }));
            if entry.key == key {
                return &entry.value;
            }
            link = &entry.next;
        }
    }
}

#[inline]
fn bucket<T>(buckets: &[T], key: impl Hash) -> &T {
    &buckets[FxBuildHasher.hash_one(key) as usize & (buckets.len() - 1)]
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    use super::*;

    #[test]
    fn threads_work_out_each_value_once_however_full_it_is() {
        let (memo, made) = (Memo::new(4), AtomicU32::new(0));
        let square = |key: u32| *memo.get(key, || (made.fetch_add(1, Relaxed), key * key).1);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..200).for_each(|key| assert_eq!(square(key), key * key)));
            }
        });
        assert_eq!((made.load(Relaxed), memo.known(7), memo.known(200)), (200, Some(&49), None));
    }
}
