//! Turns a stream of bytes into text. The crate `chardetng` detects the encoding, and `encoding_rs`
//! decodes the bytes.
//!
//! The *sample* is the bytes from which the encoding is detected. A *byte-order mark* (BOM) is a
//! few bytes at the start of a text that state its Unicode encoding.

use std::{fmt, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::lines::MAX_LINE_BYTES;
use crate::{Error, Result, error::invalid};

/// The most bytes that are collected before an encoding is chosen.
const MAX_SAMPLE_BYTES: usize = MAX_LINE_BYTES;

/// The most ASCII letters that [`move_ascii_prefix`] leaves for the sample. The limit stops an
/// endless word from being kept in memory.
const MAX_HELD_LETTERS: usize = 99;

/// A text encoding. It parses from a name such as `utf-8`, `gbk`, `latin1` or `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// Decodes `bytes` as a [`Reader`](crate::Reader) would.
    ///
    /// If the bytes begin with a byte-order mark, the mark decides the encoding. Otherwise the
    /// encoding is `known`, or it is detected if `known` is `None`. Invalid bytes become U+FFFD,
    /// and zero bytes are dropped.
    pub fn decode(bytes: &[u8], known: Option<Self>) -> String {
        let mut text = String::new();
        Decoder::new(known).decode(&mut bytes.to_vec(), true, &mut text);
        text.replace('\0', "")
    }
}

/// Parses a label of the WHATWG Encoding Standard, such as `gbk` or `latin1`. Python's names for
/// the same encodings also work, such as `latin-1`, `cp936` and `utf-8-sig`.
impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        let bare_name = label.trim().to_lowercase().replace(['-', '_'], "");
        let standard_label = match bare_name.as_str() {
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            "macroman" => "macintosh",
            "utf8sig" => "utf-8",
            "utf16le" => "utf-16le",
            "utf16be" => "utf-16be",
            other => other,
        };
        [label, &label.replace('_', "-"), standard_label]
            .into_iter()
            .find_map(|label| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()))
            .map(Self)
            .ok_or_else(|| {
                invalid!("{label:?} is not a known encoding; write one such as gbk or latin1")
            })
    }
}

/// Writes the encoding's standard name, such as `GBK` or `windows-1252`.
impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// A decoder for input that arrives a little at a time. While the input is only ASCII, the decoder
/// does not choose an encoding.
#[derive(Default)]
pub(crate) struct Decoder {
    /// The decoder for the chosen encoding, or `None` until one is chosen.
    chosen: Option<encoding_rs::Decoder>,
    /// The detected encoding, if it is only a guess. This is `None` if the text is UTF-8, or if a
    /// byte-order mark stated the encoding.
    pub guess: Option<Encoding>,
    /// Whether any bytes have failed to decode.
    pub has_errors: bool,
}

impl Decoder {
    /// Makes a decoder for the given encoding. If `encoding` is `None`, the decoder detects it.
    pub fn new(encoding: Option<Encoding>) -> Self {
        Self { chosen: encoding.map(|encoding| encoding.0.new_decoder()), ..Self::default() }
    }

    /// Decodes as much of `bytes` as is possible now, and appends the result to `text`. The decoded
    /// bytes are removed from `bytes`. `is_complete` says that no more bytes will follow.
    pub fn decode(&mut self, bytes: &mut Vec<u8>, is_complete: bool, text: &mut String) {
        if self.chosen.is_none() {
            move_ascii_prefix(bytes, text);
            self.detect(&bytes[..bytes.len().min(MAX_SAMPLE_BYTES)], is_complete);
        }
        if let Some(decoder) = &mut self.chosen {
            // The decoder never grows the string, so the space is reserved here. One byte becomes
            // at most three bytes of UTF-8. The 16 extra bytes are for an unfinished character from
            // the last call.
            text.reserve(3 * bytes.len() + 16);
            let (_, _, had_errors) = decoder.decode_to_string(bytes, text, is_complete);
            self.has_errors |= had_errors;
            bytes.clear();
        }
    }

    /// Chooses the encoding, unless it is better to wait for a longer sample.
    ///
    /// If the sample has a whole line of valid UTF-8, the choice is made immediately. The reason is
    /// that a program may have written that line to a pipe, and may be waiting for the answer. For
    /// other text with no byte-order mark, the choice waits until the sample is full or the input
    /// ends.
    fn detect(&mut self, sample: &[u8], is_complete: bool) {
        let has_bom = encoding_rs::Encoding::for_bom(sample).is_some();
        let last_line_end = sample.iter().rposition(|byte| b"\r\n".contains(byte));
        let whole_lines = &sample[..last_line_end.unwrap_or(0)];
        let is_certain =
            has_bom || (!whole_lines.is_empty() && str::from_utf8(whole_lines).is_ok());
        if !is_certain && !is_complete && sample.len() < MAX_SAMPLE_BYTES {
            return;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(if is_certain { whole_lines } else { sample }, false);
        let encoding = detector.guess(None, Utf8Detection::Allow);
        if encoding != encoding_rs::UTF_8 && !has_bom {
            self.guess = Some(Encoding(encoding));
        }
        // This decoder switches to the encoding of a byte-order mark, if it finds one.
        self.chosen = Some(encoding.new_decoder());
    }
}

/// Moves the ASCII bytes at the front of `bytes` to `text`, because they can be read without
/// knowing the encoding.
///
/// If those bytes end with letters, the letters stay in `bytes`. For example, the `caf` of `café`
/// stays, because the start of a word helps the detector to recognise the accented letter.
fn move_ascii_prefix(bytes: &mut Vec<u8>, text: &mut String) {
    let ascii = &bytes[..encoding_rs::Encoding::ascii_valid_up_to(bytes)];
    let last_bytes = ascii.iter().rev().take(MAX_HELD_LETTERS);
    let held_letters = last_bytes.take_while(|byte| byte.is_ascii_alphabetic()).count();
    let moved = ascii.len() - held_letters;
    text.push_str(str::from_utf8(&ascii[..moved]).unwrap_or_default());
    bytes.drain(..moved);
}
