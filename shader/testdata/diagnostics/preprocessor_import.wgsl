#import scene::lights

fn main() {}
