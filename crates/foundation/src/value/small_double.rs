//! Fits a `double` in a tagged pointer, by giving up three bits of its exponent.
//!
//! That keeps zero, and every magnitude from about 1e-38 to 1e38, exactly.

const TAG_BITS: u32 = 3;
/// The least exponent kept, where it lies once the sign has been rotated to the bottom.
const BIAS: u64 = (1023 - 127) << 53;

#[inline]
pub fn pack(value: f64) -> Option<usize> {
    let rotated = value.to_bits().rotate_left(1);
    let payload = if rotated <= 1 { rotated } else { rotated.checked_sub(BIAS).filter(|&rest| rest > 1)? };
    (payload.leading_zeros() >= TAG_BITS).then_some((payload << TAG_BITS) as usize)
}

#[inline]
pub fn unpack(pointer: usize) -> f64 {
    let payload = pointer as u64 >> TAG_BITS;
    f64::from_bits(if payload <= 1 { payload } else { payload + BIAS }.rotate_right(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_packed_comes_back() {
        let edges = (0..4096u64).flat_map(|top| [0, 1, (1 << 52) - 1].map(|fraction| top << 52 | fraction));
        let packed: Vec<_> = edges.filter_map(|bits| Some((bits, pack(f64::from_bits(bits))?))).collect();
        assert_eq!(packed.len(), 2 * 256 * 3);
        assert!(packed.iter().all(|&(bits, pointer)| pointer & 7 == 0 && unpack(pointer | 7).to_bits() == bits));
    }
}
