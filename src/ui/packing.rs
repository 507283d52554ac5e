//! Raw DEFLATE (RFC 1951) in unpadded base64url, for long links.
//!
//! The libraries for these two cost 11 KB of the download. The tests hold this code to theirs.

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const WINDOW: usize = 1 << 15;
const LONGEST_MATCH: usize = 258;
/// How many earlier places with the same first bytes are tried for a match.
const TRIES: usize = 24;
const END_OF_BLOCK: usize = 256;

#[derive(Debug, PartialEq)]
pub enum Fault {
    Damaged,
    TooLong,
}

/// The first length of a length code, from 0, and how many extra bits follow it.
fn length_code(code: usize) -> (usize, usize) {
    match code {
        0..4 => (code + 3, 0),
        4..28 => (3 + ((4 + code % 4) << (code / 4 - 1)), code / 4 - 1),
        _ => (LONGEST_MATCH, 0),
    }
}

fn distance_code(code: usize) -> (usize, usize) {
    if code < 2 { (code + 1, 0) } else { (1 + ((2 + code % 2) << (code / 2 - 1)), code / 2 - 1) }
}

/// A symbol's fixed Huffman code, and its length in bits.
fn fixed_code(symbol: usize) -> (usize, usize) {
    match symbol {
        0..144 => (symbol + 0x30, 8),
        144..256 => (symbol - 144 + 0x190, 9),
        256..280 => (symbol - 256, 7),
        _ => (symbol - 280 + 0xc0, 8),
    }
}

/// Regroups a stream of `from`-bit values as `to`-bit ones. Bits left over come last, padded with zeros.
fn regroup(values: &[u8], from: usize, to: usize) -> Vec<u8> {
    let bit = |at: usize| values.get(at / from).map_or(0, |value| value >> (from - 1 - at % from) & 1);
    let group = |index: usize| (0..to).fold(0, |value, offset| value << 1 | bit(index * to + offset));
    (0..(values.len() * from).div_ceil(to)).map(group).collect()
}

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    /// How many bits have been written, or read.
    at: usize,
}

impl Bits {
    fn put(&mut self, value: usize, count: usize) {
        for bit in 0..count {
            self.bytes.resize(self.at / 8 + 1, 0);
            self.bytes[self.at / 8] |= ((value >> bit & 1) as u8) << (self.at % 8);
            self.at += 1;
        }
    }

    /// A Huffman code goes highest bit first.
    fn put_code(&mut self, (code, length): (usize, usize)) {
        (0..length).rev().for_each(|bit| self.put(code >> bit, 1));
    }

    fn take(&mut self, count: usize) -> Result<usize, Fault> {
        let mut value = 0;
        for bit in 0..count {
            value |= usize::from(self.bytes.get(self.at / 8).ok_or(Fault::Damaged)? >> (self.at % 8) & 1) << bit;
            self.at += 1;
        }
        Ok(value)
    }

    fn take_ranged(&mut self, (first, extra): (usize, usize)) -> Result<usize, Fault> {
        Ok(first + self.take(extra)?)
    }

    fn take_symbol(&mut self, code: &Huffman) -> Result<usize, Fault> {
        let mut rank = 0;
        for symbols in &code[1..] {
            rank = rank * 2 + self.take(1)?;
            match symbols.get(rank) {
                Some(&symbol) => return Ok(symbol),
                None => rank -= symbols.len(),
            }
        }
        Err(Fault::Damaged)
    }
}

/// The symbols of each code length, in order.
type Huffman = [Vec<usize>; 16];

fn huffman(lengths: &[usize]) -> Huffman {
    let mut code = Huffman::default();
    lengths.iter().enumerate().for_each(|(symbol, &length)| code[length].push(symbol));
    code
}

/// One block with the fixed codes, taking the longest match found at each place.
pub fn pack(text: &[u8]) -> String {
    let mut bits = Bits::default();
    bits.put(0b011, 3);
    let hash = |at: usize| text[at..].iter().take(4).fold(0, |hash, &byte| (hash * 37 + usize::from(byte)) % WINDOW);
    // For each hash the newest place with it, and for each place the one before; both counted from 1.
    let (mut newest, mut earlier) = (vec![0_usize; WINDOW], vec![0; text.len()]);
    let mut at = 0;
    while at < text.len() {
        let (mut length, mut distance, mut next) = (1, 0, newest[hash(at)]);
        for _ in 0..TRIES {
            let Some(place) = next.checked_sub(1).filter(|place| at - place <= WINDOW && length < LONGEST_MATCH) else {
                break;
            };
            let same = text[place..].iter().zip(&text[at..]).take(LONGEST_MATCH).take_while(|(a, b)| a == b).count();
            if same > length.max(2) {
                (length, distance) = (same, at - place);
            }
            next = earlier[place];
        }
        if distance == 0 {
            bits.put_code(fixed_code(text[at].into()));
        } else {
            let code = (1..29).take_while(|&code| length_code(code).0 <= length).count();
            bits.put_code(fixed_code(END_OF_BLOCK + 1 + code));
            bits.put(length - length_code(code).0, length_code(code).1);
            let code = (1..30).take_while(|&code| distance_code(code).0 <= distance).count();
            bits.put_code((code, 5));
            bits.put(distance - distance_code(code).0, distance_code(code).1);
        }
        for _ in 0..length {
            earlier[at] = std::mem::replace(&mut newest[hash(at)], at + 1);
            at += 1;
        }
    }
    bits.put_code(fixed_code(END_OF_BLOCK));
    regroup(&bits.bytes, 8, 6).into_iter().map(|digit| char::from(ALPHABET[usize::from(digit)])).collect()
}

