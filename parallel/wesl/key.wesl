// Keys as bits, so that one of 64 needs no feature of the device.
//
//   KEY_16, KEY_64         the size, if it is not 32 bits
//   KEY_SIGNED, KEY_FLOAT  the kind, if it is not unsigned

@if(KEY_16) enable f16;

@if(KEY_16) alias Key = f16;
@elif(KEY_64) alias Key = vec2u;
@else alias Key = u32;

@if(KEY_16) const KEY_BYTES = 2u;
@elif(KEY_64) const KEY_BYTES = 8u;
@else const KEY_BYTES = 4u;

// The low word comes first.
fn bits_of(key: Key) -> vec2u {
  @if(KEY_16) return vec2(bitcast<u32>(vec2(key, 0)), 0);
  @elif(KEY_64) return key;
  @else return vec2(key, 0);
}

fn key_of(bits: vec2u) -> Key {
  @if(KEY_16) return bitcast<vec2h>(bits.x).x;
  @elif(KEY_64) return bits;
  @else return bits.x;
}

@if(KEY_16) const SIGN = vec2u(0x8000, 0);
@elif(KEY_64) const SIGN = vec2u(0, 0x80000000);
@else const SIGN = vec2u(0x80000000, 0);

fn is_nan(magnitude: vec2u) -> bool {
  @if(KEY_16) return magnitude.x > 0x7c00;
  @elif(KEY_64) return (magnitude.y | min(magnitude.x, 1)) > 0x7ff00000;
  @else return magnitude.x > 0x7f800000;
}

// Returns an unsigned number that orders keys as Go's cmp.Compare does: all NaNs are
// equal and come first, and the two zeros are equal.
fn ordered(key: Key) -> vec2u {
  let bits = bits_of(key);
  @if(KEY_FLOAT) {
    let magnitude = bits & ~SIGN;
    let negative = any(bits != magnitude) && any(magnitude != vec2u());
    return select(select(bits | SIGN, ~bits, negative), vec2u(), is_nan(magnitude));
  }
  @elif(KEY_SIGNED) return bits ^ SIGN;
  @else return bits;
}

// A sort's digits are bytes, and each takes one round.
const RADIX = 256u;

fn digit_of(key: Key, round: u32) -> u32 {
  let number = ordered(key);
  @if(KEY_64) let word = select(number.x, number.y, round >= 4);
  @else let word = number.x;
  return (word >> (8 * (round % 4))) % RADIX;
}
