use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

/// A map whose values are worked out once and then never move. So threads can borrow them, and a look-up takes no lock.
pub(crate) struct Memo<K, V, S = FxBuildHasher> {
    /// They are made when the first value is, since many a memo is never used.
    buckets: OnceLock<Box<[Link<K, V>]>>,
    expected: usize,
    hasher: PhantomData<S>,
}

/// The key lies outside the box, so that finding a value does not load it.
type Link<K, V> = OnceLock<(K, Box<Entry<K, V>>)>;

struct Entry<K, V> {
    value: V,
    next: Link<K, V>,
}

impl<K: Copy + Eq + Hash, V, S: BuildHasher + Default> Memo<K, V, S> {
    /// It holds any number of values, but slows down past those `expected`.
    pub(crate) const fn new(expected: usize) -> Self {
        Self {
            buckets: OnceLock::new(),
            expected,
            hasher: PhantomData,
        }
    }

    /// The value of `key`, if it is known.
    #[inline(always)]
    pub(crate) fn known(&self, key: K) -> Option<&V> {
        let mut link = Self::bucket(self.buckets.get()?, key).get()?;
        while link.0 != key {
            link = link.1.next.get()?;
        }
        Some(&link.1.value)
    }

    /// The value of `key`. `make` must not use this memo.
    #[inline]
    pub(crate) fn get(&self, key: K, make: impl FnOnce() -> V) -> &V {
        self.known(key).unwrap_or_else(|| self.add(key, make))
    }

    #[cold]
    #[inline(never)]
    fn add(&self, key: K, make: impl FnOnce() -> V) -> &V {
        let mut make = Some(make);
        let empty = || {
            (0..self.expected.next_power_of_two())
                .map(|_| Link::new())
                .collect()
        };
        let mut link = Self::bucket(self.buckets.get_or_init(empty), key);
        loop {
            let (own, entry) = link.get_or_init(|| {
                let make = make
                    .take()
                    .expect("the loop ends at the link that it fills");
                (
                    key,
                    Box::new(Entry {
                        value: make(),
                        next: Link::new(),
                    }),
                )
            });
            if *own == key {
                return &entry.value;
            }
            link = &entry.next;
        }
    }

    #[inline(always)]
    fn bucket(buckets: &[Link<K, V>], key: K) -> &Link<K, V> {
        &buckets[S::default().hash_one(key) as usize & (buckets.len() - 1)]
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    use super::*;

    #[test]
    fn threads_work_out_each_value_once_however_full_it_is() {
        let (memo, made) = (Memo::<u32, u32>::new(4), AtomicU32::new(0));
        let square = |key: u32| *memo.get(key, || (made.fetch_add(1, Relaxed), key * key).1);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..200).for_each(|key| assert_eq!(square(key), key * key)));
            }
        });
        assert_eq!(
            (made.load(Relaxed), memo.known(7), memo.known(200)),
            (200, Some(&49), None)
        );
    }
}
