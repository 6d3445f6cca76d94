//! The forms that a run's spoiler takes.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Patcher, Run};
use crate::text::named_enum;

named_enum! {
    SpoilerFormat, "spoiler format" {
        Json,
        Txt,
        Html,
    }
}

impl SpoilerFormat {
    /// The spoiler of this format that lies beside the output `out`.
    pub(super) fn beside(self, out: &Path) -> PathBuf {
        out.with_extension(format!("spoiler.{self}"))
    }

    /// The format that a file's extension names.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.iter().copied().find(|format| extension.eq_ignore_ascii_case(format.name()))
    }
}

impl Run {
    pub fn spoiler_as(&self, format: SpoilerFormat, patcher: &Patcher) -> Result<String> {
        Ok(match format {
            SpoilerFormat::Json => self.spoiler.to_json(),
            SpoilerFormat::Txt => self.spoiler.to_text(),
            SpoilerFormat::Html => self.spoiler.to_html(patcher.game(), &self.plan)?,
        })
    }
}
