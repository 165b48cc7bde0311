//! The fields that messages and announcements are made of. Numbers are big-endian.

pub fn put(out: &mut Vec<u8>, bytes: &[u8]) {
    out.extend_from_slice(bytes);
}

/// A byte of length, then the text.
pub fn put_name(out: &mut Vec<u8>, name: &str) {
    out.push(name.len() as u8);
    put(out, name.as_bytes());
}

/// The bytes that are left to read. Each reader gives `None` if too few are.
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn number(&mut self, size: usize) -> Option<u64> {
        let bytes = self.bytes(size)?;
        Some(bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    pub fn u32(&mut self) -> Option<u32> {
        Some(self.number(size_of::<u32>())? as u32)
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// A byte that is a place in `all`.
    pub fn one_of<T: Copy>(&mut self, all: &[T]) -> Option<T> {
        all.get(usize::from(self.byte()?)).copied()
    }

    pub fn text(&mut self, length: usize) -> Option<&'a str> {
        str::from_utf8(self.bytes(length)?).ok()
    }

    pub fn name(&mut self) -> Option<&'a str> {
        let length = self.byte()?;
        self.text(length.into())
    }
}
