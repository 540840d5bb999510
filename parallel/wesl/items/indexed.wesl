// The best element of a stretch, and where it first occurs.

import package::{element, operation};

struct Item {
  index: u32,
  value: element::T,
}

const NOWHERE = 0xffffffffu;

fn empty() -> Item { return Item(NOWHERE, operation::identity()); }

fn join(a: Item, b: Item) -> Item {
  if a.index == NOWHERE || operation::beats(b.value, a.value) {
    return b;
  }
  return a;
}

const WORDS = 1 + element::WORDS;
fn to_words(item: Item) -> vec3u { return vec3(item.index, element::to_words(item.value)); }
fn from_words(words: vec3u) -> Item { return Item(words.x, element::from_words(words.yz)); }
