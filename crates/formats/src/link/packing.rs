//! How a link spells its values: percent escapes, and compression for a long query.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use faultscope_engine::limits::MAX_TEXT;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::error::LinkError;

/// It closes every link, so that one that was cut short can be told from a shorter run.
pub const END: &str = "&end=1";
/// It stands where a run's link has its protocol.
pub const COURSE: &str = "course";
pub const EDITOR: &str = "edit";
pub const DIAGNOSE: &str = "diagnose";

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b' ')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b',')
    .remove(b':')
    .remove(b';')
    .remove(b'/');
/// The address is rewritten at every step, so speed counts for more than the last few bytes.
const COMPRESSION_LEVEL: u8 = 6;

pub fn escape(value: &str) -> String {
    utf8_percent_encode(value, ESCAPED).to_string().replace(' ', "+")
}

pub fn unescape(value: &str) -> Result<String, LinkError> {
    Ok(percent_decode_str(&value.replace('+', " ")).decode_utf8().map_err(|_| LinkError::BrokenEscape)?.into_owned())
}

/// Raw DEFLATE, in URL-safe base64 with no padding. `blocks` are from [`open_blocks`], and come first.
pub fn pack(mut blocks: Vec<u8>, query: &str) -> String {
    blocks.extend(compress_to_vec(query.as_bytes(), COMPRESSION_LEVEL));
    URL_SAFE_NO_PAD.encode(blocks)
}

/// DEFLATE blocks that end on a whole byte and leave the stream open, so that any others may follow.
pub fn open_blocks(text: &str) -> Vec<u8> {
    let mut compressor = CompressorOxide::new(create_comp_flags_from_zip_params(COMPRESSION_LEVEL.into(), 0, 0));
    let mut blocks = Vec::new();
    compress_to_output(&mut compressor, text.as_bytes(), TDEFLFlush::Full, |bytes| {
        blocks.extend_from_slice(bytes);
        true
    });
    blocks
}

pub fn unpack(packed: &str) -> Result<String, LinkError> {
    let bytes = URL_SAFE_NO_PAD.decode(packed).map_err(|_| LinkError::Damaged)?;
    match decompress_to_vec_with_limit(&bytes, MAX_TEXT) {
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| LinkError::Damaged),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(LinkError::UnpacksTooLong),
        Err(_) => Err(LinkError::Damaged),
    }
}