/// Reads any DEFLATE stream, and stops as soon as it passes `limit` bytes.
pub fn unpack(packed: &str, limit: usize) -> Result<Vec<u8>, Fault> {
    let digit = |letter| ALPHABET.iter().position(|&known| known == letter).map(|digit| digit as u8);
    let digits: Vec<u8> = packed.bytes().map(digit).collect::<Option<_>>().ok_or(Fault::Damaged)?;
    let mut bits = Bits { bytes: regroup(&digits, 6, 8), at: 0 };
    bits.bytes.truncate(digits.len() * 6 / 8);
    let fixed = (huffman(&(0..288).map(|symbol| fixed_code(symbol).1).collect::<Vec<_>>()), huffman(&[5; 30]));
    let mut text = Vec::new();
    loop {
        let last = bits.take(1)? == 1;
        match bits.take(2)? {
            0 => {
                bits.at = bits.at.next_multiple_of(8);
                let (length, complement) = (bits.take(16)?, bits.take(16)?);
                for _ in 0..(length + complement == 0xffff).then_some(length).ok_or(Fault::Damaged)? {
                    text.push(bits.take(8)? as u8);
                }
            }
            1 => read_block(&mut bits, &fixed, &mut text, limit)?,
            2 => read_codes(&mut bits).and_then(|codes| read_block(&mut bits, &codes, &mut text, limit))?,
            _ => return Err(Fault::Damaged),
        }
        if text.len() > limit {
            return Err(Fault::TooLong);
        }
        if last {
            return Ok(text);
        }
    }
}

/// A block's own codes, for literals and lengths and for distances.
fn read_codes(bits: &mut Bits) -> Result<(Huffman, Huffman), Fault> {
    const ORDER: [u8; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
    let (literals, distances, given) = (bits.take(5)? + 257, bits.take(5)? + 1, bits.take(4)? + 4);
    let mut lengths = vec![0; ORDER.len()];
    for &symbol in &ORDER[..given] {
        lengths[usize::from(symbol)] = bits.take(3)?;
    }
    let code = huffman(&std::mem::take(&mut lengths));
    while lengths.len() < literals + distances {
        let (length, times) = match bits.take_symbol(&code)? {
            16 => (*lengths.last().ok_or(Fault::Damaged)?, (3, 2)),
            17 => (0, (3, 3)),
            18 => (0, (11, 7)),
            length => (length, (1, 0)),
        };
        lengths.resize(lengths.len() + bits.take_ranged(times)?, length);
    }
    Ok((huffman(&lengths[..literals]), huffman(&lengths[literals..literals + distances])))
}

fn read_block(bits: &mut Bits, codes: &(Huffman, Huffman), text: &mut Vec<u8>, limit: usize) -> Result<(), Fault> {
    while text.len() <= limit {
        match bits.take_symbol(&codes.0)? {
            byte @ ..END_OF_BLOCK => text.push(byte as u8),
            END_OF_BLOCK => return Ok(()),
            symbol => {
                let length = bits.take_ranged(length_code(symbol - END_OF_BLOCK - 1))?;
                let code = bits.take_symbol(&codes.1)?;
                let start = text.len().checked_sub(bits.take_ranged(distance_code(code))?).ok_or(Fault::Damaged)?;
                for at in start..start + length {
                    text.push(text[at]);
                }
            }
        }
    }
    Err(Fault::TooLong)
}

#[cfg(test)]
mod tests {
    use base64::Engine;
    use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
    use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Pieces repeated a varying number of times, which calls for matches of every length and distance.
    fn repetitive() -> impl Strategy<Value = Vec<u8>> {
        vec((vec(any::<u8>(), 0..40), 1..60_usize), 0..40).prop_map(|pieces| {
            let text: Vec<u8> = pieces.iter().flat_map(|(piece, times)| piece.repeat(*times)).collect();
            text.repeat(2)
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_libraries_read_what_we_write(text in repetitive()) {
            prop_assert_eq!(decompress_to_vec(&BASE64.decode(pack(&text)).unwrap()).unwrap(), text);
        }

        #[test]
        fn we_read_what_the_libraries_write_up_to_the_limit(text in repetitive(), level in 0..10_u8) {
            let packed = BASE64.encode(compress_to_vec(&text, level));
            prop_assert_eq!(unpack(&packed[..packed.len() / 2], text.len()), Err(Fault::Damaged));
            prop_assert!(text.is_empty() || unpack(&packed, text.len() - 1) == Err(Fault::TooLong));
            prop_assert_eq!(unpack(&packed, text.len()), Ok(text));
        }

        #[test]
        fn a_damaged_stream_stays_within_the_limit(text in repetitive(), flips in vec(any::<(u8, u8)>(), 1..4)) {
            let mut bytes = compress_to_vec(&text, 6);
            for (at, mask) in flips {
                let at = usize::from(at) % bytes.len();
                bytes[at] ^= mask;
            }
            prop_assert!(unpack(&BASE64.encode(bytes), 50_000).map_or(true, |text| text.len() <= 50_000));
        }
    }
}
