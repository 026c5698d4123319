/// Bytes being written, with room past the end. Text is formatted with wide stores that overshoot,
/// and the room lets them do so without a test for each byte or a clearing for each job.
#[derive(Default)]
pub(super) struct Buffer {
    bytes: Vec<u8>,
    len: usize,
}

impl Buffer {
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    pub(super) fn written(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// At least `room` bytes to write into, after which [`Self::advance`] keeps some.
    #[inline]
    pub(super) fn room(&mut self, room: usize) -> &mut [u8] {
        if self.bytes.len() < self.len + room {
            self.bytes.resize(self.len + room, 0);
        }
        &mut self.bytes[self.len..]
    }

    #[inline]
    pub(super) fn advance(&mut self, count: usize) {
        self.len += count;
    }

    #[inline]
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.room(bytes.len())[..bytes.len()].copy_from_slice(bytes);
        self.len += bytes.len();
    }
}
