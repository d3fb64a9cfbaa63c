//! Bytes to lines of text.
//!
//! - UTF-16 is known by its mark, or by the zero bytes beside its characters.
//! - Any other line is UTF-8 if it can be; else Latin-1 if its high bytes look like accents in
//!   words; else GBK.
//! - A line ends at LF, CRLF or CR.
//! - A control character or a line of more than 1 MiB ends the input: this is not text.

use std::borrow::Cow;

use encoding_rs::{Decoder, GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Error, Result};

pub(super) const MAX_LINE: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Lines {
    encoding: Encoding,
    /// The start of a line whose end has not come yet.
    partial: Vec<u8>,
    after_carriage_return: bool,
    /// Short GBK text can pass for UTF-8, so once a file has shown GBK, that goes first.
    seen_gbk: bool,
    pub count: u64,
}

#[derive(Default)]
enum Encoding {
    #[default]
    Unknown,
    Bytes,
    Utf16(Decoder),
}

impl Lines {
    /// Gives `take` each line that `bytes` completes, with its number. No bytes mean the end.
    pub fn feed(
        &mut self,
        bytes: &[u8],
        take: &mut impl FnMut(u64, &str) -> Result<()>,
    ) -> Result<()> {
        let end = bytes.is_empty();
        match &mut self.encoding {
            Encoding::Unknown => {
                self.partial.extend(bytes);
                let start = &self.partial;
                let zeros =
                    |side| start.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
                let zeros_at = |side: usize| 4 * zeros(side) > start.len() + 8 * zeros(1 - side);
                let decoder = match self.partial[..] {
                    [_] if !end => return Ok(()),
                    [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => {
                        Some(UTF_16LE.new_decoder_with_bom_removal())
                    }
                    [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => {
                        Some(UTF_16BE.new_decoder_with_bom_removal())
                    }
                    _ if zeros_at(1) => Some(UTF_16LE.new_decoder()),
                    _ if zeros_at(0) => Some(UTF_16BE.new_decoder()),
                    _ => None,
                };
                self.encoding = decoder.map_or(Encoding::Bytes, Encoding::Utf16);
                let start = std::mem::take(&mut self.partial);
                self.feed(&start, take)?;
            }
            Encoding::Bytes => {
                // Look ahead, since the first GBK line may be one that passes for UTF-8.
                if !self.seen_gbk && !bytes.is_ascii() {
                    let mut whole_lines = bytes.split(|byte| b"\n\r".contains(byte));
                    let _ends = (whole_lines.next(), whole_lines.next_back());
                    whole_lines
                        .filter(|line| str::from_utf8(line).is_err())
                        .for_each(|line| drop(self.legacy(line)));
                }
                self.split(bytes, take)?;
            }
            Encoding::Utf16(decoder) => {
                let mut text = String::with_capacity(2 * bytes.len() + 16);
                let _ = decoder.decode_to_string(bytes, &mut text, end);
                self.split(text.as_bytes(), take)?;
            }
        }
        if end && !self.partial.is_empty() { self.split(b"\n", take) } else { Ok(()) }
    }

    pub fn is_mid_line(&self) -> bool {
        !self.partial.is_empty()
    }

    fn split(
        &mut self,
        mut bytes: &[u8],
        take: &mut impl FnMut(u64, &str) -> Result<()>,
    ) -> Result<()> {
        // Tabs, page breaks and the end-of-file mark of DOS are all white space.
        let is_control = |byte: &u8| *byte < b' ' && !matches!(byte, b'\t' | 0x0b | 0x0c | 0x1a);
        while let Some(end) = bytes.iter().position(is_control) {
            let (line, ending) = (&bytes[..end], bytes[end]);
            bytes = &bytes[end + 1..];
            if !matches!(ending, b'\n' | b'\r') {
                return Err(self.refuse(
                    "this is binary data, not text; save the boards as plain text or CSV, in UTF-8",
                ));
            }
            let after_return = std::mem::replace(&mut self.after_carriage_return, ending == b'\r');
            if !self.partial.is_empty() {
                self.extend(line)?;
                let line = std::mem::take(&mut self.partial);
                self.emit(&line, take)?;
            } else if !(after_return && line.is_empty() && ending == b'\n') {
                self.emit(line, take)?;
            }
        }
        self.extend(bytes)
    }

    fn extend(&mut self, bytes: &[u8]) -> Result<()> {
        if self.partial.len() + bytes.len() > MAX_LINE {
            return Err(
                self.refuse("the line is longer than 1 MiB; put each board on a line of its own")
            );
        }
        self.partial.extend(bytes);
        Ok(())
    }

    #[inline]
    fn emit(&mut self, line: &[u8], take: &mut impl FnMut(u64, &str) -> Result<()>) -> Result<()> {
        self.count += 1;
        let text = match str::from_utf8(line) {
            Ok(text) if !self.seen_gbk => Cow::Borrowed(text),
            _ => self.legacy(line),
        };
        take(self.count, text.trim_start_matches('\u{feff}'))
    }

    fn legacy<'a>(&mut self, line: &'a [u8]) -> Cow<'a, str> {
        let mut words = line.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
        let accented = words.all(|word| {
            let high = word.iter().filter(|byte| !byte.is_ascii()).count();
            high < 2 || 2 * high < word.len()
        });
        let gbk = GBK.decode_without_bom_handling_and_without_replacement(line);
        let Some(text) = gbk.filter(|_| self.seen_gbk || !accented) else {
            return str::from_utf8(line)
                .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::Borrowed);
        };
        self.seen_gbk = true;
        text
    }

    fn refuse(&self, cause: &str) -> Error {
        Error::Unreadable { line: self.count + 1, cause: cause.to_owned() }
    }
}
