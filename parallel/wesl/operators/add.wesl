import package::element::T;

fn identity() -> T { return T(); }
fn combine(a: T, b: T) -> T { return a + b; }
