use std::fmt;

/// An optional callback that is told how much work is done, and how much there is in all.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress<'a>(Option<&'a (dyn Fn(u64, u64) + Sync)>);

impl<'a> Progress<'a> {
    pub(crate) fn to(callback: &'a (dyn Fn(u64, u64) + Sync)) -> Self {
        Self(Some(callback))
    }

    pub(crate) fn report(self, done: u64, total: u64) {
        if let Some(callback) = self.0 {
            callback(done, total);
        }
    }
}

impl fmt::Debug for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Progress(on)" } else { "Progress(off)" })
    }
}
