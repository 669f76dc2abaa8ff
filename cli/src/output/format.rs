//! Which format to write.

use clap::ValueEnum;

use crate::arguments::{Destination, Format};
use crate::failure::{Failure, Result};

/// Extensions that promise a format which no command writes. Plain text in such a file would be a broken file.
const OTHER_FORMATS: [&str; 18] = [
    "pdf", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "xlsx", "xls", "ods", "docx", "xml", "yaml", "yml",
    "tsv", "zip", "gz",
];

fn name(format: Format) -> String {
    format.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

impl Destination {
    /// The format of a command that takes `--array`, which means JSON.
    pub fn format_of_pack(&self, is_array: bool) -> Result<Format> {
        if !is_array {
            return self.format(&[Format::Text, Format::Json, Format::Csv, Format::Html]);
        }
        let not_json = |_| Failure::new("--array writes JSON").with_help("leave out --array, or ask for JSON");
        self.format(&[Format::Json]).map_err(not_json)
    }

    /// The format that was asked for, or that the file's extension means, or else the first that is allowed.
    pub fn format(&self, allowed: &[Format]) -> Result<Format> {
        let cannot_write = |what: &str| {
            let names: Vec<String> = allowed.iter().copied().map(name).collect();
            Failure::new(format!("this command cannot write {what}"))
                .with_help(format!("use --format with one of: {}", names.join(", ")))
        };
        let extension = self.output.as_ref().and_then(|path| path.extension()).unwrap_or_default();
        let format = match (self.format, extension.to_string_lossy().to_ascii_lowercase().as_str()) {
            (Some(format), _) => format,
            (None, "json" | "jsonl" | "ndjson") => Format::Json,
            (None, "csv") => Format::Csv,
            (None, "mtx") if allowed.contains(&Format::Mtx) => Format::Mtx,
            (None, "svg") => Format::Svg,
            (None, "png") => Format::Png,
            (None, "md" | "markdown") => Format::Markdown,
            (None, "html" | "htm") => Format::Html,
            (None, other) if OTHER_FORMATS.contains(&other) => return Err(cannot_write(other)),
            (None, _) => allowed[0],
        };
        if !allowed.contains(&format) {
            return Err(cannot_write(&name(format)));
        }
        if self.bom && format != Format::Csv {
            return Err(Failure::new("--bom is for CSV").with_help("add --format csv, or leave out --bom"));
        }
        Ok(format)
    }
}
