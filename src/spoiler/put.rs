//! Text built as bytes, which lets a [`Phrase`](super::Phrase) be copied at a fixed width.

pub(super) trait Put {
    fn put(&mut self, text: &str);

    fn put_number(&mut self, number: u32);

    /// The first `len` bytes of `wide`. Copying all of it spares branches on the length, which
    /// cannot be predicted.
    fn put_start<const N: usize>(&mut self, wide: &[u8; N], len: usize);

    /// With a comma and a space between the members.
    fn put_list<T>(&mut self, members: impl Iterator<Item = T>, put: impl Fn(&mut Self, T));
}

impl Put for Vec<u8> {
    #[inline(always)]
    fn put(&mut self, text: &str) {
        self.extend_from_slice(text.as_bytes());
    }

    fn put_number(&mut self, number: u32) {
        self.put(itoa::Buffer::new().format(number));
    }

    #[inline(always)]
    fn put_start<const N: usize>(&mut self, wide: &[u8; N], len: usize) {
        let end = self.len() + len;
        self.extend_from_slice(wide);
        self.truncate(end);
    }

    #[inline(always)]
    fn put_list<T>(&mut self, members: impl Iterator<Item = T>, put: impl Fn(&mut Self, T)) {
        let mut end = self.len();
        for member in members {
            put(self, member);
            end = self.len();
            self.put(", ");
        }
        self.truncate(end);
    }
}

/// What was written as bytes, all of it from text.
pub(super) fn into_text(written: Vec<u8>) -> String {
    String::from_utf8(written).expect("every part was text")
}
