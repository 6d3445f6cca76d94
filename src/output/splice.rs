//! An output image as slices of the input's file and the edits between them, for a program that
//! can join files without reading them, as a browser can.

use std::ops::Range;

use anyhow::Result;

use super::Changes;
use crate::image::{Image, Source};

/// A stretch of an output image.
pub enum Stretch<'a, T> {
    /// These bytes of the file that holds the input.
    Kept(&'a T, Range<u64>),
    New(&'a [u8]),
}

impl Image {
    /// Whether this image lies bare in a source of type `T`, so that reading it unpacks nothing.
    pub fn lies_in<T: Source>(&self) -> bool {
        self.bytes().place_in::<T>().is_some()
    }
}

impl Changes {
    /// Hands the output image to `each`, in order. Only an image that lies bare in a source of type
    /// `T` gives [`Stretch::Kept`]; any other is read, a chunk at a time.
    pub fn splice<T: Source>(
        &self,
        image: &Image,
        mut each: impl FnMut(Stretch<'_, T>) -> Result<()>,
    ) -> Result<()> {
        let (input, output) = (image.bytes(), self.over(image.bytes()));
        let Some((file, start)) = input.place_in::<T>().filter(|_| self.is_in_place(input)) else {
            return output.stream(0..self.len, |_, chunk| each(Stretch::New(chunk)));
        };
        let mut next = 0;
        for edited in self.clusters().chain(std::iter::once(self.len..self.len)) {
            if next < edited.start {
                each(Stretch::Kept(file, start + next..start + edited.start))?;
            }
            next = edited.end;
            output.stream(edited, |_, chunk| each(Stretch::New(chunk)))?;
        }
        Ok(())
    }
}
